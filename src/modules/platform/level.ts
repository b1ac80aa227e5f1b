import {
  checkBoolean,
  checkInteger,
  checkKeys,
  checkPair,
  FoecraftError,
  hashText,
  show,
} from '../../core/math/index.ts';
import {
  Blocks,
  checkLevel,
  Level,
  type LevelShape,
  legendSupport,
  OWN_SHAPES,
  type PlatformTile,
} from '../../core/space/index.ts';
import { addShapes } from '../shapes/index.ts';

/** Checks a tile, and gives it with only the keys that do something, in a fixed order. */
function readTile(level: Level, tile: PlatformTile, index: number): PlatformTile {
  checkKeys(`Platform tile ${index}`, tile, ['column', 'row', 'oneWay', 'ladder', 'hazard', 'slope']);
  const column = checkInteger(`Platform tile ${index}: the column`, tile.column, 0, level.width - 1);
  const row = checkInteger(`Platform tile ${index}: the row`, tile.row, 0, level.height - 1);
  const what = `The tile at column ${column}, row ${row}`;
  const read: { -readonly [Key in keyof PlatformTile]: PlatformTile[Key] } = { column, row };
  for (const key of ['oneWay', 'ladder', 'hazard'] as const) {
    if (checkBoolean(`${what}: "${key}"`, tile[key] ?? false)) read[key] = true;
  }
  if (tile.slope !== undefined) {
    read.slope = checkPair(`${what}: "slope"`, tile.slope, 0);
    if (Math.max(...read.slope) > 1) {
      throw new FoecraftError(`${what}: "slope" holds two shares of the tile from 0 to 1, but is ${show(tile.slope)}.`);
    }
  }
  if ((read.oneWay || read.ladder || read.slope) && level.cells[level.cellIndex(column, row)]! & Blocks.Movement) {
    throw new FoecraftError(`${what} is solid, so it can't be one-way, a ladder or a slope. Leave out its "blocks".`);
  }
  return read;
}

/** The floor of a sloped tile, from its left end to its right, in world units. */
export function slopeLine(level: Level, { column, row, slope = [1, 1] }: PlatformTile): [number, number][] {
  return slope.map((share, side) => [
    level.originX + (column + side) * level.tileWidth,
    level.originY + (row + 1 - share) * level.tileHeight,
  ]);
}

function groundUnder(level: Level, tile: PlatformTile): LevelShape[] {
  const { slope, oneWay, column, row } = tile;
  if (!slope || oneWay || Math.max(...slope) === 0) return [];
  const base = slopeLine(level, { column, row, slope: [0, 0] }).filter((_, side) => slope[side]! > 0);
  const points = [...slopeLine(level, tile), ...base.reverse()];
  return [{ points, closed: true, blocks: Blocks.Everything, tile: [column, row] }];
}

/** A level with these platform tiles in place of its own. It adds no shapes: the ground under slopes is the caller's. */
export function markPlatforms(source: Level, tiles: readonly PlatformTile[]): Level {
  const level = new Level(source.frozen());
  if (level.layout && tiles.length > 0) {
    throw new FoecraftError(
      `Platforms are for side views, and this level is ${level.orientation}. Use an orthogonal one.`,
    );
  }
  const byCell = new Map<number, PlatformTile>();
  for (const [i, given] of tiles.entries()) {
    const tile = readTile(level, given, i);
    const cell = level.cellIndex(tile.column, tile.row);
    if (Object.keys(tile).length === 2) continue;
    byCell.set(cell, byCell.has(cell) ? readTile(level, { ...byCell.get(cell), ...tile }, i) : tile);
  }
  level.cells = level.cells.slice();
  // With this bit, an edit of what the tile blocks removes the platform too.
  for (const cell of byCell.keys()) level.cells[cell]! |= OWN_SHAPES;
  level.platforms = [...byCell].sort((a, b) => a[0] - b[0]).map(([, tile]) => tile);
  const { requires } = source.frozen() as { requires?: unknown };
  level.platformHash = byCell.size > 0 ? hashText(JSON.stringify(level.platforms)) || 1 : 0;
  return requires ? Object.assign(level, { requires }) : level;
}

/** A copy of a level with one-way platforms, ladders, slopes and hazards added to its tiles. */
export function levelWithPlatforms(level: Level, tiles: readonly PlatformTile[]): Level {
  checkLevel('The level of levelWithPlatforms', level);
  if (!Array.isArray(tiles)) {
    throw new FoecraftError(
      `levelWithPlatforms needs a list such as [{ column: 3, row: 2, oneWay: true }], but got ${show(tiles)}.`,
    );
  }
  const marked = markPlatforms(level, [...level.platforms, ...tiles]);
  const sloped = new Set(tiles.filter(({ slope }) => slope).map(({ column, row }) => level.cellIndex(column, row)));
  const ground = marked.platforms.flatMap((tile) =>
    sloped.has(level.cellIndex(tile.column, tile.row)) ? groundUnder(marked, tile) : [],
  );
  return ground.length > 0 ? addShapes(marked, ground) : marked;
}

// A bundle has this file only if the game uses the module or its pathfinder, so `levelFromRows` is lean without them.
legendSupport.withPlatforms = levelWithPlatforms;
