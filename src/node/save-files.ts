import type { World } from '../core/world/index.ts';
import { fetchBytes } from '../formats/files.ts';
import {
  type LoadReport,
  loadWorld,
  openReplay,
  type Replay,
  type SaveOptions,
  saveWorld,
} from '../formats/storage.ts';
import { fileFetch } from './files.ts';
import { pathOf, writeFileAtomically } from './write-file.ts';

/** Saves a world as it is at the call, and writes the file atomically. */
export async function writeSave(world: World, path: string | URL, options?: SaveOptions): Promise<void> {
  await writeFileAtomically(path, saveWorld(world, options));
}

/** Reads a save file into a world, as `loadWorld` does. */
export async function readSave(world: World, path: string | URL): Promise<LoadReport> {
  const file = pathOf(path);
  return loadWorld(world, await fetchBytes(file, fileFetch), { file });
}

/** Reads a replay file, as `openReplay` does. */
export async function readReplay(path: string | URL): Promise<Replay> {
  const file = pathOf(path);
  return openReplay(await fetchBytes(file, fileFetch), { file });
}
