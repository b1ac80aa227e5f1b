import { show } from '../core/math/index.ts';
import { createLevel, type Level, type PlatformTile } from '../core/space/index.ts';
import type { StaggeredLayout } from '../modules/layouts/index.ts';
import { withEarlierReadings } from './earlier-readings.ts';
import { numberFromText } from './fields.ts';
import { markLifts } from './lifts.ts';
import type { LoadedLevel } from './loaded-level.ts';
import type { Reading } from './reading.ts';
import { MAX_CORNERS, type SolidGrid } from './solid-grid.ts';
import { foldName, readSolidOptions, type SolidOptions } from './solid-names.ts';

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

type ShapeCode = typeof import('../modules/shapes/index.ts');

const needsShapes = (grid: SolidGrid): boolean => grid.layout?.staggered || grid.finishShapes().length > 0;

/** A map's `gravity` property, or 0. */
function gravityOf({ properties }: Contents, reading: Reading): number {
  const [name, value] = Object.entries(properties).find(([key]) => foldName(key) === 'gravity') ?? [];
  const gravity = numberFromText(value);
  if (name === undefined || value === '' || reading.rules === 1) return 0;
  if (typeof gravity === 'number' && (gravity === 0 || (gravity >= 1 && gravity <= 1e6))) return gravity;
  reading.warn(
    `${reading.url}: ${show(name)} is ${show(value)}, so it is ignored. Give world units a second, each second, such as 900.`,
  );
  return 0;
}

function levelOf(grid: SolidGrid, code: ShapeCode | undefined): Level {
  const shapes = grid.finishShapes();
  if (grid.layout?.staggered) return code!.staggeredLevel(grid.layout as StaggeredLayout, grid, shapes, grid.coarse);
  const tiles = createLevel(grid);
  tiles.layout = grid.layout ?? null;
  return shapes.length > 0 ? code!.addShapes(tiles, shapes, grid.coarse ?? []) : tiles;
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
  const gravity = gravityOf(contents, reading);
  const platforms = grid.platforms.finish(reading, gravity);
  const objects = gravity > 0 || platforms.length > 0 ? markLifts(contents.objects, reading) : contents.objects;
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
  if (grid.hasTooManyShapes) {
    reading.warn(
      `${reading.url}: its collision shapes have over ${MAX_CORNERS} corners, so they count as whole tiles. Simplify them, or split the level up.`,
    );
  }
  const gridOf = (other: Reading): SolidGrid => findSolids(other, readSolidOptions(other));
  const readings = reading.earlier();
  // The code for shapes is loaded only for a level that has some. A save can't wait for it, so earlier readings count.
  const shaped = needsShapes(grid) || readings.some((other) => other.rules > 1 && needsShapes(gridOf(other)));
  const code = shaped ? await import('../modules/shapes/index.ts') : undefined;
  const side = platforms.length > 0 ? await import('../modules/platform/level.ts') : undefined;
  const build = (from: SolidGrid, tiles: readonly PlatformTile[]): Level =>
    side && tiles.length > 0 ? side.levelWithPlatforms(levelOf(from, code), tiles) : levelOf(from, code);
  const earlier = readings.map((other) => () => {
    const from = gridOf(other);
    return build(from, from.platforms.finish(other, gravity));
  });
  return Object.assign(withEarlierReadings(build(grid, platforms), earlier), contents, {
    objects,
    gravity,
    url: reading.url,
    warnings: reading.warnings(),
    solidRules: grid.rules(),
    files: [...reading.files],
  });
}
