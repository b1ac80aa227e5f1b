import { defineSystem, type Point, Swarmer, Transform, type World } from 'foecraft';
import { outcomeOf, roundOf } from '../round.ts';
import { Hunt } from './state.ts';

/** Smaller than its picture, so that the largest horde fits the arena with room to move. */
const SIZE = [5, 5] as const;
/** The most that come or go in a tick. */
const TURNOVER = 1000;
/** Newcomers appear at least this far from the hero, which is out of sight. */
const DISTANCE = 330;

/** A random place on a free tile, at most `spread` from a point along each axis. Undefined if a few tries find none. */
export function freeSpot(world: World, near: Point, spread: number): Point | undefined {
  const { level } = world;
  for (let tries = 0; tries < 24; tries++) {
    const column = level.columnAt(near.x + spread * (2 * world.random() - 1));
    const row = level.rowAt(near.y + spread * (2 * world.random() - 1));
    if (level.isSolid(column, row)) continue;
    return {
      x: level.originX + (column + 0.2 + 0.6 * world.random()) * level.tileWidth,
      y: level.originY + (row + 0.2 + 0.6 * world.random()) * level.tileHeight,
    };
  }
  return undefined;
}

/** Keeps the horde at the size that was asked for. */
export const swarmSystem = defineSystem({
  name: 'swarm',
  phase: 'input',
  query: [Hunt],
  run(world) {
    const { hero, size, count } = world.get(roundOf(world), Hunt);
    if (count >= size || !world.isAlive(hero) || outcomeOf(world) === 'won') return;
    const from = world.get(hero, Transform);
    // A small horde starts nearer, so that it is never long in coming.
    const spread = Math.min(1400, 480 + size / 40);
    for (let i = Math.min(TURNOVER, size - count); i > 0; i--) {
      const spot = freeSpot(world, from, spread);
      if (!spot || Math.max(Math.abs(spot.x - from.x), Math.abs(spot.y - from.y)) < DISTANCE) continue;
      world.spawn('swarmer', { ...spot, size: SIZE, speed: 48 + 22 * world.random(), damage: 1, cooldown: 0.7 });
    }
  },
});

/** Counts the horde, and thins one that is too large. */
export const censusSystem = defineSystem({
  name: 'census',
  phase: 'input',
  query: [Swarmer],
  run(world, slots) {
    const round = roundOf(world);
    const { size } = world.get(round, Hunt);
    for (const slot of slots.subarray(Math.max(size, slots.length - 4 * TURNOVER))) {
      world.destroyEntity(world.entityAt(slot));
    }
    world.set(round, Hunt, { count: slots.length });
  },
});
