import { createWorld, goTo, journeyOf, Obstacle, setPathBudget, stopWalking, Velocity, Walker } from 'foecraft';
import { describe, expect, test } from 'vitest';
import { positionOf, run, typesOf } from '../support/worlds.ts';
import { between, distanceTo, speedOf, trailOf, walk, watch, worldOf } from './stage.ts';

const statusOf = (world, walker) => journeyOf(world, walker).status;
const waysOf = (world, walker) => journeyOf(world, walker).path.slice(1);

const TWO_DOORS = [
  '.....#.....', //
  '...........',
  '.....#.....',
  '.....#.....',
  '.....#.....',
  '...........',
  '.....#.....',
];

describe('arriving', () => {
  test.each([0, 240, 30, 2])(
    '100 away at 120 a second, acceleration %d: never past, one arrived, then still',
    (acceleration) => {
      const world = createWorld();
      const walker = world.spawn('walker', { x: 0, y: 0, speed: 120, acceleration, goal: [100, 0] });
      const ticks = watch(world, 1200, () => ({ ...positionOf(world, walker), types: typesOf(world.events) }));
      expect(Math.max(...ticks.map(({ x }) => x))).toBeLessThanOrEqual(100);
      expect(ticks.flatMap(({ types }) => types)).toEqual(['arrived']);
      const arrival = ticks.findIndex(({ types }) => types.length > 0);
      expect(ticks[arrival].x).toBeCloseTo(100, 1);
      expect(new Set(ticks.slice(arrival + 1).map(({ x, y }) => `${x} ${y}`)).size).toBe(1);
      if (acceleration === 0) expect(arrival).toBe(50);
    },
  );

  test('speed changes by no more than the acceleration', () => {
    const world = createWorld();
    const walker = world.spawn('walker', { x: 0, y: 0, speed: 120, acceleration: 240, goal: [100, 50] });
    const speeds = [0, ...watch(world, 120, () => speedOf(world, walker))];
    expect(Math.max(...speeds)).toBeCloseTo(120, 3);
    expect(Math.max(...speeds.slice(1).map((speed, i) => Math.abs(speed - speeds[i])))).toBeLessThan(4.001);
  });

  test.each([5, 20, 240])('at %d ticks a second it rounds walls in the time that its path takes', (tickRate) => {
    const world = worldOf(TWO_DOORS, { tickRate });
    const walker = world.spawn('walker', { x: 24, y: 56, goal: [152, 56] });
    expect(walk(world, [walker], 3.4)).toMatchObject({ late: 0, inWall: false, stuck: 0 });
  });

  test('stopWithin stops it short, and pace slows it', () => {
    const world = createWorld();
    const walker = world.spawn('walker', { x: 0, y: 0 });
    goTo(world, walker, { x: 100, y: 0 }, { stopWithin: 40, pace: 0.5 });
    expect(trailOf(world, walker, 60).at(-1).x).toBeCloseTo(30);
    expect(typesOf(run(world, 200))).toEqual(['arrived']);
    expect(positionOf(world, walker).x).toBeCloseTo(60, 1);
  });

  test('the same order in every tick is one journey', () => {
    const world = worldOf(TWO_DOORS);
    const walker = world.spawn('walker', { x: 24, y: 56 });
    const types = watch(world, 400, () => {
      goTo(world, walker, { x: 152, y: 56 });
      return typesOf(world.events);
    });
    expect(types.flat()).toEqual(['arrived']);
  });

  test('the same order brings back one that was carried off after it arrived', () => {
    const world = worldOf(TWO_DOORS);
    const walker = world.spawn('walker', { x: 136, y: 56, goal: [152, 56] });
    run(world, 60);
    world.transform(walker).setPosition(24, 56);
    run(world, 200);
    goTo(world, walker, { x: 152, y: 56 });
    expect(walk(world, [walker], 4).late).toBe(0);
    expect(distanceTo(world, walker, 152, 56)).toBeLessThan(0.1);
  });

  test('one that is carried off on its way goes on from there, and is not stuck', () => {
    const world = worldOf(TWO_DOORS);
    const walker = world.spawn('walker', { x: 136, y: 56, goal: [168, 56], speed: 30 });
    run(world, 30);
    world.transform(walker).setPosition(24, 56);
    expect(walk(world, [walker], 7)).toMatchObject({ late: 0, stuck: 0 });
  });

  test('it follows a goal that moves through a doorway', () => {
    const world = worldOf(TWO_DOORS);
    const route = [
      [40, 24],
      [136, 24],
      [136, 88],
      [24, 88],
    ];
    const hero = world.spawn('player', { x: 40, y: 56, route, speed: 50 });
    const walker = world.spawn('walker', { x: 8, y: 56 });
    const gaps = watch(world, 480, () => {
      goTo(world, walker, positionOf(world, hero), { stopWithin: 20 });
      return between(positionOf(world, hero), positionOf(world, walker));
    });
    expect(Math.max(...gaps)).toBeLessThan(48);
    expect(gaps.at(-1)).toBeLessThan(20.1);
  });

  test('stopWalking drops the goal and the path', () => {
    const world = createWorld();
    const walker = world.spawn('walker', { x: 0, y: 0, goal: [100, 0] });
    run(world, 10);
    stopWalking(world, walker);
    expect(run(world, 200)).toEqual([]);
    expect([positionOf(world, walker).x, journeyOf(world, walker)]).toEqual([10, { status: 'idle', path: [] }]);
  });

  test('a wide body takes the gap that it fits', () => {
    const world = worldOf(['....#....', '.........', '....#....', '....#....', '.........', '.........']);
    const walker = world.spawn('walker', { x: 24, y: 24, size: [24, 24], goal: [120, 24] });
    expect(Math.max(...trailOf(world, walker, 240).map(({ y }) => y))).toBeGreaterThanOrEqual(76);
    expect(statusOf(world, walker)).toBe('arrived');
  });

  test('it keeps out of mud that costs more than the way round', () => {
    const world = worldOf(['.......', '.......', '.......']);
    for (const column of [2, 3, 4]) for (const row of [0, 1]) world.setTile(column, row, { cost: 9 });
    const walker = world.spawn('walker', { x: 8, y: 8, goal: [104, 8] });
    const abreast = trailOf(world, walker, 200).filter(({ x }) => x > 36 && x < 76);
    expect(Math.min(...abreast.map(({ y }) => y))).toBeGreaterThan(32);
    expect(statusOf(world, walker)).toBe('arrived');
  });

  test('with no level it feels its way round an obstacle', () => {
    const world = createWorld();
    world.spawn('obstacle', { x: 50, y: 0, size: [20, 60] });
    expect(walk(world, [world.spawn('walker', { x: 0, y: 0, goal: [100, 0] })], 4).late).toBe(0);
  });

  test('a goal inside a wall is reached at the nearest place that fits', () => {
    const world = worldOf(TWO_DOORS);
    const walker = world.spawn('walker', { x: 24, y: 56, goal: [84, 56] });
    expect(typesOf(run(world, 120))).toEqual(['arrived']);
    expect(distanceTo(world, walker, 74, 56)).toBeLessThan(0.1);
  });

  test('one that starts partly in a wall gets out and arrives', () => {
    const world = worldOf(TWO_DOORS);
    expect(walk(world, [world.spawn('walker', { x: 79, y: 56, goal: [152, 56] })], 4).late).toBe(0);
  });
});

describe('a level that changes', () => {
  test('only the walker whose way is shut takes a new path, in the next tick', () => {
    const world = worldOf(TWO_DOORS);
    const door = world.spawn('door', { x: 88, y: 24, size: [16, 16], open: true });
    const upper = world.spawn('walker', { x: 8, y: 8, goal: [168, 8] });
    const lower = world.spawn('walker', { x: 8, y: 104, goal: [168, 104] });
    run(world, 5);
    const before = waysOf(world, lower);
    expect(waysOf(world, upper).every(({ y }) => y < 32)).toBe(true);
    world.set(door, Obstacle, { open: false });
    world.step();
    expect(waysOf(world, upper).some(({ y }) => y > 80)).toBe(true);
    expect(waysOf(world, lower)).toEqual(before);
    expect(walk(world, [upper, lower], 6)).toMatchObject({ late: 0, stuck: 0 });
  });

  test('a path that is still clear is kept, though a search would now find a shorter one', () => {
    const world = worldOf(TWO_DOORS);
    const walker = world.spawn('walker', { x: 8, y: 56, goal: [168, 56] });
    world.step();
    const before = waysOf(world, walker);
    world.setTile(5, 3, false);
    run(world, 2);
    expect(waysOf(world, walker)).toEqual(before);
    stopWalking(world, walker);
    goTo(world, walker, { x: 168, y: 56 });
    world.step();
    expect(waysOf(world, walker)).toEqual([{ x: 168, y: 56 }]);
  });

  test('it goes as near as it can to a goal out of reach, says so once, and goes on when a wall breaks', () => {
    const world = worldOf(['...#...']);
    const walker = world.spawn('walker', { x: 8, y: 8, goal: [104, 8] });
    expect(run(world, 400)).toMatchObject([{ type: 'stuck', source: walker, detail: 'unreachable' }]);
    expect([statusOf(world, walker), positionOf(world, walker).x]).toEqual(['unreachable', expect.closeTo(42, 1)]);
    world.setTile(3, 0, false);
    expect(typesOf(run(world, 70))).toEqual(['arrived']);
  });

  test('a rollback to before a wall was built repeats the same walk', () => {
    const world = worldOf(TWO_DOORS);
    const walker = world.spawn('walker', { x: 8, y: 8, goal: [168, 8] });
    run(world, 5);
    const snapshot = world.snapshot();
    const trail = trailOf(world, walker, 100);
    world.restore(snapshot);
    world.setTile(5, 1, true);
    expect(trailOf(world, walker, 100)).not.toEqual(trail);
    world.restore(snapshot);
    expect(trailOf(world, walker, 100)).toEqual(trail);
  });
});

describe('the path budget', () => {
  function army(count) {
    const rows = Array.from({ length: 64 }, (_, y) => `${'.'.repeat(32)}${y % 16 ? '#' : '.'}${'.'.repeat(32)}`);
    const world = worldOf(rows);
    const walkers = Array.from({ length: count }, (_, i) => {
      const [x, y] = [8 + 16 * (i % 32), 8 + 16 * (i >> 5)];
      return world.spawn('walker', { x, y, goal: [1040 - x, y] });
    });
    return { world, walkers, served: () => walkers.filter((walker) => world.get(walker, Walker).hasPath).length };
  }

  test('a thousand requests at once are spread over ticks, and all are served', () => {
    const { world, served } = army(1000);
    const counts = watch(world, 10, served);
    expect(counts[0]).toBeGreaterThan(50);
    expect(counts[0]).toBeLessThan(500);
    expect(counts.at(-1)).toBe(1000);
  });

  test('the least budget serves one a tick, and those who wait are not stuck', () => {
    const { world, walkers, served } = army(160);
    setPathBudget(world, 1);
    expect(watch(world, 3, served)).toEqual([1, 2, 3]);
    expect(run(world, 140).filter(({ source }) => source === walkers.at(-1))).toEqual([]);
  });

  test('one that asks in every tick cannot starve the rest', () => {
    const { world, walkers, served } = army(10);
    setPathBudget(world, 1);
    watch(world, 10, () => goTo(world, walkers[0], { x: 1000, y: 100 + 500 * (world.tick % 2) }));
    expect(served()).toBe(10);
  });

  test('a snapshot holds the budget and the queue', () => {
    const [first, second] = [army(20), army(20)];
    setPathBudget(first.world, 1);
    run(first.world, 5);
    second.world.restore(first.world.snapshot());
    expect(watch(second.world, 2, second.served)).toEqual([6, 7]);
  });
});

test('one that a player blocks says once that it is stuck, never pushes, and goes on when it can', () => {
  const world = worldOf(['.........']);
  const hero = world.spawn('player', { x: 72, y: 8 });
  const walker = world.spawn('walker', { x: 8, y: 8, goal: [136, 8] });
  expect(run(world, 600)).toMatchObject([{ type: 'stuck', source: walker, detail: 'blocked' }]);
  expect([statusOf(world, walker), positionOf(world, hero)]).toEqual(['stuck', { x: 72, y: 8 }]);
  expect(world.get(hero, Velocity)).toEqual({ x: 0, y: 0 });
  world.destroyEntity(hero);
  expect(typesOf(run(world, 90))).toEqual(['arrived']);
});
