import { createWorld, goTo, journeyOf, levelFromRows } from 'foecraft';
import { expect, test } from 'vitest';
import { positionOf, run } from '../support/worlds.ts';
import { distanceTo, walk, watch, worldOf } from './stage.ts';

/** A walled room, with `inside` giving each other tile. */
const roomOf = (width, height, inside) =>
  Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => (x % (width - 1) && y % (height - 1) ? inside(x, y) : '#')).join(''),
  );

const DEAD_END = ['#########', '#...#####', '#.......#', '#...#####', '#########'];

/** Two walkers in a dead end one body wide, who must change places. */
function swapInDeadEnd(options = {}) {
  const world = worldOf(DEAD_END, options);
  const pair = [104, 120].map((x) => world.spawn('walker', { x, y: 40, goal: [224 - x, 40] }));
  return { world, pair };
}

test.each(['walker', 'guard', 'sentry'])('a walker gets past a %s that fills the nearer of two doorways', (kind) => {
  const world = worldOf(roomOf(20, 12, (x, y) => (x === 10 && y !== 4 && y !== 7 ? '#' : '.')));
  world.spawn(kind, { x: 168, y: 72 });
  const walker = world.spawn('walker', { x: 60, y: 72, goal: [280, 72] });
  run(world, 900);
  expect(journeyOf(world, walker).status).toBe('arrived');
});

test('two walkers change places in a dead end by backing out of it', () => {
  const { world, pair } = swapInDeadEnd();
  const { late, inWall, closest } = walk(world, pair, 20);
  expect({ late, inWall }).toEqual({ late: 0, inWall: false });
  expect(closest).toBeGreaterThanOrEqual(12);
});

test.each([0, 1, 2, 3])('three against three, exactly a tile wide, pass in a doorway (start %i)', (shift) => {
  const world = worldOf(roomOf(21, 9, (x, y) => (x === 10 && y !== 4 ? '#' : '.')));
  const walkers = [40, 72, 104].flatMap((y) =>
    [56 + 5 * shift, 280].map((x) => world.spawn('walker', { x, y, size: [16, 16], goal: [x < 168 ? 296 : 40, y] })),
  );
  expect(walk(world, walkers, 30)).toMatchObject({ late: 0, inWall: false });
});

test('a snapshot from any moment of a jam resumes to the same hashes', () => {
  const { world } = swapInDeadEnd();
  const moments = watch(world, 360, () => ({ snapshot: world.snapshot(), hash: world.hash() }));
  for (let at = 0; at < 300; at += 23) {
    const fresh = worldOf(DEAD_END, { kernels: 'scalar' });
    fresh.restore(moments[at].snapshot);
    expect(watch(fresh, 59, () => fresh.hash())).toEqual(moments.slice(at + 1, at + 60).map(({ hash }) => hash));
  }
});

test.each([100, 130, 160])('a jam is given up when one of its walkers goes or gets a new goal at tick %i', (tick) => {
  const gone = swapInDeadEnd();
  run(gone.world, tick);
  gone.world.destroyEntity(gone.pair[1]);
  expect(walk(gone.world, [gone.pair[0]], 10).late).toBe(0);

  const { world, pair } = swapInDeadEnd();
  run(world, tick);
  for (const [i, walker] of pair.entries()) goTo(world, walker, { x: 24, y: 24 + 32 * i });
  expect(walk(world, pair, 20).late).toBe(0);
});

test.each([
  ['walker', 1],
  ['guard', 1],
  ['swarmer', 12],
])('a %s (%i of them) keeps off deadly ground on the straight way to its goal', (kind, count) => {
  const rows = roomOf(20, 14, (x, y) => (x === 9 && y > 3 && y < 9 ? 'f' : '.'));
  const world = createWorld({ level: levelFromRows(rows, { legend: { f: { cost: 1000 } } }) });
  world.spawn('player', { x: 200, y: 104, health: 1e4 });
  const all = Array.from({ length: count }, (_, i) =>
    world.spawn(kind, {
      x: 100 - (i >> 2) * 14,
      y: 104 + (i % 4) * 14,
      ...(kind === 'walker' && { goal: [200, 104] }),
    }),
  );
  const depths = watch(world, 600, () =>
    all.map((one) => positionOf(world, one)).map(({ x, y }) => Math.min(x - 144, 160 - x, y - 64, 144 - y)),
  );
  expect(Math.max(...depths.flat())).toBeLessThan(1);
  expect(Math.max(...all.map((one) => positionOf(world, one).x))).toBeGreaterThan(160);
});

test('a walker leaves a path whose ground has become deadly', () => {
  const world = worldOf(roomOf(30, 9, () => '.'));
  const walker = world.spawn('walker', { x: 24, y: 72, goal: [450, 72] });
  run(world, 30);
  for (const row of [3, 4, 5]) world.setTile(20, row, { cost: 1000 });
  const trail = watch(world, 600, () => positionOf(world, walker));
  expect(trail.filter(({ x, y }) => x > 321 && x < 335 && y > 49 && y < 95)).toEqual([]);
  expect(journeyOf(world, walker).status).toBe('arrived');
});

test('sixty walkers keep out of a sentry eight times their size', () => {
  const world = createWorld();
  world.spawn('sentry', { x: 0, y: 0, size: [96, 96] });
  const walkers = Array.from({ length: 60 }, (_, i) =>
    world.spawn('walker', { x: -100 - 16 * Math.floor(i / 6), y: 16 * (i % 6) - 40, goal: [0, 0] }),
  );
  const nearest = watch(world, 420, () => Math.min(...walkers.map((walker) => distanceTo(world, walker, 0, 0))));
  expect(Math.min(...nearest)).toBeGreaterThan(53.5);
  expect(Math.min(...nearest)).toBeLessThan(60);
});

test.each(['walker', 'sentry'])('swarmers flow round a large %s, and none stands inside it', (kind) => {
  const world = createWorld();
  world.spawn('player', { x: 150, y: 0, health: 1e6 });
  const boss = world.spawn(kind, { x: 0, y: 0, size: [80, 80] });
  const horde = Array.from({ length: 60 }, (_, i) =>
    world.spawn('swarmer', { x: -100 - 14 * Math.floor(i / 6), y: 14 * (i % 6) - 35 }),
  );
  const gaps = watch(world, 600, () => {
    const { x, y } = positionOf(world, boss);
    return Math.min(...horde.map((swarmer) => distanceTo(world, swarmer, x, y)));
  });
  expect(Math.min(...gaps)).toBeGreaterThan(44);
  expect(horde.filter((swarmer) => positionOf(world, swarmer).x > 40).length).toBeGreaterThan(50);
});
