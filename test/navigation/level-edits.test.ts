import { expect, test } from 'vitest';
import { createRandom } from '../../src/core/math/random.ts';
import { OCCUPIED } from '../../src/core/space/level.ts';
import { createWorld, levelFromRows, Obstacle } from '../../src/index.ts';

const level = levelFromRows(Array.from({ length: 12 }, () => '..#.....#...'));

test("a world's cells, stamp and journal follow from its state, whatever came before", () => {
  const random = createRandom(2);
  const below = (limit: number) => Math.floor(random() * limit);
  const world = createWorld({ level });
  const live = world.level;
  let snapshot = world.snapshot();
  for (let round = 0; round < 300; round++) {
    live.sync();
    const before = { cells: live.cells.slice(), costs: live.costs?.slice(), revision: live.revision };
    for (let changes = 1 + below(3); changes > 0; changes--) {
      const crates = world.query(Obstacle);
      const crate = crates[below(crates.length)];
      const place = { x: below(230) - 20, y: below(230) - 20 };
      [
        () => world.setTile(below(12), below(3), random() < 0.5),
        () => world.setTile(below(2), below(2), { cost: [1, 1, 3][below(3)]! }),
        () => world.spawn('obstacle', { ...place, size: [16 + below(30), 16 + below(30)] }),
        () => crate && world.destroyEntity(crate),
        () => crate && world.transform(crate).setPosition(place.x, place.y),
        () => crate && world.set(crate, Obstacle, { open: random() < 0.5 }),
        () => {
          if (random() < 0.5) world.restore(snapshot);
          else snapshot = world.snapshot();
        },
      ][below(7)]!();
    }
    const fresh = createWorld({ level });
    fresh.restore(world.snapshot());
    fresh.level.sync();
    live.sync();
    expect([live.cells, live.costs, live.stamp]).toEqual([fresh.level.cells, fresh.level.costs, fresh.level.stamp]);
    const journal = live.changesSince(before.revision)!;
    const changed = [...live.cells.keys()].filter(
      (cell) => live.cells[cell] !== before.cells[cell] || (live.costs?.[cell] ?? 1) !== (before.costs?.[cell] ?? 1),
    );
    expect(changed.filter((cell) => !journal.includes(cell))).toEqual([]);
  }
});

test('a tile stays closed until the last obstacle has left it', () => {
  const world = createWorld({ level });
  const crates = [0, 1].map(() => world.spawn('obstacle', { x: 8, y: 8, size: [16, 16] }));
  const closed = crates.map((crate) => {
    world.destroyEntity(crate);
    world.level.sync();
    return world.level.cells[world.level.cellIndex(0, 0)] === OCCUPIED;
  });
  expect(closed).toEqual([true, false]);
});

test('the journal keeps the latest changes, however many came before', () => {
  const world = createWorld({ level });
  for (let i = 0; i < 9000; i++) {
    world.setTile(0, 0, i % 2 === 0);
    if (i > 4096 && world.level.changesSince(world.level.revision - 4096) === null) throw new Error(`Lost at ${i}.`);
  }
  expect(world.level.changesSince(0)).toBeNull();
});
