import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/core/math/random.ts';
import { createLevel, type Level } from '../../src/core/space/level.ts';
import { levelFromRows } from '../../src/core/space/rows.ts';
import { createWorld } from '../../src/index.ts';
import { createFlowField } from '../../src/modules/paths/goal-field.ts';
import { PathSearch } from '../../src/modules/paths/path-search.ts';
import { createPathfinder } from '../../src/modules/paths/pathfinder.ts';
import { legs, levels, somewhere } from './oracles.ts';

/** A new level with the same tiles. */
function copyOf(level: Level): Level {
  const each = (read: (column: number, row: number) => number) =>
    Array.from({ length: level.width * level.height }, (_, i) => read(i % level.width, Math.floor(i / level.width)));
  const { width, height, tileWidth, tileHeight, originX, originY } = level;
  const blocks = each((column, row) => level.blocksAt(column, row));
  const costs = each((column, row) => level.costAt(column, row));
  const uneven = costs.some((cost) => cost !== 1);
  return createLevel({
    width,
    height,
    tileWidth,
    tileHeight,
    originX,
    originY,
    blocks,
    costs: uneven ? costs : undefined,
  });
}

test('after random edits and rollbacks the answers equal those of a freshly built level', () => {
  const property = fc.property(levels({ side: 48 }), fc.boolean(), ({ level, seed }, muddy) => {
    const random = createRandom(seed + 1);
    const below = (limit: number) => Math.floor(random() * limit);
    const world = createWorld({ level, capacity: 8, kernels: 'scalar' });
    const pathfinder = createPathfinder(world.level);
    const radius = [0, 0.375, 0.75][below(3)]! * level.tileWidth;
    const goals = [somewhere(level, random), somewhere(level, random)];
    const field = createFlowField(world.level, { radius });
    field.setGoals(goals);
    let snapshot = world.snapshot();
    for (let round = 0; round < 12; round++) {
      if (random() < 0.2) world.restore(snapshot);
      if (random() < 0.1) snapshot = world.snapshot();
      for (let edits = 1 + below(6); edits > 0; edits--) {
        const tile = muddy && random() < 0.1 ? { cost: [0.5, 1, 4][below(3)]! } : random() < 0.5;
        world.setTile(below(level.width), below(level.height), tile);
      }
      const copy = copyOf(world.level);
      const fresh = createPathfinder(copy);
      const freshField = createFlowField(copy, { radius });
      freshField.setGoals(goals);
      for (let query = 0; query < 6; query++) {
        const [from, to] = [somewhere(level, random), somewhere(level, random)];
        const options = {
          radius: radius * (query < 4 ? 1 : 0.9),
          mode: query % 3 ? 'any-angle' : 'grid',
          nearest: random() < 0.5,
        } as const;
        expect(pathfinder.find(from, to, options)).toEqual(fresh.find(from, to, options));
        expect(field.sample(from)).toEqual(freshField.sample(from));
      }
    }
  });
  fc.assert(property, { numRuns: 80 });
});

test.each(['grid', 'any-angle'] as const)('a long-used pathfinder gives the same %s paths as a new one', (mode) => {
  const random = createRandom(5);
  const rows = Array.from({ length: 100 }, () =>
    Array.from({ length: 100 }, () => (random() < 0.2 ? '#' : '.')).join(''),
  );
  const world = createWorld({ level: levelFromRows(rows) });
  const used = createPathfinder(world.level);
  for (let query = 0; query < 500; query++) {
    const [from, to] = [somewhere(world.level, random), somewhere(world.level, random)];
    // Landmarks that outlived this would overestimate the ways through the breach.
    if (query === 400) for (let i = 0; i < 2000; i++) world.setTile(i % 100, 40 + Math.floor(i / 100), false);
    const options = { mode, radius: query < 250 ? 6 : 0 };
    const path = used.find(from, to, options);
    if (query % 4 === 0) expect(path).toEqual(createPathfinder(world.level).find(from, to, options));
  }
});

test.each(['grid', 'grid4', 'any-angle'] as const)(
  'landmarks kept through edits, costs and sizes change no %s path',
  async (mode) => {
    const random = createRandom(11);
    const below = (limit: number) => Math.floor(random() * limit);
    const rows = Array.from({ length: 90 }, (_, y) =>
      Array.from({ length: 110 }, (_, x) => (random() < (x % 12 && y % 12 ? 0.06 : 0.8) ? '#' : '.')).join(''),
    );
    const world = createWorld({ level: levelFromRows(rows) });
    const used = createPathfinder(world.level);
    const shares: number[] = [];
    await used.warmUp({ mode, onProgress: (share) => shares.push(share) });
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.indexOf(1)).toBe(shares.length - 1);
    const snapshot = world.snapshot();
    for (let round = 0; round < 25; round++) {
      if (round === 18) world.restore(snapshot);
      world.setTile(12 * below(9), below(90), false);
      world.setTile(below(110), below(90), round < 8 ? true : { cost: [0.1, 6][below(2)]! });
      const fresh = createPathfinder(copyOf(world.level));
      for (let query = 0; query < 5; query++) {
        const [from, to] = [somewhere(world.level, random), somewhere(world.level, random)];
        const options = { mode, radius: below(8), nearest: true };
        expect(used.find(from, to, options)).toEqual(fresh.find(from, to, options));
      }
    }
  },
);

test('one costly or cheap tile out of the way changes no path', () => {
  const rows = Array.from({ length: 60 }, (_, y) => (y % 10 === 5 ? '####...'.repeat(10) : '.'.repeat(70)));
  const world = createWorld({ level: levelFromRows(rows) });
  const find = () => createPathfinder(world.level).find({ x: 8, y: 8 }, { x: 300, y: 900 }, { radius: 6 });
  const plain = find();
  for (const cost of [3, 0.5]) {
    world.setTile(68, 2, { cost });
    expect(find()).toEqual(plain);
  }
});

test('a door that closes parts two rooms, and joins them when it opens', () => {
  const world = createWorld({ level: levelFromRows(['..#..', '.....', '..#..']) });
  const pathfinder = createPathfinder(world.level);
  const reachable = () => pathfinder.canReach({ x: 8, y: 8 }, { x: 72, y: 8 });
  expect(reachable()).toBe(true);
  world.setTile(2, 1, true);
  expect(reachable()).toBe(false);
  world.setTile(2, 1, false);
  expect(reachable()).toBe(true);
});

test('the legs of a path still fit as 32-bit floats, until an edit blocks one', () => {
  const world = createWorld({ level: levelFromRows(['.....', '.###.', '.###.'], { tileSize: 10.1 }) });
  const search = new PathSearch(world.level);
  const { points } = createPathfinder(world.level).find({ x: 5, y: 25 }, { x: 45, y: 25 }, { radius: 3.3 })!;
  const { fround } = Math;
  const fitting = () =>
    legs(points).map(([a, b]) => search.fits(fround(a.x), fround(a.y), fround(b.x), fround(b.y), 3.3));
  expect(fitting()).toEqual([true, true, true]);
  world.setTile(2, 0, true);
  expect(fitting()).toEqual([true, false, true]);
});

test('a body beside a small crate, in the same tile, walks round it from where it stands', () => {
  const world = createWorld({ level: levelFromRows(['.....', '.....', '.....']) });
  world.spawn('obstacle', { x: 46, y: 24, size: [4, 4] });
  const [from, to] = [
    { x: 38, y: 24 },
    { x: 72, y: 24 },
  ];
  const search = new PathSearch(world.level);
  for (const ends of [[from, to] as const, [to, from] as const]) {
    const path = createPathfinder(world.level).find(...ends, { radius: 6 })!;
    expect(path).toMatchObject({ startMoved: false, goalMoved: false });
    expect([path.points[0], path.points.at(-1)]).toEqual(ends);
    expect(legs(path.points).every(([a, b]) => search.fits(a.x, a.y, b.x, b.y, 6))).toBe(true);
  }
  expect(search.fits(from.x, from.y, to.x, to.y, 6)).toBe(false);
});

test('a body in the tile of a thin closed door stays on its own side', () => {
  const world = createWorld({ level: levelFromRows(['.....']) });
  const door = world.spawn('door', { x: 47, y: 8, size: [2, 16] });
  const pathfinder = createPathfinder(world.level);
  const field = createFlowField(world.level, { radius: 2 });
  const from = { x: 43, y: 8 };
  field.setGoals([{ x: 72, y: 8 }]);
  expect(pathfinder.find(from, { x: 72, y: 8 }, { radius: 2 })).toBeNull();
  expect(pathfinder.find(from, { x: 8, y: 8 }, { radius: 2 })!.length).toBe(35);
  expect(field.sample(from)).toBeNull();
  world.destroyEntity(door);
  expect(pathfinder.find(from, { x: 72, y: 8 }, { radius: 2 })!.length).toBe(29);
  expect(field.sample(from)!.heading).toEqual({ x: 1, y: 0 });
});
