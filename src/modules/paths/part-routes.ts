import { BucketQueue } from './bucket-queue.ts';
import { withRoom } from './grow.ts';
import type { Regions } from './regions.ts';

/** Distances are whole numbers: this many for a step over plain ground, and for a diagonal one. */
export const STEP = 10;
export const DIAGONAL_STEP = 14;
export const UNREACHED = 0x3fffffff;

/** Coarse routes over the parts of a level's regions, from everywhere to the nearest of some cells. */
export class PartRoutes {
  /** By part: the distance, the index of the nearest goal, and the part to go to next, or -1 if a goal is here. */
  distances = new Int32Array(0);
  goals = new Int32Array(0);
  next = new Int32Array(0);
  readonly #queue = new BucketQueue();

  /** Dijkstra's search from the parts of the goals' cells, until it has come to the part `until`. */
  search(regions: Regions, cells: Int32Array, until = -1): void {
    const { sectorCount, meanCosts, partLimit, across } = regions;
    const queue = this.#queue;
    this.distances = withRoom(this.distances, partLimit).fill(UNREACHED);
    this.goals = withRoom(this.goals, partLimit);
    this.next = withRoom(this.next, partLimit);
    const { distances, goals, next } = this;
    const gap = (part: number, sector: number): number => {
      const x = ((part % sectorCount) % across) - (sector % across);
      const y = (((part % sectorCount) / across) | 0) - ((sector / across) | 0);
      return x * x + y * y;
    };
    queue.reset();
    for (let goal = 0; goal < cells.length; goal++) {
      const part = regions.partOf(cells[goal]!);
      if (part < 0 || distances[part] === 0) continue;
      distances[part] = 0;
      goals[part] = goal;
      next[part] = -1;
      queue.push(part, 0);
    }
    for (let part = queue.pop(); part >= 0 && part !== until; part = queue.pop()) {
      if (distances[part] !== queue.key) continue;
      const joins = regions.joins[part % sectorCount]!;
      const before = next[part]!;
      const goalSector = regions.sectorOf(cells[goals[part]!]!);
      for (let i = 0; i < joins.length; i += 2) {
        if (joins[i] !== part) continue;
        const other = joins[i + 1]!;
        if (distances[other]! <= queue.key) continue;
        const cost = (meanCosts[part]! + meanCosts[other]!) / 2;
        let total = queue.key + Math.ceil(STEP * cost);
        // Two steps at a right angle cut the corner of the part between them.
        if (before >= 0 && gap(other, before % sectorCount) === 2) {
          total = Math.max(queue.key + 1, Math.min(total, distances[before]! + Math.ceil(DIAGONAL_STEP * cost)));
        }
        if (total > distances[other]!) continue;
        if (total < distances[other]!) queue.push(other, total);
        // Of two equal routes it takes the one that keeps nearer to the straight line.
        else if (gap(part, goalSector) >= gap(next[other]!, goalSector)) continue;
        distances[other] = total;
        goals[other] = goals[part]!;
        next[other] = part;
      }
    }
  }
}
