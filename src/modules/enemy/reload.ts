import { Health, Transform } from '../../core/bodies/index.ts';
import type { ComponentType, Entity } from '../../core/ecs/index.ts';
import { FoecraftError, show } from '../../core/math/index.ts';
import { checkKind, type Kind, moduleLabel, type World } from '../../core/world/index.ts';
import { Brain, brainsIn, changeProgram, type Enemy } from '../brains/index.ts';
import { ancestorsOf } from './extend-kind.ts';
import { type Recipe, sameValue, tryRecipe, zeroOf } from './recipe.ts';

/** One kind's old and new definition. A recipe is missing if the kind can't be spawned without options. */
interface Change {
  readonly old: Enemy | undefined;
  readonly kind: Enemy;
  readonly before: Recipe | undefined;
  readonly after: Recipe | undefined;
  readonly entities: readonly Entity[];
}

/** The kinds that are new to a world, and those of its own that extend one that they replace, made again. */
function withDescendants(world: World, kinds: readonly Kind[]): Kind[] {
  const given = new Map(kinds.map((kind) => [kind.name, kind]));
  if (given.size < new Set(kinds).size)
    throw new FoecraftError('Two of the kinds to reload have one name. Rename one.');
  const remade = new Map<Kind, Kind>();
  const follow = (kind: Kind): Kind => {
    const successor = given.get(kind.name);
    // A kind that extends its namesake is a layer over it, and no new version of it.
    if (successor && !ancestorsOf(successor).includes(kind)) return successor;
    const parent = kind.parent && follow(kind.parent);
    if (!parent || parent === kind.parent) return kind;
    if (!remade.has(kind)) remade.set(kind, kind.rebase!(parent));
    return remade.get(kind)!;
  };
  const all = new Set([...kinds, ...world.kinds.filter(({ name }) => !given.has(name)).map(follow)]);
  return [...all].filter((kind) => !world.kinds.includes(kind));
}

/** Works out a change, and throws if the world can't take it. */
function plan(world: World, kind: Kind, old: Kind | undefined): Change {
  const refuse = (reason: string): never => {
    throw new FoecraftError(`The kind ${show(kind.name)} can't be reloaded, so nothing has changed. ${reason}`);
  };
  if (old && old.name !== kind.name) refuse(`Its name hashes like ${show(old.name)}. Rename one.`);
  const installed = world.installation.all.map(({ module }) => module.name);
  const missing = kind.requires?.find(({ name }) => !installed.includes(name));
  if (missing) refuse(`It needs ${moduleLabel(missing)}, which this world lacks. Add it to the world's "modules".`);
  const [before, after] = [old && tryRecipe(world, old), tryRecipe(world, kind)];
  if (old && after instanceof Error && String(after) !== String(before)) refuse(after.message);
  return {
    old,
    kind,
    before: before instanceof Error ? undefined : before,
    after: after instanceof Error ? undefined : after,
    entities: world.query().filter((entity) => world.kindOf(entity) === kind.name),
  };
}

/** Gives an entity the new value of each field in which it still has the old one. */
function updateValues(world: World, entity: Entity, type: ComponentType, before: Recipe, after: Recipe): void {
  const [was, now, own] = [before.get(type)!, after.get(type)!, world.get(entity, type)];
  const changed = Object.entries(type.schema)
    .filter(([field, form]) => !sameValue(form, was[field], now[field]) && sameValue(form, was[field], own[field]))
    .map(([field, form]) => [field, now[field] ?? zeroOf(form)]);
  const values = Object.fromEntries(changed);
  // Health that only happens to equal the old maximum is a wound of one with a maximum of its own.
  if (type === Health)
    values.current = Math.min(('max' in values && values.current) || own.current, values.max ?? Infinity);
  if (changed.length > 0) world.set(entity, type, values);
}

function updateEntity(world: World, entity: Entity, kind: Kind, before: Recipe, after: Recipe): void {
  const { services, sim } = world;
  const moves = (type: ComponentType): boolean => services.locomotions.includes(sim.ecs.store(type));
  for (const [type, values] of before) {
    if (type === Transform || type === Brain || !world.hasComponent(entity, type)) continue;
    const own = world.get(entity, type);
    const untouched = Object.keys(values).every((field) => sameValue(type.schema[field]!, values[field], own[field]));
    if (after.has(type)) updateValues(world, entity, type, before, after);
    else if (untouched || moves(type)) world.removeComponent(entity, type);
  }
  const added = [...after.keys()].filter(
    (type) => type !== Brain && !before.has(type) && !world.hasComponent(entity, type),
  );
  if (added.length === 0 || !world.hasComponent(entity, Transform)) return;
  const here = tryRecipe(world, kind, world.transform(entity).getPosition());
  for (const type of added) {
    if (moves(type) && services.locomotions.of(world.slotOf(entity))) continue;
    world.addComponent(entity, { type, values: (here instanceof Error ? after : here).get(type) ?? {} });
  }
}

/** Whether a tuned value says no more than the old definition did, which the new one changes. */
function isOutdated({ before, after }: Change, component: string, field: string, value: number): boolean {
  const type = [...(before?.keys() ?? [])].find(({ componentName }) => componentName === component);
  const form = type?.schema[field];
  if (!type || !form || !after?.has(type)) return false;
  const was = before!.get(type)![field];
  return sameValue(form, was, value) && !sameValue(form, was, after.get(type)![field]);
}

/**
 * Hot reload: gives a running world new definitions of its kinds, by name, and any new kinds. Kinds that extend them
 * follow. A living entity takes the new brain, and each new value where it still has the old definition's. If any kind
 * is refused, nothing changes.
 */
export function reloadKinds(world: World, kinds: readonly Kind[]): void {
  if (!Array.isArray(kinds)) throw new FoecraftError(`reloadKinds needs a list of kinds, but got ${show(kinds)}.`);
  if (world.sim.ecs.deferring) throw new FoecraftError('reloadKinds cannot run inside a tick. Call it between steps.');
  for (const kind of kinds) checkKind('The list of reloadKinds', kind);
  world.sim.ecs.matchesByName = true;
  const fresh = withDescendants(world, kinds);
  const olds = fresh.map((kind) => world.kinds.find(({ id }) => id === kind.id));
  const changes = world.lookup.supposing(fresh, () => fresh.map((kind, i) => plan(world, kind, olds[i])));
  if (changes.length === 0) return;
  const living = ({ entities }: Change): Entity[] => entities.filter((entity) => world.isAlive(entity));
  const rewirings: (() => void)[] = [];
  for (const change of changes) {
    const { program } = change.kind;
    if (change.old?.program?.signature === program?.signature) continue;
    for (const entity of change.entities) {
      const thinks = world.hasComponent(entity, Brain) || (world.isAlive(entity) && !change.old?.program);
      if (thinks) rewirings.push(changeProgram(brainsIn(world), world.slotOf(entity), program));
    }
  }
  for (const { kind } of changes) world.lookup.register(kind);
  world.installation.readKinds();
  for (const finish of rewirings) finish();
  for (const change of changes) {
    const { kind, before, after } = change;
    world.tuning.drop(kind.id, (component, field, value) => isOutdated(change, component, field, value));
    if (before && after) for (const entity of living(change)) updateEntity(world, entity, kind, before, after);
  }
  world.definitionsChanged();
}
