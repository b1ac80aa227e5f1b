import { expect, test } from 'vitest';
import { createRandom } from '../../src/core/math/random.ts';
import { createLevel, IMPASSABLE } from '../../src/core/space/level.ts';
import { createWorld } from '../../src/index.ts';
import { FlowField } from '../../src/modules/paths/flow-field.ts';

const SIDE = 760;
/** Rooms of 20 tiles with a doorway in each wall. The one at the bottom right is sealed. */
const level = createLevel({
  width: SIDE,
  height: SIDE,
  tileWidth: 16,
  tileHeight: 16,
  blocks: Uint8Array.from({ length: SIDE * SIDE }, (_, i) => {
    const [x, y] = [i % SIDE, Math.floor(i / SIDE)];
    const door = (x % 20 === 7 || y % 20 === 12) && (x < 740 || y < 740);
    return (x % 20 === 0 || y % 20 === 0) && !door ? 15 : 0;
  }),
});

function fieldTo(on, x: number, y: number) {
  const field = new FlowField(on, IMPASSABLE);
  field.setGoals(Float64Array.of(x, y), 1, 6);
  return field;
}
const read = (field: FlowField, x: number, y: number) =>
  field.sample(x, y) ? [field.goal, field.distance, field.headingX, field.headingY] : null;

test('a field spreads only as far as it is sampled', () => {
  const field = fieldTo(level, 40, 40);
  expect(field.sample(120, 40)).toBe(true);
  expect(field.wave.reachedCount).toBeLessThan(400);
});

test('a body at the far end of a large level is led to the goal, by a spread of bounded size', () => {
  const field = fieldTo(level, 40, 40);
  let [x, y, steps] = [16 * 730 + 8, 16 * 750 + 8, 0];
  for (; Math.hypot(x - 40, y - 40) > 4 && steps < 20_000; steps++) {
    if (!field.sample(x, y) || level.isSolid(level.columnAt(x), level.rowAt(y))) throw new Error(`Lost at ${x}, ${y}.`);
    x += Math.min(4, field.leeway) * field.headingX;
    y += Math.min(4, field.leeway) * field.headingY;
  }
  expect(4 * steps).toBeLessThan(1.5 * Math.hypot(16 * 730, 16 * 750));
  expect(field.wave.reachedCount).toBeLessThan(35_000);
  expect(field.sample(16 * 750, 16 * 750)).toBe(false);
});

test('what a field says depends on no earlier goal, sample or edit', () => {
  const random = createRandom(3);
  const world = createWorld({ level });
  const used = fieldTo(world.level, 40, 40);
  const places = Array.from({ length: 60 }, () => [random() * 16 * SIDE, random() * 16 * SIDE] as const);
  for (let round = 0; round < 4; round++) {
    for (const [x, y] of places) {
      world.setTile(level.columnAt(x) + round - 1, level.rowAt(y), round & 1 ? { cost: 9 } : true);
    }
    const [goalX, goalY] = [40 + 3000 * round, 9000];
    used.setGoals(Float64Array.of(goalX, goalY), 1, 6);
    const fresh = fieldTo(world.level, goalX, goalY);
    fresh.wave.finish();
    const expected = places.toReversed().map(([x, y]) => read(fresh, x, y));
    expect(places.map(([x, y]) => read(used, x, y))).toEqual(expected.toReversed());
    expect(expected.filter(Boolean).length).toBeGreaterThan(50);
  }
});
