import type { Arena, Region } from './arena.ts';

/** A column of references into the heap, and how many of its rows are in use. */
export interface Roots {
  readonly region: { readonly view: ArrayLike<number> & Record<number, number> };
  readonly table: { readonly count: number };
}

/**
 * The contents of text and list fields. A field holds the index of its first word, the word before that
 * holds the length, and 0 means empty. Blocks that no field refers to are dropped when the heap is full.
 */
export class Heap {
  /** Three views of the same words, good until the arena grows. */
  words!: Uint32Array;
  ints!: Int32Array;
  floats!: Float32Array;
  used = 0;
  readonly region: Region<Uint32Array>;
  readonly roots: Roots[] = [];

  constructor(arena: Arena) {
    this.region = arena.region(Uint32Array, 1024, (words) => {
      this.words = words;
      this.ints = new Int32Array(arena.buffer, words.byteOffset, words.length);
      this.floats = new Float32Array(arena.buffer, words.byteOffset, words.length);
    });
  }

  lengthAt(block: number): number {
    return block === 0 ? 0 : this.words[block - 1]!;
  }

  /**
   * A zeroed block. This may move every other block and grow the arena, so store the result in its field
   * at once, and read views and other blocks afresh.
   */
  allocate(length: number): number {
    if (length === 0) return 0;
    if (this.used + length + 1 > this.words.length) this.#collect(length + 1);
    const block = this.used + 1;
    this.used = block + length;
    this.words[block - 1] = length;
    this.words.fill(0, block, this.used);
    return block;
  }

  addList(list: readonly number[]): number {
    const block = this.allocate(list.length);
    this.floats.set(list, block);
    return block;
  }

  listAt(block: number): number[] {
    return Array.from(this.floats.subarray(block, block + this.lengthAt(block)));
  }

  /** Two UTF-16 units a word, after one that tells whether the length is odd. */
  addText(text: string): number {
    if (text === '') return 0;
    const block = this.allocate((text.length >> 1) + 1);
    this.words[block] = text.length & 1;
    for (let i = 1; i <= text.length; i++) this.words[block + (i >> 1)]! |= text.charCodeAt(i - 1) << (16 * (i & 1));
    return block;
  }

  textAt(block: number): string {
    const length = block === 0 ? 0 : 2 * (this.lengthAt(block) - 1) + (this.words[block]! & 1);
    let text = '';
    for (let i = 1; i <= length; i++) text += String.fromCharCode(this.words[block + (i >> 1)]! >>> (16 * (i & 1)));
    return text;
  }

  #collect(wanted: number): void {
    let live = 0;
    let rows = 0;
    for (const { region, table } of this.roots) {
      rows += table.count;
      for (let row = 0; row < table.count; row++) live += region.view[row] ? this.lengthAt(region.view[row]!) + 1 : 0;
    }
    // The slack keeps collections rare.
    if (this.words.length < 2 * (live + wanted) + rows) this.region.reserve(3 * (live + wanted) + rows);
    const spare = new Uint32Array(live);
    const { words } = this;
    let used = 0;
    for (const { region, table } of this.roots) {
      for (let row = 0; row < table.count; row++) {
        const block = region.view[row]!;
        if (block === 0) continue;
        region.view[row] = used + 1;
        for (let i = block - 1, last = block + words[block - 1]!; i < last; i++) spare[used++] = words[i]!;
      }
    }
    words.set(spare);
    this.used = used;
  }
}
