import fc from 'fast-check';
import { createWorld, definePositionQuery, explainPositions, findPosition, levelFromShapes } from 'foecraft';
import { expect, test } from 'vitest';
import { anyShapes, bounds, boxTouches, pointOn, shortestLength } from './oracles.ts';

const worldOf = (shapes) => createWorld({ level: levelFromShapes({ bounds, shapes }) });
const find = (world, agent, options, about) => findPosition(world, agent, definePositionQuery(options), about);
const wall = (...points) => ({ points, closed: false });

test('a spot beyond a slit is as far as the way round that the body must take', () => {
  const world = worldOf([wall([80, 0], [80, 21]), wall([80, 27], [80, 130])]);
  const [thin, wide] = [4, 12].map((side) => world.spawn('sentry', { x: 56, y: 24, size: [side, side] }));
  const spot = { x: 104, y: 24 };
  const within = (maxPath) => ({ spots: 'grid', radius: 8, maxPath });
  expect(find(world, thin, within(60), spot)).toEqual(spot);
  expect(find(world, wide, within(200), spot)).toBeNull();
  expect(find(world, wide, within(260), spot)).toEqual(spot);
  world.spawn('door', { x: 80, y: 145, size: [4, 30] });
  expect(find(world, wide, within(260), spot)).toBeNull();
});

test('cover is behind a thin wall, and a clear shot is past its end', () => {
  const world = worldOf([wall([80, 60], [84, 100])]);
  const target = { x: 20, y: 80 };
  const exposed = world.spawn('sentry', { x: 104, y: 24 });
  const hidden = world.spawn('sentry', { x: 104, y: 72 });
  expect(find(world, exposed, { spots: 'reachable', cover: true }, target)).toEqual({ x: 104, y: 56 });
  expect(find(world, hidden, { spots: 'reachable', clearShot: true }, target)).toEqual({ x: 88, y: 56 });
});

test('among any shapes, the spots that pass are those that the body fits and can walk to', () => {
  const query = definePositionQuery({ spots: 'reachable', radius: 60, spacing: 24 });
  const seen = new Set();
  fc.assert(
    fc.property(anyShapes, pointOn(8), fc.constantFrom([3, 3], [6, 9]), (shapes, from, half) => {
      const touches = (point, margin) =>
        boxTouches(
          shapes,
          point,
          point,
          half.map((side) => side + margin),
        );
      fc.pre(!touches(from, 0.01));
      const world = worldOf(shapes);
      const agent = world.spawn('sentry', { x: from[0], y: from[1], size: half.map((side) => 2 * side) });
      for (const { x, y, rejected, score } of explainPositions(world, agent, query, { x: 0, y: 0 })) {
        const solid = touches([x, y], -0.01);
        if (solid !== touches([x, y], 0.01)) continue;
        const length = solid ? Infinity : shortestLength(shapes, from, [x, y], half);
        seen.add(rejected);
        if (Math.abs(length - 60) > 0.01) expect(rejected).toBe(solid ? 'solid' : length > 60 ? 'path' : undefined);
        if (!rejected) expect(score).toBeCloseTo(1 - length / 60, 3);
      }
    }),
    { numRuns: 25 },
  );
  expect([seen.has(undefined), seen.has('solid')]).toEqual([true, true]);
});
