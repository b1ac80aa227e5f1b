import type { Level } from '../core/space/index.ts';

/** Builds the level that an earlier release made of the same map. */
export type EarlierReading = () => Level;

const READINGS = new WeakMap<Level, readonly EarlierReading[]>();

/**
 * Lets a level accept saves that were made when its map was read by older rules. A reading is built only when a
 * save doesn't fit the level itself, so it must not depend on anything that the game can change in the meantime.
 */
export function withEarlierReadings<L extends Level>(level: L, readings: readonly EarlierReading[]): L {
  READINGS.set(level, readings);
  return level;
}

/** The first of a level's earlier readings that `matches`. */
export function findEarlierReading(level: Level, matches: (earlier: Level) => boolean): Level | undefined {
  for (const read of READINGS.get(level.frozen()) ?? []) {
    const earlier = read();
    if (matches(earlier)) return earlier;
  }
  return undefined;
}
