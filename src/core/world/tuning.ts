import type { Simulation } from '../bodies/index.ts';
import type { ComponentType, Schema, Store, Table, Values } from '../ecs/index.ts';
import { checkValue } from '../ecs/index.ts';

const TUNED = { kind: 'i32', component: 'text', field: 'text', value: 'f64' } as const;

/** Numbers changed for a whole kind. They are state, so that later spawns and rollbacks agree. */
export class Tuning {
  /** Told just before a tuned value replaces an entity's own. */
  onOverwrite: ((slot: number, store: Store) => void) | undefined;
  readonly #sim: Simulation;
  readonly #table: Table<typeof TUNED>;

  constructor(sim: Simulation) {
    this.#sim = sim;
    this.#table = sim.ecs.table('Tuning', TUNED, { check: (row) => this.#check(row) });
  }

  /** Sets a checked value for a kind's living entities and its later ones. */
  set(kind: number, type: ComponentType, field: string, value: number): void {
    const table = this.#table;
    const component = type.componentName;
    const row = this.#rowOf(kind, component, field);
    table.write(row < table.count ? row : table.add(), { kind, component, field, value });
    const { identities, ecs } = this.#sim;
    const store = ecs.store<Schema>(type);
    for (let slot = 0; slot < identities.table.count; slot++) {
      if (identities.fields.kind[slot] === kind && store.has(slot)) this.#write(store, slot, field, value);
    }
  }

  get(kind: number, type: ComponentType, field: string): number | undefined {
    const row = this.#rowOf(kind, type.componentName, field);
    return row < this.#table.count ? this.#table.fields.value[row] : undefined;
  }

  /** The row of a tuned value, or the count of rows if there is none. */
  #rowOf(kind: number, component: string, field: string): number {
    const table = this.#table;
    const same = (old: Values<typeof TUNED>): boolean =>
      old.kind === kind && old.component === component && old.field === field;
    let row = 0;
    while (row < table.count && !same(table.read(row))) row++;
    return row;
  }

  #write(store: Store<Schema>, slot: number, field: string, value: number): void {
    this.onOverwrite?.(slot, store);
    store.follow(store.rowOf(slot), field, value);
    store.table.write(store.rowOf(slot), { [field]: value });
  }

  /** Forgets those of a kind's tuned values that pass a test. Its entities keep theirs. */
  drop(kind: number, test: (component: string, field: string, value: number) => boolean): void {
    const table = this.#table;
    for (let row = table.count - 1; row >= 0; row--) {
      const { component, field, value } = table.read(row);
      if (table.fields.kind[row] !== kind || !test(component, field, value)) continue;
      table.copyWithin(row, row + 1, table.count);
      table.resize(table.count - 1);
    }
  }

  #check({ component, field, value }: Values<typeof TUNED>): undefined {
    const type = this.#sim.ecs.stores.find(({ table }) => table.name === component)?.type;
    if (!type || !Object.hasOwn(type.schema, field)) return;
    checkValue(`the tuned ${field}`, type.schema[field]!, value, type.options.ranges?.[field]);
  }

  /** Gives a new entity its kind's tuned values. */
  apply(kind: number, slot: number): void {
    for (let row = 0; row < this.#table.count; row++) {
      if (this.#table.fields.kind[row] !== kind) continue;
      const { component, field, value } = this.#table.read(row);
      const store = this.#sim.ecs.stores.find(({ type }) => type.componentName === component);
      if (store?.has(slot)) this.#write(store, slot, field, value);
    }
  }
}
