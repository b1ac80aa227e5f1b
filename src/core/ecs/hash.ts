import { hashText, mix } from '../math/index.ts';
import { type Region, toVectors } from './arena.ts';
import type { Ecs } from './ecs.ts';
import type { Store } from './store.ts';
import type { Column, Table } from './table.ts';

const BUFFER_WORDS = 1024;

/** The scalar twin of kernels/core/hash.ts. */
function hashBlocks(lanes: Int32Array, words: Int32Array): void {
  for (let i = 0; i < words.length; i++) {
    const sum = (lanes[i & 3]! + Math.imul(words[i]!, 0x85ebca77)) | 0;
    lanes[i & 3] = Math.imul((sum << 13) | (sum >>> 19), 0x9e3779b1);
  }
}

/**
 * Hashes live state alone. Each table is hashed apart, under its name, and the results are added, so
 * that neither the order of definitions nor unused ones count.
 */
export class Hasher {
  readonly #ecs: Ecs;
  readonly #lanes: Region<Int32Array>;
  /** Gathers values that don't lie side by side in the arena. */
  readonly #buffer: Region<Int32Array>;
  #buffered = 0;

  constructor(ecs: Ecs) {
    this.#ecs = ecs;
    this.#lanes = ecs.arena.region(Int32Array, 4);
    this.#buffer = ecs.arena.region(Int32Array, BUFFER_WORDS);
  }

  hash(): string {
    const total = new Uint32Array(2);
    const add = (table: Table, store?: Store): void => {
      if (table.count === 0) return;
      const seed = mix(hashText(table.name), table.count);
      this.#lanes.view.set([seed, seed + 1, seed + 2, seed + 3]);
      if (store) this.#column(store.members, store.members.columns[0]!);
      for (const column of table.columns) this.#column(table, column, store);
      total[0]! += this.#lanes.view.reduce(mix, 1);
      total[1]! += this.#lanes.view.reduceRight(mix, 2);
    };
    for (const table of this.#ecs.tables) add(table);
    for (const store of this.#ecs.stores) if (!store.type.options.cosmetic) add(store.table, store);
    return Array.from(total, (half) => half.toString(16).padStart(8, '0')).join('');
  }

  #column(table: Table, column: Column, store?: Store): void {
    if (store?.pooled) {
      for (let slot = 0; slot < 32 * store.members.count; slot++) {
        if (store.has(slot)) this.#gather(column, store.rowOf(slot));
      }
    } else if (column.inHeap) {
      for (let row = 0; row < table.count; row++) this.#gather(column, row);
    } else {
      this.#absorb(column.region.pointer, table.count * column.rowBytes);
    }
    this.#flush();
  }

  #gather({ inHeap, region, rowBytes }: Column, row: number): void {
    const { heap, arena } = this.#ecs;
    if (inHeap) {
      const block = region.view[row]!;
      this.#push(heap.lengthAt(block));
      for (let i = 0; i < heap.lengthAt(block); i++) this.#push(heap.ints[block + i]!);
      return;
    }
    const start = region.pointer + row * rowBytes;
    for (let at = 0; at < rowBytes; at += 4) {
      let word = 0;
      for (let i = Math.min(at + 4, rowBytes) - 1; i >= at; i--) word = (word << 8) | arena.bytes[start + i]!;
      this.#push(word);
    }
  }

  #push(word: number): void {
    this.#buffer.view[this.#buffered++] = word;
    if (this.#buffered === BUFFER_WORDS) this.#flush();
  }

  #flush(): void {
    this.#buffer.view.fill(0, this.#buffered, this.#buffered + 3);
    this.#absorb(this.#buffer.pointer, 4 * this.#buffered);
    this.#buffered = 0;
  }

  #absorb(pointer: number, bytes: number): void {
    const { kernels, buffer } = this.#ecs.arena;
    if (kernels) kernels.hashBlocks(this.#lanes.pointer, pointer, toVectors(bytes) / 16);
    else hashBlocks(this.#lanes.view, new Int32Array(buffer, pointer, toVectors(bytes) / 4));
  }
}
