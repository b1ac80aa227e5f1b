import { describe, expect, test } from 'vitest';
import { FoecraftError } from '../../src/core/math/error.ts';
import { levelFromRows } from '../../src/core/space/rows.ts';
import { createWorld } from '../../src/index.ts';
import { PathSearch } from '../../src/modules/paths/path-search.ts';
import { createPathfinder } from '../../src/modules/paths/pathfinder.ts';
import { centre, legs, overlaps } from './oracles.ts';

const legend = { '~': { cost: 5 }, '=': { cost: 0.25 } };
const finderFor = (rows: string[]) => createPathfinder(levelFromRows(rows, { legend }));

describe('a body', () => {
  const level = levelFromRows([
    '...........',
    '...........',
    '...........',
    '#.#####...#',
    '...........',
    '...........',
    '...........',
  ]);

  test.each([
    ['any-angle', 6, 16, 32],
    ['any-angle', 8, 16, 32],
    ['any-angle', 8.01, 112, 160],
    ['any-angle', 12, 112, 160],
    ['grid', 6, 16, 32],
    ['grid', 12, 112, 160],
  ] as const)('in %s mode with radius %d takes the gap from %d to %d', (mode, radius, left, right) => {
    const { points } = createPathfinder(level).find(centre(level, 1, 1), centre(level, 1, 5), { mode, radius })!;
    const [a, b] = legs(points).find(([from, to]) => from.y <= 56 && to.y > 56)!;
    const x = a.x + ((b.x - a.x) * (56 - a.y)) / (b.y - a.y);
    expect(x - radius).toBeGreaterThanOrEqual(left - 1e-9);
    expect(x + radius).toBeLessThanOrEqual(right + 1e-9);
    expect(legs(points).some(([from, to]) => overlaps(level, from, to, radius))).toBe(false);
  });

  test('that is wider than every gap, or than the level, has no way', () => {
    const pathfinder = createPathfinder(level);
    expect(pathfinder.find({ x: 40, y: 24 }, { x: 40, y: 88 }, { radius: 24 })).not.toBeNull();
    expect(pathfinder.find({ x: 40, y: 24 }, { x: 40, y: 88 }, { radius: 25 })).toBeNull();
    expect(pathfinder.find({ x: 40, y: 24 }, { x: 40, y: 88 }, { radius: 1e30, nearest: true })).toBeNull();
  });

  test.each(['any-angle', 'grid', 'grid4'] as const)('in %s mode takes a doorway that its narrow side fits', (mode) => {
    const [from, to] = [centre(level, 1, 1), centre(level, 1, 5)];
    const pathfinder = createPathfinder(level);
    expect(pathfinder.find(from, to, { mode, size: [12, 18] })!.length).toBe(64);
    expect(pathfinder.find(from, to, { mode, size: [18, 12] })!.length).toBeGreaterThan(200);
    expect(
      [
        [12, 40],
        [50, 12],
      ].map((size) => pathfinder.canReach({ x: 40, y: 24 }, { x: 40, y: 88 }, { size })),
    ).toEqual([true, false]);
  });

  test('hugs the corners that it goes round', () => {
    expect(finderFor(['...', '.#.', '.#.']).find({ x: 8, y: 40 }, { x: 40, y: 40 }, { radius: 6 })!.points).toEqual([
      { x: 8, y: 40 },
      { x: 10, y: 10 },
      { x: 38, y: 10 },
      { x: 40, y: 40 },
    ]);
  });
});

test.each(['grid', 'any-angle'] as const)(
  'in %s mode a path never passes between walls that share a corner',
  (mode) => {
    expect(finderFor(['.#', '#.']).find({ x: 8, y: 8 }, { x: 24, y: 24 }, { mode })).toBeNull();
    expect(finderFor(['..##', '##..']).find({ x: 8, y: 16 }, { x: 56, y: 16 }, { mode })).toBeNull();
  },
);

test.each(['grid', 'any-angle'] as const)("in %s mode an end on a wall's edge is free", (mode) => {
  const path = finderFor(['#..#']).find({ x: 16, y: 0 }, { x: 48, y: 16 }, { mode });
  expect(path).toMatchObject({ startMoved: false, goalMoved: false, partial: false });
});

test('a path to where it starts has no length', () => {
  const at = { x: 5, y: 5 };
  expect(finderFor(['.']).find(at, at)).toMatchObject({ points: [at, at], length: 0 });
  expect(finderFor(['.']).find(at, at, { mode: 'grid' })).toMatchObject({ points: [{ x: 8, y: 8 }], length: 0 });
});

test('an end inside a wall moves to the nearest place that fits, and says so', () => {
  const pathfinder = finderFor(['#....#######']);
  expect(pathfinder.find({ x: 12, y: 8 }, { x: 84, y: 8 }, { radius: 6 })).toEqual({
    points: [
      { x: 22, y: 8 },
      { x: 74, y: 8 },
    ],
    length: 52,
    partial: false,
    startMoved: true,
    goalMoved: true,
  });
  for (const x of [180, 1e30]) {
    expect(pathfinder.find({ x: 24, y: 8 }, { x, y: 8 })).toBeNull();
    expect(pathfinder.find({ x: 24, y: 8 }, { x, y: 8 }, { nearest: true })!.partial).toBe(true);
  }
});

test('an unreachable goal is known without a search, and on request is approached', () => {
  const rows = ['..#.#..', '....#..'];
  const search = new PathSearch(levelFromRows(rows));
  expect(search.search(8, 8, 104, 8, 6, 'any-angle', false)).toBe(false);
  expect(search.work).toBe(0);
  expect(finderFor(rows).canReach({ x: 8, y: 8 }, { x: 104, y: 8 })).toBe(false);
  const path = finderFor(rows).find({ x: 8, y: 8 }, { x: 104, y: 8 }, { radius: 6, nearest: true })!;
  expect([path.partial, path.goalMoved, path.points.at(-1)]).toEqual([true, false, { x: 58, y: 8 }]);
});

describe.each([
  ['grid', 0],
  ['grid4', 0],
  ['any-angle', 0],
  ['any-angle', 400],
] as const)('with tile costs, in %s mode and with %i more columns a path', (mode, more) => {
  const lowest = (rows: string[]) => {
    const { points } = finderFor(rows.map((row) => row + '#'.repeat(more))).find(
      { x: 8, y: 8 },
      { x: 136, y: 8 },
      { mode },
    )!;
    return Math.max(...points.map(({ y }) => y));
  };
  test('goes round mud', () => expect(lowest(['...~~~...', '...~~~...', '.........'])).toBeGreaterThanOrEqual(32));
  test('goes out of its way for a road', () => expect(lowest(['.........', '.........', '========='])).toBe(40));
  test('wades when that is cheaper', () => expect(lowest(['....~....', '....~....', '....~....'])).toBe(8));
});

test('mud that lies out of the way leaves a path straight', () => {
  const path = finderFor(['.........', '.........', '~........']).find({ x: 3, y: 3 }, { x: 130, y: 29 })!;
  expect(path.points).toHaveLength(2);
});

test.each(['grid', 'any-angle'] as const)('in open space and %s mode a path is the straight line', (mode) => {
  const [from, to] = [
    { x: -300, y: 0 },
    { x: 0, y: 400 },
  ];
  expect(createPathfinder(createWorld().level).find(from, to, { mode })).toMatchObject({
    points: [from, to],
    length: 500,
  });
});

describe('obstacles in open space', () => {
  const [from, to] = [
    { x: 0, y: 0 },
    { x: 200, y: 0 },
  ];
  const cup = [
    [120, 0, 16, 100],
    [90, -50, 76, 16],
    [90, 50, 76, 16],
  ];
  const worldOf = (boxes) => {
    const world = createWorld();
    for (const [x, y, ...size] of boxes) world.spawn('obstacle', { x, y, size });
    return world;
  };

  test.each([0, 6])('a body of radius %i takes the shortest way round a cup', (radius) => {
    const { length } = createPathfinder(worldOf(cup).level).find(from, to, { radius });
    const aside = 58 + radius;
    expect(length).toBeCloseTo(Math.hypot(52 - radius, aside) + 76 + 2 * radius + Math.hypot(72 - radius, aside), 4);
  });

  test('there is no way into a closed ring of them', () => {
    const finder = createPathfinder(worldOf([...cup, [60, 0, 16, 100]]).level);
    expect([finder.find(from, { x: 90, y: 0 }), finder.canReach(from, { x: 90, y: 0 })]).toEqual([null, false]);
    expect(finder.canReach(from, to)).toBe(true);
  });

  test('a walker goes round a cup that appears after it has set out', () => {
    const world = createWorld();
    const walker = world.spawn('walker', { ...from, goal: [to.x, to.y] });
    for (let tick = 0; tick < 400; tick++) {
      if (tick === 20) for (const [x, y, ...size] of cup) world.spawn('obstacle', { x, y, size });
      world.step();
    }
    expect(world.statusOf(walker).state).toBe('arrived');
  });
});

test('bad input is refused with the place and the mend', () => {
  const pathfinder = finderFor(['..']);
  const at = { x: 8, y: 8 };
  expect(() => createPathfinder(Promise.resolve() as never)).toThrow(/await readLevel/);
  expect(() => pathfinder.find([8, 8] as never, at)).toThrow(/start must be a point/);
  expect(() => pathfinder.find(at, { x: 8, y: Number.NaN })).toThrow(/goal: y must be a finite number/);
  expect(() => pathfinder.find(at, at, { radius: -1 })).toThrow(FoecraftError);
  expect(() => pathfinder.find(at, at, { size: [12, -1] })).toThrow(/size: height/);
  expect(() => pathfinder.find(at, at, { size: 12 as never })).toThrow(/size/);
  expect(() => pathfinder.find(at, at, { size: [12, 18], radius: 6 })).toThrow(/both "radius" and "size"/);
  expect(() => pathfinder.find(at, at, { mode: 'anyangle' as never })).toThrow(/"any-angle", "grid"/);
  expect(() => pathfinder.find(at, at, { raduis: 6 } as never)).toThrow(/"radius"/);
});
