import { lengthOf } from '../../core/math/index.ts';
import { BucketQueue } from './bucket-queue.ts';
import type { Clearance } from './clearance.ts';

/** Keys of the queue in a tile's length. */
const KEYS_PER_TILE = 4;

/**
 * Plain A* over the cells of a small level with costs, in eight directions. A step pays half of each end's cost.
 * Recorded replays depend on how it breaks ties between equally cheap paths.
 */
export class TileSearch {
  /** For each cell of the last path, the one before it. */
  readonly parents: Int32Array;
  readonly #totals: Float64Array;
  readonly #waiting: Uint8Array;
  readonly #queue = new BucketQueue();

  constructor(cells: number) {
    this.parents = new Int32Array(cells);
    this.#totals = new Float64Array(cells);
    this.#waiting = new Uint8Array(cells);
  }

  /** Searches between two cells of one region, and returns how many it expanded. No tile costs less than `cheapest`. */
  run({ open, middle, level }: Clearance, start: number, goal: number, cheapest: number): number {
    const { stride, tileWidth, tileHeight } = level;
    const costs = level.costs!;
    const totals = this.#totals.fill(Infinity);
    const waiting = this.#waiting.fill(0);
    const queue = this.#queue;
    const tall = tileHeight / tileWidth;
    const diagonal = lengthOf(1, tall);
    const keysPerUnit = KEYS_PER_TILE / Math.max(1, tall);
    let expanded = 0;
    queue.reset();
    queue.push(start, 0);
    totals[start] = 0;
    waiting[start] = 1;
    for (let cell = queue.pop(); cell >= 0; cell = queue.pop()) {
      if (!waiting[cell]) continue;
      waiting[cell] = 0;
      expanded++;
      if (queue.key > totals[goal]! * keysPerUnit) break;
      const x = (cell % stride) - (goal % stride);
      const y = ((cell / stride) | 0) - ((goal / stride) | 0);
      for (let dy = -1; dy <= 1; dy++) {
        for (let dx = -1; dx <= 1; dx++) {
          const next = cell + dx + dy * stride;
          if (!(open[next]! & open[cell + dx]! & open[next - dx]!)) continue;
          const step = dx && dy ? diagonal : dx ? 1 : tall;
          const total = totals[cell]! + (step * (costs[cell + middle]! + costs[next + middle]!)) / 2;
          // A path must be cheaper by more than rounding to replace another.
          if (total * (1 + 1e-12) >= totals[next]!) continue;
          const across = Math.abs(x + dx);
          const down = Math.abs(y + dy);
          const left = across + down * tall + Math.min(across, down) * (diagonal - 1 - tall);
          totals[next] = total;
          waiting[next] = 1;
          this.parents[next] = cell;
          queue.push(next, Math.min((total + cheapest * left) * keysPerUnit, 0x3fffffff) | 0);
        }
      }
    }
    return expanded;
  }
}
