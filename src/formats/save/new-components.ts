import { FoecraftError, show } from '../../core/math/index.ts';
import type { Kind, World } from '../../core/world/index.ts';

/** The components that a kind gives by default. */
export function recipeOf(kind: Kind): ReturnType<Kind['build']> {
  try {
    return kind.build({ x: 0, y: 0 });
  } catch (error) {
    // A kind with a required option has no defaults to give.
    if (error instanceof FoecraftError) return [];
    throw error;
  }
}

/** Gives loaded entities those components of their kind that didn't exist when they were saved. */
export function addNewComponents(world: World, knownThen: ReadonlySet<unknown>, resets: Set<string>): void {
  const { ecs, identities } = world.sim;
  const isNew = (name: string): boolean => !knownThen.has(name);
  if (!ecs.stores.some(({ table }) => isNew(table.name))) return;
  const inUse = new Set(identities.fields.kind.subarray(0, identities.table.count));
  for (const kind of world.kinds.filter(({ id }) => inUse.has(id))) {
    for (const { type, values } of recipeOf(kind).filter(({ type }) => isNew(type.componentName))) {
      const store = ecs.store(type);
      for (let slot = 0; slot < identities.table.count; slot++) {
        if (identities.fields.kind[slot] === kind.id) store.table.write(store.add(slot), values);
      }
      if (!type.options.cosmetic)
        resets.add(`${type.componentName} is new, so each ${show(kind.name)} got its default.`);
    }
  }
}
