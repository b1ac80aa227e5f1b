import type { Arena } from '../ecs/index.ts';
import { PackedGrid } from './packed-grid.ts';

/** A grid that finds the few entries nearest to one of its own. */
export class Neighbours extends PackedGrid {
  /** How far `find` looks, in world units. */
  range = 0;
  /** The entries that it found, the nearest first, and their squared distances. */
  readonly found: Int32Array;
  readonly squares: Float64Array;
  /** One bit an entry. One whose bit is among `screened` is found only if `admits` says so. */
  protected groups = new Int32Array(0);
  protected screened = 0;
  /** The range that would have done for the last entry. It saves time, and never changes the answer. */
  #guess = 0;
  #reach = 0;

  constructor(arena: Arena, most: number) {
    super(arena);
    this.found = new Int32Array(most);
    this.squares = new Float64Array(most);
  }

  /** Returns how many it found. Of two equally near, the earlier entry comes first. */
  find(entry: number): number {
    const most = this.found.length;
    this.#reach = Math.min(this.range, this.#guess);
    let count = this.#scan(entry);
    while (count < most && this.#reach < this.range) {
      this.#reach = Math.min(this.range, Math.max(2 * this.#reach, this.range / 8));
      count = this.#scan(entry);
    }
    this.#guess = count < most ? this.range : 1.2 * Math.sqrt(this.squares[most - 1]!);
    return count;
  }

  protected admits(_entry: number, _other: number): boolean {
    return true;
  }

  #scan(entry: number): number {
    const { found, squares, columns, scale, groups, screened } = this;
    const xs = this.x.view;
    const ys = this.y.view;
    const starts = this.starts.view;
    const x = xs[entry]!;
    const y = ys[entry]!;
    const most = found.length;
    // A little wider, as the grid rounds to 32 bits.
    const span = this.#reach * scale + 0.01;
    const column = (this.packX(x) - this.left) * scale;
    const row = (this.packY(y) - this.top) * scale;
    const first = Math.max(0, column - span) | 0;
    const last = Math.min(columns - 1, column + span) | 0;
    const bottom = Math.min(this.rows - 1, row + span) | 0;
    let limit = this.#reach * this.#reach;
    let count = 0;
    for (let at = (Math.max(0, row - span) | 0) * columns; at <= bottom * columns; at += columns) {
      for (let other = starts[at + first]!, end = starts[at + last + 1]!; other < end; other++) {
        const dx = xs[other]! - x;
        const dy = ys[other]! - y;
        const square = dx * dx + dy * dy;
        if (square >= limit || other === entry) continue;
        if (screened !== 0 && (screened & groups[other]!) !== 0 && !this.admits(entry, other)) continue;
        let place = count < most ? count++ : most - 1;
        for (; place > 0 && squares[place - 1]! > square; place--) {
          squares[place] = squares[place - 1]!;
          found[place] = found[place - 1]!;
        }
        squares[place] = square;
        found[place] = other;
        if (count === most) limit = squares[most - 1]!;
      }
    }
    return count;
  }
}
