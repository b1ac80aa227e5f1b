import { randomUUID } from 'node:crypto';
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fchmodSync,
  fsyncSync,
  lstatSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { FoecraftError } from '../core/math/index.ts';

const MAX_LINKS = 40;

function attempt<T>(path: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const reason = code === 'ENOENT' ? "its folder doesn't exist" : message;
    throw new FoecraftError(`${path} can't be written: ${reason}. Choose another path.`);
  }
}

/** Whether a path is a pipe, a device or an open descriptor. Those are written in place, and never replaced. */
function isStream(path: string): boolean {
  return /^\/dev\/(?:stdout$|stderr$|fd\/)/.test(resolve(path)) || (existsSync(path) && !statSync(path).isFile());
}

/** The file that writing to a path would change, with all links followed, whether or not it exists yet. */
function targetOf(path: string, links = 0): string {
  if (existsSync(path) || links > MAX_LINKS) return realpathSync.native(path);
  const folder = realpathSync.native(dirname(path));
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? targetOf(resolve(folder, readlinkSync(path)), links + 1) : join(folder, basename(path));
}

/** Refuses, before any work is done, an output that can't be written or that would replace an input. */
export function checkOutput(path: string, inputs: readonly string[]): void {
  const exists = existsSync(path);
  if (exists && statSync(path).isDirectory()) throw new FoecraftError(`${path} is a folder. Name a file in it.`);
  if (exists) attempt(path, () => accessSync(path, constants.W_OK));
  if (isStream(path)) return;
  const target = attempt(path, () => targetOf(path));
  attempt(path, () => accessSync(dirname(target), constants.W_OK));
  if (inputs.some((input) => existsSync(input) && realpathSync.native(input) === target)) {
    throw new FoecraftError(`${path} is one of the files being read. Choose another path to write to.`);
  }
}

/** Refuses two flags that would write one file. Each path has passed `checkOutput`. */
export function checkDistinct(pathsByFlag: Readonly<Record<string, string | undefined>>): void {
  const flags = new Map<string, string>();
  for (const [flag, path] of Object.entries(pathsByFlag)) {
    if (path === undefined || isStream(path)) continue;
    const ignoresCase = process.platform === 'win32' || process.platform === 'darwin';
    const target = ignoresCase ? targetOf(path).toLowerCase() : targetOf(path);
    if (flags.has(target)) {
      throw new FoecraftError(`${flags.get(target)} and ${flag} would both write ${path}. Give each its own file.`);
    }
    flags.set(target, flag);
  }
}

/**
 * Writes a text file piece by piece, as `produce` calls `write`. The pieces go to a draft beside it, which replaces
 * it once it is whole, so a failure leaves the old contents.
 */
export function writeOutput(path: string, produce: (write: (text: string) => void) => void): void {
  const target = isStream(path) ? undefined : attempt(path, () => targetOf(path));
  const draft = target && join(dirname(target), `foecraft-${randomUUID().slice(0, 8)}.partial`);
  const descriptor = attempt(path, () => (draft ? openSync(draft, 'wx') : openSync(path, 'w')));
  try {
    try {
      if (target && existsSync(target)) attempt(path, () => fchmodSync(descriptor, statSync(target).mode));
      produce((text) => attempt(path, () => writeFileSync(descriptor, text)));
      if (draft) attempt(path, () => fsyncSync(descriptor));
    } finally {
      closeSync(descriptor);
    }
    if (draft) attempt(path, () => renameSync(draft, target));
  } finally {
    if (draft) rmSync(draft, { force: true });
  }
}
