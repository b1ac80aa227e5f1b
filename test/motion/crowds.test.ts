import { createWorld, goTo, journeyOf, levelFromRows, Playable } from 'foecraft';
import { expect, test } from 'vitest';
import { positionOf, run, typesOf } from '../support/worlds.ts';
import { closestPair, distanceTo, speedOf, trailOf, walk, watch, worldOf } from './stage.ts';

const CORRIDOR = [
  '....########....', //
  '....########....',
  '................',
  '....########....',
  '....########....',
];

test.each([
  ['walker', { goal: [500, 0] }],
  ['walker', {}],
  ['swarmer', {}],
])('two of radius 6 with the same position and velocity are 12 apart within 1 s: %s %j', (kind, options) => {
  const world = createWorld();
  world.spawn('player', { x: 900, y: 0 });
  const pair = [0, 1].map(() => world.spawn(kind, { x: 0, y: 0, ...options }));
  run(world, 60);
  expect(closestPair(world, pair)).toBeGreaterThanOrEqual(12);
});

test('two of radius 25 swap head-on at 100 a second, arrive within 5 s and never overlap', () => {
  const world = createWorld();
  const pair = [-100, 100].map((x) => world.spawn('walker', { x, y: 0, size: [50, 50], speed: 100, goal: [-x, 0] }));
  const { late, closest } = walk(world, pair, 5);
  expect(late).toBe(0);
  expect(closest).toBeGreaterThanOrEqual(50);
});

test.each([2, 3, 4, 6, 12, 24])('%d in an exact ring swap sides without deadlock or overlap', (count) => {
  const world = createWorld();
  const walkers = Array.from({ length: count }, (_, i) => {
    const [x, y] = [120 * Math.cos((2 * Math.PI * i) / count), 120 * Math.sin((2 * Math.PI * i) / count)];
    return world.spawn('walker', { x, y, goal: [-x, -y] });
  });
  const { late, closest } = walk(world, walkers, 9);
  expect(late).toBe(0);
  expect(closest).toBeGreaterThanOrEqual(12);
});

test.each([
  ['a corridor that they fill', CORRIDOR],
  ['a corridor two tiles wide', CORRIDOR.with(3, '.'.repeat(16))],
])('idle walkers let a mover through %s', (_, rows) => {
  const world = worldOf(rows);
  const idlers = [96, 128, 160].map((x) => world.spawn('walker', { x, y: 40 }));
  const mover = world.spawn('walker', { x: 8, y: 40, goal: [248, 40] });
  const { closest, inWall } = walk(world, [mover, ...idlers], 8);
  expect([journeyOf(world, mover).status, inWall]).toEqual(['arrived', false]);
  expect(closest).toBeGreaterThanOrEqual(12);
  expect(idlers.map((idler) => speedOf(world, idler))).toEqual([0, 0, 0]);
});

test('one that has arrived makes way, steps back, and does not arrive again', () => {
  const world = worldOf(['####.####', '.........']);
  const sitter = world.spawn('walker', { x: 72, y: 24, goal: [72, 24] });
  world.spawn('walker', { x: 8, y: 24, goal: [136, 24] });
  const events = run(world, 900);
  expect(typesOf(events)).toEqual(['arrived', 'arrived']);
  expect(distanceTo(world, sitter, 72, 24)).toBeLessThan(0.1);
});

test.each([0, 1])('in the open, walker %d with the higher priority keeps its line', (boss) => {
  const world = createWorld();
  const pair = [-100, 100].map((x, i) => world.spawn('walker', { x, y: 0, goal: [-x, 0], priority: +(i === boss) }));
  const swerves = watch(world, 260, () => pair.map((walker) => Math.abs(positionOf(world, walker).y)));
  expect(Math.max(...swerves.map((both) => both[boss]))).toBeLessThan(2);
  expect(pair.map((walker) => journeyOf(world, walker).status)).toEqual(['arrived', 'arrived']);
});

test.each([0, 1])('in a corridor, the other backs out for walker %d with the higher priority', (boss) => {
  const world = worldOf(CORRIDOR);
  const pair = [72, 184].map((x, i) =>
    world.spawn('walker', { x, y: 40, goal: [i ? 8 : 248, 40], priority: +(i === boss) }),
  );
  const arrivals = run(world, 900).filter(({ type }) => type === 'arrived');
  expect(arrivals.map(({ source }) => source)).toEqual([pair[boss], pair[1 - boss]]);
});

test('two queues that meet in a corridor one body wide all get through', () => {
  const world = worldOf(CORRIDOR);
  const walkers = [8, 40, 72].flatMap((y) => [8, 248].map((x) => world.spawn('walker', { x, y, goal: [256 - x, y] })));
  expect(walk(world, walkers, 20)).toMatchObject({ late: 0, inWall: false });
});

test('a walker goes round a player who stands in its way', () => {
  const world = createWorld();
  world.spawn('player', { x: 50, y: 0 });
  const walker = world.spawn('walker', { x: 0, y: 0, goal: [100, 0] });
  expect(Math.min(...trailOf(world, walker, 150).map(({ x, y }) => Math.hypot(x - 50, y)))).toBeGreaterThanOrEqual(12);
  expect(journeyOf(world, walker).status).toBe('arrived');
});

test('a player who is a walker too is never pushed, and others make way for it', () => {
  const world = worldOf(CORRIDOR);
  const hero = world.spawn('walker', { x: 72, y: 40 });
  world.addComponent(hero, Playable());
  world.spawn('walker', { x: 184, y: 40, goal: [8, 40], priority: 255 });
  run(world, 300);
  expect(positionOf(world, hero)).toEqual({ x: 72, y: 40 });
  goTo(world, hero, { x: 248, y: 40 });
  expect(walk(world, [hero], 8).late).toBe(0);
});

test('one whose goal is behind another in a passage with no room to pass anywhere says that it is stuck', () => {
  const world = worldOf(['######', '......', '######']);
  world.spawn('walker', { x: 72, y: 24 });
  const walker = world.spawn('walker', { x: 8, y: 24, goal: [88, 24] });
  expect(run(world, 600)).toMatchObject([{ type: 'stuck', source: walker, detail: 'blocked' }]);
});

test('forty with one goal gather round it, arrive and stand still', () => {
  const world = createWorld();
  const walkers = Array.from({ length: 40 }, (_, i) =>
    world.spawn('walker', { x: 20 * (i % 8), y: 20 * (i >> 3), goal: [300, 40] }),
  );
  const { late, closest } = walk(world, walkers, 12);
  expect(late).toBe(0);
  expect(closest).toBeGreaterThanOrEqual(12);
  run(world, 240);
  expect(Math.max(...walkers.map((walker) => speedOf(world, walker)))).toBe(0);
  expect(Math.max(...walkers.map((walker) => distanceTo(world, walker, 300, 40)))).toBeLessThan(75);
});

test('thirty spawned on one spot spread out', () => {
  const world = createWorld();
  const walkers = Array.from({ length: 30 }, () => world.spawn('walker', { x: 0, y: 0 }));
  run(world, 300);
  expect(closestPair(world, walkers)).toBeGreaterThan(11.9);
});

test('in a crush, none runs away for good by giving way to one who gives way to it', () => {
  const world = createWorld();
  const walkers = Array.from({ length: 80 }, (_, i) => {
    const [x, y] = [300 * Math.cos((i * Math.PI) / 40), 300 * Math.sin((i * Math.PI) / 40)];
    return world.spawn('walker', { x, y, goal: [-x, -y], priority: i % 9 ? 0 : 1 });
  });
  run(world, 1800);
  expect(walkers.filter((walker) => journeyOf(world, walker).status !== 'arrived')).toEqual([]);
});

test('keeping to the right does not make it miss a narrow gap', () => {
  const world = worldOf(['.......', '###.###', ...Array(5).fill('.......')]);
  world.spawn('player', { x: 54, y: 58 });
  const walker = world.spawn('walker', { x: 24, y: 10, goal: [54, 100] });
  expect(walk(world, [walker], 4)).toMatchObject({ late: 0, stuck: 0 });
});

test('small, large, slow and fast walkers cross without overlap', () => {
  const world = createWorld();
  const walkers = Array.from({ length: 12 }, (_, i) => {
    const [x, y, side] = [200 * Math.cos((i * Math.PI) / 6), 200 * Math.sin((i * Math.PI) / 6), [6, 12, 40][i % 3]];
    return {
      radius: side / 2,
      entity: world.spawn('walker', { x, y, size: [side, side], speed: [60, 200][i % 2], goal: [-x, -y] }),
    };
  });
  const pairs = walkers.flatMap((a, i) => walkers.slice(0, i).map((b) => [a, b]));
  const gaps = watch(world, 720, () =>
    Math.min(...pairs.map(([a, b]) => closestPair(world, [a.entity, b.entity]) - a.radius - b.radius)),
  );
  expect(Math.min(...gaps)).toBeGreaterThanOrEqual(0);
  expect(walkers.filter(({ entity }) => journeyOf(world, entity).status !== 'arrived')).toEqual([]);
});

test('a walker goes round a sentry that stands in its way', () => {
  const world = createWorld();
  world.spawn('sentry', { x: 150, y: 80 });
  const walker = world.spawn('walker', { x: 40, y: 80, goal: [280, 80] });
  let nearest = Infinity;
  for (let tick = 0; tick < 300; tick++) {
    world.step();
    const { x, y } = world.transform(walker).getPosition();
    nearest = Math.min(nearest, Math.hypot(x - 150, y - 80));
  }
  expect(nearest).toBeGreaterThan(11.99);
  expect(world.statusOf(walker).state).toBe('arrived');
});

test('one that is wedged between two who give no way tries the other side', () => {
  const world = createWorld();
  world.spawn('walker', { x: 12, y: 3, priority: 1 });
  world.spawn('walker', { x: -8, y: 14, priority: 1 });
  const walker = world.spawn('walker', { x: 0, y: 5, goal: [60, -10] });
  expect(run(world, 300).map(({ type, source }) => [type, source])).toEqual([['arrived', walker]]);
});

test('one whose goal touches another that cannot make room arrives there', () => {
  const world = createWorld({ level: levelFromRows(['....']) });
  world.spawn('walker', { x: 56, y: 8, size: [16, 16] });
  const walker = world.spawn('walker', { x: 8, y: 8, size: [16, 16], goal: [40, 8] });
  expect(run(world, 120).map(({ type, source }) => [type, source])).toEqual([['arrived', walker]]);
  expect(world.transform(walker).getPosition().x).toBeCloseTo(40, 1);
});
