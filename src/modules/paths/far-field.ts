import { lengthOf } from '../../core/math/index.ts';
import { BucketQueue } from './bucket-queue.ts';
import type { Clearance } from './clearance.ts';
import { withRoom } from './grow.ts';
import { SECTOR } from './regions.ts';

/** Keys of the queues in one step over plain ground, between parts and between cells. */
const KEYS_PER_STEP = 10;
const KEYS_PER_DIAGONAL = 14;
const UNREACHED = 0x3fffffff;

// A part's row in `#parts`.
const DISTANCE = 0;
const GOAL = 1;
/** The part to go to next, or for a part with goals a negative number that is new whenever they are set. */
const NEXT = 2;
/** What `NEXT` and the regions' version were when the steps of the part's cells were found. */
const STEPS_NEXT = 3;
const STEPS_VERSION = 4;
const PART_SIZE = 5;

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
  #parts = new Int32Array(0);
  #goalCells: Int32Array = new Int32Array(0);
  #spreads = 0;
  /** Each cell's step, as `3 * (dy + 1) + dx + 1`. */
  readonly #steps: Uint8Array;
  /** For the cells of the sector in hand, the cost of the way out. */
  readonly #costs = new Int32Array(SECTOR * SECTOR);

  constructor(clearance: Clearance) {
    this.#clearance = clearance;
    this.#steps = new Uint8Array(clearance.open.length);
  }

  /** Dijkstra's search over the parts, from those of the goals. */
  setGoals(cells: Int32Array, count: number): void {
    const { regions } = this.#clearance;
    const queue = this.#queue;
    regions.refresh();
    const { sectorCount, meanCosts } = regions;
    this.#goalCells = cells.subarray(0, count);
    this.#parts = withRoom(this.#parts, PART_SIZE * regions.partLimit);
    const parts = this.#parts;
    for (let part = 0; part < regions.partLimit; part++) parts[PART_SIZE * part + DISTANCE] = UNREACHED;
    queue.reset();
    this.#spreads++;
    for (let goal = count - 1; goal >= 0; goal--) {
      const part = regions.partOf(cells[goal]!);
      if (part < 0) continue;
      parts[PART_SIZE * part + DISTANCE] = 0;
      parts[PART_SIZE * part + GOAL] = goal;
      parts[PART_SIZE * part + NEXT] = -this.#spreads;
      queue.push(part, 0);
    }
    for (let part = queue.pop(); part >= 0; part = queue.pop()) {
      if (parts[PART_SIZE * part + DISTANCE] !== queue.key) continue;
      const joins = regions.joins[part % sectorCount]!;
      const goal = parts[PART_SIZE * part + GOAL]!;
      for (let i = 0; i < joins.length; i += 2) {
        if (joins[i] !== part) continue;
        const other = joins[i + 1]!;
        const at = PART_SIZE * other;
        const total = queue.key + Math.ceil((KEYS_PER_STEP * (meanCosts[part]! + meanCosts[other]!)) / 2);
        if (total > parts[at + DISTANCE]!) continue;
        if (total < parts[at + DISTANCE]!) queue.push(other, total);
        // Of two equal routes it takes the one that keeps nearer to the straight line.
        else if (this.#gap(part, goal) >= this.#gap(parts[at + NEXT]!, parts[at + GOAL]!)) continue;
        parts[at + DISTANCE] = total;
        parts[at + GOAL] = goal;
        parts[at + NEXT] = part;
      }
    }
  }

  /** Fills `out` for an open cell, and tells whether a goal can be reached from it. */
  read(cell: number, out: Sample): boolean {
    const { regions, level } = this.#clearance;
    const { changedAt, sectorCount } = regions;
    const parts = this.#parts;
    const part = regions.partOf(cell);
    const at = PART_SIZE * part;
    if (parts[at + DISTANCE] === UNREACHED) return false;
    const next = parts[at + NEXT]!;
    const changed = Math.max(changedAt[part % sectorCount]!, next < 0 ? 0 : changedAt[next % sectorCount]!);
    if (parts[at + STEPS_NEXT] !== next || parts[at + STEPS_VERSION]! < changed) this.#findSteps(part, next);
    const dx = ((this.#steps[cell]! % 3) - 1) * level.tileWidth;
    const dy = (((this.#steps[cell]! / 3) | 0) - 1) * level.tileHeight;
    const length = lengthOf(dx, dy) || 1;
    out.goal = parts[at + GOAL]!;
    out.distance = (parts[at + DISTANCE]! / KEYS_PER_STEP + 1) * SECTOR * level.tileWidth;
    out.headingX = dx / length;
    out.headingY = dy / length;
    return true;
  }

  /** The square of the distance from a part to a goal, in sectors. */
  #gap(part: number, goal: number): number {
    const { regions } = this.#clearance;
    const { across } = regions;
    const from = part % regions.sectorCount;
    const to = regions.sectorOf(this.#goalCells[goal]!);
    const x = (from % across) - (to % across);
    const y = ((from / across) | 0) - ((to / across) | 0);
    return x * x + y * y;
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
      for (let dy = y > 0 ? -1 : 0; dy <= (y < SECTOR - 1 ? 1 : 0); dy++) {
        for (let dx = x > 0 ? -1 : 0; dx <= (x < SECTOR - 1 ? 1 : 0); dx++) {
          const from = cell + dx + dy * stride;
          if (!(open[from]! & open[cell + dx]! & open[from - dx]!)) continue;
          const length = dx && dy ? KEYS_PER_DIAGONAL : KEYS_PER_STEP;
          const total = queue.key + (costs ? Math.ceil(length * costs[cell + middle]!) : length);
          if (total >= totals[at + dx + dy * SECTOR]!) continue;
          totals[at + dx + dy * SECTOR] = total;
          this.#steps[from] = 3 * (1 - dy) + 1 - dx;
          queue.push(at + dx + dy * SECTOR, total);
        }
      }
    }
    this.#parts[PART_SIZE * part + STEPS_NEXT] = next;
    this.#parts[PART_SIZE * part + STEPS_VERSION] = regions.version;
  }
}
