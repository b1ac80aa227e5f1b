import { createWorld } from 'foecraft';
import { sceneFromJson, worldFromScene } from 'foecraft/formats';
import { expect, test } from 'vitest';
import { positionOf, run } from '../support/worlds.ts';
import { angleBetween, between, trailOf, watch } from './stage.ts';

function launch(options) {
  const world = createWorld();
  return { world, flyer: world.spawn('flyer', { x: 0, y: 0, ...options }) };
}

test('it flies along its heading, and homing without a player changes nothing', () => {
  const { world, flyer } = launch({ heading: [3, 4], speed: 100, homing: 90 });
  expect(between(trailOf(world, flyer, 60).at(-1), { x: 60, y: 80 })).toBeLessThan(1e-3);
});

test.each([
  [0, 300],
  [0, -300],
  [-300, 0],
])('homing on (%d, %d) turns at its limit and no faster, and hits', (x, y) => {
  const { world, flyer } = launch({ speed: 120, homing: 90 });
  world.spawn('player', { x, y });
  const ticks = watch(world, 420, () => ({
    ...positionOf(world, flyer),
    heading: world.transform(flyer).getHeading(),
  }));
  const turns = ticks.slice(1).map(({ heading }, i) => angleBetween(heading, ticks[i].heading));
  expect(turns[0]).toBeCloseTo(1.5, 3);
  expect(Math.max(...turns)).toBeLessThan(1.501);
  expect(Math.min(...ticks.map((point) => between(point, { x, y })))).toBeLessThan(1.01);
});

test('a weave is a sine wave across the course, and does not drift in a minute', () => {
  const { world, flyer } = launch({ heading: [0, 1], weave: { amplitude: 20, period: 2 } });
  const errors = trailOf(world, flyer, 3600).map((point, i) =>
    between(point, { x: -20 * Math.sin((Math.PI * (i + 1)) / 60), y: i + 1 }),
  );
  expect(Math.max(...errors)).toBeLessThan(0.05);
});

test('a swoop curves through its points at an even speed, and flies on without a hitch', () => {
  const swoop = [
    [80, 160],
    [160, 200],
    [400, 20],
  ];
  const { world, flyer } = launch({ x: 10, y: 20, speed: 120, swoop });
  const trail = trailOf(world, flyer, 400);
  for (const [x, y] of swoop)
    expect(Math.min(...trail.map((point) => between(point, { x: x + 10, y: y + 20 })))).toBeLessThan(1.05);
  const steps = trail.slice(1).map(({ x, y }, i) => ({ x: x - trail[i].x, y: y - trail[i].y }));
  for (const [i, step] of steps.slice(1).entries()) {
    expect(Math.abs(Math.hypot(step.x, step.y) - 2)).toBeLessThan(0.1);
    expect(angleBetween(step, steps[i])).toBeLessThan(8);
  }
  expect(trail.at(-1).x).toBeGreaterThan(500);
});

test('a swoop with repeated points comes to its end', () => {
  const { world, flyer } = launch({
    swoop: [
      [0, 0],
      [30, 0],
      [30, 0],
    ],
  });
  expect(between(trailOf(world, flyer, 120).at(-1), { x: 30, y: 0 })).toBeGreaterThan(60);
});

test.each([
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
])('heading (%d, %d) out of its bounds, it raises one event and is removed', (x, y) => {
  const { world, flyer } = launch({ heading: [x, y], bounds: [-50, -50, 100, 100] });
  expect(run(world, 100)).toMatchObject([{ type: 'escaped', source: flyer, tick: 52 }]);
  expect(world.isAlive(flyer)).toBe(false);
});

test('it may enter from outside its bounds, and swoop out and back', () => {
  const bounds = [0, 0, 100, 100];
  const { world, flyer } = launch({ x: -40, y: 50, bounds });
  const swooper = world.spawn('flyer', {
    x: 50,
    y: 10,
    bounds,
    swoop: [
      [0, -40],
      [20, -40],
      [20, 0],
    ],
  });
  expect(run(world, 130)).toEqual([]);
  expect(run(world, 200).map(({ source }) => source)).toEqual([flyer, swooper]);
});

test('a weave that swings over the edge does not remove it', () => {
  const { world } = launch({ x: 5, heading: [0, 1], weave: { amplitude: 20 }, bounds: [0, 0, 100, 200] });
  expect(run(world, 300)).toMatchObject([{ type: 'escaped', tick: 202 }]);
});

test('a scene may hold flyers', async () => {
  const keys = { homing: 30, weave: { amplitude: 4 }, swoop: [[20, 20]], bounds: [-99, -99, 198, 198] };
  const world = worldFromScene(
    await sceneFromJson({ format: 1, entities: [{ kind: 'flyer', x: 0, y: 0, ...keys }] }, 'a.json'),
  );
  expect(world.statusOf(world.findEntity('flyer')).state).toBe('fly');
  expect(run(world, 300)).toMatchObject([{ type: 'escaped' }]);
});
