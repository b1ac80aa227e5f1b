import { lengthOf } from '../../core/math/index.ts';
import { BucketQueue } from './bucket-queue.ts';
import type { Clearance } from './clearance.ts';
import { withRoom } from './grow.ts';
import { DIAGONAL_STEP, PartRoutes, STEP, UNREACHED } from './part-routes.ts';
import { SECTOR } from './regions.ts';

/** What a field says at one cell. */
interface Sample {
  goal: number;
  distance: number;
  headingX: number;
  headingY: number;
}

/**
 * A coarse flow field for bodies far from all goals. It routes from part to part of the level's regions, and within a
 * part leads to the next one by the cheapest steps. Those are found for the parts that are sampled, and kept while the
 * route stays. So a goal that moves costs a search of the parts, and not of the cells. Routes are not the shortest.
 */
export class FarField {
  readonly #clearance: Clearance;
  readonly #queue = new BucketQueue();
  readonly #routes = new PartRoutes();
  /** For each part, where the steps of its cells lead, and the regions' version when they were found. */
  #found = new Int32Array(0);
  #goalCells: Int32Array = new Int32Array(0);
  #spreads = 0;
  /** All that the routes depend on: the regions' version and the goals' parts. */
  #routedFor = '';
  /** Each cell's step, as `3 * (dy + 1) + dx + 1`. */
  readonly #steps: Uint8Array;
  /** For the cells of the sector in hand, the cost of the way out. */
  readonly #costs = new Int32Array(SECTOR * SECTOR);

  constructor(clearance: Clearance) {
    this.#clearance = clearance;
    this.#steps = new Uint8Array(clearance.open.length);
  }

  setGoals(cells: Int32Array, count: number): void {
    const { regions } = this.#clearance;
    regions.refresh();
    this.#goalCells = cells.subarray(0, count);
    this.#found = withRoom(this.#found, 2 * regions.partLimit);
    this.#spreads++;
    const routedFor = `${regions.version} ${this.#goalCells.map((cell) => regions.partOf(cell)).join()}`;
    if (routedFor !== this.#routedFor) this.#routes.search(regions, this.#goalCells);
    this.#routedFor = routedFor;
  }

  /** Fills `out` for an open cell, and tells whether a goal can be reached from it. */
  read(cell: number, out: Sample): boolean {
    const { regions, level } = this.#clearance;
    const { changedAt, sectorCount } = regions;
    const routes = this.#routes;
    const found = this.#found;
    const part = regions.partOf(cell);
    if (routes.distances[part] === UNREACHED) return false;
    // Steps that lead to the goals themselves are good for one spread only.
    const next = routes.next[part]! < 0 ? -this.#spreads : routes.next[part]!;
    const changed = Math.max(changedAt[part % sectorCount]!, next < 0 ? 0 : changedAt[next % sectorCount]!);
    if (found[2 * part] !== next || found[2 * part + 1]! < changed) this.#findSteps(part, next);
    const dx = ((this.#steps[cell]! % 3) - 1) * level.tileWidth;
    const dy = (((this.#steps[cell]! / 3) | 0) - 1) * level.tileHeight;
    const length = lengthOf(dx, dy) || 1;
    out.goal = routes.goals[part]!;
    out.distance = (routes.distances[part]! / STEP + 1) * SECTOR * level.tileWidth;
    out.headingX = dx / length;
    out.headingY = dy / length;
    return true;
  }

  /** Dijkstra's search over a part's cells, from those that touch the `next` part, or else from its goals. */
  #findSteps(part: number, next: number): void {
    const { regions, open, middle, level } = this.#clearance;
    const { stride, costs } = level;
    const queue = this.#queue;
    const totals = this.#costs.fill(UNREACHED);
    const corner = regions.cornerOf(part % regions.sectorCount);
    const seed = (cell: number, step: number): void => {
      if (regions.partOf(cell) !== part) return;
      const at = (((cell - corner) / stride) | 0) * SECTOR + ((cell - corner) % stride);
      totals[at] = 0;
      this.#steps[cell] = step;
      queue.push(at, 0);
    };
    queue.reset();
    if (next < 0) for (const cell of this.#goalCells) seed(cell, 4);
    else {
      const offset = regions.cornerOf(next % regions.sectorCount) - corner;
      const dy = Math.abs(offset) === SECTOR ? 0 : Math.sign(offset);
      const dx = dy ? 0 : Math.sign(offset);
      const outward = dx + dy * stride;
      for (let i = 0; i < SECTOR; i++) {
        const cell = corner + Math.max(0, outward) * (SECTOR - 1) + i * (dx ? stride : 1);
        if (regions.partOf(cell + outward) === next) seed(cell, 3 * (dy + 1) + dx + 1);
      }
    }
    for (let at = queue.pop(); at >= 0; at = queue.pop()) {
      if (totals[at] !== queue.key) continue;
      const x = at % SECTOR;
      const y = (at / SECTOR) | 0;
      const cell = corner + y * stride + x;
      const cost = costs ? costs[cell + middle]! : 1;
      const straight = queue.key + Math.ceil(STEP * cost);
      const diagonal = queue.key + Math.ceil(DIAGONAL_STEP * cost);
      for (let dy = y > 0 ? -1 : 0; dy <= (y < SECTOR - 1 ? 1 : 0); dy++) {
        for (let dx = x > 0 ? -1 : 0; dx <= (x < SECTOR - 1 ? 1 : 0); dx++) {
          const total = dx & dy ? diagonal : straight;
          const from = cell + dx + dy * stride;
          if (total >= totals[at + dx + dy * SECTOR]! || !(open[from]! & open[cell + dx]! & open[from - dx]!)) continue;
          totals[at + dx + dy * SECTOR] = total;
          this.#steps[from] = 3 * (1 - dy) + 1 - dx;
          queue.push(at + dx + dy * SECTOR, total);
        }
      }
    }
    this.#found[2 * part] = next;
    this.#found[2 * part + 1] = regions.version;
  }
}
