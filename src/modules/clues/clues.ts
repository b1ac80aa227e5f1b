import { LAST_TICK, Obstacle, type Simulation, Transform } from '../../core/bodies/index.ts';
import { defineComponent, type Query, type Store, slotOf, type Table } from '../../core/ecs/index.ts';
import { checkInteger, lengthOf } from '../../core/math/index.ts';
import { Corpse } from '../damage/index.ts';
import { DoorLock } from '../doors/index.ts';

/** What about an entity is out of place: that it is there, its dead body, that it is open or missing, or its footprints. */
export type ClueType = 'present' | 'body' | 'open' | 'missing' | 'trail';

/** Saves hold the places in this list, so they never change. */
export const CLUE_TYPES: readonly ClueType[] = ['present', 'body', 'open', 'missing', 'trail'];
export const [PRESENT, BODY, OPEN, MISSING, TRAIL] = [0, 1, 2, 3, 4];

/** `listed` is set once it has a row among the clues. `x` and `y` are where its last footprint lies. */
export const Clue = defineComponent(
  'foecraft:Clue',
  { type: 'u8', listed: 'bool', x: 'f32', y: 'f32' },
  { module: 'clue', pooled: true, ranges: { type: [0, CLUE_TYPES.length - 1] } },
);

/** World units between footprints, and the seconds that each lasts. */
const STRIDE = 24;
const FOOTPRINT_TIME = 20;

/** How far a thing must be from its place to be missed, in world units. */
const MISPLACED = 8;

const ROWS = {
  id: 'f64',
  type: 'u8',
  source: 'entity',
  team: 'u8',
  x: 'f32',
  y: 'f32',
  shows: 'bool',
  until: 'f64',
} as const;
const NOTICED = { id: 'f64', observer: 'entity' } as const;

/** The places where something is or may come to be out of place, and who has noticed each. */
export class Clues {
  /** In order of `id`. A clue outlives its source, so it is a row and no component. */
  readonly table: Table<typeof ROWS>;
  readonly store: Store<typeof Clue.schema>;
  /** In order of `id`, and then of observer. */
  readonly noticed: Table<typeof NOTICED>;
  readonly #sim: Simulation;
  readonly #sources: Query;
  readonly #lying: Query;
  readonly #corpses: Store<typeof Corpse.schema>;
  readonly #locks: Store<typeof DoorLock.schema>;
  readonly #obstacles: Store<typeof Obstacle.schema>;

  constructor(sim: Simulation) {
    const { ecs } = sim;
    this.#sim = sim;
    this.store = ecs.store(Clue);
    this.#corpses = ecs.store(Corpse);
    this.#obstacles = ecs.store(Obstacle);
    this.#locks = ecs.store(DoorLock);
    this.#sources = ecs.query([Clue, Transform]);
    this.#lying = ecs.query([Corpse, Transform]);
    this.noticed = ecs.table('foecraft:Noticed', NOTICED);
    this.table = ecs.table('foecraft:Clues', ROWS, {
      check({ id, type, team }) {
        checkInteger('the type', type, 0, CLUE_TYPES.length - 1);
        checkInteger('the team', team, 0, 31);
        return checkInteger('the id', id, 1, LAST_TICK);
      },
    });
  }

  hasNoticed(slot: number, row: number): boolean {
    const id = this.table.fields.id[row]!;
    const observer = this.#sim.ecs.handleAt(slot);
    const at = this.#find(id, observer);
    return (
      at < this.noticed.count && this.noticed.fields.id[at] === id && this.noticed.fields.observer[at] === observer
    );
  }

  /** It may grow the arena. */
  markNoticed(slot: number, row: number): void {
    const { noticed } = this;
    const pair = { id: this.table.fields.id[row]!, observer: this.#sim.ecs.handleAt(slot) };
    const at = this.#find(pair.id, pair.observer);
    noticed.copyWithin(at + 1, at, noticed.add());
    noticed.write(at, pair);
  }

  /** Brings the rows up to date with the world. It may grow the arena. */
  update(): void {
    const { table, noticed } = this;
    for (let i = 0, count = this.#sources.refresh(); i < count; i++) this.#list(this.#sources.slots[i]!);
    for (let row = table.count - 1; row >= 0; row--) {
      const showed = table.fields.shows[row];
      const lasts = this.#follow(row);
      // A door that is shut and opened again is news again.
      if (showed && !(lasts && table.fields.shows[row])) {
        const id = table.fields.id[row]!;
        removeRows(noticed, this.#find(id, 0), this.#find(id + 1, 0));
      }
      if (!lasts) removeRows(table, row, row + 1);
    }
    for (let row = noticed.count - 1; row >= 0; row--)
      if (!this.#sim.ecs.isAlive(noticed.fields.observer[row]!)) removeRows(noticed, row, row + 1);
  }

  /** The first row of `noticed` that is not before this pair. */
  #find(id: number, observer: number): number {
    const { fields } = this.noticed;
    let row = 0;
    for (let end = this.noticed.count; row < end; ) {
      const middle = (row + end) >> 1;
      if (fields.id[middle]! < id || (fields.id[middle] === id && fields.observer[middle]! < observer))
        row = middle + 1;
      else end = middle;
    }
    return row;
  }

  #list(slot: number): void {
    const { table } = this;
    const sim = this.#sim;
    const { fields } = this.store;
    const row = this.store.rowOf(slot);
    const type = fields.type[row]!;
    if (fields.listed[row] && type !== TRAIL) return;
    const x = sim.transforms.fields.x[slot]!;
    const y = sim.transforms.fields.y[slot]!;
    if (fields.listed[row] && lengthOf(x - fields.x[row]!, y - fields.y[row]!) < STRIDE) return;
    fields.listed[row] = 1;
    fields.x[row] = x;
    fields.y[row] = y;
    const id = table.count > 0 ? table.fields.id[table.count - 1]! + 1 : 1;
    const until = type === TRAIL ? sim.tick + FOOTPRINT_TIME * sim.tickRate : 0;
    table.write(table.add(), { id, type, source: sim.ecs.handleAt(slot), team: sim.teamOf(slot), x, y, until });
  }

  /** Sets where a clue is and whether it shows, and tells whether it lasts. */
  #follow(row: number): boolean {
    const { ecs, transforms, tick } = this.#sim;
    const { type, source, x, y, shows, until } = this.table.fields;
    if (type[row] === TRAIL) {
      shows[row] = 1;
      return tick <= until[row]!;
    }
    if (type[row] === BODY && !ecs.isAlive(source[row]!)) source[row] = this.#corpseOf(source[row]!);
    const slot = slotOf(source[row]!);
    const there = ecs.isAlive(source[row]!) && transforms.has(slot);
    if (there && !this.store.has(slot) && !this.#corpses.has(slot)) return false;
    const at = transforms.fields;
    if (type[row] === MISSING) {
      shows[row] = +(!there || lengthOf(at.x[slot]! - x[row]!, at.y[slot]! - y[row]!) > MISPLACED);
      return true;
    }
    if (!there) return false;
    x[row] = at.x[slot]!;
    y[row] = at.y[slot]!;
    // A door that is open for a walker with the key is nothing odd.
    if (type[row] === OPEN) shows[row] = +(this.#obstacles.fields.open[slot] === 1 && !this.#locks.fields.held[slot]);
    else shows[row] = +(type[row] === PRESENT || this.#corpses.has(slot));
    return true;
  }

  #corpseOf(entity: number): number {
    for (let i = 0, count = this.#lying.refresh(); i < count; i++) {
      const slot = this.#lying.slots[i]!;
      if (this.#corpses.fields.entity[this.#corpses.rowOf(slot)] === entity) return this.#sim.ecs.handleAt(slot);
    }
    return 0;
  }
}

function removeRows(table: Table, from: number, to: number): void {
  table.copyWithin(from, to, table.count);
  table.resize(table.count - (to - from));
}
