import { F32_MAX } from '../math/index.ts';
import type { Arena } from './arena.ts';
import type { ComponentType } from './component.ts';
import type { Heap } from './heap.ts';
import type { Columns, Schema } from './schema.ts';
import { Table } from './table.ts';

/** The 32-bit words that hold one bit for each of `slots`. */
export const wordsFor = (slots: number): number => (slots + 31) >> 5;

/** One component's state in one world: who has it, and their values. */
export class Store<S extends Schema = Schema> {
  readonly type: ComponentType<S>;
  readonly pooled: boolean;
  /** The values: by slot, or for a pooled component by `rowOf(slot)`. */
  readonly table: Table<S>;
  readonly fields: Columns<S>;
  /** One bit a slot. */
  readonly members: Table<{ bits: 'i32' }>;
  /** Every table that a snapshot must copy. */
  readonly tables: readonly Table[];
  /** How many entities have the component. */
  size = 0;
  /** Changes whenever the members may have. It depends on history, so it may drive only caches. */
  version = 0;
  /** Whether a module's systems rely on its ranges, so that a save's values are held to them. */
  checked = false;
  readonly #rows: Table<{ row: 'i32' }>;
  readonly #owners: Table<{ slot: 'i32' }>;

  constructor(arena: Arena, heap: Heap, type: ComponentType<S>) {
    const name = type.componentName;
    this.type = type;
    this.pooled = type.options.pooled === true;
    this.table = new Table(arena, heap, name, type.schema);
    this.fields = this.table.fields;
    this.members = new Table(arena, heap, `${name} members`, { bits: 'i32' });
    this.#rows = new Table(arena, heap, `${name} rows`, { row: 'i32' });
    this.#owners = new Table(arena, heap, `${name} owners`, { slot: 'i32' });
    this.tables = [this.members, this.table, ...(this.pooled ? [this.#rows, this.#owners] : [])];
  }

  reserve(capacity: number): void {
    this.members.reserve(wordsFor(capacity));
    (this.pooled ? this.#rows : this.table).reserve(capacity);
  }

  has(slot: number): boolean {
    return ((this.members.fields.bits[slot >> 5]! >> (slot & 31)) & 1) === 1;
  }

  /** Where a member's values are. A pooled row moves when another member is removed, so it must not affect results. */
  rowOf(slot: number): number {
    return this.pooled ? this.#rows.fields.row[slot]! : slot;
  }

  /** `rowOf` of a pooled component as a column, for hot loops. */
  get rows(): Int32Array {
    return this.#rows.fields.row;
  }

  /** Makes a slot a member at once, with zeroed values, and returns its row. A pool may grow the arena. */
  add(slot: number): number {
    if (this.has(slot)) {
      this.table.clear(this.rowOf(slot));
      return this.rowOf(slot);
    }
    const bySlot = this.pooled ? this.#rows : this.table;
    if (slot >= bySlot.count) {
      bySlot.resize(slot + 1);
      this.members.resize(wordsFor(slot + 1));
    }
    if (this.pooled) {
      const row = this.table.add();
      this.#owners.add();
      this.#rows.fields.row[slot] = row;
      this.#owners.fields.slot[row] = slot;
    }
    this.members.fields.bits[slot >> 5]! |= 1 << (slot & 31);
    this.size++;
    this.version++;
    return this.rowOf(slot);
  }

  /** Call before setting one of a member's fields to a checked value, so that a field that is linked to it follows. */
  follow(row: number, name: string, value: number): void {
    const link = this.type.options.linked?.[name];
    if (!link) return;
    const { [name]: leader, [link.field]: follower } = this.fields as Record<string, Record<number, number>>;
    const ratio = leader![row]! > 0 ? follower![row]! / leader![row]! : link.ratio;
    if (Math.fround(value) !== leader![row]) follower![row] = Math.min(value * Math.max(1, ratio), F32_MAX);
  }

  /** Ends a slot's membership at once, if it has one. */
  remove(slot: number): void {
    if (this.size === 0 || !this.has(slot)) return;
    this.members.fields.bits[slot >> 5]! &= ~(1 << (slot & 31));
    this.size--;
    this.version++;
    if (this.pooled) {
      const row = this.rowOf(slot);
      this.table.copyWithin(row, this.size);
      this.#owners.copyWithin(row, this.size);
      this.#rows.fields.row[this.#owners.fields.slot[row]!] = row;
      this.#rows.fields.row[slot] = 0;
      this.table.resize(this.size);
      this.#owners.resize(this.size);
    } else {
      this.table.clear(slot);
    }
    this.#trim();
  }

  /** Ends the tables at the last member, so that their length follows from the live state alone. */
  #trim(): void {
    const { bits } = this.members.fields;
    let words = this.members.count;
    while (words > 0 && bits[words - 1] === 0) words--;
    this.members.count = words;
    (this.pooled ? this.#rows : this.table).count = words === 0 ? 0 : 32 * words - Math.clz32(bits[words - 1]!);
  }
}
