import type { Simulation } from '../../core/bodies/index.ts';
import type { IntList, Query, Region, Store } from '../../core/ecs/index.ts';
import type { Cull } from './cull.ts';
import { Sight } from './sight.ts';

/** The bytes of a square's list: its length, and then a byte a target. */
const LIST = 16;
const MOST_TARGETS = 256;
/** The pairs in a batch. */
const ROOM = 2048;

/** Does the work of `Cull` several times faster where targets are sparse, as players are. See kernels/sight/sparse-cull.ts. */
export class SparseCull {
  readonly #sim: Simulation;
  readonly #observers: Query;
  readonly #sights: Store<typeof Sight.schema>;
  readonly #cull: Cull;
  readonly #lists: Region<Uint8Array>;

  constructor(sim: Simulation, observers: Query, cull: Cull) {
    this.#sim = sim;
    this.#observers = observers;
    this.#sights = sim.ecs.store(Sight);
    this.#cull = cull;
    this.#lists = sim.ecs.arena.region(Uint8Array);
  }

  /** Lists, for each square of the cull's grid, the targets that may be seen from it. False if too many may. */
  prepare(targets: IntList): boolean {
    const { kernels } = this.#cull;
    if (!kernels || targets.length > MOST_TARGETS) return false;
    const { grid, pairs } = this.#cull;
    const { range, loseRange, nearRadius } = this.#sights.fields;
    const end = 32 * this.#observers.refreshBits();
    const reach = kernels.farthestReach(
      this.#observers.bits.pointer,
      end,
      range.byteOffset,
      loseRange.byteOffset,
      nearRadius.byteOffset,
    );
    // Squares wider than any reach, rounding included, so that nobody sees past the eight round their own.
    grid.build(targets.items, targets.length, this.#sim.transforms.fields, Math.min(1.01 * reach, 1e30));
    const { columns, rows } = grid;
    pairs.reserve(1 + 2 * ROOM);
    this.#lists.reserve(LIST * columns * rows);
    const lists = this.#lists.view.fill(0, 0, LIST * columns * rows);
    const starts = grid.starts.view;
    for (let square = 0; square < columns * rows; square++) {
      const column = square % columns;
      const row = (square / columns) | 0;
      for (let entry = starts[square]!; entry < starts[square + 1]!; entry++) {
        for (let down = Math.max(0, row - 1); down <= Math.min(rows - 1, row + 1); down++) {
          for (let across = Math.max(0, column - 1); across <= Math.min(columns - 1, column + 1); across++) {
            const list = LIST * (down * columns + across);
            if (++lists[list]! === LIST) return false;
            lists[list + lists[list]!] = entry;
          }
        }
      }
    }
    return true;
  }

  /** Fills the cull's `pairs` for as many slots from `first` on as there is room for, and returns the next one. */
  run(first: number, end: number): number {
    const { grid, margins, pairs } = this.#cull;
    const { x, y, headingX, headingY } = this.#sim.transforms.fields;
    const { range, loseRange, nearRadius, fov } = this.#sights.fields;
    // biome-ignore format: the kernel's parameters, by group
    return this.#cull.kernels!.sparseCull(
      this.#observers.bits.pointer, first, end, x.byteOffset, y.byteOffset, headingX.byteOffset, headingY.byteOffset,
      range.byteOffset, loseRange.byteOffset, nearRadius.byteOffset, fov.byteOffset,
      grid.left, grid.top, grid.scale, grid.columns, grid.rows, this.#lists.pointer,
      grid.x.pointer, grid.y.pointer, margins.pointer, pairs.pointer, ROOM,
    );
  }
}
