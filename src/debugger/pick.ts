import type { Entity } from '../core/ecs/index.ts';
import { lengthOf, type Point } from '../core/math/index.ts';
import type { World } from '../core/world/index.ts';

/** The body whose box is nearest to a point and within `slack` of it, or 0. Of several under it, the nearest centre. */
export function entityNear({ sim }: World, point: Point, slack: number): Entity {
  const { transforms, colliders, ecs } = sim;
  let [best, least] = [0, Infinity];
  for (let slot = 0; slot < transforms.table.count; slot++) {
    if (!transforms.has(slot)) continue;
    const dx = Math.abs(transforms.fields.x[slot]! - point.x);
    const dy = Math.abs(transforms.fields.y[slot]! - point.y);
    const gap = lengthOf(
      Math.max(0, dx - colliders.fields.width[slot]! / 2),
      Math.max(0, dy - colliders.fields.height[slot]! / 2),
    );
    const rank = gap + lengthOf(dx, dy) / 1000;
    if (gap <= slack && rank < least) [best, least] = [ecs.handleAt(slot), rank];
  }
  return best;
}
