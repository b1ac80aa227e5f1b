import type { Point } from 'foecraft';
import * as Foecraft from 'foecraft';
import { TILE } from '../rooms.ts';

export const RADIUS = 6;
export const SPEED = 60;
/** Walkers have no limit on acceleration unless given one, so the peers get one that never binds. */
export const ACCELERATION = 1e6;
const SPACING = 24;

/** Two blocks of agents, each bound for the other's place. */
export interface Blocks {
  /** The level, with `#` for a wall. */
  rows: string[];
  /** Only Foecraft's run takes a `side` other than twice `RADIUS`. */
  agents: { from: Point; to: Point; side?: number }[];
}

export interface CrowdRun {
  tick(): void;
  positions(): Point[];
}

/** Pillars of 2 by 3 tiles. Their columns are a third of the blocks' distance apart, so both blocks stand among them alike. */
const isPillar = (column: number, row: number): boolean => column % 13 > 10 && row % 9 > 5;

/**
 * The blocks are 25 deep whatever the count, so that more agents make a longer front at the same density. Among
 * `walls`, the places that a pillar takes stay empty, and the front is longer.
 */
export function facingBlocks(count: number, { walls = false } = {}): Blocks {
  const depth = 25;
  const margin = 4 * TILE;
  const shift = (depth + 1) * SPACING;
  const isWall = (column: number, row: number): boolean => walls && isPillar(column, row);
  const isFree = ({ x, y }: Point): boolean =>
    [-RADIUS, RADIUS].every((dx) =>
      [-RADIUS, RADIUS].every((dy) => !isWall(Math.floor((x + dx) / TILE), Math.floor((y + dy) / TILE))),
    );
  const agents: Blocks['agents'] = [];
  let y = margin;
  for (let i = 0; agents.length < count; i++) {
    const x = margin + ((i >> 1) % depth) * SPACING;
    y = margin + Math.floor(i / 2 / depth) * SPACING;
    // One block is a little lower, since exact symmetry deadlocks the peers.
    const agent =
      i % 2 ? { from: { x: x + shift, y: y + 3 }, to: { x, y: y + 3 } } : { from: { x, y }, to: { x: x + shift, y } };
    if (isFree(agent.from)) agents.push(agent);
  }
  const rows = Array.from({ length: Math.ceil((y + SPACING + margin) / TILE) }, (_, row) =>
    Array.from({ length: (2 * (margin + shift)) / TILE }, (_, column) => (isWall(column, row) ? '#' : '.')).join(''),
  );
  return { rows, agents };
}

export function foecraftCrowd({ rows, agents }: Blocks, library = Foecraft): CrowdRun {
  const { createWorld, levelFromRows, Transform } = library;
  const world = createWorld({ capacity: agents.length, level: levelFromRows(rows, { tileSize: TILE }) });
  for (const { from, to, side = 2 * RADIUS } of agents)
    world.spawn('walker', { ...from, size: [side, side], speed: SPEED, goal: [to.x, to.y] });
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
