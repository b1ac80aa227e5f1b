import type { Arena, NumberArray, Region } from './arena.ts';
import type { Heap } from './heap.ts';
import type { Range } from './schema.ts';
import { ARRAY_TYPES, type BaseType, type Columns, type Schema, type Value, type Values } from './schema.ts';

export interface Column {
  readonly name: string;
  readonly type: BaseType;
  /** Whether the field is a fixed array, and its elements a row. */
  readonly isArray: boolean;
  readonly width: number;
  readonly rowBytes: number;
  /** Whether the column holds references into the heap. */
  readonly inHeap: boolean;
  readonly region: Region<NumberArray>;
}

/** How a table that belongs to no component begins, and what it may hold. Saves are held to this when they load. */
export interface TableOptions<S extends Schema> {
  /** The rows that it always has. Default: none at first, and any number later. */
  rows?: number;
  /** The most rows that it may have. */
  maxRows?: number;
  /** The values that those rows begin with. Default: zero. */
  defaults?: Partial<Values<S>>;
  /** The least and greatest value of a field. */
  ranges?: { readonly [Name in keyof S]?: Range };
  /** Throws a FoecraftError if no world could have held this row. A sorted table returns the row's key. */
  check?(row: Values<S>): number | undefined;
}

/** Up to this many bytes, a loop is quicker than a call of `fill` or `copyWithin`. Every removal of a component comes here. */
const FEW_BYTES = 8;

/** Rows of state, a typed array a field. Rows past `count` are always zero, which the hash relies on. */
export class Table<S extends Schema = Schema> {
  readonly name: string;
  readonly schema: S;
  /** The object stays; its arrays are good until the arena grows. */
  readonly fields: Columns<S>;
  readonly columns: readonly Column[];
  /** The rows in use. Change it with `resize` or `add`. */
  count = 0;
  /**
   * Counts changes of its values, so that a cache can tell when it is out of date. `write` counts its own, and
   * code that writes to `fields` calls `touch`. It depends on history, so it may drive only caches.
   */
  revision = 0;
  /** How often `lend` has handed its columns to a game, which may have written to them since. */
  loans = 0;
  readonly options: TableOptions<Schema>;
  #room = 0;
  readonly #arena: Arena;
  readonly #heap: Heap;

  constructor(arena: Arena, heap: Heap, name: string, schema: S, options: TableOptions<S> = {}) {
    this.options = options as TableOptions<Schema>;
    this.name = name;
    this.schema = schema;
    this.#arena = arena;
    this.#heap = heap;
    const fields: Record<string, NumberArray | null> = Object.fromEntries(
      Object.keys(schema).map((key) => [key, null]),
    );
    this.fields = fields as Columns<S>;
    this.columns = Object.entries(schema).map(([field, declared]) => {
      const isArray = typeof declared !== 'string';
      const [type, width] = isArray ? declared : [declared, 1];
      const region = arena.region(ARRAY_TYPES[type], 0, (view) => {
        fields[field] = view;
      });
      const inHeap = type === 'text' || type === 'list';
      if (inHeap) heap.roots.push({ region, table: this });
      return {
        name: field,
        type,
        isArray,
        width,
        rowBytes: width * ARRAY_TYPES[type].BYTES_PER_ELEMENT,
        inHeap,
        region,
      };
    });
  }

  touch(): void {
    this.revision++;
  }

  /** Its columns, for a game's own loop. */
  lend(): Columns<S> {
    this.loans++;
    return this.fields;
  }

  /** Gives it `rows` rows as a new world has them. */
  reset(rows = this.options.rows ?? 0): void {
    const { defaults } = this.options;
    this.resize(0);
    this.resize(rows);
    for (let row = 0; defaults && row < rows; row++) this.write(row, defaults as Partial<Values<S>>);
  }

  /** Makes room for `rows`, which may grow the arena. */
  reserve(rows: number): void {
    if (rows <= this.#room) return;
    const room = Math.ceil(Math.max(rows, 1.5 * this.#room) / 32) * 32;
    for (const { region, width } of this.columns) region.reserve(room * width);
    this.#room = room;
  }

  /** Drops rows from the end, or adds zeroed ones, which may grow the arena. */
  resize(count: number): void {
    this.reserve(count);
    if (count < this.count) this.clear(count, this.count);
    this.count = count;
  }

  /** Adds a zeroed row, which may grow the arena, and returns its index. */
  add(): number {
    this.resize(this.count + 1);
    return this.count - 1;
  }

  /** Zeroes the rows from `start` up to `end`. */
  clear(start: number, end = start + 1): void {
    const { bytes } = this.#arena;
    for (let i = 0; i < this.columns.length; i++) {
      const { region, rowBytes } = this.columns[i]!;
      const from = region.pointer + start * rowBytes;
      const to = region.pointer + end * rowBytes;
      if (to - from > FEW_BYTES) bytes.fill(0, from, to);
      else for (let at = from; at < to; at++) bytes[at] = 0;
    }
  }

  /** Copies the rows from `start` up to `end` over those from `target` on. */
  copyWithin(target: number, start: number, end = start + 1): void {
    const { bytes } = this.#arena;
    for (let i = 0; i < this.columns.length; i++) {
      const { region, rowBytes } = this.columns[i]!;
      const from = region.pointer + start * rowBytes;
      const to = region.pointer + target * rowBytes;
      if (end !== start + 1 || rowBytes > FEW_BYTES) bytes.copyWithin(to, from, from + (end - start) * rowBytes);
      else for (let at = 0; at < rowBytes; at++) bytes[to + at] = bytes[from + at]!;
    }
  }

  /** A plain copy of a row. */
  read(row: number): Values<S> {
    return Object.fromEntries(this.columns.map((column) => [column.name, this.#readField(column, row)])) as Values<S>;
  }

  /** Writes values that have been checked. Texts and lists may grow the arena. */
  write(row: number, values: Readonly<Partial<Values<S>>>): void {
    this.revision++;
    for (const { name, type, width, isArray, region } of this.columns) {
      const value = (values as Partial<Values<Schema>>)[name];
      if (value === undefined) continue;
      if (isArray) {
        region.view.set(value as number[], row * width);
        continue;
      }
      let stored = Number(type === 'text' || type === 'list' ? 0 : value);
      if (type === 'text') stored = this.#heap.addText(value as string);
      if (type === 'list') stored = this.#heap.addList(value as number[]);
      region.view[row] = stored;
    }
  }

  #readField({ type, width, isArray, region }: Column, row: number): Value {
    if (isArray) return Array.from(region.view.subarray(row * width, (row + 1) * width));
    const stored = region.view[row]!;
    if (type === 'text') return this.#heap.textAt(stored);
    if (type === 'list') return this.#heap.listAt(stored);
    return type === 'bool' ? stored !== 0 : stored + 0;
  }
}
