import { Collider, createWorld, levelFromRows, Steering, Transform, Velocity } from 'foecraft';
import { add, positionOf } from '../support/worlds.ts';

export const worldOf = (rows, options = {}) => createWorld({ level: levelFromRows(rows), ...options });

export const addSteered = (world, x, y, behaviours, options?) =>
  add(world, Transform(x, y), Velocity(), Collider(12), Steering(behaviours, options));

export const between = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export const distanceTo = (world, entity, x, y) => between(positionOf(world, entity), { x, y });

export const speedOf = (world, entity) => between(world.get(entity, Velocity), { x: 0, y: 0 });

/** The angle between two vectors, in degrees. */
export const angleBetween = (a, b) =>
  (Math.abs(Math.atan2(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y)) * 180) / Math.PI;

/** Steps, and returns what `look` says after each tick. */
export const watch = (world, ticks, look) =>
  Array.from({ length: ticks }, () => {
    world.step();
    return look();
  });

export const trailOf = (world, entity, ticks) => watch(world, ticks, () => positionOf(world, entity));

/** The least distance between any two. */
export function closestPair(world, entities) {
  const points = entities.map((entity) => positionOf(world, entity));
  let least = Infinity;
  for (let i = 0; i < points.length; i++) {
    for (let j = 0; j < i; j++) least = Math.min(least, between(points[i], points[j]));
  }
  return least;
}

/** Whether a body's box overlaps a solid tile by more than rounding. */
export function isInWall(world, entity) {
  const { level } = world;
  const { left, top, right, bottom } = world.transform(entity).getBounds();
  for (let row = level.rowAt(top + 1e-3); row <= level.rowAt(bottom - 1e-3); row++) {
    for (let column = level.columnAt(left + 1e-3); column <= level.columnAt(right - 1e-3); column++) {
      if (level.isSolid(column, row)) return true;
    }
  }
  return false;
}

/** Steps until all have arrived or the time is up, and tells how that went. */
export function walk(world, walkers, seconds) {
  const result = { late: walkers.length, closest: Infinity, inWall: false, stuck: 0 };
  const waiting = new Set(walkers);
  for (let tick = 0; tick < seconds * world.tickRate && waiting.size > 0; tick++) {
    world.step();
    for (const { type, source } of world.events) {
      if (type === 'arrived') waiting.delete(source);
      if (type === 'stuck') result.stuck++;
    }
    result.closest = Math.min(result.closest, closestPair(world, walkers));
    result.inWall ||= world.level.bounded && walkers.some((walker) => isInWall(world, walker));
  }
  return { ...result, late: waiting.size };
}
