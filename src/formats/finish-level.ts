import { show } from '../core/math/index.ts';
import { createLevel } from '../core/space/index.ts';
import { withEarlierReadings } from './earlier-readings.ts';
import type { LoadedLevel } from './loaded-level.ts';
import type { Reading } from './reading.ts';
import type { SolidGrid } from './solid-grid.ts';
import { readSolidOptions, type SolidOptions } from './solid-names.ts';

type Contents = Pick<LoadedLevel, 'format' | 'tilesets' | 'layers' | 'objects' | 'properties'> &
  Pick<LoadedLevel, 'backgroundColor' | 'levelName' | 'levelNames'>;

/**
 * Finds the solids of a file that has been parsed, by the rules and options of `reading`. The level keeps it, to call
 * again with older rules when a save needs that, so it should hold no more of the file than it uses.
 */
export type FindSolids = (reading: Reading, options: SolidOptions) => SolidGrid;

/** Lists names in a message, without letting a long list drown it. */
export function listNames(names: readonly string[]): string {
  const more = names.length > 30 ? ` and ${names.length - 30} more` : '';
  return names.length > 0 ? `${names.slice(0, 30).map(show).join(', ')}${more}` : 'none';
}

/** Makes the level, with the warnings that all formats share. `advice` says how to get solids, if it has none. */
export async function finishLevel(
  reading: Reading,
  findSolids: FindSolids,
  contents: Contents,
  advice: string,
): Promise<LoadedLevel> {
  const solids = readSolidOptions(reading);
  const grid = findSolids(reading, solids);
  if (grid.rules().length === 0) reading.warn(`${reading.url} has no solid tiles. ${advice}`);
  for (const option of Object.values(solids)) option.warnOfUnmatched();
  if (reading.options.level !== undefined && contents.format !== 'ldtk') {
    reading.warn(`"level" chooses among the levels of an LDtk project, so it does nothing for ${reading.url}.`);
  }
  if (reading.options.tileSize !== undefined && (contents.format === 'ldtk' || contents.format === 'tiled')) {
    reading.warn(`${reading.url} has a tile size of its own, so "tileSize" does nothing.`);
  }
  if (typeof reading.options.project === 'string' && contents.format !== 'tiled') {
    reading.warn(`"project" names a Tiled project, so it does nothing for ${reading.url}.`);
  }
  await reading.checkImages();
  const earlier = reading.earlier().map((other) => () => createLevel(findSolids(other, readSolidOptions(other))));
  return Object.assign(withEarlierReadings(createLevel(grid), earlier), contents, {
    url: reading.url,
    warnings: reading.warnings(),
    solidRules: grid.rules(),
    files: [...reading.files],
  });
}
