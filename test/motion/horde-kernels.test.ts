import {
  applyStatus,
  createLevel,
  createRandom,
  createWorld,
  levelFromShapes,
  Obstacle,
  push,
  setTarget,
  Turning,
} from 'foecraft';
import { expect, test } from 'vitest';
import { positionOf, run, typesOf } from '../support/worlds.ts';
import { between, watch } from './stage.ts';

const SIDE = 24;

function pillars(tileWidth, tileHeight, originX, originY) {
  const random = createRandom(5);
  const blocks = Array.from({ length: SIDE * SIDE }, () => (random() < 0.12 ? 15 : 0));
  const costs = blocks.map(() => (random() < 0.05 ? 20 : 1));
  return createLevel({ width: SIDE, height: SIDE, tileWidth, tileHeight, originX, originY, blocks, costs });
}

const wedges = () =>
  levelFromShapes({
    bounds: [0, 0, 16 * SIDE, 16 * SIDE],
    shapes: [60, 170, 280].map((at) => ({
      points: [
        [at, at],
        [at + 70, at + 16],
        [at + 16, at + 60],
      ],
    })),
  });

/** The hashes of a horde of two teams and many sizes, to which all sorts of things happen. */
function hashesOf(level, kernels) {
  const world = createWorld({ level, kernels });
  const random = createRandom(9);
  const spot = () => ({
    x: (level?.originX ?? 0) + random() * SIDE * (level?.tileWidth ?? 16),
    y: (level?.originY ?? 0) + random() * SIDE * (level?.tileHeight ?? 16),
  });
  const route = [spot(), spot()].map(({ x, y }) => [x, y]);
  world.spawn('player', { ...spot(), route, loop: true, health: 1e9 });
  const base = world.spawn('obstacle', { ...spot(), size: [30, 20], health: 1e9, team: 0, prey: true });
  const door = world.spawn('door', { ...spot(), size: [5, 70] });
  const sentry = world.spawn('sentry', { ...spot(), team: 0 });
  const horde = Array.from({ length: 321 }, (_, i) => {
    const size = i === 7 ? [40, 40] : i % 5 ? [4 + (i % 7), 8] : [18, 9];
    return world.spawn('swarmer', { ...spot(), size, speed: 30 * (i % 6), team: i % 4 ? 1 : 2 });
  });
  world.addComponent(horde[1], Turning(90));
  const changes = {
    10: () => world.destroyEntity(horde[40]),
    20: () => world.set(door, Obstacle, { open: true }),
    30: () => level && world.setTile(12, 12, true),
    40: () => setTarget(world, horde[2], sentry, { seconds: 0.3 }),
    50: () => push(world, horde[3], { x: 40, y: 10, seconds: 0.2 }),
    60: () => applyStatus(world, horde[4], 'stun', { seconds: 0.2 }),
    70: () => world.destroyEntity(base),
  };
  return watch(world, 100, () => {
    changes[world.tick]?.();
    return world.hash();
  });
}

test.each([
  ['square tiles', () => pillars(16, 16, 0, 0)],
  ['oblong tiles, far from the origin', () => pillars(13.3, 21, -9000.7, 5000)],
  ['shapes', wedges],
  ['open space', () => undefined],
])('the kernels and their twins move a mixed horde alike, among %s', (_, levelOf) => {
  expect(hashesOf(levelOf(), 'simd')).toEqual(hashesOf(levelOf(), 'scalar'));
});

test.each([0, 60_000])('giants and hundreds of small swarmers keep out of each other, with a stray at %d', (stray) => {
  const world = createWorld();
  world.spawn('player', { x: 500, y: 0, health: 1e9 });
  world.spawn('swarmer', { x: stray, y: stray - 300, speed: 0 });
  const small = Array.from({ length: 300 }, (_, i) =>
    world.spawn('swarmer', { x: -14 * (i % 20), y: 14 * Math.floor(i / 20) - 100 }),
  );
  const giants = [100, 250].map((x) =>
    world.spawn('swarmer', { x, y: 0, size: [100, 100], speed: x === 100 ? 40 : 10 }),
  );
  const gaps = watch(world, 12, () => {
    run(world, 29);
    const [one, other] = giants.map((giant) => positionOf(world, giant));
    const points = small.map((swarmer) => positionOf(world, swarmer));
    return [
      between(one, other) - 100,
      Math.min(...points.flatMap((point) => [between(point, one), between(point, other)])) - 56,
    ];
  });
  for (const which of [0, 1]) {
    const least = Math.min(...gaps.map((both) => both[which]));
    expect(least).toBeGreaterThan(-3);
    expect(least).toBeLessThan(8);
  }
});

test('a giant among hundreds strikes from its own edge, and walks round a sentry', () => {
  const world = createWorld();
  world.spawn('player', { x: 300, y: 0 });
  const sentry = world.spawn('sentry', { x: 120, y: 10 });
  for (let i = 0; i < 300; i++) world.spawn('swarmer', { x: 14 * i, y: 900, speed: 0 });
  const giant = world.spawn('swarmer', { x: 0, y: 0, size: [100, 100], speed: 120 });
  const apart = watch(world, 100, () => between(positionOf(world, giant), positionOf(world, sentry)));
  expect(Math.min(...apart)).toBeGreaterThan(55);
  expect(typesOf(run(world, 120))).toContain('struck');
  expect(between(positionOf(world, giant), { x: 300, y: 0 })).toBeGreaterThan(55);
});
