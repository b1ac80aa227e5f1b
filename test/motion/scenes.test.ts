import { Swarmer, Walker } from 'foecraft';
import { worldFromScene } from 'foecraft/formats';
import { readScene } from 'foecraft/node';
import { expect, test } from 'vitest';
import { positionOf, run } from '../support/worlds.ts';
import { closestPair, distanceTo, isInWall, speedOf, walk } from './stage.ts';

const open = async (name) => worldFromScene(await readScene(`scenes/${name}.json`));

test.each([
  ['ring', 32, 12],
  ['doorway', 24, 20],
])('in %s all %d arrive within %d s, never overlap, and end still on their goals', async (name, count, seconds) => {
  const world = await open(name);
  const walkers = world.query(Walker);
  const { late, inWall, closest } = walk(world, walkers, seconds);
  expect([walkers.length, late, inWall]).toEqual([count, 0, false]);
  expect(closest).toBeGreaterThanOrEqual(12);
  run(world, 180);
  for (const walker of walkers) {
    const { goalX, goalY } = world.get(walker, Walker);
    expect(distanceTo(world, walker, goalX, goalY)).toBeLessThan(0.1);
    expect(speedOf(world, walker)).toBe(0);
  }
});

test('the horde pours into the last room, and comes to rest round the hero without stacking', async () => {
  const world = await open('horde');
  const horde = world.query(Swarmer);
  run(world, 2400);
  expect(horde.filter((swarmer) => positionOf(world, swarmer).x > 432).length).toBe(240);
  expect(horde.filter((swarmer) => isInWall(world, swarmer) || speedOf(world, swarmer) > 0)).toEqual([]);
  expect(closestPair(world, horde)).toBeGreaterThan(7.5);
});
