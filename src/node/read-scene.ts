import { fileURLToPath } from 'node:url';
import { type LoadLevelOptions, loadScene, type Scene } from '../formats/index.ts';
import { fileFetch, findFile } from './files.ts';

/** Reads a scene from disk, or any level as a scene. The options are for its level. */
export async function readScene(path: string | URL, options: Omit<LoadLevelOptions, 'fetch'> = {}): Promise<Scene> {
  const file = /^file:\/\//i.test(String(path)) ? fileURLToPath(path) : String(path);
  return loadScene(findFile(file), { ...options, fetch: fileFetch });
}
