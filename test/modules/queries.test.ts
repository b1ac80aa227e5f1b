import fc from 'fast-check';
import * as F from 'foecraft';
import { expect, test } from 'vitest';
import { randomRows, run } from '../support/worlds.ts';

const { Blocks, createWorld, levelFromRows, nearby, raycast, sweepBox } = F;

const level = levelFromRows(['########', '#..g.#.#', '#......#', '########'], {
  legend: { g: { blocks: Blocks.Movement } },
});
const [from, to] = [
  { x: 24, y: 24 },
  { x: 104, y: 24 },
];

test('a ray stops at what blocks sight, and a box at what blocks movement', () => {
  const wall = { x: 80, y: 24, normal: { x: -1, y: 0 }, fraction: 0.7, distance: 56, blocker: { column: 5, row: 1 } };
  expect(raycast(level, from, to)).toEqual(wall);
  expect(raycast(level, from, to, { blocks: Blocks.Movement })).toMatchObject({ x: 48, blocker: { column: 3 } });
  expect(raycast(level, from, { x: 24, y: 0 })).toMatchObject({ y: 16, normal: { x: 0, y: 1 } });
  expect(raycast(level, from, { x: 104, y: 46 })).toBeNull();
  expect(raycast(level, { x: 88, y: 24 }, from)).toMatchObject({ fraction: 0, normal: { x: 1, y: 0 } });
  expect(raycast(level, { x: -50, y: 24 }, from)).toMatchObject({ fraction: 0 });
  expect(sweepBox(level, from, to, { size: [12, 12] })).toMatchObject({ x: 42, y: 24, normal: { x: -1, y: 0 } });
  expect(sweepBox(level, { x: 24, y: 40 }, { x: 104, y: 40 }, { size: [16, 16] })).toBeNull();
});

test('a ray is stopped exactly when sight is, and its hit lies on the tile that it names', () => {
  const point = fc.record({ x: fc.integer({ min: 1, max: 63 }), y: fc.integer({ min: 1, max: 63 }) });
  fc.assert(
    fc.property(randomRows(8), point, point, (rows, a, b) => {
      const [start, end] = [a, b].map(({ x, y }) => ({ x: 2 * x, y: 2 * y }));
      const tiles = levelFromRows(rows);
      const hit = raycast(tiles, start, end);
      const eye = { ...start, heading: { x: 1, y: 0 }, fov: 360, range: 999 };
      expect(hit === null).toBe(F.checkSight(tiles, eye, end).visible);
      if (!hit) return;
      const { column, row } = hit.blocker;
      expect(Math.max(Math.abs(hit.x - 16 * column - 8), Math.abs(hit.y - 16 * row - 8))).toBeLessThan(8 + 1e-9);
      expect(hit.normal.x * (end.x - start.x) + hit.normal.y * (end.y - start.y)).toBeLessThanOrEqual(0);
    }),
    { numRuns: 1000 },
  );
});

test('casts meet shut doors, and with a filter the bodies of a world', () => {
  const world = createWorld({ level });
  const [a, b] = [
    { x: 24, y: 40 },
    { x: 104, y: 40 },
  ];
  const [guard, ally, player] = [
    ['guard', 24],
    ['archer', 50],
    ['player', 70],
  ].map(([kind, x]) => world.spawn(kind, { x, y: 40 }));
  const door = world.spawn('door', { x: 90, y: 40 });
  expect(raycast(world.level, a, b)).toMatchObject({ x: 84, blocker: { entity: door } });
  expect(raycast(world, a, b, { ignore: door })).toBeNull();
  expect(raycast(world, a, b, { entities: { of: guard } })).toMatchObject({ x: 44, blocker: { entity: ally } });
  const foes = { entities: { of: guard, side: 'foes' } };
  expect(raycast(world, a, b, foes)).toMatchObject({ x: 64, normal: { x: -1, y: 0 }, blocker: { entity: player } });
  expect(sweepBox(world, a, b, { size: [8, 8], ...foes })).toMatchObject({ x: 60, blocker: { entity: player } });
  expect(raycast(world, { x: 24, y: 33 }, { x: 80, y: 33 }, foes)).toBeNull();
  expect(() => raycast(level, a, b, foes)).toThrow(/give raycast the world/);
  expect(() => raycast(level, a, { x: 1 })).toThrow(/The y of raycast's end/);
});

test('nearby finds what a look at every entity finds: the nearest first, and ties by slot', () => {
  const place = fc.record({ x: fc.integer({ min: -20, max: 20 }), y: fc.integer({ min: -20, max: 20 }) });
  fc.assert(
    fc.property(fc.array(place, { maxLength: 60 }), place, fc.nat(30), (places, centre, radius) => {
      const world = F.createCoreWorld({ capacity: 64 });
      const all = places.map(({ x, y }) => ({ entity: world.spawn('exit', { x: 10 * x, y: 10 * y }), x, y }));
      const squared = ({ x, y }) => (x - centre.x) ** 2 + (y - centre.y) ** 2;
      const expected = all.filter((each) => squared(each) <= radius ** 2).sort((a, b) => squared(a) - squared(b));
      const found = nearby(world, { x: 10 * centre.x, y: 10 * centre.y, radius: 10 * radius });
      expect(found).toEqual(expected.map(({ entity }) => entity));
    }),
  );
});

test('nearby misses nobody and adds nobody while bodies creep from where they were first indexed', () => {
  const random = F.createRandom(5);
  const world = F.createCoreWorld({ capacity: 80 });
  const spread = (width) => width * (random() - 0.5);
  const bodies = Array.from({ length: 80 }, () => world.createEntity());
  for (const body of bodies) {
    world.addComponent(body, F.Transform(spread(300), spread(300)));
    world.addComponent(body, F.Velocity(spread(90), spread(90)));
  }
  for (let tick = 0; tick < 120; tick++) {
    world.step();
    const circle = { x: spread(200), y: spread(200), radius: 60 };
    const inside = bodies.filter((body) => {
      const { x, y } = world.transform(body).getPosition();
      return Math.hypot(x - circle.x, y - circle.y) <= circle.radius;
    });
    expect(new Set(nearby(world, circle))).toEqual(new Set(inside));
  }
});

test('nearby filters by side, team, kind and component', () => {
  const world = createWorld();
  const [guard, archer, player, door] = ['guard', 'archer', 'player', 'door'].map((kind, i) =>
    world.spawn(kind, { x: 20 * i, y: 0 }),
  );
  const find = (filter) => nearby(world, { x: 0, y: 0, radius: Infinity, ...filter });
  expect(find({ of: guard })).toEqual([archer, player, door]);
  expect(find({ of: guard, side: 'foes' })).toEqual([player]);
  expect(find({ of: guard, side: 'allies' })).toEqual([archer]);
  expect(find({ team: 1 })).toEqual([guard, archer]);
  expect(find({ kind: ['door', 'archer'] })).toEqual([archer, door]);
  expect(find({ with: [F.Health], without: [F.Weapon], limit: 1 })).toEqual([guard]);
  expect(find({ radius: undefined, size: [80, 0] })).toEqual([guard, archer, player]);
  expect(() => find({ side: 'foes' })).toThrow(/"side" needs "of"/);
  expect(() => find({ kind: 'gaurd' })).toThrow(/Did you mean "guard"/);
});

test('nearby follows every way of moving, removing and restoring a body', () => {
  const inside = [];
  const move = (world) => {
    at(world, 0);
    if (world.tick === 2) world.columns(F.Transform).x[0] = 500;
  };
  const systems = [
    { name: 'move', phase: 'input', run: move },
    { name: 'ask', phase: 'index', run: (world) => inside.push(at(world, 500)) },
  ];
  const at = (world, x) => nearby(world, { x, y: 0, radius: 0.5 }).length;
  const world = createWorld({ systems });
  const player = world.spawn('player', { x: 0, y: 0 });
  const snapshot = world.snapshot();
  const moves = [
    [100, () => world.transform(player).setPosition(100, 0)],
    [200, () => world.set(player, F.Transform, { x: 200 })],
    [300, () => (world.columns(F.Transform).x[0] = 300)],
    [301, () => world.update(1 / 60, () => world.setInput(player, { x: 1, y: 0 }))],
    [501, () => world.step()],
    [0, () => world.restore(snapshot)],
  ];
  for (const [x, move] of moves) {
    expect(at(world, x)).toBe(0);
    move();
    expect(at(world, x)).toBe(1);
  }
  expect(inside).toEqual([0, 1]);
  world.destroyEntity(player);
  expect(at(world, 0)).toBe(0);
});

test('an agent asks from where it stands, and never finds itself', () => {
  let answers = [];
  const tick = (agent) => {
    answers = [agent.nearby(100, { side: 'foes' }), agent.raycast(104, 24, { entities: {} }), agent.sweepBox(104, 24)];
    return 'running';
  };
  const scout = F.defineEnemy('scout', { brain: F.defineAction('ask', { tick }) });
  const world = F.createCoreWorld({ level, enemies: [scout] });
  world.spawn(scout, from);
  const player = world.spawn('player', { x: 72, y: 24 });
  run(world, 1);
  expect(answers).toMatchObject([[player], { x: 66, blocker: { entity: player } }, { x: 42, blocker: { column: 3 } }]);
});

test("a position query takes a game's own tests and scores, and explains them", () => {
  const world = createWorld({ level });
  const guard = world.spawn('guard', { x: 24, y: 40 });
  const tests = { dry: ({ x, entity, about }) => entity === guard && about.x === 104 && x < 80 };
  const query = F.definePositionQuery({ spots: 'reachable', tests, scores: { east: ({ x, y }) => x + y / 100 } });
  expect(F.findPosition(world, guard, query, to)).toEqual({ x: 72, y: 40 });
  const spots = F.explainPositions(world, guard, query, to);
  expect(spots.find(({ best }) => best)).toMatchObject({ x: 72, y: 40 });
  expect(spots.find(({ x, y }) => x === 88 && y === 40)).toMatchObject({ rejected: 'custom', test: 'dry' });
  const broken = F.definePositionQuery({ spots: 'reachable', scores: { odd: () => NaN } });
  expect(() => F.findPosition(world, guard, broken, to)).toThrow(/position score "odd"/);
  expect(() => F.definePositionQuery({ spots: 'grid', tests: { dry: true } })).toThrow(
    /"tests.dry" must be a function/,
  );
});
