import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Point } from '../../src/core/math/geometry.ts';
import { createRandom } from '../../src/core/math/random.ts';
import { Blocks } from '../../src/core/space/level.ts';
import { levelFromRows } from '../../src/core/space/rows.ts';
import { createWorld } from '../../src/index.ts';
import { FlowField } from '../../src/modules/paths/flow-field.ts';
import { createFlowField } from '../../src/modules/paths/goal-field.ts';
import { centre, dijkstra, levels, overlaps, somewhere } from './oracles.ts';

const legend = { '~': { cost: 8 }, g: { blocks: Blocks.Movement } };
const openRows = (side: number) => Array.from({ length: side }, () => '.'.repeat(side));
function fieldFor(rows: string[], goals: Point[], options = {}) {
  const field = createFlowField(levelFromRows(rows, { legend }), options);
  field.setGoals(goals);
  return field;
}

test('in the open, headings are within 8° of the goal and distances within a tile and a half', () => {
  const field = fieldFor(openRows(81), [{ x: 648, y: 648 }]);
  for (const { x, y } of field.area()) {
    const distance = Math.hypot(648 - x, 648 - y);
    if (distance === 0) continue;
    const flow = field.sample({ x, y })!;
    const along = (flow.heading.x * (648 - x) + flow.heading.y * (648 - y)) / distance;
    expect(along).toBeGreaterThan(Math.cos((8 * Math.PI) / 180));
    expect(Math.abs(flow.distance - distance)).toBeLessThan(24);
  }
  expect(field.area()).toHaveLength(81 * 81);
});

test('the goal is the nearest by path, not as the crow flies', () => {
  const goals = [
    { x: 40, y: 8 },
    { x: 8, y: 72 },
  ];
  const flow = fieldFor(['.#.', '.#.', '.#.', '.#.', '...'], goals).sample({ x: 8, y: 8 });
  expect(flow).toEqual({ goal: 1, distance: 64, heading: { x: 0, y: 1 } });
});

test('a field reaches exactly the tiles that paths do, at about their cost', () => {
  const ratios: number[] = [];
  const property = fc.property(fc.oneof(levels(), levels({ costs: true })), ({ level, seed }) => {
    const random = createRandom(seed + 1);
    const [column, row] = [Math.floor(random() * level.width), Math.floor(random() * level.height)];
    fc.pre(!level.isSolid(column, row));
    const field = createFlowField(level);
    field.setGoals([centre(level, column, row)]);
    const best = dijkstra(level, column, row);
    const reached = field.area().map(({ x, y }) => level.rowAt(y) * level.width + level.columnAt(x));
    expect([...reached].sort((a, b) => a - b)).toEqual([...best.keys()].filter((i) => best[i]! < Infinity));
    for (const i of level.costs ? [] : reached.slice(1)) {
      ratios.push(field.sample(centre(level, i % level.width, Math.floor(i / level.width)))!.distance / best[i]!);
    }
  });
  fc.assert(property, { numRuns: 150 });
  expect(ratios.reduce((a, b) => Math.min(a, b))).toBeGreaterThan(0.8);
  expect(ratios.reduce((a, b) => Math.max(a, b))).toBeLessThan(1.25);
  expect(ratios.reduce((a, b) => a + b) / ratios.length).toBeLessThan(1.08);
});

test('a body that follows the field, sliding along walls, arrives', () => {
  let arrivals = 0;
  const sizes = fc.constantFrom(0.1, 0.375, 0.75);
  const property = fc.property(fc.oneof(levels(), levels({ costs: true })), sizes, ({ level, seed }, size) => {
    const random = createRandom(seed + 1);
    const radius = size * level.tileWidth;
    const step = level.tileHeight / 16;
    const goals = [somewhere(level, random), somewhere(level, random)].filter((at) => !overlaps(level, at, at, radius));
    const field = createFlowField(level, { radius });
    field.setGoals(goals);
    for (let walk = 0; walk < 4; walk++) {
      let at = somewhere(level, random);
      if (overlaps(level, at, at, radius) || !field.sample(at)) continue;
      for (let tick = 0; tick < 6000 && field.sample(at)!.distance >= level.tileHeight / 4; tick++) {
        const { heading } = field.sample(at)!;
        for (const axis of ['x', 'y'] as const) {
          const next = { ...at, [axis]: at[axis] + heading[axis] * step };
          if (!overlaps(level, next, next, radius)) at = next;
        }
      }
      expect(field.sample(at)!.distance).toBeLessThan(level.tileHeight / 4);
      arrivals++;
    }
  });
  fc.assert(property, { numRuns: 300 });
  expect(arrivals).toBeGreaterThan(200);
});

test('a wide body is led through the wide gap, and everyone round mud', () => {
  const rows = ['........', '........', '#.####..', '........', '........'];
  expect(fieldFor(rows, [{ x: 24, y: 64 }], { radius: 6 }).sample({ x: 24, y: 16 })!.heading.y).toBe(1);
  expect(fieldFor(rows, [{ x: 24, y: 64 }], { radius: 12 }).sample({ x: 24, y: 16 })!.heading.x).toBe(1);
  expect(fieldFor(['.~.', '...'], [{ x: 40, y: 8 }]).sample({ x: 8, y: 8 })!.heading).toEqual({ x: 0, y: 1 });
});

test('sound passes glass and ignores mud, goes round walls, and stops at its range', () => {
  const field = fieldFor(['.g~.#.', '####..', '......'], [{ x: 8, y: 8 }], {
    blockedBy: Blocks.Sound,
    maxDistance: 32,
  });
  expect(field.area().map(({ x }) => x)).toEqual([8, 24, 40]);
  expect(field.sample({ x: 56, y: 8 })).toBeNull();
  const round = fieldFor(['.#.', '.#.', '...'], [{ x: 8, y: 8 }], { blockedBy: Blocks.Sound });
  expect(round.sample({ x: 40, y: 8 })!.distance).toBe(96);
});

test("it spreads again only when a goal's tile or the level changes, and always ends at the goal itself", () => {
  const world = createWorld({ level: levelFromRows(openRows(4)) });
  const field = new FlowField(world.level);
  expect([1, 15, 17].map((x) => field.setGoals(Float64Array.of(x, 8), 1, 0))).toEqual([true, false, true]);
  world.setTile(3, 3, true);
  expect([17, 30].map((x) => field.setGoals(Float64Array.of(x, 8), 1, 0))).toEqual([true, false]);
  field.sample(26, 5);
  expect([field.headingX, field.headingY, field.distance]).toEqual([0.8, 0.6, 5]);
});

test('with no goals there is no way, and in open space the way is straight', () => {
  expect(fieldFor(['..'], []).sample({ x: 8, y: 8 })).toBeNull();
  const field = createFlowField(createWorld().level);
  field.setGoals([
    { x: 900, y: 0 },
    { x: -30, y: 40 },
  ]);
  expect(field.sample({ x: 0, y: 0 })).toEqual({ goal: 1, distance: 50, heading: { x: -0.6, y: 0.8 } });
});

test('bad goals are refused, and the old ones stay', () => {
  const field = fieldFor(['..'], [{ x: 24, y: 8 }]);
  expect(() => field.setGoals([{ x: 8, y: 8 }, { x: 8 } as never])).toThrow(/Goal 1: y/);
  expect(() => field.setGoals({ x: 8, y: 8 } as never)).toThrow(/list of points/);
  expect(field.sample({ x: 8, y: 8 })!.heading).toEqual({ x: 1, y: 0 });
  expect(() => fieldFor(['..'], [], { blockedBy: Blocks.Everything })).toThrow(/one flag of Blocks/);
});
