import { FoecraftError, mix, show } from '../math/index.ts';
import type { Ecs } from './ecs.ts';
import type { Table } from './table.ts';

// A snapshot is a header of 32-bit words (MAGIC, the fingerprint, a checksum of the rest of the header,
// the heap's length, each store's size, each table's rows), then the used part of the heap and of each column.

const MAGIC = 0x53454f46;
const FIXED_WORDS = 4;

/** Copies a world's state out of its arena and back. */
export class Snapshots {
  readonly #ecs: Ecs;
  readonly #tables: readonly Table[];
  readonly #header: Int32Array;
  readonly #headerBytes: Uint8Array;

  constructor(ecs: Ecs) {
    this.#ecs = ecs;
    this.#tables = [...ecs.tables, ...ecs.stores.flatMap((store) => store.tables)];
    this.#header = new Int32Array(FIXED_WORDS + ecs.stores.length + this.#tables.length);
    this.#headerBytes = new Uint8Array(this.#header.buffer);
  }

  take(fingerprint: number): Uint8Array {
    const { heap, stores, arena } = this.#ecs;
    const header = this.#header;
    header.set([MAGIC, fingerprint, 0, heap.used]);
    header.set([...stores.map(({ size }) => size), ...this.#tables.map(({ count }) => count)], FIXED_WORDS);
    header[2] = this.#checksum();
    const snapshot = new Uint8Array(this.#length());
    snapshot.set(this.#headerBytes);
    this.#eachPart((at, pointer, length) => snapshot.set(arena.bytes.subarray(pointer, pointer + length), at));
    return snapshot;
  }

  restore(snapshot: Uint8Array, fingerprint: number): void {
    this.#check(snapshot, fingerprint);
    const { heap, stores, arena } = this.#ecs;
    this.#ecs.reserve(Math.max(1, this.#rowsOf(0)));
    heap.region.reserve(this.#header[3]!);
    for (const [i, table] of this.#tables.entries()) table.reserve(this.#rowsOf(i));
    heap.used = this.#header[3]!;
    for (const [i, table] of this.#tables.entries()) table.resize(this.#rowsOf(i));
    for (const [i, store] of stores.entries()) store.size = this.#header[FIXED_WORDS + i]!;
    this.#eachPart((at, pointer, length) => arena.bytes.set(snapshot.subarray(at, at + length), pointer));
    this.#ecs.restored();
  }

  #check(snapshot: Uint8Array, fingerprint: number): void {
    const header = this.#header;
    const isBytes = ArrayBuffer.isView(snapshot) && snapshot.BYTES_PER_ELEMENT === 1;
    if (isBytes) this.#headerBytes.fill(0).set(snapshot.subarray(0, header.byteLength));
    if (!isBytes || header[0] !== MAGIC) {
      const what = isBytes ? 'These bytes are' : `This (${show(snapshot)}) is`;
      throw new FoecraftError(`${what} not a snapshot. Pass the Uint8Array that world.snapshot() returned.`);
    }
    if (header[1] !== fingerprint) {
      throw new FoecraftError(
        'This snapshot comes from a world with another level, tick rate, build or set of definitions. ' +
          'Create this world with the same options, or use a save.',
      );
    }
    if (header[2] !== this.#checksum() || snapshot.length !== this.#length()) {
      throw new FoecraftError(`This snapshot (${snapshot.length} bytes) is cut short or damaged. Pass it whole.`);
    }
  }

  #rowsOf(table: number): number {
    return this.#header[FIXED_WORDS + this.#ecs.stores.length + table]!;
  }

  #checksum(): number {
    return this.#header.subarray(3).reduce(mix, 0);
  }

  #length(): number {
    return this.#eachPart(() => {});
  }

  /** Visits what the header describes, by its place in the snapshot and in the arena, and returns the total length. */
  #eachPart(visit: (at: number, pointer: number, length: number) => void): number {
    let at = this.#header.byteLength;
    visit(at, this.#ecs.heap.region.pointer, 4 * this.#header[3]!);
    at += 4 * this.#header[3]!;
    for (let i = 0; i < this.#tables.length; i++) {
      const rows = this.#rowsOf(i);
      if (rows === 0) continue;
      for (const { region, rowBytes } of this.#tables[i]!.columns) {
        visit(at, region.pointer, rows * rowBytes);
        at += rows * rowBytes;
      }
    }
    return at;
  }
}
