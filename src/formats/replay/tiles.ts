import { FoecraftError, show } from '../../core/math/index.ts';
import { Blocks, createLevel, Level, type LevelOptions, MAX_LEVEL_SIDE } from '../../core/space/index.ts';
import { damaged, listAt, recordAt, wholeAt } from '../save/envelope.ts';

/** Each tile's value, row by row, as pairs of a value and how often it repeats. */
export function runsOf(level: Level, valueAt: (cell: number) => number): number[] {
  const runs: number[] = [];
  for (let row = 0; row < level.height; row++) {
    for (let column = 0; column < level.width; column++) {
      const value = valueAt(level.cellIndex(column, row));
      if (value === runs.at(-2)) runs[runs.length - 1]!++;
      else runs.push(value, 1);
    }
  }
  return runs;
}

/** What the simulation needs of a level, or null for open space. */
export function encodeTiles(source: Level): object | null {
  const level = source.frozen();
  if (!level.bounded) return null;
  const { width, height, tileWidth, tileHeight, originX, originY, cells, costs } = level;
  const blocks = runsOf(level, (cell) => cells[cell]! & Blocks.Everything);
  // The least cost is below 0.01 once it is a 32-bit float.
  const costRuns = costs ? runsOf(level, (cell) => Math.max(0.01, costs[cell]!)) : undefined;
  return { width, height, tileWidth, tileHeight, originX, originY, blocks, costs: costRuns };
}

export function expand(place: string, encoded: unknown, tiles: number): Float64Array {
  const runs = listAt(place, encoded);
  let total = 0;
  for (let i = 0; i < runs.length; i += 2) {
    if (typeof runs[i] !== 'number') throw damaged(place, `expected a number, but found ${show(runs[i])}`);
    total += wholeAt(place, runs[i + 1], 1, tiles);
  }
  if (total !== tiles) throw damaged(place, `expected ${tiles} tiles, but found ${total}`);
  const values = new Float64Array(tiles);
  for (let i = 0, at = 0; i < runs.length; at += runs[i + 1] as number, i += 2) {
    values.fill(runs[i] as number, at, at + (runs[i + 1] as number));
  }
  return values;
}

export function decodeTiles(place: string, encoded: unknown): Level {
  if (encoded === null) return new Level(null);
  const data = recordAt(place, encoded);
  const width = wholeAt(`${place}, "width"`, data.width, 1, MAX_LEVEL_SIDE);
  const tiles = width * wholeAt(`${place}, "height"`, data.height, 1, MAX_LEVEL_SIDE);
  const blocks = expand(`${place}, "blocks"`, data.blocks, tiles);
  const costs = data.costs === undefined ? undefined : expand(`${place}, "costs"`, data.costs, tiles);
  try {
    return createLevel({ ...(data as unknown as LevelOptions), blocks, costs });
  } catch (error) {
    throw error instanceof FoecraftError ? damaged(place, error.message.slice(0, -1)) : error;
  }
}
