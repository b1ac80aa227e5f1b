import type { Region } from './arena.ts';
import { type Store, wordsFor } from './store.ts';

/** The entities that have all of some components and none of others. It recomputes only after those change. */
export class Query {
  /** The matching slots in ascending order: the first `refresh()` of them. */
  slots = new Int32Array(0);
  /** One bit a slot, in the arena for kernels: the first `refreshBits()` words of it. */
  readonly bits: Region<Int32Array>;
  readonly #all: readonly Store[];
  readonly #none: readonly Store[];
  #count = 0;
  #words = 0;
  #bitsVersion = -1;
  #slotsVersion = -1;

  /** `all` names at least one component. */
  constructor(bits: Region<Int32Array>, all: readonly Store[], none: readonly Store[]) {
    this.bits = bits;
    this.#all = all;
    this.#none = none;
  }

  reserve(capacity: number): void {
    this.bits.reserve(wordsFor(capacity));
  }

  /** Changes whenever the matches may have. It depends on history, so it may drive only caches. */
  get version(): number {
    let version = 0;
    for (let i = 0; i < this.#all.length; i++) version += this.#all[i]!.version;
    for (let i = 0; i < this.#none.length; i++) version += this.#none[i]!.version;
    return version;
  }

  /** Brings `bits` up to date, and returns how many words hold matches. */
  refreshBits(): number {
    const { version } = this;
    if (version === this.#bitsVersion) return this.#words;
    this.#bitsVersion = version;
    let words = this.#all[0]!.members.count;
    for (let i = 1; i < this.#all.length; i++) words = Math.min(words, this.#all[i]!.members.count);
    const matches = this.bits.view.fill(-1, 0, words);
    for (let i = 0; i < this.#all.length; i++) this.#keep(this.#all[i]!, 0, words);
    for (let i = 0; i < this.#none.length; i++) this.#keep(this.#none[i]!, -1, words);
    while (words > 0 && matches[words - 1] === 0) words--;
    this.#words = words;
    return words;
  }

  #keep(store: Store, flip: number, words: number): void {
    const matches = this.bits.view;
    const { bits } = store.members.fields;
    for (let word = 0; word < words; word++) matches[word]! &= bits[word]! ^ flip;
  }

  /** Brings `slots` up to date, and returns how many match. Read `slots` after calling it. */
  refresh(): number {
    const words = this.refreshBits();
    if (this.#slotsVersion === this.#bitsVersion) return this.#count;
    this.#slotsVersion = this.#bitsVersion;
    const most = this.#all[0]!.size;
    if (words > 0 && this.slots.length < most) this.slots = new Int32Array(Math.ceil(1.5 * most));
    const { slots } = this;
    const matches = this.bits.view;
    let count = 0;
    for (let word = 0; word < words; word++) {
      for (let left = matches[word]!; left !== 0; left &= left - 1) {
        slots[count++] = 32 * word + 31 - Math.clz32(left & -left);
      }
    }
    this.#count = count;
    return count;
  }
}
