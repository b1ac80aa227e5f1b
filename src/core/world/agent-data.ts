import { type Simulation, Transform } from '../bodies/index.ts';
import { type Columns, type ComponentType, checkValue, type Entity, type Schema, type Store } from '../ecs/index.ts';
import { checkNumber, FoecraftError, show } from '../math/index.ts';
import type { World } from './world.ts';

/** The fields of a schema that hold one number or boolean. */
export type NumberField<S extends Schema> = {
  [Name in keyof S & string]: S[Name] extends 'text' | 'list' | readonly unknown[] ? never : Name;
}[keyof S & string];

/** How many stores an agent keeps at hand: a power of two. */
const CACHED = 256;

/** The half of an agent that reads and changes its own components. */
export class AgentData {
  readonly world: World;
  /** Its index into `columns`. */
  readonly slot: number = 0;
  /**
   * In an action's `tick`: the ticks since it last ran, or 1 as it starts. It is over 1 only for an agent that is far off
   * under a `levelOfDetail`. Count time by it.
   */
  readonly elapsedTicks: number = 1;
  /** @internal */
  readonly sim: Simulation;
  /** The stores last asked for, by the low bits of their component's `serial`. */
  readonly #stores: Store[];
  /** The store whose columns were last asked for, which is usually the next one too. */
  #lent: Store;

  /** @internal */
  constructor(world: World) {
    this.world = world;
    this.sim = world.sim;
    this.#lent = world.sim.ecs.alive;
    this.#stores = Array.from({ length: CACHED }, () => world.sim.ecs.alive);
  }

  get entity(): Entity {
    return this.sim.ecs.handleAt(this.slot);
  }

  /** Its position, in world units. */
  get x(): number {
    return this.sim.transforms.fields.x[this.slot]!;
  }

  get y(): number {
    return this.sim.transforms.fields.y[this.slot]!;
  }

  /** The way it faces, as a unit vector. */
  get headingX(): number {
    return this.sim.transforms.fields.headingX[this.slot]!;
  }

  get headingY(): number {
    return this.sim.transforms.fields.headingY[this.slot]!;
  }

  /** Half the shorter side of its box. */
  get radius(): number {
    return this.sim.radiusOf(this.slot);
  }

  /** A seeded number from 0 up to 1, from its own stream. */
  random(): number {
    return this.sim.random(this.slot);
  }

  /** Under a `levelOfDetail`, makes it think again in so many ticks at the latest, however far off it is. */
  wakeIn(ticks: number): void {
    if (!(ticks >= 0)) checkNumber('The ticks of wakeIn', ticks, 0);
    this.sim.detail?.wake(this.slot, Math.max(1, ticks));
  }

  has(type: ComponentType): boolean {
    const store = this.#stores[type?.serial & (CACHED - 1)]!;
    return store.type === type ? store.has(this.slot) : this.#knows(type) && this.#findStore(type).has(this.slot);
  }

  /** One number of one of its components. A boolean reads as 0 or 1. */
  get<S extends Schema>(type: ComponentType<S>, field: NumberField<S>): number {
    const store = this.#storeOf(type);
    const row = this.rowIn(store);
    return (store.fields[field] ?? refuseField(store, field))[row]!;
  }

  /** Changes one number of one of its components, at once. */
  set<S extends Schema>(type: ComponentType<S>, field: NumberField<S>, value: number | boolean): void {
    if ((type as ComponentType) === Transform && field.startsWith('heading')) {
      throw new FoecraftError('A heading must stay a unit vector. Turn with agent.face(x, y).');
    }
    const store = this.#storeOf(type);
    const row = this.rowIn(store);
    const column: Record<number, number> = store.fields[field] ?? refuseField(store, field);
    const checked = +checkValue(field, type.schema[field]!, value, type.options.ranges?.[field]);
    if (type.options.linked) store.follow(row, field, checked);
    column[row] = checked;
    store.table.touch();
  }

  /** The same as `world.columns`, but quick enough to call for every agent. Nothing checks what is written. */
  columns<S extends Schema>(type: ComponentType<S>): Columns<S> {
    if (type !== this.#lent.type) this.#lent = this.#storeOf(type);
    const store = this.#lent;
    return store.pooled ? this.world.columns(type) : (store.fields as Columns<S>);
  }

  /** @internal Its row in a store, or an error that names the missing component. */
  rowIn(store: Store): number {
    if (!store.has(this.slot)) this.world.lookup.slotWith(this.entity, store.type);
    return store.rowOf(this.slot);
  }

  /** False for a component of a built-in module that this world lacks: nobody has it, and asking is no mistake. */
  #knows(type: ComponentType): boolean {
    return !type?.options?.module || this.sim.ecs.knows(type);
  }

  #storeOf(type: ComponentType): Store {
    const store = this.#stores[type?.serial & (CACHED - 1)]!;
    return store.type === type ? store : this.#findStore(type);
  }

  #findStore(type: ComponentType): Store {
    const store = this.sim.ecs.store(type);
    this.#stores[type.serial & (CACHED - 1)] = store;
    return store;
  }
}

function refuseField({ type, fields }: Store, field: string): never {
  throw new FoecraftError(`${type.componentName} has no field ${show(field)}. It has ${Object.keys(fields)}.`);
}
