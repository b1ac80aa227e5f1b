import type { Columns, Component, ComponentOptions, Ecs, Table, Values } from '../ecs/index.ts';
import { checkValues, defineComponent, MAX_CAPACITY } from '../ecs/index.ts';
import { checkChoice, checkInteger, checkKeys, FoecraftError, show } from '../math/index.ts';

const NUMBER_TYPES = ['f32', 'f64', 'i32', 'u32', 'u16', 'u8', 'bool', 'entity'];

/** Fields that each hold one number, boolean or entity. */
export type NumberSchema = Readonly<Record<string, 'f32' | 'f64' | 'i32' | 'u32' | 'u16' | 'u8' | 'bool' | 'entity'>>;

export interface StateTableOptions<S extends NumberSchema> extends Pick<ComponentOptions<S>, 'defaults' | 'ranges'> {
  /** The most rows that it holds, up to 2,097,152. The room is set aside at once, so adding a row is safe anywhere. */
  maxRows: number;
}

/** Checks the fields of state that belongs to no entity. The result checks values, as a component does. */
export function numberRecord<S extends NumberSchema>(
  name: string,
  schema: S,
  options: Pick<ComponentOptions<S>, 'defaults' | 'ranges'>,
): Component<S> {
  const record = defineComponent<S>(name, schema, options);
  for (const [field, type] of Object.entries(schema))
    checkChoice(`The type of ${name}'s field ${show(field)}`, type, NUMBER_TYPES);
  return record;
}

/** A list of rows that belongs to no entity, from `builder.table`. It starts empty, and changes take effect at once. */
export class StateTable<S extends NumberSchema> {
  readonly maxRows: number;
  readonly #table: Table<S>;
  readonly #record: Component<S>;

  /** @internal */
  constructor(ecs: Ecs, name: string, schema: S, options: StateTableOptions<S>) {
    checkKeys(`The options of the table ${show(name)}`, options, ['maxRows', 'defaults', 'ranges']);
    const { maxRows, ...values } = options;
    this.maxRows = checkInteger(`"maxRows" of the table ${show(name)}`, maxRows, 1, MAX_CAPACITY);
    this.#record = numberRecord(name, schema, values);
    this.#table = ecs.table<S>(name, schema, options);
    this.#table.reserve(maxRows);
  }

  /** How many rows it has. */
  get count(): number {
    return this.#table.count;
  }

  /** Its values as typed arrays, by row, on the terms of `world.columns`. Write only to the first `count` rows. */
  get columns(): Columns<S> {
    return this.#table.fields;
  }

  /** Adds a row at the end, and returns its index. */
  add(values: Partial<Values<S>> = {}): number {
    const table = this.#table;
    if (table.count === this.maxRows) {
      throw new FoecraftError(
        `The table ${show(table.name)} is full (${this.maxRows} rows). Remove some, or raise "maxRows".`,
      );
    }
    const checked = this.#record(values).values;
    table.write(table.add(), checked);
    return table.count - 1;
  }

  /** A copy of a row. */
  get(row: number): Values<S> {
    return this.#table.read(this.#checkRow(row));
  }

  /** Changes some of a row's values. */
  set(row: number, values: Partial<Values<S>>): void {
    this.#table.write(this.#checkRow(row), checkValues(this.#record, values));
  }

  /** Removes `count` rows from `row` on. Those after them move up, and keep their order. */
  remove(row: number, count = 1): void {
    const table = this.#table;
    const end = this.#checkRow(row) + checkInteger('The count of rows to remove', count, 0, table.count - row);
    table.copyWithin(row, end, table.count);
    table.resize(table.count - count);
  }

  #checkRow(row: number): number {
    if (Number.isInteger(row) && row >= 0 && row < this.count) return row;
    throw new FoecraftError(
      `The table ${show(this.#table.name)} has ${this.count} rows, so there is no row ${show(row)}.`,
    );
  }
}
