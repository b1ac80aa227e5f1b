import { checkInteger, FoecraftError, hashText, missingModule, show } from '../math/index.ts';
import { Arena } from './arena.ts';
import { type ComponentType, defineComponent } from './component.ts';
import { Heap } from './heap.ts';
import { IntList } from './int-list.ts';
import { Query } from './query.ts';
import type { Entity, Schema } from './schema.ts';
import { Store } from './store.ts';
import type { TableOptions } from './table.ts';
import { Table } from './table.ts';

/** The most entities in one world. A handle is its generation times this, plus its slot. */
export const MAX_CAPACITY = 1 << 21;

/** Handles outgrow 32 bits, but `&` keeps the low bits of any safe integer. */
export const slotOf = (entity: Entity): number => entity & (MAX_CAPACITY - 1);

const Alive = /* @__PURE__ */ defineComponent('Alive', {});
const Doomed = /* @__PURE__ */ defineComponent('Doomed', {});

/** A world's entities, components and other tables of state. */
export class Ecs {
  readonly arena: Arena;
  readonly heap: Heap;
  /** Each slot's handle; for a free slot, minus the last handle it had. */
  readonly entities: Table<{ handle: 'f64' }>;
  readonly alive: Store;
  /** Those that the end of this tick will remove. */
  readonly doomed: Store;
  readonly stores: Store[] = [];
  /** The tables that belong to no component. */
  readonly tables: Table[] = [];
  /** Told of each slot just before it is freed. */
  readonly onRemove: ((slot: number) => void)[] = [];
  /** Told after the whole state has been replaced, so that caches can be dropped. */
  readonly onRestore: (() => void)[] = [];
  capacity = 0;
  /** While true, `destroy` and `later` wait for `commit`. */
  deferring = false;
  /** After a hot reload, code that has run again holds new objects for the same components and modules. */
  matchesByName = false;

  readonly #byType = new Map<ComponentType, Store>();
  readonly #queries: Query[] = [];
  /** The first `#commandCount` are waiting. An array that is cut short gives up its memory, so this one never is. */
  readonly #commands: ((() => void) | null)[] = [];
  #commandCount = 0;
  readonly #removals = new IntList();
  /** Holds the first error that `report` was given, if any. */
  readonly #errors: unknown[] = [];
  #sealed = false;
  /** No word of `alive` before this one has a free slot. */
  #firstOpenWord = 0;

  constructor(capacity: number, simd: boolean) {
    checkInteger('"capacity"', capacity, 1, MAX_CAPACITY);
    // Pages that are never touched cost nothing, so guess high and seldom grow.
    this.arena = new Arena(0x40000 + 512 * capacity, simd);
    this.heap = new Heap(this.arena);
    this.entities = this.table('Entities', { handle: 'f64' });
    this.alive = this.store(Alive);
    this.doomed = this.store(Doomed);
    this.reserve(capacity);
  }

  /** A component's store. Until `seal`, asking for one adds it to the layout. */
  store<S extends Schema>(type: ComponentType<S>): Store<S> {
    return (this.#byType.get(type) as Store<S> | undefined) ?? this.#addStore(type);
  }

  /** Whether a component is in the layout. */
  knows(type: ComponentType): boolean {
    return this.#byType.has(type);
  }

  #addStore<S extends Schema>(type: ComponentType<S>): Store<S> {
    const name = type?.componentName;
    if (name === undefined) throw new FoecraftError(`Expected a component such as Transform, but got ${show(type)}.`);
    const twin = this.matchesByName ? this.stores.find((store) => store.type.componentName === name) : undefined;
    if (twin && JSON.stringify(twin.type.schema) === JSON.stringify(type.schema)) {
      return this.#byType.set(type, twin).get(type) as Store<S>;
    }
    if (this.#sealed) {
      if (type.options.module) throw missingModule(`The component ${name}`, type.options.module);
      throw new FoecraftError(`This world doesn't know the component ${name}. Name it in createWorld({ components }).`);
    }
    if (this.stores.some((store) => store.type.componentName === name)) {
      throw new FoecraftError(`Two components are named ${show(name)}. Give yours another name.`);
    }
    const store = new Store(this.arena, this.heap, type);
    store.reserve(this.capacity);
    this.stores.push(store);
    this.#byType.set(type, store);
    return store;
  }

  /** Adds a table of state to the layout. The order of its rows counts in the hash. */
  table<const S extends Schema>(name: string, schema: S, options?: TableOptions<NoInfer<S>>): Table<S> {
    if (this.#sealed) throw new Error(`The table ${name} must be made while the world is.`);
    if (this.tables.some((table) => table.name === name)) {
      throw new FoecraftError(`Two tables are named ${show(name)}. Give yours another name.`);
    }
    const table = new Table<S>(this.arena, this.heap, name, schema, options);
    table.reset();
    this.tables.push(table);
    return table;
  }

  /** One made after `seal` keeps its bits outside the arena, so that making it moves no column. */
  query(all: readonly ComponentType[], none: readonly ComponentType[] = []): Query {
    const stores = (types: readonly ComponentType[]): Store[] => types.map((type) => this.store(type));
    const bits = (this.#sealed ? new Arena(1, false) : this.arena).region(Int32Array);
    const query = new Query(bits, all.length > 0 ? stores(all) : [this.alive], stores(none));
    query.reserve(this.capacity);
    this.#queries.push(query);
    return query;
  }

  /** Fixes the layout, and returns a fingerprint of it. */
  seal(): number {
    this.#sealed = true;
    const tables = [...this.tables, ...this.stores.flatMap((store) => store.tables)];
    return hashText(JSON.stringify(tables.map(({ name, schema }) => [name, schema])));
  }

  reserve(capacity: number): void {
    if (checkInteger('"capacity"', capacity, 1, MAX_CAPACITY) <= this.capacity) return;
    this.entities.reserve(capacity);
    for (const store of this.stores) store.reserve(capacity);
    for (const query of this.#queries) query.reserve(capacity);
    this.capacity = capacity;
  }

  /** Takes the lowest free slot at once, or returns -1 if the world is full. */
  create(): number {
    if (this.alive.size >= this.capacity) return -1;
    const { bits } = this.alive.members.fields;
    while (bits[this.#firstOpenWord] === -1) this.#firstOpenWord++;
    const free = ~bits[this.#firstOpenWord]!;
    const slot = 32 * this.#firstOpenWord + 31 - Math.clz32(free & -free);
    if (slot === this.entities.count) this.entities.add();
    const { handle } = this.entities.fields;
    handle[slot] = (-handle[slot]! || slot) + MAX_CAPACITY;
    this.alive.add(slot);
    return slot;
  }

  /** The handle of the living entity in a slot. */
  handleAt(slot: number): Entity {
    return this.entities.fields.handle[slot]!;
  }

  isAlive(entity: Entity): boolean {
    return entity > 0 && this.entities.fields.handle[slotOf(entity)] === entity;
  }

  /** Removes a living entity, at `commit` if a tick is under way. */
  destroy(slot: number): void {
    if (!this.deferring) {
      this.#remove(slot);
      this.#throwFirstError();
    } else if (!this.doomed.has(slot)) {
      this.doomed.add(slot);
      this.#removals.push(slot);
    }
  }

  /** Runs a change that may grow the arena or alter a query: now, or at `commit` if a tick is under way. */
  later(command: () => void): void {
    if (this.deferring) this.#commands[this.#commandCount++] = command;
    else command();
  }

  /** Keeps an error of the game's code for the end of the tick, so that one mistake leaves nothing else half done. */
  report(error: unknown): void {
    if (this.#errors.length === 0) this.#errors.push(error);
  }

  /** Runs `work`, and reports what it throws. */
  attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.report(error);
    }
  }

  /** Applies what the tick put off, in order, and removals last. Then it throws the first error that was reported. */
  commit(): void {
    for (let i = 0; i < this.#commandCount; i++) this.attempt(this.#commands[i]!);
    while (this.#commandCount > 0) this.#commands[--this.#commandCount] = null;
    for (let i = 0; i < this.#removals.length; i++) this.#remove(this.#removals.items[i]!);
    this.#removals.length = 0;
    this.deferring = false;
    this.#throwFirstError();
  }

  /** Call after replacing the contents of the tables. */
  restored(): void {
    this.#firstOpenWord = 0;
    for (const store of this.stores) store.version++;
    for (const store of this.stores) store.table.touch();
    for (const listener of this.onRestore) listener();
  }

  #throwFirstError(): void {
    if (this.#errors.length > 0) throw this.#errors.pop();
  }

  #remove(slot: number): void {
    for (let i = 0; i < this.onRemove.length; i++) {
      try {
        this.onRemove[i]!(slot);
      } catch (error) {
        this.report(error);
      }
    }
    for (let i = 0; i < this.stores.length; i++) this.stores[i]!.remove(slot);
    this.entities.fields.handle[slot]! *= -1;
    this.#firstOpenWord = Math.min(this.#firstOpenWord, slot >> 5);
  }
}
