import { directionOf } from '../core/bodies/index.ts';
import { labelOf } from '../core/debug/index.ts';
import type { Entity } from '../core/ecs/index.ts';
import type { World } from '../core/world/index.ts';

/** An event's party, who may be nobody. */
export const partyOf = (world: World, entity: Entity): string | null => (entity === 0 ? null : labelOf(world, entity));

/** One line of `--trace`: every entity and event after a tick. */
export function traceLine(world: World): string {
  const { transforms, velocities, healths } = world.sim;
  const { x, y, headingX, headingY } = transforms.fields;
  const entities = world.query().map((entity) => {
    const slot = world.slotOf(entity);
    const { state, target } = world.statusOf(entity);
    return {
      name: labelOf(world, entity),
      kind: world.kindOf(entity),
      x: x[slot],
      y: y[slot],
      vx: velocities.fields.x[slot],
      vy: velocities.fields.y[slot],
      heading: [headingX[slot], headingY[slot]],
      direction: directionOf(headingX[slot]!, headingY[slot]!),
      state: state || null,
      target: partyOf(world, target),
      health: healths.has(slot) ? healths.fields.current[slot] : null,
    };
  });
  const events = world.events.map(({ type, source, target, other, value, detail }) => ({
    type,
    source: partyOf(world, source),
    target: partyOf(world, target),
    ...(other !== 0 && { other: labelOf(world, other) }),
    ...(value !== 0 && { value }),
    ...(detail !== '' && { detail }),
  }));
  return `${JSON.stringify({ tick: world.tick, entities, events })}\n`;
}
