import { type ComponentType, type Entity, type Schema, type Store, slotOf, type Value } from '../core/ecs/index.ts';
import type { Kind, World } from '../core/world/index.ts';
import { optionsIn, recipeWith } from '../formats/kinds/options.ts';
import { type Recipe, sameValue } from '../modules/enemy/index.ts';

/**
 * What has been tuned, by kind and then by an option's key. A field that no option sets goes by `Component/field`.
 * It lives outside any world, so that it outlasts a restart.
 */
export type Edits = Map<string, Readonly<Record<string, number>>>;

const editsOfGames = new Map<string, Edits>();

/** The edits of one of the page's games. */
export function editsOf(game: string): Edits {
  if (!editsOfGames.has(game)) editsOfGames.set(game, new Map());
  return editsOfGames.get(game)!;
}

export const fieldKey = ({ componentName }: ComponentType, field: string): string => `${componentName}/${field}`;
export const isOptionKey = (key: string): boolean => !key.includes('/');

/** One field of one kind that an edit has written to in this world. */
interface Override {
  readonly kind: string;
  readonly store: Store<Schema>;
  readonly field: string;
  /** What the edits want now, or undefined after a reset. */
  value: Value | undefined;
  /** What the definition says. */
  defined: Value | undefined;
  /** Every value that the edits have given it, which a rewind may bring back. */
  readonly written: Set<Value>;
  /** What the game itself had tuned it to. */
  readonly tunedBefore: number | undefined;
  /** What each entity had before, or undefined for what its definition says. */
  readonly originals: Map<Entity, Value | undefined>;
}

/** Keeps one world in step with the edits. Numbers go through `world.tune`, so that recordings hold them. */
export class EditApplier {
  readonly edits: Edits;
  readonly #world: World;
  readonly #overrides = new Map<string, Override>();
  /** The definition that each kind's overrides were worked out from. */
  readonly #planned = new Map<string, Kind>();

  constructor(world: World, edits: Edits) {
    this.#world = world;
    this.edits = edits;
    // A write to one field may move another with it, so all of the component's are noted.
    world.tuning.onOverwrite = (slot, store) => {
      const entity = world.entityAt(slot);
      for (const override of this.#overrides.values()) {
        if (override.store === store && override.kind === world.kindOf(entity)) this.#noteOriginal(override, entity);
      }
    };
  }

  /** Changes an edit, or with undefined takes it back. It throws, and changes nothing, if the kind refuses the result. */
  set(kind: Kind, key: string, value: number | undefined): void {
    const { [key]: _, ...others } = this.edits.get(kind.name) ?? {};
    const changed = value === undefined ? others : { ...others, [key]: value };
    const recipe = this.#recipeOf(kind, changed);
    if (recipe instanceof Error && isOptionKey(key) && value !== undefined) throw recipe;
    this.edits.set(kind.name, changed);
    this.#plan(kind);
  }

  /** What an entity had in a field before the edits, if they have changed it. */
  originalOf(entity: Entity, type: ComponentType, field: string): Value | undefined {
    const override = this.#overrides.get(`${this.#world.kindOf(entity)}/${fieldKey(type, field)}`);
    return override?.value === undefined ? undefined : (override.originals.get(entity) ?? override.defined);
  }

  /** Gives the world whatever it lacks of the edits, and tells whether it lacked anything. */
  apply(): boolean {
    for (const name of this.edits.keys()) {
      const kind = this.#world.kinds.find((each) => each.name === name);
      if (kind && kind !== this.#planned.get(name)) this.#plan(kind);
    }
    let changed = false;
    for (const override of this.#overrides.values()) changed = this.#applyOne(override) || changed;
    return changed;
  }

  #recipeOf(kind: Kind, edits: Readonly<Record<string, number>>): Recipe | Error {
    return recipeWith(this.#world, kind, Object.fromEntries(Object.entries(edits).filter(([key]) => isOptionKey(key))));
  }

  /** Works out the fields that a kind's edits set. An option may set several, as `sight.range` does `loseRange`. */
  #plan(kind: Kind): void {
    const world = this.#world;
    const options = optionsIn(world, kind);
    const former = this.#planned.get(kind.name);
    const definedIn = (of: Kind, key: string): unknown => optionsIn(world, of).find((it) => it.key === key)?.value;
    // A definition that has been changed in its file has the last word.
    const kept = Object.entries(this.edits.get(kind.name) ?? {}).filter(
      ([key]) => !former || definedIn(former, key) === definedIn(kind, key),
    );
    const edits = Object.fromEntries(kept);
    this.edits.set(kind.name, edits);
    this.#planned.set(kind.name, kind);
    const [defined, edited] = [{}, edits].map((changes) => this.#recipeOf(kind, changes));
    const valueIn = (recipe: unknown, type: ComponentType, field: string): Value | undefined =>
      recipe instanceof Map ? recipe.get(type)?.[field] : undefined;
    const named = options.flatMap(({ key, field }) => (field && key in edits ? fieldKey(...field) : []));
    for (const store of world.sim.ecs.stores) {
      const { type } = store;
      for (const [field, form] of Object.entries(type.schema)) {
        const key = fieldKey(type, field);
        const [was, now] = [valueIn(defined, type, field), valueIn(edited, type, field)];
        const value = edits[key] ?? (named.includes(key) || !sameValue(form, was, now) ? now : undefined);
        const id = `${kind.name}/${key}`;
        if (value === undefined && !this.#overrides.has(id)) continue;
        const override = this.#overrides.get(id) ?? {
          ...{ kind: kind.name, store, field, value, defined: was, written: new Set(), originals: new Map() },
          tunedBefore: world.tuning.get(kind.id, type, field),
        };
        this.#overrides.set(id, Object.assign(override, { value, defined: was }));
        if (value !== undefined) override.written.add(value);
      }
    }
  }

  #read({ store, field }: Override, entity: Entity): Value {
    return store.table.read(store.rowOf(slotOf(entity)))[field]!;
  }

  #noteOriginal(override: Override, entity: Entity): void {
    if (override.originals.has(entity)) return;
    const { store, field, defined } = override;
    const own = this.#read(override, entity);
    override.originals.set(
      entity,
      defined !== undefined && sameValue(store.type.schema[field]!, own, defined) ? undefined : own,
    );
  }

  #applyOne(override: Override): boolean {
    const world = this.#world;
    const { store, field, value, written, tunedBefore, originals } = override;
    const kind = this.#planned.get(override.kind)!;
    const { type } = store;
    const entities = (): Entity[] => world.query(type).filter((entity) => world.kindOf(entity) === kind.name);
    const write = (entity: Entity, to: Value | undefined): boolean => {
      const differs = to !== undefined && !sameValue(type.schema[field]!, this.#read(override, entity), to);
      if (differs) world.set(entity, type, { [field]: to });
      return differs;
    };
    const restore = (entity: Entity): boolean => write(entity, originals.get(entity) ?? override.defined);
    if (typeof [...written][0] !== 'number') {
      // Only numbers can be tuned for a whole kind. Attacks are a text, which each entity is given in turn.
      if (value !== undefined) for (const entity of entities()) this.#noteOriginal(override, entity);
      const ours = (entity: Entity): boolean => written.has(this.#read(override, entity));
      return entities().filter((it) => (value === undefined ? ours(it) && restore(it) : write(it, value))).length > 0;
    }
    const tuned = world.tuning.get(kind.id, type, field);
    if (value !== undefined) {
      if (tuned !== value) world.tune(kind, type, { [field]: value as number });
      return tuned !== value;
    }
    if (tuned === undefined || tuned === tunedBefore || !written.has(tuned)) return false;
    if (tunedBefore !== undefined) world.tune(kind, type, { [field]: tunedBefore });
    else world.tuning.drop(kind.id, (component, name) => component === type.componentName && name === field);
    for (const entity of entities()) restore(entity);
    return true;
  }
}
