import { withRoom } from './grow.ts';

const RING = 1024;

/**
 * A priority queue of whole numbers for keys that only rise, first in and first out within a key.
 * Both operations take constant time, where a heap's would be most of a search's.
 */
export class BucketQueue {
  /** The key of the item that `pop` returned last. */
  key = 0;

  #waiting = 0;
  #used = 0;
  /** The first and last entry of each bucket. Keys share a bucket when they are a whole ring apart. */
  readonly #ends = new Int32Array(2 * RING);
  /** Triples of the next entry, an item and its key. Entry 0 means none. */
  #entries = new Int32Array(1024);

  reset(): void {
    if (this.#waiting > 0) this.#ends.fill(0);
    this.#waiting = this.#used = this.key = 0;
  }

  push(item: number, key: number): void {
    this.#used += 3;
    const entry = this.#used;
    if (entry + 3 > this.#entries.length) this.#entries = withRoom(this.#entries, entry + 3);
    this.#entries[entry + 1] = item;
    this.#entries[entry + 2] = key;
    this.#append(entry, Math.max(key, this.key));
    this.#waiting++;
  }

  /** Takes out an item with the lowest key, or returns -1. */
  pop(): number {
    const ends = this.#ends;
    const entries = this.#entries;
    while (this.#waiting > 0) {
      const bucket = 2 * (this.key & (RING - 1));
      const entry = ends[bucket]!;
      if (entry === 0) {
        let key = this.key + 1;
        while (ends[2 * (key & (RING - 1))] === 0) key++;
        this.key = key;
        continue;
      }
      ends[bucket] = entries[entry]!;
      const key = entries[entry + 2]!;
      if (key <= this.key) {
        this.#waiting--;
        return entries[entry + 1]!;
      }
      this.#append(entry, key);
    }
    return -1;
  }

  /** A key beyond the ring waits in its last bucket, and is filed again from there. */
  #append(entry: number, key: number): void {
    const ends = this.#ends;
    const bucket = 2 * (Math.min(key, this.key + RING - 1) & (RING - 1));
    this.#entries[entry] = 0;
    if (ends[bucket] === 0) ends[bucket] = entry;
    else this.#entries[ends[bucket + 1]!] = entry;
    ends[bucket + 1] = entry;
  }
}
