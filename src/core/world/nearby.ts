import { checkCoordinate, spatialIndexOf } from '../bodies/index.ts';
import type { Entity } from '../ecs/index.ts';
import { MAX_CAPACITY } from '../ecs/index.ts';
import type { Point } from '../math/index.ts';
import { checkInteger, checkKeys, checkPair, checkReach, FoecraftError, lengthOf, show } from '../math/index.ts';
import type { EntityFilter } from './entity-filter.ts';
import { compileFilter, FILTER_KEYS } from './entity-filter.ts';
import type { World } from './world.ts';

/** A circle or a box, and which entities in it to find. */
export interface NearbyOptions extends Point, EntityFilter {
  /** The circle's radius, in world units. */
  radius?: number;
  /** In place of `radius`: the width and height of a box, centred on the point. */
  size?: readonly [number, number];
  /** The most entities to return. Default: all. */
  limit?: number;
}

/**
 * The entities whose centres are within a circle or a box, through any wall: the nearest first, and ties by slot.
 * What a system writes to `columns` counts once that system has returned.
 */
export function nearby(world: World, options: NearbyOptions): Entity[] {
  if (!world?.sim) throw new FoecraftError(`nearby needs a world, but got ${show(world)}.`);
  checkKeys('The options of nearby', options, ['x', 'y', 'radius', 'size', 'limit', ...FILTER_KEYS]);
  const index = spatialIndexOf(world.sim);
  const { transforms, ecs } = world.sim;
  const { size, limit } = options;
  if (size !== undefined && options.radius !== undefined)
    throw new FoecraftError('nearby has both a "radius" and a "size". Keep one.');
  const centreX = checkCoordinate("nearby's x", options.x);
  const centreY = checkCoordinate("nearby's y", options.y);
  const radius = size ? Infinity : checkReach("nearby's radius", options.radius);
  const [width, height] = size ? checkPair("nearby's size", size, 0) : [2 * radius, 2 * radius];
  if (limit !== undefined) checkInteger("nearby's limit", limit, 0, MAX_CAPACITY);
  const passes = compileFilter(world, options);
  index.left = centreX - width / 2;
  index.right = centreX + width / 2;
  index.top = centreY - height / 2;
  index.bottom = centreY + height / 2;
  index.gather(true);
  const { x, y } = transforms.fields;
  const distanceOf = (slot: number): number => lengthOf(x[slot]! - centreX, y[slot]! - centreY);
  const slots: number[] = [];
  for (let i = 0; i < index.found.length; i++) {
    const slot = index.found.items[i]!;
    if (distanceOf(slot) <= radius && passes(slot)) slots.push(slot);
  }
  slots.sort((a, b) => distanceOf(a) - distanceOf(b) || a - b);
  return slots.slice(0, limit).map((slot) => ecs.handleAt(slot));
}
