import { createWorld, Health, Obstacle } from 'foecraft';
import { expect, test } from 'vitest';
import { positionOf, run, typesOf } from '../support/worlds.ts';
import { between, closestPair, distanceTo, isInWall, speedOf, watch, worldOf } from './stage.ts';

const spawnBlock = (world, count, options = {}) =>
  Array.from({ length: count }, (_, i) =>
    world.spawn('swarmer', { x: 8 + 14 * (i % 10), y: 8 + 14 * Math.floor(i / 10), damage: 0, ...options }),
  );

const twoRooms = Array.from({ length: 20 }, (_, y) => `${'.'.repeat(10)}${y === 9 ? '.' : '#'}${'.'.repeat(16)}`);

test.each([
  ['in the open', 200, () => createWorld()],
  ['through a door one body wide', 60, () => worldOf(twoRooms)],
])('a horde reaches its goal %s, settles and does not jitter', (_, count, create) => {
  const world = create();
  const hero = world.spawn('player', { x: 320, y: 152 });
  const horde = spawnBlock(world, count);
  run(world, 1800);
  const resting = horde.map((swarmer) => positionOf(world, swarmer));
  expect(Math.max(...watch(world, 60, () => Math.max(...horde.map((swarmer) => speedOf(world, swarmer)))))).toBe(0);
  expect(Math.max(...resting.map((point) => between(point, { x: 320, y: 152 })))).toBeLessThan(12 * Math.sqrt(count));
  expect(closestPair(world, horde)).toBeGreaterThan(11.5);
  expect(positionOf(world, hero)).toEqual({ x: 320, y: 152 });
});

test('a horde at rest sets off again when the player does', () => {
  const world = createWorld();
  const hero = world.spawn('player', { x: 200, y: 60 });
  const horde = spawnBlock(world, 100);
  run(world, 900);
  world.transform(hero).setPosition(600, 60);
  run(world, 600);
  expect(Math.max(...horde.map((swarmer) => distanceTo(world, swarmer, 600, 60)))).toBeLessThan(120);
});

test('a heap spawned on one spot by a wall spreads out, and none enters the wall', () => {
  const world = worldOf(twoRooms);
  const horde = spawnBlock(world, 60, { x: 152, y: 40 });
  expect(watch(world, 480, () => horde.some((swarmer) => isInWall(world, swarmer)))).not.toContain(true);
  expect(closestPair(world, horde)).toBeGreaterThan(11);
});

test.each([60, 7.3])('the kernel and its twin agree on a heap of mixed sizes, at %d ticks a second', (tickRate) => {
  const [simd, scalar] = ['simd', 'scalar'].map((kernels) => {
    const world = worldOf(twoRooms, { kernels, tickRate });
    world.spawn('player', { x: 200, y: 150 });
    for (let i = 0; i < 150; i++) {
      const side = i === 0 ? 30 : i % 13;
      world.spawn('swarmer', { x: 100 + (i % 3), y: 140, size: [side, side], speed: 20 * (i % 7), damage: 0 });
    }
    expect(world.kernels).toBe(kernels);
    return watch(world, 240, () => world.hash());
  });
  expect(scalar).toEqual(simd);
});

test('it hunts the player nearest by path, and the other once that one is gone', () => {
  const world = worldOf(['..#..', '..#..', '..#..', '..#..', '.....']);
  const behindWall = world.spawn('player', { x: 56, y: 8 });
  const inRoom = world.spawn('player', { x: 8, y: 72 });
  const swarmer = world.spawn('swarmer', { x: 24, y: 8 });
  world.step();
  expect(world.statusOf(swarmer)).toEqual({ state: 'chase', target: inRoom });
  world.destroyEntity(inRoom);
  expect(run(world, 180)[0]).toMatchObject({ type: 'struck', source: swarmer, target: behindWall });
});

test('it strikes once a cooldown', () => {
  const world = createWorld();
  const hero = world.spawn('player', { x: 14, y: 0 });
  world.spawn('swarmer', { x: 0, y: 0, damage: 7, cooldown: 0.5 });
  const strikes = run(world, 90).filter(({ type }) => type === 'struck');
  expect(strikes.map(({ tick, value }) => [tick, value])).toEqual([
    [1, 7],
    [31, 7],
    [61, 7],
  ]);
  expect(world.get(hero, Health).current).toBe(79);
});

test('it neither moves nor strikes through a thin door, until that opens', () => {
  const world = worldOf(['.....']);
  const door = world.spawn('door', { x: 40, y: 8, size: [2, 16] });
  world.spawn('player', { x: 47, y: 8 });
  world.spawn('swarmer', { x: 33, y: 8 });
  expect(run(world, 120)).toEqual([]);
  world.set(door, Obstacle, { open: true });
  expect(typesOf(run(world, 30))).toEqual(['struck', 'damaged']);
});

test('with no player, or only a friendly one, it stands still', () => {
  const world = createWorld();
  const swarmer = world.spawn('swarmer', { x: 0, y: 0 });
  run(world, 5);
  world.spawn('player', { x: 50, y: 0, team: 1 });
  run(world, 5);
  expect([positionOf(world, swarmer), world.statusOf(swarmer).state]).toEqual([{ x: 0, y: 0 }, 'idle']);
});

test('a large swarmer takes the wide gap, and a small one the narrow', () => {
  const world = worldOf(['....#....', '.........', '....#....', '....#....', '.........', '.........']);
  world.spawn('player', { x: 120, y: 24, health: 1e6 });
  const pair = [world.spawn('swarmer', { x: 48, y: 24 }), world.spawn('swarmer', { x: 16, y: 24, size: [24, 24] })];
  const ticks = watch(world, 300, () => pair.map((swarmer) => positionOf(world, swarmer)));
  expect([0, 1].map((i) => ticks.find((both) => both[i].x > 72)[i].y > 64)).toEqual([false, true]);
});

test('with no level it feels its way round an obstacle', () => {
  const world = createWorld();
  world.spawn('obstacle', { x: 50, y: 0, size: [20, 60] });
  world.spawn('player', { x: 100, y: 0 });
  world.spawn('swarmer', { x: 0, y: 0 });
  expect(typesOf(run(world, 200))).toContain('struck');
});
