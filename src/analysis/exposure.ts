import type { Patrols, Watcher } from './patrols.ts';

/** How much of the time each tile is watched. */
export interface Exposure {
  /** The level's size in tiles. */
  width: number;
  height: number;
  /** Row by row, from 0 to 1: the share of the time in which some watcher sees the tile's centre. It is 0 in a hiding place. */
  shares: Float32Array;
  /** The time that this covers: a whole number of rounds of the longest patrol, if every patrol repeats. */
  seconds: number;
  /** One round of the longest patrol; 0 if nobody moves, and null if some patrol did not repeat in time. */
  cycleSeconds: number | null;
}

/** The most moments looked at, and the most cones in all. */
const MAX_MOMENTS = 600;
const MAX_CONES = 60_000;

function tilesSeen({ world: { level }, intruder }: Patrols, watcher: Watcher, sample: number): number[] {
  const [x, y] = watcher.poses.slice(4 * sample, 4 * sample + 2);
  if (x === undefined || y === undefined) return [];
  const tiles: number[] = [];
  const from = level.cellAt({ x: x - watcher.reach, y: y - watcher.reach });
  const to = level.cellAt({ x: x + watcher.reach, y: y + watcher.reach });
  // Shifted rows and columns reach half a cell further.
  const extra = level.layout?.staggered ? 1 : 0;
  const [lastColumn, lastRow] = [
    Math.min(level.width - 1, to.column + extra),
    Math.min(level.height - 1, to.row + extra),
  ];
  for (let row = Math.max(0, from.row - extra); row <= lastRow; row++) {
    for (let column = Math.max(0, from.column - extra); column <= lastColumn; column++) {
      const centre = level.cellCenter(column, row);
      if (watcher.sees(sample, centre.x, centre.y, 0) && intruder.hidingPlaceAt(centre) === 0)
        tiles.push(row * level.width + column);
    }
  }
  return tiles;
}

/** Counts over the end of `seconds`, by when the watchers have settled into their rounds. */
export function exposureOf(patrols: Patrols, seconds: number): Exposure {
  const { world, watchers, every } = patrols;
  const { width, height } = world.level;
  const samples = patrols.cover(seconds) / every;
  const cycles = watchers.map((watcher) => watcher.cycle());
  const longest = cycles.includes(undefined)
    ? undefined
    : cycles.reduce<number>((most, cycle) => Math.max(most, cycle!), 1);
  const span =
    longest === undefined ? samples : longest === 1 ? 1 : longest * Math.max(1, Math.floor((0.8 * samples) / longest));
  const moments = Math.max(1, Math.min(span, MAX_MOMENTS, Math.floor(MAX_CONES / watchers.length)));

  const counts = new Float32Array(width * height);
  const countedAt = new Uint16Array(width * height);
  const cones = watchers.map(() => ({ pose: '', tiles: [] as number[] }));
  for (let moment = 1; moment <= moments; moment++) {
    const sample = samples - span + Math.floor((moment * span) / moments);
    for (const [i, watcher] of watchers.entries()) {
      const pose = watcher.poses.slice(4 * sample, 4 * sample + 4).join();
      if (pose !== cones[i]!.pose) cones[i] = { pose, tiles: tilesSeen(patrols, watcher, sample) };
      for (const tile of cones[i]!.tiles) {
        if (countedAt[tile] !== moment) counts[tile]!++;
        countedAt[tile] = moment;
      }
    }
  }
  const toSeconds = (count: number): number => (count * every) / world.tickRate;
  const cycleSeconds = longest === undefined ? null : longest === 1 ? 0 : toSeconds(longest);
  return { width, height, shares: counts.map((count) => count / moments), seconds: toSeconds(span), cycleSeconds };
}
