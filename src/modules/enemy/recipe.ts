import type { ComponentData, ComponentType, FieldType } from '../../core/ecs/index.ts';
import type { Point } from '../../core/math/index.ts';
import { FoecraftError } from '../../core/math/index.ts';
import type { Kind, World } from '../../core/world/index.ts';

/** The values that a kind gives each of its components. */
export type Recipe = ReadonlyMap<ComponentType, ComponentData['values']>;

/** What an entity of a kind gets in a world when it is spawned with these options alone, or why it can't be. */
export function tryRecipe(world: World, kind: Kind, options: Point = { x: 0, y: 0 }): Recipe | FoecraftError {
  const { ecs } = world.sim;
  const recipe = new Map<ComponentType, ComponentData['values']>();
  const moves = (type: ComponentType): boolean =>
    ecs.knows(type) && world.services.locomotions.includes(ecs.store(type));
  try {
    for (const { type, values } of world.spawnOptions.build(kind, options)) {
      if (moves(type)) for (const other of [...recipe.keys()].filter(moves)) recipe.delete(other);
      recipe.set(ecs.matchesByName ? ecs.store(type).type : type, values);
    }
    return recipe;
  } catch (error) {
    if (error instanceof FoecraftError) return error;
    throw error;
  }
}

/** What a field of this type holds when it is given nothing. */
export function zeroOf(type: FieldType): unknown {
  if (typeof type !== 'string') return Array(type[1]).fill(0);
  return type === 'text' ? '' : type === 'list' ? [] : type === 'bool' ? false : 0;
}

/** Whether two values are the same once a field of this type holds them. */
export function sameValue(type: FieldType, one: unknown = zeroOf(type), other: unknown = zeroOf(type)): boolean {
  if (Array.isArray(one) && Array.isArray(other)) {
    const item = type === 'list' ? 'f32' : (type[0] as FieldType);
    return one.length === other.length && one.every((value, i) => sameValue(item, value, other[i]));
  }
  return type === 'f32' ? Math.fround(one as number) === Math.fround(other as number) : one === other;
}
