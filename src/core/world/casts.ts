import { checkCoordinate, spatialIndexOf } from '../bodies/index.ts';
import type { Entity } from '../ecs/index.ts';
import { checkValue } from '../ecs/index.ts';
import type { Point } from '../math/index.ts';
import { checkInteger, checkKeys, checkPair, FoecraftError } from '../math/index.ts';
import type { CastHit, Level } from '../space/index.ts';
import { Blocks, castBox, castRay, checkLevel, crossBox, hitAt } from '../space/index.ts';
import type { EntityFilter } from './entity-filter.ts';
import { compileFilter, FILTER_KEYS } from './entity-filter.ts';
import type { World } from './world.ts';

export interface RaycastOptions {
  /** What stops it, as `Blocks` flags. Default: sight for a ray, and movement for a box. */
  blocks?: number;
  /** An entity that doesn't stop it, such as the one that casts. */
  ignore?: Entity;
  /** Lets the colliders of these entities stop it too; `{}` for all. It needs a world. Default none. */
  entities?: EntityFilter;
}

export interface SweepOptions extends RaycastOptions {
  /** The box's width and height, in world units. */
  size: readonly [number, number];
}

const KEYS = ['blocks', 'ignore', 'entities'];

const isWorld = (source: Level | World): source is World => (source as World | undefined)?.sim !== undefined;

/** The first collider that a box meets before `hit`, or else `hit`. Ties go to the wall, and then to the lowest slot. */
function firstBody(
  world: World,
  from: Point,
  to: Point,
  half: Point,
  options: RaycastOptions,
  hit: CastHit | null,
): CastHit | null {
  checkKeys('"entities"', options.entities, FILTER_KEYS);
  const passes = compileFilter(world, options.entities!);
  const index = spatialIndexOf(world.sim);
  const { transforms, colliders, ecs } = world.sim;
  const end = hit ?? to;
  index.left = Math.min(from.x, end.x) - half.x;
  index.right = Math.max(from.x, end.x) + half.x;
  index.top = Math.min(from.y, end.y) - half.y;
  index.bottom = Math.max(from.y, end.y) + half.y;
  index.gather();
  const { x, y } = transforms.fields;
  const { width, height } = colliders.fields;
  let first = hit;
  for (const slot of index.found.items.slice(0, index.found.length).sort()) {
    const entity = ecs.handleAt(slot);
    if (entity === options.ignore || !colliders.has(slot) || !passes(slot)) continue;
    const [reachX, reachY] = [width[slot]! / 2 + half.x, height[slot]! / 2 + half.y];
    const box = {
      left: x[slot]! - reachX,
      top: y[slot]! - reachY,
      right: x[slot]! + reachX,
      bottom: y[slot]! + reachY,
    };
    const { enter, leave, normal } = crossBox(from, to, box);
    const fraction = Math.max(0, enter);
    if (fraction <= Math.min(1, leave) && fraction < (first?.fraction ?? Infinity))
      first = hitAt(from, to, fraction, normal, { entity });
  }
  return first;
}

function cast(
  name: string,
  source: Level | World,
  from: Point,
  to: Point,
  options: RaycastOptions,
  half?: Point,
): CastHit | null {
  const level = checkLevel(`The level of ${name}`, isWorld(source) ? source.level : source);
  const read = (what: string, point: Point): Point => ({
    x: checkCoordinate(`The x of ${name}'s ${what}`, point?.x),
    y: checkCoordinate(`The y of ${name}'s ${what}`, point.y),
  });
  const [start, end] = [read('start', from), read('end', to)];
  const mask = checkInteger(
    '"blocks"',
    options.blocks ?? (half ? Blocks.Movement : Blocks.Sight),
    0,
    Blocks.Everything,
  );
  const ignore = checkValue('"ignore"', 'entity', options.ignore ?? 0) as Entity;
  let hit: CastHit | null = null;
  if (mask !== 0)
    hit = half ? castBox(level, start, end, half, mask, ignore) : castRay(level, start, end, mask, ignore);
  if (options.entities === undefined) return hit;
  if (!isWorld(source)) throw new FoecraftError(`To hit "entities", give ${name} the world in place of its level.`);
  return firstBody(source, start, end, half ?? { x: 0, y: 0 }, options, hit);
}

/** The first thing that a segment touches, or null if it is clear. By default it is stopped exactly where sight is. */
export function raycast(level: Level | World, from: Point, to: Point, options: RaycastOptions = {}): CastHit | null {
  checkKeys('The options of raycast', options, KEYS);
  return cast('raycast', level, from, to, options);
}

/**
 * Where a box's centre stops on its way along a segment, or null if it gets there. As with a body, a wall that it only
 * touches or starts in doesn't stop it.
 */
export function sweepBox(level: Level | World, from: Point, to: Point, options: SweepOptions): CastHit | null {
  checkKeys('The options of sweepBox', options, ['size', ...KEYS]);
  const [width, height] = checkPair("sweepBox's size", options.size, 0);
  return cast('sweepBox', level, from, to, options, { x: width / 2, y: height / 2 });
}
