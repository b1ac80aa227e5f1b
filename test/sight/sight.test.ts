import fc from 'fast-check';
import {
  Blocks,
  Collider,
  checkSight,
  createRandom,
  createWorld,
  levelFromRows,
  Obstacle,
  Sight,
  sightCone,
  Transform,
} from 'foecraft';
import { expect, test } from 'vitest';
import { add, addPlayer, positionOf, randomRows, run, typesOf } from '../support/worlds.ts';

const field = levelFromRows(Array(20).fill('.'.repeat(20)));
const eyeAt = (x, y, options = {}) => ({ x, y, heading: { x: 1, y: 0 }, range: 100, fov: 90, ...options });

test('of five points round an eye, only the one in range and in the cone is seen', () => {
  const offsets = [
    [50, 49],
    [50, 51],
    [10, 80],
    [101, 0],
    [-50, 0],
    [50, 50],
    [100, 0],
    [0, 0],
  ];
  expect(offsets.map(([x, y]) => checkSight(field, eyeAt(160, 160), { x: 160 + x, y: 160 + y }).reason)).toEqual([
    'seen',
    'outside-cone',
    'outside-cone',
    'out-of-range',
    'outside-cone',
    'seen',
    'seen',
    'seen',
  ]);
});

test('two walls that share only a corner hide a target, until either goes', () => {
  const look = (rows) =>
    checkSight(levelFromRows(rows), eyeAt(8, 8, { heading: { x: 1, y: 1 } }), { x: 24, y: 24, radius: 4 });
  const verdict = look(['.#', '#.']);
  expect(verdict).toMatchObject({ visible: false, reason: 'blocked' });
  expect(verdict.rays.slice(1).map(({ blocker }) => blocker)).toEqual([
    { column: 0, row: 1 },
    { column: 1, row: 0 },
  ]);
  expect([look(['..', '#.']).visible, look(['.#', '..']).visible]).toEqual([true, true]);
});

test('a shoulder round a corner is seen by three rays but not by one, nor when two are needed', () => {
  const level = levelFromRows(['......', '...#..']);
  const sees = (options) => checkSight(level, eyeAt(8, 14, options), { x: 88, y: 19, radius: 6 }).visible;
  expect([{}, { rays: 1 }, { minRays: 2 }, { rays: 5, minRays: 2 }].map(sees)).toEqual([true, false, false, true]);
});

test('a shoulder that pokes through a thin wall is not seen', () => {
  const world = createWorld();
  const wall = add(world, Transform(50, 2), Collider(90, 1), Obstacle());
  const verdict = checkSight(world.level, eyeAt(0, 0), { x: 80, y: 5, radius: 6 });
  expect(verdict.rays.map(({ blocker }) => blocker)).toEqual([{ entity: wall }, { entity: wall }, { entity: wall }]);
});

test('parallel rays peek round a pillar, but not from inside a wall', () => {
  const sees = (rows, spread) =>
    checkSight(levelFromRows(rows), eyeAt(12, 24, { spread }), { x: 88, y: 24, radius: 10 }).visible;
  const pillar = ['......', '.#....', '......'];
  expect([sees(pillar, 'fan'), sees(pillar, 'parallel'), sees(['#.....', '.#....', '#.....'], 'parallel')]).toEqual([
    false,
    true,
    false,
  ]);
});

test('the near radius senses behind, wide cones reach round, and glass and bushes do what they should', () => {
  const behind = (options, y = 160) => checkSight(field, eyeAt(160, 160, options), { x: 140, y }).visible;
  expect([
    behind({ nearRadius: 20 }),
    behind({ nearRadius: 19 }),
    behind({ fov: 360 }),
    behind({ fov: 270 }),
    behind({ fov: 270 }, 181),
  ]).toEqual([true, false, true, false, true]);
  const through = (blocks) =>
    checkSight(levelFromRows(['.?.'], { legend: { '?': { blocks } } }), eyeAt(8, 8), { x: 40, y: 8 }).visible;
  expect([through(Blocks.Movement | Blocks.Shots), through(Blocks.Sight)]).toEqual([true, false]);
});

test('a target that wavers between 99 and 101 is spotted once, and lost only past 120', () => {
  const world = createWorld();
  const eye = add(world, Transform(0, 0), Sight({ range: 100, loseRange: 120 }));
  const hero = addPlayer(world, 0, 0);
  const at = (x) => {
    world.transform(hero).setPosition(x, 0);
    return run(world, 1);
  };
  expect([101, 99, 101, 99, 101, 120].flatMap(at)).toMatchObject([
    { type: 'spotted', tick: 2, source: eye, target: hero },
  ]);
  expect([121, 101].flatMap(at)).toMatchObject([{ type: 'lost', source: eye, target: hero }]);
});

test('a sentry turns at its rate to follow whom it sees, and a door closing blinds it', () => {
  const world = createWorld({ level: field });
  const sentry = world.spawn('sentry', { x: 100, y: 100, turnRate: 90 });
  const hero = world.spawn('player', {
    x: 160,
    y: 100,
    route: [
      [160, 160],
      [100, 160],
    ],
  });
  const door = world.spawn('door', { x: 100, y: 130, size: [40, 4], open: true });
  expect(typesOf(run(world, 150))).toEqual(['spotted']);
  expect([world.transform(sentry).getAngle(), world.statusOf(sentry)]).toEqual([90, { state: 'watch', target: hero }]);
  world.set(door, Obstacle, { open: false });
  expect(world.checkSight(sentry, hero).rays[0].blocker).toEqual({ entity: door });
  expect([typesOf(run(world, 1)), world.statusOf(sentry).target]).toEqual([['lost'], 0]);
});

test('enemies see only players unless teams say otherwise, and neither party blocks the ray', () => {
  const world = createWorld();
  const eye = world.spawn('sentry', { x: 0, y: 0, turnRate: 0 });
  world.spawn('sentry', { x: 20, y: 0 });
  const [rival, hero] = [world.spawn('sentry', { x: 40, y: 30, team: 2 }), world.spawn('player', { x: 60, y: 0 })];
  for (const entity of [eye, hero]) world.addComponent(entity, Obstacle());
  expect(run(world, 1) && world.seenBy(eye)).toEqual([rival, hero]);
  world.setHostile(1, 2, false);
  expect(run(world, 1) && world.seenBy(eye)).toEqual([hero]);
});

test('staggered observers keep what they saw between looks', () => {
  const world = createWorld();
  addPlayer(world, 50, 0);
  for (let i = 0; i < 4; i++) add(world, Transform(0, i), Sight({ every: 4 }));
  expect(run(world, 12).map(({ type, tick }) => `${type} ${tick}`)).toEqual([
    'spotted 1',
    'spotted 2',
    'spotted 3',
    'spotted 4',
  ]);
});

const options = fc.record({
  range: fc.constantFrom(0, 30, 80, Infinity),
  fov: fc.constantFrom(0, 45, 90, 180, 300, 360),
  nearRadius: fc.constantFrom(0, 0, 24),
});

test.each(['simd', 'scalar'])('a world on %s kernels sees exactly what checkSight does', (kernels) => {
  let seen = 0;
  fc.assert(
    fc.property(randomRows(12), options, fc.nat(), fc.constantFrom(3, 15, 16, 30, 90), (rows, view, seed, targets) => {
      const random = createRandom(seed);
      const pick = (...choices) => choices[Math.floor(random() * choices.length)];
      const place = () => ({ x: 4 * Math.floor(random() * 48), y: 4 * Math.floor(random() * 48) });
      const world = createWorld({ level: levelFromRows(rows), kernels });
      const sight = { ...view, rays: pick(3, 5), minRays: pick(1, 1, 2), spread: pick('fan', 'parallel') };
      for (let i = pick(0, 12); i > 0; i--) world.spawn('obstacle', { ...place(), size: [5, 9] });
      const heroes = Array.from({ length: targets }, () =>
        world.spawn('player', { ...place(), size: pick([0, 0], [12, 20], [30, 30]) }),
      );
      const eyes = Array.from({ length: 40 }, () =>
        world.spawn('sentry', { ...place(), sight, turnRate: 0, heading: [pick(-1, 1, 0.3), pick(-1, 0, 1)] }),
      );
      world.step();
      for (const eye of eyes) {
        const observer = { ...positionOf(world, eye), heading: world.transform(eye).getHeading(), ...sight };
        const expected = heroes.filter(
          (hero) =>
            checkSight(world.level, observer, {
              ...positionOf(world, hero),
              radius: world.get(hero, Collider).width / 2,
            }).visible,
        );
        expect(world.seenBy(eye)).toEqual(expected);
        seen += expected.length;
      }
    }),
    { numRuns: 40 },
  );
  expect(seen).toBeGreaterThan(1000);
});

test('a crowd of observers of mixed teams and staggers sees a few targets alike on both kinds of kernel', () => {
  const [simd, scalar] = ['simd', 'scalar'].map((kernels) => {
    const random = createRandom(4);
    const place = () => ({ x: 200 * random(), y: 200 * random(), heading: [random() - 0.5, random() - 0.5] });
    const world = createWorld({ kernels });
    const heroes = [0, 2, 3].map((team) => world.spawn('player', { ...place(), team }));
    world.setHostile(1, 2, false);
    for (let i = 0; i < 3000; i++) {
      const sight = { fov: 360 * random(), every: 1 + (i % 3) };
      if (i % 7 === 0) world.spawn('exit', place());
      else world.spawn('sentry', { ...place(), sight, ...(i < 5 && { team: 3 }) });
    }
    const spotted = [];
    for (let tick = 0; tick < 4; tick++) {
      world.step();
      for (const { type, target } of world.events) if (type === 'spotted') spotted.push(heroes.indexOf(target));
    }
    return { hash: world.hash(), counts: heroes.map((_, hero) => spotted.filter((seen) => seen === hero).length) };
  });
  expect(simd).toEqual(scalar);
  expect(Math.min(simd.counts[0], simd.counts[2])).toBeGreaterThan(1000);
  expect(simd.counts[1]).toBeLessThan(5);
});

test.each([10, 60, 256, 257])('%i targets spread thin are seen alike on both kinds of kernel', (count) => {
  const [simd, scalar] = ['simd', 'scalar'].map((kernels) => {
    const random = createRandom(count);
    const place = (side) => ({ x: 9000 + side * (random() - 0.5), y: side * (random() - 0.5) });
    const world = createWorld({ kernels });
    for (let i = 0; i < count; i++) world.spawn('player', place(3000));
    for (let i = 0; i < 3000; i++)
      world.spawn('sentry', { ...place(3400), sight: { range: 180 * random(), fov: 270 } });
    world.step();
    return world.events.map(({ source, target }) => [source, target]);
  });
  expect(simd).toEqual(scalar);
  expect(simd.length).toBeGreaterThan(4 * count);
});

test('the cone is a fan that holds exactly the points that are seen, to a fifth of a unit', () => {
  const inFan = ([eye, ...rim], p) =>
    rim.slice(1).some((b, i) => {
      const side = (from, to) => (to.x - from.x) * (p.y - from.y) - (to.y - from.y) * (p.x - from.x);
      return side(eye, rim[i]) >= 0 && side(rim[i], b) > 0 && side(b, eye) > 0;
    });
  const agreed = { true: 0, false: 0 };
  fc.assert(
    fc.property(randomRows(10), options, fc.nat(), (rows, view, seed) => {
      const random = createRandom(seed);
      const place = () => ({ x: Math.round(random() * 2560) / 16, y: Math.round(random() * 2560) / 16 });
      const world = createWorld({ level: levelFromRows(rows) });
      for (let i = 0; i < 3; i++) world.spawn('obstacle', { ...place(), size: [3, 21] });
      const observer = { ...place(), ...view, heading: { x: random() - 0.5, y: random() - 0.5 } };
      const fan = sightCone(world.level, observer);
      for (let i = 0; i < 300; i++) {
        const point = place();
        const inside = inFan(fan, point);
        const nearby = [
          [0, 0],
          [1, 1],
          [-1, 1],
          [1, -1],
          [-1, -1],
        ].map(([x, y]) => ({ x: point.x + x / 8, y: point.y + y / 8 }));
        if (!nearby.some((p) => checkSight(world.level, observer, p).visible === inside))
          expect.fail(`${JSON.stringify(point)} is ${inside ? 'drawn' : 'not drawn'}`);
        agreed[inside]++;
      }
    }),
    { numRuns: 150 },
  );
  expect(Math.min(agreed.true, agreed.false)).toBeGreaterThan(1500);
});

test.each([
  [{ x: NaN }, /observer's x/],
  [{ heading: { x: 0, y: 0 } }, /heading is zero/],
  [{ fov: 400 }, /"fov" must be a finite number from 0 to 360/],
  [{ rays: 2 }, /"rays" must be one of 1, 3, 5/],
  [{ minRays: 4 }, /"minRays" must be a whole number from 1 to 3/],
  [{ loseRange: 50 }, /"loseRange" must be a finite number of at least 100/],
])('an observer with %o is refused', (fault, message) => {
  expect(() => checkSight(field, eyeAt(8, 8, fault), { x: 20, y: 8 })).toThrow(message);
});
