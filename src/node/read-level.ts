import { fileURLToPath } from 'node:url';
import { type LoadedLevel, type LoadLevelOptions, loadLevel } from '../formats/index.ts';
import { fileFetch, findFile } from './files.ts';

/**
 * Reads a level from disk: a Tiled map, an LDtk project, a Moving AI map or rows of text. The paths in the
 * result are absolute if `path` is, and otherwise relative to the working folder.
 */
export async function readLevel(
  path: string | URL,
  options: Omit<LoadLevelOptions, 'fetch'> = {},
): Promise<LoadedLevel> {
  const isUrl = /^file:\/\//i.test(String(path));
  const file = isUrl ? fileURLToPath(path) : (path as string);
  return loadLevel(typeof file === 'string' && file ? findFile(file) : file, { ...options, fetch: fileFetch });
}
