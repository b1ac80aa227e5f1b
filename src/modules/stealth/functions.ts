import { checkCoordinate, Transform } from '../../core/bodies/index.ts';
import type { Entity } from '../../core/ecs/index.ts';
import type { Point } from '../../core/math/index.ts';
import type { World } from '../../core/world/index.ts';
import { HidingPlace } from './hiding.ts';
import { stealthIn } from './module.ts';

/** The light at a point, from 0 to 1. */
export function lightAt(world: World, point: Point): number {
  const x = checkCoordinate('The x of lightAt', point?.x);
  const y = checkCoordinate('The y of lightAt', point.y);
  world.sim.level.sync();
  return stealthIn(world).lightAt({ x, y }, 0);
}

/** Hides an entity in a hiding place. It returns false, and does nothing, if their boxes don't touch or the place is full. */
export function hide(world: World, entity: Entity, place: Entity): boolean {
  const { lookup } = world;
  return stealthIn(world).hiding.enter(lookup.slotWith(entity, Transform), lookup.slotWith(place, HidingPlace));
}

/** Brings an entity out of its hiding place, if it is in one. */
export function unhide(world: World, entity: Entity): void {
  stealthIn(world).hiding.leave(world.lookup.slot(entity));
}

/** The hiding place that an entity is in, or 0. */
export function hidingPlaceOf(world: World, entity: Entity): Entity {
  return stealthIn(world).hidingPlaceOf(world.lookup.slot(entity));
}
