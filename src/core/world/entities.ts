import { type Simulation, Transform } from '../bodies/index.ts';
import {
  type Columns,
  type ComponentData,
  type ComponentType,
  checkValue,
  checkValues,
  type Entity,
  type Query,
  type Schema,
  slotOf,
  type Values,
} from '../ecs/index.ts';
import { FoecraftError, show } from '../math/index.ts';
import type { BasicKinds } from './core-module.ts';
import type { Kind, KindOptions, SpawnOptions } from './kind.ts';
import { Lookup } from './lookup.ts';
import { Services } from './services/services.ts';
import { SpawnOptionSet } from './spawn-options.ts';
import { TransformView } from './transform-view.ts';
import { Tuning } from './tuning.ts';

/** The options of the kinds that can be spawned by name. A game may add its own by augmenting this interface. */
export interface Kinds extends BasicKinds {}

/** Returns a checked copy of values that change an existing component. */
function checkChange<S extends Schema>(type: ComponentType<S>, values: Partial<Values<S>>): Partial<Values<S>> {
  const checked = checkValues(type, values);
  if ((type as ComponentType) === Transform && ('headingX' in checked || 'headingY' in checked)) {
    throw new FoecraftError('A heading must stay a unit vector. Set it with world.transform(entity).setHeading(x, y).');
  }
  return checked;
}

/** The half of a world that makes, finds, reads and changes entities. */
export class Entities {
  /** @internal */
  readonly sim: Simulation;
  /** @internal */
  readonly lookup: Lookup;
  /** @internal */
  readonly services = new Services();
  /** @internal */
  readonly spawnOptions = new SpawnOptionSet();
  /** @internal */
  readonly tuning: Tuning;
  readonly #lists = new Map<string, { query: Query; version: number; entities: readonly Entity[] }>();

  /** @internal */
  constructor(sim: Simulation) {
    this.sim = sim;
    this.lookup = new Lookup(sim);
    this.tuning = new Tuning(sim);
  }

  /** How many entities are alive. */
  get entityCount(): number {
    return this.sim.ecs.alive.size;
  }

  /** The kinds that it can spawn. */
  get kinds(): readonly Kind[] {
    return this.lookup.kinds;
  }

  /** Makes an entity with no components. In a full world it throws, or during a tick raises `overflow` and returns 0. */
  createEntity(name = ''): Entity {
    return this.#create(name, 0, []);
  }

  /** Makes an entity of a kind. During a tick its components arrive at the end. A full world is as for `createEntity`. */
  spawn<Name extends keyof Kinds>(kind: Name, options: KindOptions<Kinds[Name]>): Entity;
  spawn<Own extends object>(kind: Kind<Own>, options: KindOptions<NoInfer<Own>>): Entity;
  spawn<Name extends string>(
    kind: Name extends keyof Kinds ? never : Name,
    options: SpawnOptions & Record<string, unknown>,
  ): Entity;
  spawn(kind: Kind | string, options: SpawnOptions): Entity {
    const known = this.lookup.kind(kind);
    const components = this.spawnOptions.build(known, options);
    for (const component of components) this.#check(component);
    return this.#create(options.name ?? '', known.id, components);
  }

  /** Removes an entity: at once, or at the end of the tick under way. If it is gone already, nothing happens. */
  destroyEntity(entity: Entity): void {
    if (this.isAlive(entity)) this.sim.ecs.destroy(slotOf(entity));
  }

  isAlive(entity: Entity): boolean {
    return this.sim.ecs.isAlive(entity);
  }

  /** Adds a component, or replaces its values: at once, or at the end of the tick under way. */
  addComponent(entity: Entity, component: ComponentData): void {
    this.#check(component);
    // That is what `createEntity` returns when a tick overflows, which must not be a crash.
    if (entity === 0 && this.sim.ecs.deferring) return;
    const slot = this.lookup.slot(entity);
    this.sim.ecs.later(() => this.#add(slot, component));
  }

  /** Removes a component if the entity has it: at once, or at the end of the tick under way. */
  removeComponent(entity: Entity, type: ComponentType): void {
    const store = this.sim.ecs.store(type);
    const slot = this.lookup.slot(entity);
    this.sim.ecs.later(() => {
      const { velocities } = this.sim;
      // With nothing left to steer it, it would drift on for ever.
      if (store.has(slot) && velocities.has(slot) && this.services.locomotions.includes(store))
        velocities.table.clear(slot);
      store.remove(slot);
    });
  }

  /** Whether an entity is alive and has a component. */
  hasComponent(entity: Entity, type: ComponentType): boolean {
    return this.sim.ecs.store(type).has(slotOf(entity)) && this.isAlive(entity);
  }

  /** A copy of a component's values. */
  get<S extends Schema>(entity: Entity, type: ComponentType<S>): Values<S> {
    const store = this.sim.ecs.store(type);
    return store.table.read(store.rowOf(this.lookup.slotWith(entity, type)));
  }

  /** Changes some of a component's values. During a tick, texts and lists change at its end. */
  set<S extends Schema>(entity: Entity, type: ComponentType<S>, values: Partial<Values<NoInfer<S>>>): void {
    const { ecs } = this.sim;
    const store = ecs.store(type);
    const slot = this.lookup.slotWith(entity, type);
    const checked = checkChange(type, values);
    for (const { name, inHeap } of store.table.columns) {
      if (!(name in checked)) continue;
      store.follow(store.rowOf(slot), name, checked[name] as number);
      const field = { [name]: checked[name] } as Partial<Values<S>>;
      if (!inHeap) store.table.write(store.rowOf(slot), field);
      else ecs.later(() => store.has(slot) && store.table.write(store.rowOf(slot), field));
    }
  }

  /** Sets numbers of a component for every entity of a kind, now and in later spawns. */
  tune<S extends Schema>(kind: Kind | string, type: ComponentType<S>, values: { [Name in keyof S]?: number }): void {
    const { id } = this.lookup.kind(kind);
    this.sim.ecs.store(type);
    const checked = Object.entries(checkChange(type, values as Partial<Values<S>>));
    // A linked field that is given too must be set after the one that it follows.
    const leads = (field: string): number => (type.options.linked?.[field] ? 1 : 0);
    checked.sort(([a], [b]) => leads(b) - leads(a));
    for (const [field, value] of checked) checkValue(`The tuned ${field}`, 'f64', value);
    for (const [field, value] of checked) this.sim.ecs.later(() => this.tuning.set(id, type, field, value as number));
  }

  /** An entity's position, heading and box. */
  transform(entity: Entity): TransformView {
    return new TransformView(this.sim, this.lookup, entity);
  }

  /** The entities that have all of these components, in slot order. The list never changes under a loop. */
  query(...types: ComponentType[]): readonly Entity[] {
    const { ecs } = this.sim;
    const key = types.map((type) => ecs.stores.indexOf(ecs.store(type))).join();
    const list = this.#lists.get(key) ?? { query: ecs.query(types), version: -1, entities: [] };
    if (list.version !== list.query.version) {
      list.entities = Array.from({ length: list.query.refresh() }, (_, i) => ecs.handleAt(list.query.slots[i]!));
      list.version = list.query.version;
      this.#lists.set(key, list);
    }
    return list.entities;
  }

  /**
   * A component's values as typed arrays, by slot, for fast loops. Nothing checks what is written to them.
   * The arrays are good while one system runs, or until the next call that changes the world.
   */
  columns<S extends Schema>(type: ComponentType<S>): Columns<S> {
    const store = this.sim.ecs.store(type);
    if (store.pooled)
      throw new FoecraftError(
        `${type.componentName} is pooled, so it has no columns. Use world.get() and world.set().`,
      );
    return store.table.lend();
  }

  /** A living entity's index into `columns`. */
  slotOf(entity: Entity): number {
    return this.lookup.slot(entity);
  }

  /** The entity in a slot, or 0. */
  entityAt(slot: number): Entity {
    return Math.max(0, this.sim.ecs.handleAt(slot) ?? 0);
  }

  /** An entity's name, or ''. It still answers for the removed entities that current events speak of. */
  nameOf(entity: Entity): string {
    return this.lookup.label(entity).name;
  }

  /** The name of an entity's kind, or ''. It still answers for the removed entities that current events speak of. */
  kindOf(entity: Entity): string {
    return this.lookup.label(entity).kind;
  }

  /** The first entity with this name, or 0. */
  findEntity(name: string): Entity {
    return this.query().find((entity) => this.nameOf(entity) === name) ?? 0;
  }

  #check(component: ComponentData): void {
    if (typeof component === 'object' && component?.type) {
      this.sim.ecs.store(component.type);
      return;
    }
    const name = (component as unknown as ComponentType | undefined)?.componentName;
    throw new FoecraftError(
      name
        ? `Call the component to give it values, as in ${name}().`
        : `Expected a component such as Transform(0, 0), but got ${show(component)}.`,
    );
  }

  #create(name: string, kind: number, components: readonly ComponentData[]): Entity {
    const { ecs, identities } = this.sim;
    checkValue("An entity's name", 'text', name);
    const slot = ecs.create();
    if (slot < 0 && !ecs.deferring) {
      throw new FoecraftError(
        `The world is full (${ecs.capacity} entities). Raise "capacity" or call world.reserve().`,
      );
    }
    if (slot < 0) {
      this.sim.emit('overflow', -1, -1, 'capacity');
      return 0;
    }
    ecs.later(() => {
      if (name !== '' || kind !== 0) identities.table.write(identities.add(slot), { name, kind });
      for (const component of components) this.#add(slot, component);
      if (kind !== 0) this.tuning.apply(kind, slot);
    });
    return ecs.handleAt(slot);
  }

  #add(slot: number, { type, values }: ComponentData): void {
    const store = this.sim.ecs.store(type);
    if (this.services.locomotions.includes(store)) this.services.locomotions.removeFrom(slot);
    store.table.write(store.add(slot), values);
    if (type === Transform) this.sim.interpolation.forget(slot);
  }
}
