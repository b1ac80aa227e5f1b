import { IntList } from '../../core/ecs/index.ts';
import type { Clearance } from './clearance.ts';
import { PartRoutes } from './part-routes.ts';
import { SECTOR } from './regions.ts';

/** How many parts of the coarse route lie between two waypoints. */
const STAGE = 8;

/**
 * Cuts a very long path into stages along a coarse route. A search's work grows with the square of its length, so the
 * stages together take far less than the whole, with or without landmarks. The path is a little longer for it.
 */
export class Waypoints {
  /** The cells at which stages meet, from the goal's end to the start's. */
  readonly cells = new IntList();
  readonly #routes = new PartRoutes();
  readonly #start = new Int32Array(1);

  /** Finds the waypoints between two cells of one region. A short path has none. */
  find(clearance: Clearance, start: number, goal: number): void {
    const { regions } = clearance;
    const last = regions.partOf(goal);
    this.cells.length = 0;
    if (last === regions.partOf(start)) return;
    this.#start[0] = start;
    this.#routes.search(regions, this.#start, last);
    const { next } = this.#routes;
    let length = 0;
    for (let part = last; next[part]! >= 0; part = next[part]!) length++;
    const stages = Math.round(length / STAGE);
    for (let part = last, done = 0; this.cells.length + 1 < stages; part = next[part]!, done++) {
      if (done * stages >= (this.cells.length + 1) * length) this.cells.push(middleOf(clearance, part));
    }
  }
}

/** Of a part's cheapest cells, the one nearest to the middle of its sector. */
function middleOf({ regions, level, middle }: Clearance, part: number): number {
  const corner = regions.cornerOf(part % regions.sectorCount);
  let best = 0;
  let leastCost = Infinity;
  let leastGap = Infinity;
  for (let y = 0; y < SECTOR; y++) {
    for (let x = 0; x < SECTOR; x++) {
      const cell = corner + y * level.stride + x;
      const cost = level.costs?.[cell + middle] ?? 1;
      const gap = Math.abs(x - SECTOR / 2) + Math.abs(y - SECTOR / 2);
      if (cost > leastCost || (cost === leastCost && gap >= leastGap) || regions.partOf(cell) !== part) continue;
      best = cell;
      leastCost = cost;
      leastGap = gap;
    }
  }
  return best;
}
