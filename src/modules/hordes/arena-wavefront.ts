import type { Arena, Kernel } from '../../core/ecs/index.ts';
import type { Level } from '../../core/space/index.ts';
import { type Clearance, type FieldWave, keysPerUnitOf } from '../paths/index.ts';
import * as Layout from './wave-layout.ts';

export type WaveKernel = 'addGoal' | 'aim' | 'readCells';

/** A `Wavefront` that lies in the arena and spreads with kernels, with the same results. It never grows the arena once made. */
export class ArenaWavefront implements FieldWave {
  distances!: Float32Array;
  nearest!: Int32Array;
  headings!: Float32Array;
  readonly exhausted = false;
  readonly #level: Level;
  readonly #kernels: Readonly<Record<WaveKernel, Kernel>>;
  readonly #pointer: number;
  /** All of it, as bytes and as 32-bit integers. */
  #bytes!: Uint8Array;
  #words!: Int32Array;
  /** What its open cells and costs were copied from. */
  #clearance: Clearance | undefined;
  #revision = -1;
  #maxDistance = Infinity;

  constructor(level: Level, arena: Arena, kernels: Readonly<Record<WaveKernel, Kernel>>) {
    this.#level = level;
    this.#kernels = kernels;
    const { length } = level.cells;
    this.#pointer = arena.region(Uint8Array, this.#startOf(Layout.BYTES_PER_CELL), (bytes) => {
      const { buffer, byteOffset } = bytes;
      if (bytes.length === 0) return;
      this.#bytes = bytes;
      this.#words = new Int32Array(buffer, byteOffset, bytes.length / 4);
      this.distances = new Float32Array(buffer, byteOffset + this.#startOf(Layout.DISTANCES), length);
      this.nearest = new Int32Array(buffer, byteOffset + this.#startOf(Layout.NEAREST), length);
      this.headings = new Float32Array(buffer, byteOffset + this.#startOf(Layout.HEADINGS), 2 * length);
    }).pointer;
    this.distances.fill(Infinity);
    this.#words.set([level.stride, length], Layout.ROW_CELLS / 4);
  }

  start(clearance: Clearance, goals: Int32Array, goalCount: number, maxDistance: number): void {
    this.#forget(clearance);
    if (clearance !== this.#clearance || this.#level.revision !== this.#revision || maxDistance !== this.#maxDistance)
      this.#describe(clearance, maxDistance);
    for (let goal = 0; goal < goalCount; goal++) this.#kernels.addGoal(this.#pointer, goals[goal]!, goal);
  }

  aim(cell: number): boolean {
    return this.#kernels.aim(this.#pointer, cell) !== 0;
  }

  /** The arrays must lie in the arena. */
  readCells(
    cells: Int32Array,
    count: number,
    near: number,
    ways: Int32Array,
    out: Float32Array,
    atX: number,
    atY: number,
  ): void {
    const at = out.byteOffset;
    this.#kernels.readCells(this.#pointer, cells.byteOffset, count, near, ways.byteOffset, at + 4 * atX, at + 4 * atY);
  }

  #startOf(array: number): number {
    return Layout.ARRAYS + array * this.#level.cells.length;
  }

  /** Empties the queue, and opens the cells that the last spread reached. */
  #forget({ open }: Clearance): void {
    const words = this.#words;
    const states = this.#startOf(Layout.STATES);
    const count = words[Layout.REACHED_COUNT / 4]!;
    words.fill(0, Layout.KEY / 4, Layout.ARRAYS / 4);
    // Filling is so much quicker than jumping about that it pays even for a small share of the cells.
    if (16 * count > open.length) {
      this.distances.fill(Infinity);
      this.#bytes.set(open, states);
      return;
    }
    for (let i = 0, entries = this.#startOf(Layout.ENTRIES) / 4; i < count; i++) {
      const cell = words[entries + 3 * i + 1]!;
      this.distances[cell] = Infinity;
      this.#bytes[states + cell] = Layout.OPEN;
    }
  }

  /** Copies in what the kernels need to know of the level. */
  #describe(clearance: Clearance, maxDistance: number): void {
    const level = this.#level;
    const { buffer } = this.#bytes;
    this.#clearance = clearance;
    this.#revision = level.revision;
    this.#maxDistance = maxDistance;
    new Float64Array(buffer, this.#pointer, 4).set([
      level.tileWidth,
      level.tileHeight,
      keysPerUnitOf(level),
      maxDistance,
    ]);
    this.#bytes.set(clearance.open, this.#startOf(Layout.STATES));
    this.#words[Layout.HAS_COSTS / 4] = level.costs ? 1 : 0;
    const costs = new Float32Array(buffer, this.#pointer + this.#startOf(Layout.COSTS), level.cells.length);
    if (level.costs) costs.set(level.costs.subarray(clearance.middle));
  }
}
