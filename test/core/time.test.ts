import { createWorld, defineSystem, Transform, Velocity } from 'foecraft';
import { expect, test } from 'vitest';
import { add, addKamikaze, addPlayer, typesOf } from '../support/worlds.ts';

test('the same ten seconds as 30, 60 and 144 Hz frames give the same hash at tick 500', () => {
  const outcomes = [30, 60, 144].map((hertz) => {
    const world = createWorld();
    addPlayer(world, 0, 0, Velocity(13, 7));
    addKamikaze(world, 900, -400);
    let hash = '';
    for (let frame = 0; frame < 10 * hertz; frame++) {
      world.update(1 / hertz, () => {
        if (world.tick === 500) hash = world.hash();
      });
    }
    return [world.tick, hash];
  });
  expect(outcomes).toEqual(Array(3).fill([600, expect.stringMatching(/^[\da-f]{16}$/)]));
  expect(new Set(outcomes.map(String)).size).toBe(1);
});

test('one frame of 30 seconds catches up a quarter of a second, and owes nothing after', () => {
  const world = createWorld();
  expect([world.update(30), world.update(0), world.update(1 / 60)]).toEqual([15, 0, 1]);
  expect(createWorld({ maxCatchUp: 1 }).update(30)).toBe(60);
});

test('the time left over is a fraction for drawing, and no part of the hash', () => {
  const world = createWorld();
  const body = world.transform(add(world, Transform(0, 0), Velocity(600, 0)));
  world.update(2 / 60);
  const hash = world.hash();
  world.update(0.25 / 60);
  expect(world.hash()).toBe(hash);
  expect(world.alpha).toBeCloseTo(0.25, 9);
  expect(body.getInterpolatedPosition().x).toBeCloseTo(12.5, 4);
  body.setPosition(-500, 0);
  expect(body.getInterpolatedPosition().x).toBe(-500);
});

test('an update reports the events of all its ticks, and a system sees those of its own', () => {
  const counts = [];
  const beat = defineSystem({
    name: 'beat',
    phase: 'think',
    run(world) {
      world.emit('beat');
      counts.push(world.events.length);
    },
  });
  const world = createWorld({ systems: [beat] });
  world.emit('early', { detail: 'from the host' });
  world.update(3 / 60);
  expect(world.events.map(({ type, tick, detail }) => `${tick} ${type} ${detail}`.trim())).toEqual([
    '1 early from the host',
    '1 beat',
    '2 beat',
    '3 beat',
  ]);
  expect(counts).toEqual([2, 1, 1]);
  world.update(0);
  expect(typesOf(world.events)).toEqual([]);
});
