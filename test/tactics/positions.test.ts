import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Point } from '../../src/core/math/geometry.ts';
import type { PositionQueryOptions } from '../../src/core/world/services/position-finder.ts';
import { defineSystem } from '../../src/core/world/system.ts';
import type { World } from '../../src/core/world/world.ts';
import { createWorld } from '../../src/index.ts';
import { Weapon } from '../../src/modules/combat/arms.ts';
import { checkShot } from '../../src/modules/combat/functions.ts';
import { createPathfinder } from '../../src/modules/paths/pathfinder.ts';
import { explainPositions, findPosition, setPositionBudget } from '../../src/modules/positions/functions.ts';
import { definePositionQuery } from '../../src/modules/positions/position-query.ts';
import { floorAt, maps, openRows, run, worldOf } from '../perception/stage.ts';

function archer(world: World, at: Point, size = 12) {
  const agent = world.spawn('sentry', { ...at, size: [size, size] });
  world.addComponent(agent, Weapon({ band: [80, 120], radius: 3 }));
  return agent;
}

const find = (world: World, agent: number, options: PositionQueryOptions, about: Parameters<typeof findPosition>[3]) =>
  findPosition(world, agent, definePositionQuery(options), about) as Point;

test("an agent too near backs straight away into its weapon's band, and one well placed stays", () => {
  const world = createWorld();
  const spot = find(world, archer(world, { x: 40, y: 0 }), { spots: 'ring' }, { x: 0, y: 0 });
  expect(spot.x).toBeCloseTo(86.67, 1);
  expect(spot.y).toBe(0);
  expect(find(world, archer(world, { x: 0, y: 83 }), { spots: 'ring' }, { x: 0, y: 0 })).toEqual({ x: 0, y: 83 });
});

test('a spot with a clear shot allows for the width of the arrow', () => {
  const world = worldOf(openRows(8, 6).with(1, '...#....'));
  const agent = archer(world, { x: 8, y: 14 });
  const target = { x: 104, y: 14 };
  const query = definePositionQuery({ spots: 'ring', clearShot: true });
  expect(explainPositions(world, agent, query, target)[0]).toEqual({ x: 8, y: 14, rejected: 'clearShot', best: false });
  const { x, y } = findPosition(world, agent, query, target) as Point;
  world.transform(agent).setPosition(x, y);
  expect(checkShot(world, agent, target).clear).toBe(true);
});

test('cover is behind the pillar', () => {
  const world = worldOf(['.......', '....#..', '.......']);
  const agent = archer(world, { x: 72, y: 8 });
  expect(find(world, agent, { spots: 'reachable', cover: true }, { x: 8, y: 24 })).toEqual({ x: 88, y: 24 });
  expect(find(world, agent, { spots: 'reachable', cover: true, radius: 25 }, { x: 8, y: 24 })).toBeNull();
});

test('a flank is beside the way that the target faces', () => {
  const world = createWorld();
  const agent = archer(world, { x: 100, y: 0 });
  expect(find(world, agent, { spots: 'ring', flank: 90 }, { x: 0, y: 0 }).x).toBeCloseTo(0);
  expect(find(world, agent, { spots: 'ring', flank: 90 }, { x: 0, y: 0, heading: { x: -2, y: 0 } })).toEqual({
    x: 100,
    y: 0,
  });
  expect(find(world, agent, { spots: 'ring', prefer: { flank: 4, path: 1 } }, { x: 0, y: 0 }).x).toBeCloseTo(0);
});

test('room is kept from allies and not from foes', () => {
  const world = worldOf(['.......']);
  const agent = archer(world, { x: 8, y: 8 });
  world.spawn('sentry', { x: 20, y: 8 });
  world.spawn('player', { x: 56, y: 8 });
  expect(find(world, agent, { spots: 'grid', room: 30 }, { x: 56, y: 8 })).toEqual({ x: 56, y: 8 });
});

test('a spot beyond a gap too narrow for the body, or behind a closed door, is rejected', () => {
  const rows = ['...#...', '.......', '...#...'];
  const far = { spots: 'grid', radius: 8 } as const;
  const world = worldOf(rows);
  const [small, big] = [12, 20].map((size) => archer(world, { x: 24, y: 24 }, size));
  expect(find(world, small!, far, { x: 88, y: 24 })).toEqual({ x: 88, y: 24 });
  expect(find(world, big!, far, { x: 88, y: 24 })).toBeNull();
  const flat = world.spawn('sentry', { x: 24, y: 24, size: [18, 12] });
  expect(find(world, flat, far, { x: 88, y: 24 })).toEqual({ x: 88, y: 24 });
  world.spawn('door', { x: 56, y: 24, size: [4, 16] });
  expect(find(world, small!, far, { x: 88, y: 24 })).toBeNull();
});

test('skipping hopeless spots never changes the answer, and what is found can be walked to', () => {
  const weight = fc.integer({ min: -1, max: 3 });
  const queries = fc.record({
    spots: fc.constantFrom('ring' as const, 'grid' as const, 'reachable' as const),
    band: fc.constant([20, 90] as const),
    clearShot: fc.boolean(),
    room: fc.constantFrom(0, 20),
    prefer: fc.record({ band: weight, flank: weight, room: weight, cover: weight, clearShot: weight, path: weight }),
  });
  let found = 0;
  fc.assert(
    fc.property(maps, fc.nat(), fc.nat(), fc.nat(), queries, (rows, a, b, c, options) => {
      const world = worldOf(rows);
      const agent = archer(world, floorAt(rows, a));
      archer(world, floorAt(rows, c));
      const query = definePositionQuery(options);
      const hash = world.hash();
      const spot = findPosition(world, agent, query, floorAt(rows, b)) as Point | null;
      const best = explainPositions(world, agent, query, floorAt(rows, b)).find((verdict) => verdict.best);
      expect(spot).toEqual(best ? { x: best.x, y: best.y } : null);
      expect(world.hash()).toBe(hash);
      if (!spot) return;
      found++;
      expect(createPathfinder(world.level).find(floorAt(rows, a), spot, { radius: 6 })).not.toBeNull();
    }),
    { numRuns: 150 },
  );
  expect(found).toBeGreaterThan(100);
});

test('a score is the weighted sum of its qualities', () => {
  const world = createWorld();
  const query = definePositionQuery({
    spots: 'ring',
    rings: 1,
    count: 2,
    maxPath: 380,
    prefer: { band: 2, flank: 3, path: 5 },
  });
  const scores = explainPositions(world, archer(world, { x: 90, y: 0 }), query, { x: 0, y: 0 }).map(
    ({ score }) => score,
  );
  expect(scores).toEqual([1 + 5, 2 + 5 * (370 / 380), 2 + 3 + 2.5].map((score) => expect.closeTo(score)));
});

test.each([1, 3])('the budget holds and nobody starves when some agents ask only once in %i ticks', (every) => {
  const query = definePositionQuery({ spots: 'ring' });
  const answers = new Map<number, number>();
  let now = 0;
  const ask = defineSystem({
    name: 'ask',
    phase: 'think',
    run(world) {
      now = 0;
      for (const [i, agent] of world.query(Weapon).entries()) {
        if ((i >= 10 && world.tick % every !== 0) || findPosition(world, agent, query, { x: 0, y: 0 }) === 'pending')
          continue;
        answers.set(agent, (answers.get(agent) ?? 0) + 1);
        now++;
      }
    },
  });
  const world = createWorld({ systems: [ask] });
  for (let i = 0; i < 20; i++) archer(world, { x: 100, y: i });
  setPositionBudget(world, 2);
  run(world, 100, () => expect(now).toBeLessThanOrEqual(2 * every));
  expect(answers.size).toBe(20);
  expect(Math.min(...answers.values())).toBeGreaterThanOrEqual(every === 1 ? 10 : 8);
});

test('a bad query is refused when it is defined', () => {
  expect(() => definePositionQuery({ spots: 'rings' as never })).toThrow(/"spots" must be one of/);
  expect(() => definePositionQuery({ spots: 'grid', prefer: { flanks: 1 } as never })).toThrow(/"flank"/);
  expect(() => definePositionQuery({ spots: 'grid', radius: 1000, spacing: 1 })).toThrow(/Raise "spacing"/);
  const world = createWorld();
  const agent = archer(world, { x: 0, y: 0 });
  expect(() => findPosition(world, agent, { spots: 'ring' } as never, { x: 0, y: 0 })).toThrow(/definePositionQuery/);
});
