import { fileURLToPath } from 'node:url';
import type { Kind } from '../core/world/index.ts';
import { type KindsOptions, loadKinds } from '../formats/index.ts';
import { fileFetch, findFile } from './files.ts';

/** Reads a file of kinds from disk, or the kinds of a scene. */
export async function readKinds(path: string | URL, options: KindsOptions = {}): Promise<Kind[]> {
  const file = /^file:\/\//i.test(String(path)) ? fileURLToPath(path) : String(path);
  return loadKinds(findFile(file), { ...options, fetch: fileFetch });
}
