import type { Simulation } from '../../core/bodies/index.ts';
import { type Column, type Ecs, MAX_CAPACITY, type Store, type Table } from '../../core/ecs/index.ts';
import { encodeColumn, encodeNumbers, encodeSlots } from './column.ts';

/** A world's state by name, or the part of it that changed. It is plain JSON. */
export interface StateData {
  capacity?: number;
  entities?: unknown;
  tables?: Record<string, unknown>;
  components?: Record<string, unknown>;
}

/** The tables that are stored by name. The entities' own is stored as generations. */
export const namedTables = (ecs: Ecs): Table[] => ecs.tables.filter((table) => table !== ecs.entities);

/** The components that are stored by name. Who is alive follows from the generations. */
export const namedStores = (ecs: Ecs): Store[] =>
  ecs.stores.filter((store) => store !== ecs.alive && store !== ecs.doomed);

/** 0, 1, 2 and so on. */
export const firstRows = (count: number): Int32Array => new Int32Array(count).map((_, row) => row);

/** The slots that have a component, in ascending order. */
export function membersOf(store: Store): Int32Array {
  const slots = new Int32Array(store.size);
  for (let slot = 0, at = 0; at < slots.length; slot++) if (store.has(slot)) slots[at++] = slot;
  return slots;
}

function encodeFields(ecs: Ecs, table: Table, columns: readonly Column[], rows: ArrayLike<number>): object {
  return Object.fromEntries(
    columns.map((column) => [column.name, encodeColumn(`${table.name}'s ${column.name}`, column, ecs.heap, rows)]),
  );
}

/** The generations of some slots: how often each has been taken, negative while it is free. */
export function encodeEntities(ecs: Ecs, slots: ArrayLike<number>): object {
  const generations = Float64Array.from(slots, (slot) => Math.trunc(ecs.handleAt(slot) / MAX_CAPACITY));
  const most = generations.reduce((a, b) => Math.max(a, Math.abs(b)), 0);
  const form = { type: most < 0x80000000 ? 'i32' : 'f64', width: 1, isArray: false } as const;
  return {
    count: ecs.entities.count,
    slots: encodeSlots(slots),
    generations: encodeNumbers('Entities', form, generations, firstRows(slots.length)),
  };
}

export function encodeTable(ecs: Ecs, table: Table): object {
  return { rows: table.count, fields: encodeFields(ecs, table, table.columns, firstRows(table.count)) };
}

/** Some fields of some members of a component. One with a codec is stored whole, as the codec says. */
export function encodeComponent(sim: Simulation, store: Store, slots: Int32Array, columns: readonly Column[]): object {
  const codec = sim.codecs.get(store.type);
  const head = { slots: encodeSlots(slots), ...(store.type.options.cosmetic && { cosmetic: true }) };
  if (codec) return { ...head, data: Array.from(slots, (slot) => codec.save(slot) ?? null) };
  const rows = slots.map((slot) => store.rowOf(slot));
  return { ...head, fields: encodeFields(sim.ecs, store.table, columns, rows) };
}

/** The whole state. */
export function encodeState(sim: Simulation): StateData {
  const { ecs } = sim;
  const used = namedStores(ecs).filter(({ size }) => size > 0);
  return {
    capacity: ecs.capacity,
    entities: encodeEntities(ecs, firstRows(ecs.entities.count)),
    tables: Object.fromEntries(
      namedTables(ecs).map((table) => [table.name, table.count > 0 ? encodeTable(ecs, table) : { rows: 0 }]),
    ),
    components: Object.fromEntries(
      used.map((store) => [store.table.name, encodeComponent(sim, store, membersOf(store), store.table.columns)]),
    ),
  };
}
