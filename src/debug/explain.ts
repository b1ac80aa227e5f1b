import type { Explanation } from '../core/debug/index.ts';
import type { Entity } from '../core/ecs/index.ts';
import type { World } from '../core/world/index.ts';
import { toolsOf } from './module-tools.ts';

/** Explains an entity as things stand, as data and as sentences. It changes nothing, and costs nothing until called. */
export function explain(world: World, entity: Entity): Explanation {
  const explanation: Explanation = {
    entity,
    name: world.nameOf(entity),
    kind: world.kindOf(entity),
    tick: world.tick,
    ...world.statusOf(entity),
    sentences: [],
  };
  for (const tools of toolsOf(world)) explanation.sentences.push(...(tools.explain?.(world, explanation) ?? []));
  return explanation;
}
