import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/core/math/random.ts';
import { createPathfinder } from '../../src/modules/paths/pathfinder.ts';
import { centre, dijkstra, legs, levels, overlaps, shortestLength, somewhere } from './oracles.ts';

const radii = fc.constantFrom(0, 0, 0.1, 0.375, 0.5, 0.75, 1, 1.2);

test.each([
  ['grid', false],
  ['grid', true],
  ['grid4', false],
  ['grid4', true],
] as const)("%s paths cost what Dijkstra's do (tile costs: %s)", (mode, costs) => {
  const property = fc.property(levels({ side: 40, costs }), radii, ({ level, seed }, size) => {
    const random = createRandom(seed + 1);
    const radius = size * level.tileWidth;
    const pathfinder = createPathfinder(level);
    const tile = () => [Math.floor(random() * level.width), Math.floor(random() * level.height)] as const;
    const start = tile();
    const best = dijkstra(level, ...start, radius, mode === 'grid');
    for (let query = 0; query < 30; query++) {
      const [column, row] = tile();
      const path = pathfinder.find(centre(level, ...start), centre(level, column, row), { mode, radius });
      const expected = best[row * level.width + column]!;
      expect(path !== null && !path.startMoved && !path.goalMoved).toBe(expected < Infinity);
      if (!path || expected === Infinity) continue;
      let cost = 0;
      for (const [a, b] of legs(path.points)) {
        if (overlaps(level, a, b, radius || level.tileHeight / 100)) throw new Error('A step cuts a corner.');
        if (mode === 'grid4' && a.x !== b.x && a.y !== b.y) throw new Error('A step is diagonal.');
        const [first, second] = [a, b].map(({ x, y }) => level.costAt(level.columnAt(x), level.rowAt(y)));
        cost += (Math.hypot(b.x - a.x, b.y - a.y) * (first! + second!)) / 2;
      }
      expect(cost).toBeCloseTo(expected, 5);
      if (!costs) expect(path.length).toBeCloseTo(expected, 6);
    }
  });
  fc.assert(property, { numRuns: 80 });
});

test.each([false, true])('no body overlaps a wall, wherever it is sent (tile costs: %s)', (costs) => {
  const property = fc.property(
    levels({ costs, side: costs ? 56 : 24 }),
    radii,
    fc.boolean(),
    ({ level, seed }, size, nearest) => {
      const random = createRandom(seed + 1);
      const radius = size * level.tileWidth;
      const pathfinder = createPathfinder(level);
      for (let query = 0; query < 30; query++) {
        const [from, to] = [somewhere(level, random), somewhere(level, random)];
        const path = pathfinder.find(from, to, { radius, nearest });
        if (!nearest) expect(pathfinder.canReach(from, to, { radius })).toBe(path !== null);
        if (!path) continue;
        expect(legs(path.points).filter(([a, b]) => overlaps(level, a, b, radius))).toEqual([]);
        expect(path.startMoved).toBe(overlaps(level, from, from, radius));
        if (!path.startMoved) expect(path.points[0]).toEqual(from);
        if (!path.partial) expect(path.goalMoved).toBe(overlaps(level, to, to, radius));
        if (!path.partial && !path.goalMoved) expect(path.points.at(-1)).toEqual(to);
      }
    },
  );
  fc.assert(property, { numRuns: 300 });
});

test('any-angle paths exist whenever a way does, and are within 1% of the shortest on average', () => {
  const ratios: number[] = [];
  const sizes = fc.constantFrom(0.01, 0.375, 0.5, 0.75);
  const property = fc.property(levels({ side: 20 }), sizes, ({ level, seed }, size) => {
    const random = createRandom(seed + 1);
    const radius = size * level.tileWidth;
    const pathfinder = createPathfinder(level);
    for (let query = 0; query < 10; query++) {
      const [from, to] = [somewhere(level, random), somewhere(level, random)];
      if (overlaps(level, from, from, radius) || overlaps(level, to, to, radius)) continue;
      const shortest = shortestLength(level, from, to, radius);
      const length = pathfinder.find(from, to, { radius })?.length ?? Infinity;
      expect(length < Infinity).toBe(shortest < Infinity);
      expect(length).toBeGreaterThanOrEqual(shortest - 1e-4);
      if (shortest > 0 && shortest < Infinity) ratios.push(length / shortest);
    }
  });
  fc.assert(property, { numRuns: 300 });
  expect(ratios.length).toBeGreaterThan(300);
  expect(ratios.reduce((a, b) => a + b) / ratios.length).toBeLessThan(1.01);
  expect(Math.max(...ratios)).toBeLessThan(1.1);
});
