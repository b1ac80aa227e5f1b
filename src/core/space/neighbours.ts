import type { Arena } from '../ecs/index.ts';
import { PackedGrid } from './packed-grid.ts';

/** A 32-bit float and its bits. */
const float = new Float32Array(1);
const bits = new Int32Array(float.buffer);

/**
 * A grid that finds the few entries nearest to one of its own. They are ordered by a key: the bits of the squared
 * distance as a 32-bit float, with the entry in place of the lowest. So a kernel sorts them as plain integers, and of
 * two that are equally near, to about a part in a thousand, the earlier entry comes first.
 */
export class Neighbours extends PackedGrid {
  /** How far `find` looks, in world units. */
  range = 0;
  /** The entries that it found, the nearest first, and their squared distances. */
  readonly found: Int32Array;
  readonly squares: Float64Array;
  /** One bit an entry. One whose bit is among `screened` is passed over. */
  protected groups: Int32Array = new Int32Array(0);
  protected screened = 0;
  /** The range that would have done for the last entry. It saves time, and never changes the answer. */
  #guess = 0;
  #reach = 0;
  readonly #keys: Int32Array;

  constructor(arena: Arena, most: number) {
    super(arena);
    this.found = new Int32Array(most);
    this.squares = new Float64Array(most);
    this.#keys = new Int32Array(most);
  }

  /** The bits of a key that hold the entry. They are the same for all smaller crowds than 16,384. */
  protected get entryMask(): number {
    return -1 >>> Math.clz32(this.count | 0x3fff);
  }

  /** How many squares wider a search must be, as the grid rounds to 32 bits. */
  protected get slack(): number {
    return 0.01 + 1e-6 * (this.columns + this.rows);
  }

  /** Returns how many it found. */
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

  /** The key by which one entry orders another. */
  protected keyOf(entry: number, other: number): number {
    const dx = Math.fround(this.x.view[other]! - this.x.view[entry]!);
    const dy = Math.fround(this.y.view[other]! - this.y.view[entry]!);
    float[0] = Math.fround(dx * dx) + Math.fround(dy * dy);
    return (bits[0]! & ~this.entryMask) | other;
  }

  /** Whether `find` looks as far as a key. */
  protected isInRange(key: number): boolean {
    float[0] = Math.fround(this.range) * Math.fround(this.range);
    return key < (bits[0]! & ~this.entryMask);
  }

  /** The scalar twin of kernels/walkers/nearest.ts. */
  #scan(entry: number): number {
    const { found, squares, columns, scale, groups, screened, entryMask } = this;
    const keys = this.#keys;
    const xs = this.x.view;
    const ys = this.y.view;
    const starts = this.starts.view;
    const x = xs[entry]!;
    const y = ys[entry]!;
    const most = found.length;
    const span = this.#reach * scale + this.slack;
    const column = (this.packX(x) - this.left) * scale;
    const row = (this.packY(y) - this.top) * scale;
    const first = Math.max(0, column - span) | 0;
    const last = Math.min(columns - 1, column + span) | 0;
    const bottom = Math.min(this.rows - 1, row + span) | 0;
    float[0] = Math.fround(this.#reach) * Math.fround(this.#reach);
    let limit = bits[0]! & ~entryMask;
    let count = 0;
    for (let at = (Math.max(0, row - span) | 0) * columns; at <= bottom * columns; at += columns) {
      for (let other = starts[at + first]!, end = starts[at + last + 1]!; other < end; other++) {
        const dx = Math.fround(xs[other]! - x);
        const dy = Math.fround(ys[other]! - y);
        float[0] = Math.fround(dx * dx) + Math.fround(dy * dy);
        const key = (bits[0]! & ~entryMask) | other;
        if (key >= limit || other === entry) continue;
        if (screened !== 0 && (screened & groups[other]!) !== 0) continue;
        let place = count < most ? count++ : most - 1;
        for (; place > 0 && keys[place - 1]! > key; place--) keys[place] = keys[place - 1]!;
        keys[place] = key;
        if (count === most) limit = keys[most - 1]!;
      }
    }
    for (let i = 0; i < count; i++) {
      const other = keys[i]! & entryMask;
      found[i] = other;
      squares[i] = (xs[other]! - x) * (xs[other]! - x) + (ys[other]! - y) * (ys[other]! - y);
    }
    return count;
  }
}
