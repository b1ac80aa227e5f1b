import type { Point } from 'foecraft';
import * as Foecraft from 'foecraft';
import { TILE } from '../rooms.ts';

export const RADIUS = 6;
export const SPEED = 60;
const SPACING = 24;

/** Two blocks of agents on an empty floor, each bound for the other's place. */
export interface Blocks {
  width: number;
  height: number;
  agents: { from: Point; to: Point }[];
}

export interface CrowdRun {
  tick(): void;
  positions(): Point[];
}

/** The blocks are 25 deep whatever the count, so that more agents make a longer front at the same density. */
export function facingBlocks(count: number): Blocks {
  const depth = 25;
  const margin = 4 * TILE;
  const shift = (depth + 1) * SPACING;
  const agents = Array.from({ length: count }, (_, i) => {
    const x = margin + ((i >> 1) % depth) * SPACING;
    const y = margin + Math.floor(i / 2 / depth) * SPACING;
    // One block is a little lower, since exact symmetry deadlocks the peers.
    return i % 2
      ? { from: { x: x + shift, y: y + 3 }, to: { x, y: y + 3 } }
      : { from: { x, y }, to: { x: x + shift, y } };
  });
  return { width: 2 * (margin + shift), height: 2 * margin + (count / 2 / depth) * SPACING, agents };
}

export function foecraftCrowd({ width, height, agents }: Blocks, library = Foecraft): CrowdRun {
  const { createWorld, levelFromRows, Transform } = library;
  const rows = Array.from({ length: Math.ceil(height / TILE) }, () => '.'.repeat(Math.ceil(width / TILE)));
  const world = createWorld({ capacity: agents.length, level: levelFromRows(rows, { tileSize: TILE }) });
  for (const { from, to } of agents) world.spawn('walker', { ...from, speed: SPEED, goal: [to.x, to.y] });
  return {
    tick: () => world.step(),
    positions() {
      const { x, y } = world.columns(Transform);
      return agents.map((_, slot) => ({ x: x[slot]!, y: y[slot]! }));
    },
  };
}

/** How many pairs of discs overlap by more than `depth` of their diameter. */
export function countOverlaps(points: readonly Point[], depth: number): number {
  const sorted = [...points].sort((a, b) => a.x - b.x);
  const limit = 2 * RADIUS * (1 - depth);
  let pairs = 0;
  sorted.forEach(({ x, y }, i) => {
    for (let j = i + 1; j < sorted.length && sorted[j]!.x - x < limit; j++) {
      if (Math.abs(sorted[j]!.y - y) < limit && Math.hypot(sorted[j]!.x - x, sorted[j]!.y - y) < limit) pairs++;
    }
  });
  return pairs;
}
