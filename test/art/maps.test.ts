import { expect, test } from 'vitest';
import { Blocks } from '../../src/core/space/level.ts';
import { readLevel } from '../../src/node/index.ts';

const open = (name) => readLevel(new URL(`../../scenes/${name}.tmj`, import.meta.url));
const ofClass = (level, ...names) => level.objects.filter((object) => names.includes(object.className));
const cellOf = (level, { x, y }) => `${level.columnAt(x)},${level.rowAt(y)}`;

/** The free cells that can be walked to from the player's, without entering those in `shut`. */
function reachable(level, shut = []) {
  const seen = new Set([cellOf(level, ofClass(level, 'player')[0])]);
  for (const cell of seen) {
    const [x, y] = cell.split(',').map(Number);
    for (const next of [
      [x + 1, y],
      [x - 1, y],
      [x, y + 1],
      [x, y - 1],
    ]) {
      if (!level.isSolid(...next) && !shut.includes(next.join())) seen.add(next.join());
    }
  }
  return seen;
}

/** Whether a 12×12 body here would touch a solid tile or an obstacle. */
function touches(level, x, y) {
  const reach = [-6.01, 6.01];
  return (
    reach.some((dx) => reach.some((dy) => level.isSolid(level.columnAt(x + dx), level.rowAt(y + dy)))) ||
    ofClass(level, 'obstacle').some(
      (box) => Math.abs(box.x - x) <= box.width / 2 + 6 && Math.abs(box.y - y) <= box.height / 2 + 6,
    )
  );
}

test.each(['courtyard', 'stealth', 'arena', 'dungeon'])(
  '%s loads cleanly and has no sealed-off floor',
  async (name) => {
    const level = await open(name);
    expect(level.warnings).toEqual([]);
    let free = 0;
    for (let y = 0; y < level.height; y++) for (let x = 0; x < level.width; x++) free += level.isSolid(x, y) ? 0 : 1;
    expect(reachable(level).size).toBe(free);
  },
);

test.each([
  ['courtyard', 1],
  ['stealth', 5],
  ['arena', 0],
])('nobody in %s touches a wall, at the start or along a route', async (name, routes) => {
  const level = await open(name);
  const bodies = ofClass(level, 'player', 'guard', 'archer', 'sentry');
  expect(bodies.filter((body) => body.route?.length)).toHaveLength(routes);
  for (const body of bodies) {
    const points = body.route?.map(([x, y]) => ({ x, y })) ?? [body];
    for (const [index, from] of points.entries()) {
      const to = points[index + 1] ?? (body.closed ? points[0] : from);
      const steps = Array.from({ length: 500 }, (_, n) => n / 500);
      const hits = steps.filter((t) => touches(level, from.x + (to.x - from.x) * t, from.y + (to.y - from.y) * t));
      expect(hits, `${body.name}, from point ${index}`).toEqual([]);
    }
  }
});

test('the closed door of the stealth map keeps the player from two gems, and from neither key nor exit', async () => {
  const level = await open('stealth');
  const closed = ofClass(level, 'door').filter((door) => !door.properties.open);
  const cells = reachable(
    level,
    closed.map((door) => cellOf(level, door)),
  );
  const lockedAway = ofClass(level, 'gem', 'key', 'exit').filter((object) => !cells.has(cellOf(level, object)));
  expect(lockedAway.map((object) => object.name)).toEqual(['vault-gem-1', 'vault-gem-2']);
});

test("the exit's room has one doorway", async () => {
  const level = await open('stealth');
  expect(reachable(level, ['43,9', '44,9'])).not.toContain(cellOf(level, ofClass(level, 'exit')[0]));
});

test('water, bushes, glass and mud each hinder in their own way', async () => {
  const level = await open('stealth');
  expect([level.blocksAt(8, 15), level.blocksAt(1, 14), level.blocksAt(8, 4), level.blocksAt(34, 30)]).toEqual([
    Blocks.Movement,
    Blocks.Sight,
    Blocks.Movement | Blocks.Shots,
    Blocks.Nothing,
  ]);
  expect(level.costAt(34, 30)).toBe(3);
});
