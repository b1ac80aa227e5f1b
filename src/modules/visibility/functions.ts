import { Transform } from '../../core/bodies/index.ts';
import type { Entity } from '../../core/ecs/index.ts';
import type { Point } from '../../core/math/index.ts';
import type { World } from '../../core/world/index.ts';
import { eyesIn, Sight, sightCone } from '../sight/index.ts';
import { visibilitiesIn } from './module.ts';

/** The share of an observer's range within which an entity is seen now: its `visibility` times the light on it, or 0 in hiding. */
export function visibilityOf(world: World, entity: Entity): number {
  const visibilities = visibilitiesIn(world);
  const slot = world.lookup.slotWith(entity, Transform);
  world.sim.level.sync();
  return visibilities.surroundings?.hidingPlaceOf(slot) ? 0 : visibilities.of(slot);
}

/** `world.sightCone`, drawn in to where the observer would see a target that is as visible as this one is now. */
export function sightConeFor(world: World, observer: Entity, target: Entity): Point[] {
  world.lookup.slotWith(observer, Transform);
  const eye = eyesIn(world).observerAt(world.lookup.slotWith(observer, Sight));
  return sightCone(world.level, { ...eye, range: eye.range! * visibilityOf(world, target) });
}
