import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Obstacle } from '../../src/core/bodies/components.ts';
import type { Point } from '../../src/core/math/geometry.ts';
import { Blocks } from '../../src/core/space/level.ts';
import { defineSystem } from '../../src/core/world/system.ts';
import type { World } from '../../src/core/world/world.ts';
import { createWorld } from '../../src/index.ts';
import { alertAllies, makeNoise, recentNoises } from '../../src/modules/hearing/noises.ts';
import { memoriesOf } from '../../src/modules/memory/functions.ts';
import { Memory, type MemoryOptions } from '../../src/modules/memory/memory.ts';
import { createPathfinder } from '../../src/modules/paths/pathfinder.ts';
import { floorAt, maps, only, openRows, run, worldOf } from './stage.ts';

function listener(world: World, at: Point, memory: MemoryOptions = {}, team = 1) {
  const agent = world.spawn('sentry', { ...at, team, sight: { range: 0 } });
  world.addComponent(agent, Memory(memory));
  return agent;
}

function hears(world: World, at: Point, radius: number) {
  makeNoise(world, { ...at, radius });
  return only(run(world, 1), 'heard').length > 0;
}

// biome-ignore format: a map
const WALL = [
  '..#..',
  '..#..',
  '..#..',
  '.....',
];

test('a noise goes round a wall and not through it', () => {
  const world = worldOf(WALL);
  const agent = listener(world, { x: 56, y: 8 });
  expect(hears(world, { x: 24, y: 8 }, 90)).toBe(false);
  expect(hears(world, { x: 24, y: 8 }, 130)).toBe(true);
  expect(memoriesOf(world, agent)).toMatchObject([
    { entity: 0, x: 24, y: 8, sense: 'sound', awareness: 0.5, alert: false },
  ]);
  world.setTile(2, 0, { blocks: Blocks.Movement | Blocks.Sight });
  expect(hears(world, { x: 24, y: 8 }, 32)).toBe(true);
});

test('a noise on the very face of a wall is heard on that side alone', () => {
  const world = worldOf(['..#..']);
  const [near] = [8, 56].map((x) => listener(world, { x, y: 8 }));
  makeNoise(world, { x: 32, y: 8, radius: 500 });
  expect(only(run(world, 1), 'heard')).toMatchObject([{ source: near }]);
});

test('a thin door stops a noise until it opens', () => {
  const world = worldOf(WALL);
  const door = world.spawn('door', { x: 35, y: 56, size: [2, 16] });
  listener(world, { x: 56, y: 8 });
  expect(hears(world, { x: 24, y: 8 }, 1000)).toBe(false);
  world.set(door, Obstacle, { open: true });
  expect(hears(world, { x: 24, y: 8 }, 1000)).toBe(true);
});

test('a noise travels no less than the shortest way and no more than the way between tile centres', () => {
  fc.assert(
    fc.property(maps, fc.nat(), fc.nat(), (rows, a, b) => {
      const world = worldOf(rows);
      const [from, to] = [floorAt(rows, a), floorAt(rows, b)];
      listener(world, to);
      makeNoise(world, { ...from, radius: 3000 });
      const [heard] = only(run(world, 1), 'heard');
      const grid = createPathfinder(world.level).find(from, to, { mode: 'grid' });
      expect(heard !== undefined).toBe(grid !== null);
      if (!heard) return;
      expect(heard.value).toBeLessThanOrEqual(grid!.length + 0.01);
      expect(heard.value).toBeGreaterThanOrEqual(Math.hypot(from.x - to.x, from.y - to.y) - 0.01);
      const straight = Math.abs(heard.value - Math.hypot(from.x - to.x, from.y - to.y)) < 0.01;
      if (!straight) expect(heard.value).toBeCloseTo(grid!.length, 1);
    }),
  );
});

test('keen ears hear farther and deaf ones nothing, with or without a level', () => {
  for (const world of [worldOf(openRows(20, 2)), createWorld()]) {
    const [, keen] = [1, 2, 0].map((hearing) => listener(world, { x: hearing ? 160 : 8, y: 8 }, { hearing }));
    makeNoise(world, { x: 8, y: 8, radius: 100 });
    expect(only(run(world, 1), 'heard')).toMatchObject([
      { source: keen, target: 0, x: 8, y: 8, value: 152, detail: 'noise' },
    ]);
  }
});

test("a player's steps carry only while it moves, and only foes heed them", () => {
  const world = worldOf(openRows(20, 2));
  const agent = listener(world, { x: 8, y: 8 });
  listener(world, { x: 8, y: 24 }, {}, 0);
  world.spawn('player', { x: 24, y: 24, route: [[200, 24]] });
  const player = world.spawn('player', { x: 40, y: 8, noise: 200, route: [[100, 8]] });
  const heard = only(run(world, 180), 'heard');
  expect(heard.map(({ tick }) => tick)).toEqual([2, 17, 32, 47]);
  expect(heard.every(({ source, target }) => source === agent && target === player)).toBe(true);
  expect(memoriesOf(world, agent)).toMatchObject([{ entity: player, x: 86, vx: 0, seen: false }]);
});

test('a newer noise draws an agent from an old one', () => {
  const world = worldOf(openRows(20, 2));
  const agent = listener(world, { x: 8, y: 8 });
  makeNoise(world, { x: 20, y: 8, radius: 200, source: world.spawn('player', { x: 300, y: 8 }) });
  run(world, 90);
  makeNoise(world, { x: 150, y: 8, radius: 200 });
  run(world, 16);
  expect(memoriesOf(world, agent).map(({ x }) => x)).toEqual([150, 20]);
});

test('a noise made between ticks is state, and one made in a tick sounds in the next', () => {
  const bang = defineSystem({
    name: 'bang',
    phase: 'input',
    run: (world) => void (world.tick === 5 && makeNoise(world, { x: 9, y: 9, radius: 50 })),
  });
  const world = worldOf(WALL, { systems: [bang] });
  listener(world, { x: 8, y: 8 });
  makeNoise(world, { x: 8, y: 24, radius: 50 });
  const other = worldOf(WALL, { systems: [bang] });
  other.restore(world.snapshot());
  expect(only(run(other, 31), 'heard').map(({ tick }) => tick)).toEqual([1, 6]);
  expect(recentNoises(other).map(({ age }) => age)).toEqual([0.5, 25 / 60]);
  run(other, 6);
  expect(recentNoises(other)).toEqual([]);
});

test('a shout gives allies in earshot what the shouter knows, with its age, and foes nothing', () => {
  const world = worldOf(openRows(30, 4));
  const player = world.spawn('player', { x: 60, y: 8 });
  const shouter = world.spawn('sentry', { x: 8, y: 8 });
  world.addComponent(shouter, Memory());
  const ally = listener(world, { x: 8, y: 56 });
  const others = [listener(world, { x: 300, y: 56 }), listener(world, { x: 8, y: 40 }, {}, 0)];
  run(world, 60);
  world.transform(player).setPosition(470, 56);
  run(world, 29);
  alertAllies(world, shouter, 100);
  expect(only(run(world, 1), 'heard')).toMatchObject([{ source: ally, target: shouter, detail: 'shout' }]);
  expect(memoriesOf(world, ally)).toMatchObject([
    { entity: player, x: 60, y: 8, age: 0.5, sense: 'shout', alert: true },
  ]);
  expect(others.flatMap((other) => memoriesOf(world, other))).toEqual([]);
  alertAllies(world, ally, 100);
  expect(only(run(world, 1), 'heard')).toEqual([]);
});

test('a bad noise is refused and changes nothing', () => {
  const world = createWorld();
  const before = world.hash();
  expect(() => makeNoise(world, { x: NaN, y: 0, radius: 1 })).toThrow(/noise's x/);
  expect(() => makeNoise(world, { x: 0, y: 0, radius: -1 })).toThrow(/noise's radius/);
  expect(() => makeNoise(world, { x: 0, y: 0, radius: 1, source: 7 })).toThrow(/not an entity/);
  expect(() => world.spawn('player', { x: 0, y: 0, noise: -1 })).toThrow(/"noise"/);
  expect(world.hash()).toBe(before);
});
