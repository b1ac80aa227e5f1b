import { lengthOf } from '../../core/math/index.ts';
import type { Level } from '../../core/space/index.ts';
import { BucketQueue } from './bucket-queue.ts';
import type { Clearance } from './clearance.ts';

// A cell's state. Both have the lowest bit.
const REACHED = 1;
const AIMED = 3;

/** Keys of the queue in a tile's length. */
const KEYS_PER_TILE = 8;

/** How many cells it takes from the queue before it looks whether it has gone far enough. */
const BATCH = 64;

/** Keys of the queue in a world unit. */
export const keysPerUnitOf = (level: Level): number => KEYS_PER_TILE / Math.max(level.tileWidth, level.tileHeight);

/** What a flow field needs of a wavefront. */
export type FieldWave = Pick<
  Wavefront,
  'distances' | 'nearest' | 'headings' | 'exhausted' | 'start' | 'aim' | 'readCells'
>;

/**
 * Distances from goals by fast marching: each cell takes the value at which a straight front would
 * reach it from its two nearer neighbours. Fronts are round, so the slope can point any way, where
 * that of grid steps has only eight. Cells go by `level.cellIndex`.
 *
 * It spreads only as far as it is asked to, and goes on from there when asked again. The cells are always reached in
 * the same order, so no answer depends on the questions before it. It is the scalar twin of kernels/hordes/wavefront.ts.
 */
export class Wavefront {
  /** How far the nearest goal's cell is, in world units times tile costs. Good after `aim(cell)` has succeeded. */
  readonly distances: Float32Array;
  /** The index of that goal, where the distance is finite. */
  readonly nearest: Int32Array;
  /** Unit headings as x, y pairs, each good after `aim(cell)`. A goal's own cell has (0, 0). */
  readonly headings: Float32Array;
  /** The cells with a finite distance, roughly the nearest first. */
  readonly reached: Int32Array;
  reachedCount = 0;

  readonly #level: Level;
  readonly #paysCosts: boolean;
  readonly #states: Uint8Array;
  readonly #queue = new BucketQueue();
  readonly #steps: Int32Array;
  readonly #keysPerUnit: number;
  /** It stops for good once it has reached this many cells. */
  readonly #mostCells: number;
  #clearance: Clearance | undefined;
  #maxDistance = Infinity;
  /** Whether it has reached every cell that it can. */
  #complete = true;

  constructor(level: Level, paysCosts: boolean, mostCells: number) {
    const { length } = level.cells;
    this.distances = new Float32Array(length).fill(Infinity);
    this.nearest = new Int32Array(length);
    this.headings = new Float32Array(2 * length);
    this.reached = new Int32Array(length);
    this.#level = level;
    this.#mostCells = mostCells;
    this.#keysPerUnit = keysPerUnitOf(level);
    this.#paysCosts = paysCosts;
    this.#states = new Uint8Array(length);
    this.#steps = Int32Array.of(1, -1, level.stride, -level.stride);
  }

  /** Starts again from the cells of the goals. */
  start(clearance: Clearance, goals: Int32Array, goalCount: number, maxDistance: number): void {
    const { distances, nearest, reached } = this;
    const { open } = clearance;
    const queue = this.#queue;
    const states = this.#states;
    this.#forget();
    queue.reset();
    let count = 0;
    for (let goal = 0; goal < goalCount; goal++) {
      const cell = goals[goal]!;
      if (!open[cell] || distances[cell] === 0) continue;
      distances[cell] = 0;
      states[cell] = REACHED;
      nearest[cell] = goal;
      reached[count++] = cell;
      queue.push(cell, 0);
    }
    this.reachedCount = count;
    this.#clearance = clearance;
    this.#maxDistance = maxDistance;
    this.#complete = false;
  }

  /** Whether it has stopped at its limit of cells, with more to reach. */
  get exhausted(): boolean {
    return !this.#complete && this.reachedCount >= this.#mostCells;
  }

  /** Spreads as far as it can. */
  finish(): void {
    while (!this.#complete && !this.exhausted) this.#march();
  }

  /** Spreads until a cell's distance, goal and heading are known, and tells whether it gets that far. */
  aim(cell: number): boolean {
    return this.#states[cell] === AIMED || this.#spreadTo(cell);
  }

  /**
   * Reads many cells for the horde's kernels. Each one's heading goes to `headings`, from `atX` and `atY` on. Its way
   * is its goal times 16, plus a bit for each open diagonal neighbour in reading order. A cell that the wavefront doesn't
   * reach, or that is within `near` of its goal, is set to 0.
   */
  readCells(
    cells: Int32Array,
    count: number,
    near: number,
    ways: Int32Array,
    headings: Float32Array,
    atX: number,
    atY: number,
  ): void {
    const { distances, nearest, headings: byCell } = this;
    const { open } = this.#clearance!;
    const { stride } = this.#level;
    for (let i = 0; i < count; i++) {
      const cell = cells[i]!;
      if (!this.aim(cell) || distances[cell]! <= near) {
        cells[i] = 0;
        continue;
      }
      const above = open[cell - stride - 1]! | (open[cell - stride + 1]! << 1);
      ways[i] = (nearest[cell]! << 4) | above | (open[cell + stride - 1]! << 2) | (open[cell + stride + 1]! << 3);
      headings[atX + i] = byCell[2 * cell]!;
      headings[atY + i] = byCell[2 * cell + 1]!;
    }
  }

  #spreadTo(cell: number): boolean {
    if (!this.#clearance?.open[cell]) return false;
    // The heading needs all neighbours that are nearer, and those are known once the front has passed the cell's key.
    while (!this.#complete && this.distances[cell]! * this.#keysPerUnit + 1 >= this.#queue.key) {
      if (this.exhausted) return false;
      this.#march();
    }
    if (this.#states[cell] !== REACHED) return false;
    this.#findHeading(cell);
    return true;
  }

  #forget(): void {
    const { distances, reached, reachedCount } = this;
    const states = this.#states;
    // Filling is so much quicker than jumping about that it pays even for a small share of the cells.
    if (16 * reachedCount > states.length) {
      distances.fill(Infinity);
      states.fill(0);
      return;
    }
    for (let i = 0; i < reachedCount; i++) {
      distances[reached[i]!] = Infinity;
      states[reached[i]!] = 0;
    }
  }

  /** Moves the front on by one batch of cells. */
  #march(): void {
    const { open, middle } = this.#clearance!;
    const maxDistance = this.#maxDistance;
    const { distances, nearest, reached } = this;
    const { stride, tileWidth, tileHeight } = this.#level;
    const costs = this.#paysCosts ? this.#level.costs : null;
    const queue = this.#queue;
    const states = this.#states;
    const steps = this.#steps;
    let count = this.reachedCount;
    const keysPerUnit = this.#keysPerUnit;
    const diagonal = tileWidth * tileWidth + tileHeight * tileHeight;
    const weightX = (tileHeight * tileHeight) / diagonal;
    const weightRoot = (tileWidth * tileHeight) / diagonal;
    for (let taken = 0; taken < BATCH; taken++) {
      const cell = queue.pop();
      if (cell < 0) {
        this.#complete = true;
        break;
      }
      // The new neighbours are gathered in bits, since a branch on each would often be mispredicted.
      let sides =
        (open[cell + 1]! & ~states[cell + 1]!) |
        ((open[cell - 1]! & ~states[cell - 1]!) << 1) |
        ((open[cell + stride]! & ~states[cell + stride]!) << 2) |
        ((open[cell - stride]! & ~states[cell - stride]!) << 3);
      for (; sides; sides &= sides - 1) {
        const next = cell + steps[31 - Math.clz32(sides & -sides)]!;
        const across = distances[next - 1 + 2 * +(distances[next + 1]! < distances[next - 1]!)]!;
        const down = distances[next - stride + 2 * stride * +(distances[next + stride]! < distances[next - stride]!)]!;
        const cost = costs ? costs[next + middle]! : 1;
        const gap = across - down;
        let distance = across + cost * tileWidth;
        if (gap >= cost * tileHeight) distance = down + cost * tileHeight;
        else if (distance > down) {
          distance = down + weightX * gap + weightRoot * Math.sqrt(diagonal * cost * cost - gap * gap);
        }
        if (distance > maxDistance) continue;
        distances[next] = distance;
        states[next] = REACHED;
        nearest[next] = nearest[cell]!;
        reached[count++] = next;
        queue.push(next, Math.min(distance * keysPerUnit, 0x3fffffff) | 0);
      }
    }
    this.reachedCount = count;
  }

  #findHeading(cell: number): void {
    const { distances } = this;
    const { stride, tileWidth, tileHeight } = this.#level;
    const sideX = distances[cell - 1]! <= distances[cell + 1]! ? -1 : 1;
    const sideY = distances[cell - stride]! <= distances[cell + stride]! ? -1 : 1;
    let x = Math.max(0, distances[cell]! - distances[cell + sideX]!) / tileWidth;
    let y = Math.max(0, distances[cell]! - distances[cell + sideY * stride]!) / tileHeight;
    // Where two ways part round a corner, their blend would lead into it.
    if (!(distances[cell + sideX + sideY * stride]! < distances[cell]!)) {
      if (x < y) x = 0;
      else y = 0;
    }
    const length = lengthOf(x, y) || 1;
    this.headings[2 * cell] = (sideX * x) / length + 0;
    this.headings[2 * cell + 1] = (sideY * y) / length + 0;
    this.#states[cell] = AIMED;
  }
}
