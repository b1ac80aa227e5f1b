import { createWorld, levelFromRows, Transform } from 'foecraft';
import { loadWorld, saveWorld } from 'foecraft/formats';
import { expect, test, vi } from 'vitest';
import { withEarlierReadings } from '../../src/formats/earlier-readings.ts';

const level = (rows, tileSize = 16) => levelFromRows(rows, { tileSize });
const OPEN = ['.......', '.......', '.......'];

/** Saves a world on the level `before`, and loads it on `after`. */
function carryOver(before, after, prepare) {
  const old = createWorld({ level: before });
  const entity = prepare(old);
  const world = createWorld({ level: withEarlierReadings(after, [() => before]) });
  return { world, entity, ...loadWorld(world, saveWorld(old)) };
}

test('a body in a corrected wall takes the shortest way out, and is listed', () => {
  const { world, entity, resets } = carryOver(level(OPEN), level(['...#...', '...#...', '...#...']), (old) => {
    old.spawn('player', { name: 'bystander', x: 8, y: 8, size: [10, 10] });
    return old.spawn('player', { name: 'hero', x: 58, y: 21, size: [10, 10] });
  });
  expect(world.get(entity, Transform)).toMatchObject({ x: 69, y: 21 });
  expect(resets.slice(1)).toEqual(['"hero" was in a wall at (58, 21), so it was moved to (69, 21).']);
  expect(loadWorld(world, saveWorld(world)).resets).toEqual([]);
});

test('a body is not moved through an older wall while its own room has space', () => {
  const { world, entity } = carryOver(level(['.....#.']), level(['.#####.']), (old) =>
    old.spawn('player', { x: 72, y: 8, size: [10, 10] }),
  );
  expect(world.get(entity, Transform).x).toBe(11);
});

test('a body that fits nowhere stays, and is listed', () => {
  const { resets } = carryOver(level(OPEN), level(['#######', '#.#####', '#######']), (old) =>
    old.spawn('player', { name: 'ogre', x: 56, y: 24, size: [20, 20] }),
  );
  expect(resets[1]).toBe('"ogre" was in a wall at (56, 24), and the level has no room for a 20×20 body.');
});

test('doors, and fixed things that were in a wall already, stay where they are', () => {
  const { resets } = carryOver(level(['#......']), level(['#..#...']), (old) => {
    old.spawn('door', { x: 56, y: 8 });
    old.spawn('exit', { x: 8, y: 8 });
  });
  expect(resets).toHaveLength(1);
});

test('a walker whose path crosses a corrected wall finds another', () => {
  const { world, entity } = carryOver(level(OPEN), level(['...#...', '...#...', '.......']), (old) => {
    const walker = old.spawn('walker', { x: 8, y: 8, size: [10, 10], goal: [104, 8] });
    old.step();
    return walker;
  });
  for (let tick = 0; tick < 15; tick++) world.step();
  expect(world.get(entity, Transform).y).toBeGreaterThan(12);
  for (let tick = 0; tick < 200; tick++) world.step();
  expect(world.get(entity, Transform).x).toBeCloseTo(104, 0);
});

test('tile edits keep their place on a finer grid, and change only what they changed before', () => {
  const { world } = carryOver(level(['#..']), level(['####..', '####..'], 8), (old) => {
    old.setTile(0, 0, false);
    old.setTile(1, 0, { cost: 3 });
  });
  expect([0, 1, 2, 3, 4].map((column) => world.level.isSolid(column, 1))).toEqual([false, false, true, true, false]);
  expect([1, 2, 3, 4].map((column) => world.level.costAt(column, 1))).toEqual([1, 3, 3, 1]);
});

test('a damaged tile edit is refused, and the world stays as it was', () => {
  const old = createWorld({ level: level(OPEN) });
  old.setTile(1, 1, true);
  const save = { ...JSON.parse(saveWorld(old)), checksum: 'edited' };
  save.tables['Tile edits'].fields.column = [99];
  const world = createWorld({ level: withEarlierReadings(level(['#.']), [() => level(OPEN)]) });
  const hash = world.hash();
  expect(() => loadWorld(world, JSON.stringify(save))).toThrow(/"Tile edits", row 0: the column/);
  expect(world.hash()).toBe(hash);
});

test("earlier readings are built only for a save that doesn't fit, and another level's save is refused", () => {
  const read = vi.fn(() => level(OPEN));
  const world = createWorld({ level: withEarlierReadings(level(['#.']), [read]) });
  loadWorld(world, saveWorld(world));
  expect(read).not.toHaveBeenCalled();
  expect(() => loadWorld(world, saveWorld(createWorld({ level: level(['.#']) })))).toThrow(/is for another level/);
});
