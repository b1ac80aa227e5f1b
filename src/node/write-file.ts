import { randomUUID } from 'node:crypto';
import { open, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { FoecraftError, show } from '../core/math/index.ts';

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'its folder does not exist. Create the folder first',
  ENOTDIR: 'its folder does not exist. Create the folder first',
  EACCES: 'permission is denied. Choose another place',
  EPERM: 'permission is denied. Choose another place',
  EROFS: 'the disk is read-only. Choose another place',
  ENOSPC: 'the disk is full. Make room',
  ENAMETOOLONG: 'its name is too long. Shorten it',
};

/** A path, given as one or as a file URL. */
export function pathOf(path: string | URL): string {
  if (/^file:\/\//i.test(String(path))) return fileURLToPath(path);
  if (typeof path === 'string' && path !== '') return path;
  throw new FoecraftError(`Expected the path of a file, but got ${show(path)}.`);
}

/**
 * Writes a file so that a crash or a full disk leaves either the old contents or the new, never a part.
 * It follows a link, and keeps an old file's permissions.
 */
export async function writeFileAtomically(path: string | URL, contents: string | Uint8Array): Promise<void> {
  const file = pathOf(path);
  const target = await realpath(file).catch(() => file);
  const old = await stat(target).catch(() => undefined);
  if (old && !old.isFile()) {
    const what = old.isDirectory() ? 'a folder' : 'not a regular file';
    throw new FoecraftError(`${file} can't be written: it is ${what}. Give the path of a file.`);
  }
  // Renaming is atomic only within one file system, so the draft lies beside the target.
  const draft = join(dirname(target), `.foecraft-${randomUUID()}.tmp`);
  try {
    const handle = await open(draft, 'wx');
    try {
      if (old) await handle.chmod(old.mode);
      await handle.writeFile(contents);
      await handle.sync();
    } finally {
      await handle.close();
    }
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new FoecraftError(`${file} can't be written: ${REASONS[code] ?? message}.`);
  }
}
