import type { Simulation } from '../../core/bodies/index.ts';
import type { Column, Store, Table } from '../../core/ecs/index.ts';
import { encodeSlots } from '../save/column.ts';
import {
  encodeComponent,
  encodeEntities,
  encodeTable,
  namedStores,
  namedTables,
  type StateData,
} from '../save/write-state.ts';

/** A copy of some words of the arena. */
class Copy {
  words = new Int32Array(0);
  bytes = new Uint8Array(0);
  length = 0;

  take(arena: Int32Array, pointer: number, bytes: number): void {
    this.length = (bytes + 3) >> 2;
    if (this.words.length < this.length) {
      this.words = new Int32Array(Math.ceil(1.25 * this.length));
      this.bytes = new Uint8Array(this.words.buffer);
    }
    if (this.length > 0) this.words.set(arena.subarray(pointer >> 2, (pointer >> 2) + this.length));
  }

  matches(arena: Int32Array, pointer: number): boolean {
    const { words, length } = this;
    const start = pointer >> 2;
    let different = 0;
    let i = 0;
    for (let at = start; i + 4 <= length; i += 4, at += 4) {
      different |= (words[i]! ^ arena[at]!) | (words[i + 1]! ^ arena[at + 1]!);
      different |= (words[i + 2]! ^ arena[at + 2]!) | (words[i + 3]! ^ arena[at + 3]!);
    }
    for (; i < length; i++) different |= words[i]! ^ arena[start + i]!;
    return different === 0;
  }
}

interface TableCopy {
  count: number;
  readonly columns: readonly Copy[];
}

/** A copy of a world's state as a tick left it. Comparing with it finds whatever the host changed since, by any means. */
export class Mirror {
  readonly #sim: Simulation;
  readonly #copies = new Map<Table, TableCopy>();
  readonly #heap = new Copy();
  #words = new Int32Array(0);
  #sizes: number[] = [];
  #capacity = 0;
  /** Whether the heap has only grown, so that the same reference means the same contents. */
  #heapKept = true;

  constructor(sim: Simulation) {
    this.#sim = sim;
    for (const table of [...sim.ecs.tables, ...sim.ecs.stores.flatMap((store) => store.tables)]) {
      this.#copies.set(table, { count: 0, columns: table.columns.map(() => new Copy()) });
    }
    this.capture();
  }

  capture(): void {
    const { heap, stores, capacity } = this.#sim.ecs;
    const arena = this.#arena();
    this.#heap.take(arena, heap.region.pointer, 4 * heap.used);
    for (const [table, copy] of this.#copies) {
      if (table.count === 0 && copy.count === 0) continue;
      copy.count = table.count;
      for (const [i, { region, rowBytes }] of table.columns.entries()) {
        copy.columns[i]!.take(arena, region.pointer, table.count * rowBytes);
      }
    }
    this.#sizes = stores.map(({ size }) => size);
    this.#capacity = capacity;
  }

  /** Takes back whatever has changed since the capture. */
  revert(): void {
    const { ecs } = this.#sim;
    this.#compareHeap();
    ecs.capacity = this.#capacity;
    if (this.#heapKept && [...this.#copies.keys()].every((table) => this.#untouched(table))) return;
    ecs.heap.used = this.#heap.length;
    ecs.heap.ints.set(this.#heap.words.subarray(0, this.#heap.length));
    for (const [table, { count, columns }] of this.#copies) {
      table.resize(count);
      for (const [i, { region, rowBytes }] of table.columns.entries()) {
        ecs.arena.bytes.set(columns[i]!.bytes.subarray(0, count * rowBytes), region.pointer);
      }
    }
    for (const [i, store] of ecs.stores.entries()) store.size = this.#sizes[i]!;
    ecs.restored();
  }

  /** What has changed since the capture, by name, or undefined if nothing has. */
  changes(): StateData | undefined {
    const { ecs } = this.#sim;
    this.#compareHeap();
    const changes: StateData = {};
    if (ecs.capacity !== this.#capacity) changes.capacity = ecs.capacity;
    if (!this.#untouched(ecs.entities)) changes.entities = encodeEntities(ecs, this.#changedRows(ecs.entities));
    const tables = namedTables(ecs).filter((table) => !this.#untouched(table) && this.#differs(table));
    if (tables.length > 0) changes.tables = Object.fromEntries(tables.map((t) => [t.name, encodeTable(ecs, t)]));
    const components = namedStores(ecs).flatMap((store) => {
      const change = store.tables.every((table) => this.#untouched(table)) ? undefined : this.#changeOf(store);
      return change ? [[store.table.name, change] as const] : [];
    });
    if (components.length > 0) changes.components = Object.fromEntries(components);
    return Object.keys(changes).length > 0 ? changes : undefined;
  }

  #arena(): Int32Array {
    const { buffer } = this.#sim.ecs.arena;
    if (this.#words.buffer !== buffer) this.#words = new Int32Array(buffer);
    return this.#words;
  }

  #compareHeap(): void {
    const { heap } = this.#sim.ecs;
    this.#heapKept = heap.used >= this.#heap.length && this.#heap.matches(this.#arena(), heap.region.pointer);
  }

  /** A quick test that may miss a table whose rows only moved. */
  #untouched(table: Table): boolean {
    const { count, columns } = this.#copies.get(table)!;
    if (count !== table.count) return false;
    for (let i = 0; count > 0 && i < columns.length; i++) {
      const { inHeap, region } = table.columns[i]!;
      if ((inHeap && !this.#heapKept) || !columns[i]!.matches(this.#arena(), region.pointer)) return false;
    }
    return true;
  }

  #sameCell({ inHeap, region, rowBytes }: Column, copy: Copy, row: number, oldRow: number): boolean {
    const { heap, arena } = this.#sim.ecs;
    if (inHeap) {
      const [block, oldBlock, old] = [region.view[row]!, copy.words[oldRow]!, this.#heap.words];
      if (block === 0 || oldBlock === 0) return block === oldBlock;
      if (block === oldBlock && this.#heapKept) return true;
      for (let i = -1; i < heap.lengthAt(block); i++) if (heap.ints[block + i] !== old[oldBlock + i]) return false;
      return true;
    }
    const [start, oldStart] = [region.pointer + row * rowBytes, oldRow * rowBytes];
    for (let i = 0; i < rowBytes; i++) if (arena.bytes[start + i] !== copy.bytes[oldStart + i]) return false;
    return true;
  }

  #changedRows(table: Table): number[] {
    const { count, columns } = this.#copies.get(table)!;
    const rows: number[] = [];
    for (let row = 0; row < table.count; row++) {
      if (row >= count || !table.columns.every((c, i) => this.#sameCell(c, columns[i]!, row, row))) rows.push(row);
    }
    return rows;
  }

  #differs(table: Table): boolean {
    return this.#copies.get(table)!.count !== table.count || this.#changedRows(table).length > 0;
  }

  #changeOf(store: Store): object | undefined {
    const { table, members } = store;
    const old = this.#copies.get(table)!;
    const oldMembers = this.#copies.get(members)!;
    const oldRows = store.pooled ? this.#copies.get(store.tables[2]!)!.columns[0]!.words : undefined;
    const quick = !store.pooled && this.#untouched(members);
    const suspects = [...table.columns.entries()].filter(
      ([i, { inHeap, region }]) => !quick || inHeap || !old.columns[i]!.matches(this.#arena(), region.pointer),
    );
    const [written, removed, columns] = [[] as number[], [] as number[], new Set<Column>()];
    let added = false;
    for (let slot = 0, end = 32 * Math.max(members.count, oldMembers.count); slot < end; slot++) {
      const had = slot >> 5 < oldMembers.count && ((oldMembers.columns[0]!.words[slot >> 5]! >> (slot & 31)) & 1) === 1;
      if (!store.has(slot)) {
        if (had) removed.push(slot);
        continue;
      }
      let changed = !had;
      added ||= changed;
      for (let s = 0; had && s < suspects.length; s++) {
        const [i, column] = suspects[s]!;
        if (this.#sameCell(column, old.columns[i]!, store.rowOf(slot), oldRows ? oldRows[slot]! : slot)) continue;
        changed = true;
        columns.add(column);
      }
      if (changed) written.push(slot);
    }
    if (written.length + removed.length === 0) return undefined;
    const fields = table.columns.filter((column) => added || columns.has(column));
    const change = encodeComponent(this.#sim, store, Int32Array.from(written), fields);
    return removed.length > 0 ? { ...change, removed: encodeSlots(removed) } : change;
  }
}
