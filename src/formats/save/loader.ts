import type { Simulation } from '../../core/bodies/index.ts';
import { MAX_CAPACITY, type Store, type Table } from '../../core/ecs/index.ts';
import { FoecraftError, show } from '../../core/math/index.ts';
import type { World } from '../../core/world/index.ts';
import type { Cells } from './column.ts';
import { damaged } from './envelope.ts';
import { suits, writeCells } from './fit.ts';
import { checkTable } from './invariants.ts';
import type { ComponentPart, EntitiesPart, State, TablePart } from './read-state.ts';
import { firstRows, namedStores, namedTables } from './write-state.ts';

/** Puts stored state into one world, and keeps a list of what didn't fit this release. */
export class Loader {
  /** What was dropped, defaulted or changed, each once, as sentences. */
  readonly resets = new Set<string>();
  readonly #sim: Simulation;
  readonly #trusted: boolean;

  /** State that is `trusted` never left this process, so its values are not held to their ranges. */
  constructor({ sim }: World, trusted = false) {
    this.#trusted = trusted;
    this.#sim = sim;
  }

  /** Replaces the whole state. If it throws, the world is left half-changed. */
  replace(state: State): void {
    const { ecs } = this.#sim;
    if (!state.entities || !state.tables.has('Globals')) throw damaged(state.place, 'it has no entities or globals');
    for (const store of ecs.stores) {
      for (const table of store.tables) table.resize(0);
      store.size = 0;
    }
    for (const table of ecs.tables) table.resize(0);
    ecs.heap.used = 0;
    for (const table of namedTables(ecs)) {
      if (!state.tables.has(table.name)) table.reset();
    }
    this.#apply(state, true);
  }

  /** Changes the part of the state that is given. If it throws, the world is left half-changed. */
  change(state: State): void {
    this.#apply(state, false);
  }

  #apply(state: State, whole: boolean): void {
    const { ecs, codecs } = this.#sim;
    ecs.reserve(Math.max(1, state.capacity ?? 0, state.entities?.count ?? 0));
    if (state.entities) this.#entities(state.entities);
    for (const [name, part] of state.tables) this.#table(`${state.place}, table ${show(name)}`, name, part);
    const parts = [...state.components].flatMap(([name, part]) => {
      const store = namedStores(ecs).find(({ table }) => table.name === name);
      if (!store && !part.cosmetic) this.resets.add(`This world has no component ${show(name)}, so it was dropped.`);
      return store ? [{ store, part, coded: codecs.has(store.type) }] : [];
    });
    for (const { store, part } of parts) this.#checkMembers(store, part);
    for (const { store, part, coded } of parts) if (!coded) this.#plain(store, part);
    for (const { store, part, coded } of parts) if (coded) this.#coded(store, part);
    if (whole || state.entities || state.tables.size > 0 || parts.some(({ coded }) => coded)) ecs.restored();
  }

  #entities({ count, slots, generations }: EntitiesPart): void {
    const { entities, stores, alive } = this.#sim.ecs;
    const free = (slot: number): void => {
      if (alive.has(slot)) for (const store of stores) store.remove(slot);
    };
    for (let slot = count; slot < entities.count; slot++) free(slot);
    entities.resize(count);
    for (let i = 0; i < slots.length; i++) {
      const slot = slots[i]!;
      const generation = generations[i]!;
      entities.fields.handle[slot] = generation * MAX_CAPACITY + Math.sign(generation) * slot;
      if (generation < 0) free(slot);
      else alive.add(slot);
    }
  }

  #table(place: string, name: string, { rows, fields }: TablePart): void {
    const table = namedTables(this.#sim.ecs).find((known) => known.name === name);
    if (!table) {
      if (rows > 0) this.resets.add(`This world has no table ${show(name)}, so it was dropped.`);
      return;
    }
    const { rows: fixed = 0, maxRows = Infinity, ranges } = table.options;
    if (rows > maxRows) throw damaged(place, `expected at most ${maxRows} rows, but found ${rows}`);
    if (fixed > 0 && rows !== fixed) throw damaged(place, `expected ${fixed} rows, but found ${rows}`);
    if (rows > MAX_CAPACITY && [...fields.values()].every(({ same }) => same))
      throw damaged(place, 'its rows are all alike');
    table.reset(rows);
    if (rows > 0) this.#fields(table, firstRows(rows), fields, { isNew: true, strict: true, ranges });
    checkTable(place, table);
  }

  #checkMembers(store: Store, { place, slots, removed }: ComponentPart): void {
    const { alive } = this.#sim.ecs;
    for (const slot of removed) store.remove(slot);
    for (const slot of slots) if (!alive.has(slot)) throw damaged(place, `slot ${slot} holds no entity`);
  }

  #plain(store: Store, { slots, fields }: ComponentPart): void {
    const { defaults = {}, ranges } = store.type.options;
    const lacking = Object.entries(defaults).filter(([name]) => {
      const column = store.table.columns.find((known) => known.name === name)!;
      const cells = fields.get(name);
      return !cells || !suits(column, cells) || (cells.kind === 'numbers' && cells.width < column.width);
    });
    const start = Object.fromEntries(lacking);
    let isNew = false;
    const rows = slots.map((slot) => {
      if (store.has(slot)) return store.rowOf(slot);
      isNew = true;
      const row = store.add(slot);
      if (lacking.length > 0) store.table.write(row, start);
      return row;
    });
    const strict = !this.#trusted && store.checked;
    if (rows.length > 0) this.#fields(store.table, rows, fields, { isNew, strict, ranges });
  }

  #coded(store: Store, { place, slots, data }: ComponentPart): void {
    if (slots.length === 0) return;
    if (!data) throw damaged(place, 'it has no "data"');
    const codec = this.#sim.codecs.get(store.type)!;
    try {
      for (const [i, slot] of slots.entries())
        codec.load(slot, data[i], (reset) => this.resets.add(`An enemy was partly reset: ${reset}.`));
    } catch (error) {
      throw error instanceof FoecraftError ? new FoecraftError(`${place}: ${error.message}`) : error;
    }
  }

  #fields(
    table: Table,
    rows: Int32Array,
    fields: ReadonlyMap<string, Cells>,
    { isNew, strict, ranges }: { isNew: boolean; strict: boolean; ranges?: Store['type']['options']['ranges'] },
  ): void {
    table.touch();
    const report = (field: string, what: string): unknown => this.resets.add(`${table.name}'s ${show(field)} ${what}.`);
    for (const name of fields.keys())
      if (!Object.hasOwn(table.schema, name)) report(name, 'is gone, so it was dropped');
    for (const column of table.columns) {
      const cells = fields.get(column.name);
      if (!cells) {
        if (isNew) report(column.name, 'is new, so it has its default');
      } else if (!suits(column, cells)) {
        report(column.name, 'has another type now, so it has its default');
      } else {
        if (cells.kind === 'numbers' && cells.width !== column.width) {
          report(column.name, `had ${cells.width} numbers and has ${column.width} now`);
        }
        const changed = writeCells(this.#sim.ecs.heap, column, rows, cells, { strict, range: ranges?.[column.name] });
        if (changed > 0) report(column.name, 'held values that it cannot hold now, so they became the nearest it can');
      }
    }
  }
}
