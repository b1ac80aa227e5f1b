import { dirname, relative } from 'node:path';
import type { LoadLevelOptions } from '../formats/index.ts';
import { readScene } from '../node/index.ts';

type LevelOptions = Omit<LoadLevelOptions, 'fetch'>;

/** The options with which a page reads a file as the commands do. It can't list folders to find the Tiled project. */
export async function pageOptionsOf(file: string | undefined, options: LevelOptions): Promise<LevelOptions> {
  if (file === undefined || options.project !== undefined) return options;
  // The server reads the file next, and says what is wrong with it.
  const scene = await readScene(file, { ...options, checkImages: false }).catch(() => undefined);
  const level = scene?.loadedLevel;
  const project = level?.files.find((path) => /\.tiled-project$/i.test(path));
  return level && project ? { ...options, project: relative(dirname(level.url), project) } : options;
}
