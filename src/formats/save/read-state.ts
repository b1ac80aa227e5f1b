import { MAX_CAPACITY } from '../../core/ecs/index.ts';
import { show } from '../../core/math/index.ts';
import { type Cells, decodeColumn, decodeSlots } from './column.ts';
import { damaged, listAt, recordAt, wholeAt } from './envelope.ts';

/** The most rows in a table that belongs to no component. */
const MOST_ROWS = 1 << 24;

/** The last generation whose handles are safe integers. */
const LAST_GENERATION = 0xffffffff;

export interface EntitiesPart {
  readonly count: number;
  readonly slots: Int32Array;
  readonly generations: Float64Array;
}

export interface TablePart {
  readonly rows: number;
  readonly fields: ReadonlyMap<string, Cells>;
}

export interface ComponentPart {
  readonly place: string;
  readonly cosmetic: boolean;
  readonly slots: Int32Array;
  readonly removed: Int32Array;
  readonly fields: ReadonlyMap<string, Cells>;
  /** What a codec made of each slot. */
  readonly data: readonly unknown[] | undefined;
}

/** State whose shape has been checked. Whether it suits a world is still open. */
export interface State {
  readonly place: string;
  readonly capacity: number | undefined;
  readonly entities: EntitiesPart | undefined;
  readonly tables: ReadonlyMap<string, TablePart>;
  readonly components: ReadonlyMap<string, ComponentPart>;
}

function mapOf<T>(place: string, noun: string, value: unknown, read: (at: string, item: unknown) => T): Map<string, T> {
  const entries = Object.entries(recordAt(place, value ?? {}));
  return new Map(entries.map(([name, item]) => [name, read(`${place}, ${noun} ${show(name)}`, item)]));
}

function readEntities(place: string, value: unknown): EntitiesPart {
  const data = recordAt(place, value);
  const count = wholeAt(`${place}, "count"`, data.count, 0, MAX_CAPACITY);
  const slots = decodeSlots(`${place}, "slots"`, data.slots, count);
  const at = `${place}, "generations"`;
  const cells = decodeColumn(at, data.generations, slots.length);
  const generations = new Float64Array(slots.length).map((_, i) => {
    const generation = wholeAt(at, cells.values[cells.same ? 0 : i], -LAST_GENERATION, LAST_GENERATION);
    if (generation === 0) throw damaged(at, 'no generation is 0');
    return generation;
  });
  return { count, slots, generations };
}

function readTable(place: string, value: unknown): TablePart {
  const data = recordAt(place, value);
  const rows = wholeAt(`${place}, "rows"`, data.rows, 0, MOST_ROWS);
  return { rows, fields: mapOf(place, 'field', data.fields, (at, field) => decodeColumn(at, field, rows)) };
}

function readComponent(place: string, value: unknown, limit: number): ComponentPart {
  const part = recordAt(place, value);
  const slots = decodeSlots(`${place}, "slots"`, part.slots ?? [], limit);
  const data = part.data === undefined ? undefined : listAt(`${place}, "data"`, part.data);
  if (data && data.length !== slots.length) {
    throw damaged(`${place}, "data"`, `expected ${slots.length} values, but found ${data.length}`);
  }
  return {
    place,
    cosmetic: part.cosmetic === true,
    slots,
    removed: decodeSlots(`${place}, "removed"`, part.removed ?? [], limit),
    fields: mapOf(place, 'field', part.fields, (at, field) => decodeColumn(at, field, slots.length)),
    data,
  };
}

/** Checks the shape of stored state. `slotsBefore` is how many slots the world that it changes has used. */
export function readState(place: string, value: unknown, slotsBefore: number): State {
  const data = recordAt(place, value);
  const entities = data.entities === undefined ? undefined : readEntities(`${place}, "entities"`, data.entities);
  const limit = Math.max(slotsBefore, entities?.count ?? 0);
  if (entities && entities.slots.filter((slot) => slot >= slotsBefore).length < entities.count - slotsBefore) {
    throw damaged(`${place}, "entities"`, 'a slot has no generation');
  }
  const capacity =
    data.capacity === undefined ? undefined : wholeAt(`${place}, "capacity"`, data.capacity, 1, MAX_CAPACITY);
  return {
    place,
    capacity,
    entities,
    tables: mapOf(place, 'table', data.tables, readTable),
    components: mapOf(place, 'component', data.components, (at, part) => readComponent(at, part, limit)),
  };
}
