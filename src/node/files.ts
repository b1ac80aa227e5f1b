import { existsSync, readdirSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { type Fetch, type FetchResponse, originOf } from '../formats/files.ts';

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EACCES: 'permission is denied',
  ELOOP: 'its links form a loop',
  ENAMETOOLONG: 'its name is too long',
};

const fold = (name: string): string => name.normalize().toLowerCase();

function findIgnoringCase(path: string, depth = 0): string | undefined {
  if (existsSync(path)) return path;
  const parent = dirname(path) === path || depth > 64 ? undefined : findIgnoringCase(dirname(path), depth + 1);
  if (parent === undefined) return undefined;
  const names = listFolder(parent);
  const name = names.includes(basename(path))
    ? basename(path)
    : names.find((name) => fold(name) === fold(basename(path)));
  return name === undefined ? undefined : join(parent, name);
}

/**
 * The file that a path means, or the path itself if there is none. Windows and macOS forgive other letter
 * case, backslashes or other ways to store an accent, so paths that were written there need the same.
 */
export function findFile(path: string): string {
  return existsSync(path) ? path : (findIgnoringCase(path.replaceAll('\\', '/')) ?? path);
}

function resolvePath(base: string, reference: string): string {
  // On Windows, even looking for //host/file would contact that host.
  if (originOf(reference)) return reference;
  if (!isAbsolute(reference) && !/^[a-z]:\//i.test(reference)) return findFile(join(dirname(base), reference));
  // An absolute path from someone else's machine is looked for beside the file that holds it.
  const candidates = [resolve(reference), join(dirname(base), basename(reference))].map(findFile);
  return candidates.find((path) => existsSync(path)) ?? reference;
}

function listFolder(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

/** The Tiled projects in a map's folder or the nearest above it that has any, as paths from the map. */
function findProjects(map: string): string[] {
  const start = resolve(dirname(map));
  for (let folder = start; ; folder = dirname(folder)) {
    const names = listFolder(folder).filter((name) => /^[^.].*\.tiled-project$/i.test(name));
    if (names.length > 0 || dirname(folder) === folder) return names.map((name) => relative(start, join(folder, name)));
  }
}

async function fetchFile(path: string): Promise<FetchResponse> {
  const refuse = (statusText: string): FetchResponse => ({
    ok: false,
    status: 404,
    statusText,
    arrayBuffer: async () => new ArrayBuffer(0),
  });
  const file = findFile(path);
  try {
    const status = await stat(file);
    // Reading a device or a pipe might never end.
    if (!status.isFile()) return refuse(status.isDirectory() ? 'it is a folder' : 'it is not a regular file');
    return {
      ok: true,
      status: 200,
      headers: { get: (name) => (name.toLowerCase() === 'content-length' ? String(status.size) : null) },
      arrayBuffer: async () => {
        const { buffer, byteOffset, length } = await readFile(file);
        return length === buffer.byteLength ? buffer : buffer.slice(byteOffset, byteOffset + length);
      },
    };
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    return refuse(REASONS[code] ?? message);
  }
}

/** A `fetch` for the readers that takes paths, reads only regular local files, and never uses the network. */
export const fileFetch: Fetch = Object.assign(fetchFile, { resolve: resolvePath, findProjects });
