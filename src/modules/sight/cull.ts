import type { Arena, Kernels, Region } from '../../core/ecs/index.ts';
import { NeighbourGrid } from '../../core/space/index.ts';
import { KERNEL_TEXT } from './kernel-bytes.ts';

const fround = Math.fround;

/** The places of an observer's numbers within its eight words of `Cull.observers`. */
export const OBSERVER = { x: 0, y: 1, headingX: 2, headingY: 3, reach: 4, cosine: 5, near: 6, teams: 7 } as const;

/** Finds the pairs of an observer and a target that are worth casting rays for. It never drops one that is seen. */
export class Cull {
  /** The targets. */
  readonly grid: NeighbourGrid;
  /** By entry of the grid: how far past the cone's edge a target's centre may be, and its team's bit. */
  readonly margins: Region<Float32Array>;
  readonly teams: Region<Int32Array>;
  /** Eight words an observer; `observerBits` views the same words. */
  readonly observers: Region<Float32Array>;
  observerBits!: Int32Array;
  /** The number of pairs, then each pair's observer and entry of the grid. */
  readonly pairs: Region<Int32Array>;
  readonly kernels: Kernels<'cull' | 'farthestReach' | 'sparseCull'>;

  constructor(arena: Arena) {
    this.kernels = arena.startKernels(KERNEL_TEXT);
    this.grid = new NeighbourGrid(arena);
    this.margins = arena.region(Float32Array);
    this.teams = arena.region(Int32Array);
    this.pairs = arena.region(Int32Array);
    this.observers = arena.region(Float32Array, 0, (view) => {
      this.observerBits = new Int32Array(view.buffer, view.byteOffset, view.length);
    });
  }

  /** Fills `pairs` for as many observers from `first` on as there is room for, and returns the next one. */
  run(first: number, count: number): number {
    const { grid } = this;
    const room = 2048 + 2 * grid.count;
    this.pairs.reserve(1 + 2 * room);
    const { kernels } = this;
    if (!kernels) return this.#twin(first, count, room);
    // biome-ignore format: the kernel's parameters, by group
    return kernels.cull(
      this.observers.pointer, first, count,
      grid.left, grid.top, grid.scale, grid.columns, grid.rows, grid.starts.pointer,
      grid.x.pointer, grid.y.pointer, this.margins.pointer, this.teams.pointer, grid.count, this.pairs.pointer, room,
    );
  }

  /** The scalar twin of kernels/sight/cull.ts. */
  #twin(first: number, count: number, room: number): number {
    const { grid } = this;
    const observers = this.observers.view;
    const starts = grid.starts.view;
    const out = this.pairs.view;
    let pairs = 0;
    let observer = first;
    for (; observer < count && pairs + grid.count <= room; observer++) {
      const at = 8 * observer;
      const eyeX = observers[at + OBSERVER.x]!;
      const eyeY = observers[at + OBSERVER.y]!;
      const reach = observers[at + OBSERVER.reach]!;
      const firstColumn = grid.columnAt(fround(eyeX - reach));
      const lastColumn = grid.columnAt(fround(eyeX + reach));
      for (let row = grid.rowAt(fround(eyeY - reach)), last = grid.rowAt(fround(eyeY + reach)); row <= last; row++) {
        const end = starts[row * grid.columns + lastColumn + 1]!;
        for (let entry = starts[row * grid.columns + firstColumn]!; entry < end; entry++) {
          const dx = fround(grid.x.view[entry]! - eyeX);
          const dy = fround(grid.y.view[entry]! - eyeY);
          const distance = fround(Math.sqrt(fround(fround(dx * dx) + fround(dy * dy))));
          if (distance > reach || !(this.teams.view[entry]! & this.observerBits[at + OBSERVER.teams]!)) continue;
          const ahead = fround(
            fround(dx * observers[at + OBSERVER.headingX]!) + fround(dy * observers[at + OBSERVER.headingY]!),
          );
          const inCone =
            fround(ahead + this.margins.view[entry]!) >= fround(distance * observers[at + OBSERVER.cosine]!);
          if (!inCone && distance > observers[at + OBSERVER.near]!) continue;
          out[2 * pairs + 1] = observer;
          out[2 * pairs++ + 2] = entry;
        }
      }
    }
    out[0] = pairs;
    return observer;
  }
}
