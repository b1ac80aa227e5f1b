import { clamp } from '../math/index.ts';

/** Up to this many boxes, looking at each is faster than looking them up. */
const FEW = 8;
/** A box that spans more squares than this is kept in a list of its own. */
const MOST_SQUARES = 64;

/** The boxes of a world's obstacle entities, in slot order, with a spatial hash over them. */
export class Obstacles {
  count = 0;
  /** Counts changes. It depends on history, so it may drive only caches. */
  revision = 0;
  /** Left, top, right and bottom of each box. */
  boxes = new Float64Array(0);
  /** What each box stops, as `Blocks` flags. */
  blocks = new Uint8Array(0);
  /** The handle of each box's entity. */
  entities = new Float64Array(0);
  /** The boxes that the last `gather` found, in ascending order. */
  found = new Int32Array(0);

  readonly #perSquare: number;
  #seen = new Uint8Array(0);
  #heads = new Int32Array(0);
  /** Pairs of a box and the index of the next pair in the same bucket. */
  #links = new Int32Array(64);
  #indexed = false;

  constructor(squareSize: number) {
    this.#perSquare = 1 / squareSize;
  }

  /** Makes room for `count` boxes. The caller then writes every one of them. */
  resize(count: number): void {
    this.count = count;
    this.revision++;
    this.#indexed = false;
    if (count <= this.blocks.length) return;
    const room = 2 * count;
    this.boxes = new Float64Array(4 * room);
    this.blocks = new Uint8Array(room);
    this.entities = new Float64Array(room);
    this.found = new Int32Array(room);
    this.#seen = new Uint8Array(room);
    this.#heads = new Int32Array((4 << (32 - Math.clz32(room))) + 1);
  }

  /** Fills `found` with the boxes that stop any of `mask` and touch the given box, and counts them. */
  gather(left: number, top: number, right: number, bottom: number, mask: number): number {
    const { boxes, blocks, found } = this;
    const candidates = this.count > FEW ? this.#lookUp(left, top, right, bottom) : -1;
    let count = 0;
    for (let i = 0, end = candidates < 0 ? this.count : candidates; i < end; i++) {
      const box = candidates < 0 ? i : found[i]!;
      const at = 4 * box;
      this.#seen[box] = 0;
      if (!(blocks[box]! & mask) || boxes[at]! > right || boxes[at + 2]! < left) continue;
      if (boxes[at + 1]! > bottom || boxes[at + 3]! < top) continue;
      let place = count++;
      for (; place > 0 && found[place - 1]! > box; place--) found[place] = found[place - 1]!;
      found[place] = box;
    }
    return count;
  }

  #square(coordinate: number): number {
    return clamp(Math.floor(coordinate * this.#perSquare), -0x3fffffff, 0x3fffffff) | 0;
  }

  #bucket(column: number, row: number): number {
    return ((Math.imul(column, 0x9e3779b1) ^ Math.imul(row, 0x85ebca6b)) >>> 8) & (this.#heads.length - 2);
  }

  /** Lists the boxes in the buckets under a box, or returns -1 if looking at all would be quicker. */
  #lookUp(left: number, top: number, right: number, bottom: number): number {
    const firstColumn = this.#square(left);
    const lastColumn = this.#square(right);
    const firstRow = this.#square(top);
    const lastRow = this.#square(bottom);
    if ((lastColumn - firstColumn + 1) * (lastRow - firstRow + 1) > this.count) return -1;
    if (!this.#indexed) this.#index();
    let count = this.#collect(this.#heads.length - 1, 0);
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        count = this.#collect(this.#bucket(column, row), count);
      }
    }
    return count;
  }

  #collect(bucket: number, countSoFar: number): number {
    let count = countSoFar;
    for (let link = this.#heads[bucket]!; link >= 0; link = this.#links[link + 1]!) {
      const box = this.#links[link]!;
      if (this.#seen[box]) continue;
      this.#seen[box] = 1;
      this.found[count++] = box;
    }
    return count;
  }

  #index(): void {
    this.#heads.fill(-1);
    let used = 0;
    for (let box = 0; box < this.count; box++) {
      const firstColumn = this.#square(this.boxes[4 * box]!);
      const firstRow = this.#square(this.boxes[4 * box + 1]!);
      const lastColumn = this.#square(this.boxes[4 * box + 2]!);
      const lastRow = this.#square(this.boxes[4 * box + 3]!);
      if ((lastColumn - firstColumn + 1) * (lastRow - firstRow + 1) > MOST_SQUARES) {
        used = this.#link(this.#heads.length - 1, box, used);
        continue;
      }
      for (let row = firstRow; row <= lastRow; row++) {
        for (let column = firstColumn; column <= lastColumn; column++) {
          used = this.#link(this.#bucket(column, row), box, used);
        }
      }
    }
    this.#indexed = true;
  }

  #link(bucket: number, box: number, at: number): number {
    if (at === this.#links.length) {
      const links = new Int32Array(2 * at);
      links.set(this.#links);
      this.#links = links;
    }
    this.#links[at] = box;
    this.#links[at + 1] = this.#heads[bucket]!;
    this.#heads[bucket] = at;
    return at + 2;
  }
}
