import type { Entity } from '../ecs/index.ts';
import type { World } from '../world/index.ts';

/** What explanations, the debugger and the commands call an entity: its name, or else its kind and handle. */
export function labelOf(world: World, entity: Entity): string {
  return world.nameOf(entity) || `${world.kindOf(entity) || 'entity'}#${entity}`;
}
