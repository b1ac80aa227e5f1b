import fc from 'fast-check';
import {
  createPathfinder,
  createRandom,
  createWorld,
  Flight,
  goTo,
  levelFromRows,
  Route,
  Steering,
  Transform,
  Velocity,
  Walker,
} from 'foecraft';
import { expect, test } from 'vitest';
import { addPlayer, randomRows, run } from '../support/worlds.ts';
import { addSteered, angleBetween, between, closestPair, isInWall, speedOf, walk, watch } from './stage.ts';

const seeds = fc.integer({ min: 0, max: 1e9 });

/** The centres of the free tiles in the largest region that a few tries find, shuffled. */
function freeSpots(level, random) {
  const all = Array.from({ length: level.width * level.height }, (_, i) => [
    i % level.width,
    Math.floor(i / level.width),
  ])
    .filter(([column, row]) => !level.isSolid(column, row))
    .map(([column, row]) => ({ x: 16 * column + 8, y: 16 * row + 8, order: random() }))
    .sort((a, b) => a.order - b.order)
    .map(({ x, y }) => ({ x, y }));
  const finder = createPathfinder(level);
  const regions = all.slice(0, 5).map((from) => all.filter((to) => finder.canReach(from, to, { radius: 6 })));
  return regions.sort((a, b) => b.length - a.length)[0] ?? [];
}

const TYPES =
  'seek pursue flee evade arrive orbit hide interpose formation follow patrol wander separation alignment cohesion'.split(
    ' ',
  );

const behaviourOf = (type, other) => ({
  type,
  ...(type === 'interpose' && { other }),
  ...(type === 'formation' && { offset: { x: -20, y: 10 } }),
});

/** A player, walkers, swarmers, flyers and a body for each behaviour, and what the host does to them in a tick. */
function menagerie(level, seed, options = {}) {
  const random = createRandom(seed);
  const spots = freeSpots(level, random);
  fc.pre(spots.length > 20);
  const spot = () => spots[Math.floor(random() * spots.length)];
  const pair = () => Object.values(spot());
  const world = createWorld({ level, seed, ...options });
  const hero = world.spawn('player', { ...spot(), route: [pair(), pair()], loop: true, health: 1e6 });
  for (let i = 0; i < 12; i++) {
    const body = () => ({ ...spot(), size: [4 + 12 * random(), 4 + 12 * random()], speed: 20 + 200 * random() });
    world.spawn('walker', { ...body(), goal: pair(), priority: i % 3, acceleration: i % 2 ? 300 : 0 });
    world.spawn('swarmer', body());
    world.spawn('swarmer', body());
  }
  for (const type of TYPES) {
    const body = addSteered(world, ...pair(), [behaviourOf(type, hero), { type: 'separation' }], {
      turnRate: random() < 0.5 ? 200 : 0,
    });
    world.addComponent(body, Route([pair(), pair()]));
    if (random() < 0.3) world.addComponent(body, Walker());
  }
  world.spawn('flyer', {
    ...spot(),
    homing: 120,
    weave: { amplitude: 9 },
    swoop: [
      [30, 40],
      [90, 0],
    ],
  });
  return { world, spots };
}

test('on random maps no body ever overlaps a wall', () => {
  fc.assert(
    fc.property(randomRows(14), seeds, (rows, seed) => {
      const { world } = menagerie(levelFromRows(rows), seed);
      const bodies = world.query(Transform);
      expect(watch(world, 200, () => bodies.some((body) => isInWall(world, body)))).not.toContain(true);
    }),
    { numRuns: 20 },
  );
});

test('on random maps every walker arrives, and no two overlap', () => {
  fc.assert(
    fc.property(randomRows(16), seeds, (rows, seed) => {
      const level = levelFromRows(rows);
      const spots = freeSpots(level, createRandom(seed));
      fc.pre(spots.length > 100);
      const world = createWorld({ level, seed });
      const goals = spots.slice(12);
      const walkers = spots
        .slice(0, 12)
        .map((spot, i) => world.spawn('walker', { ...spot, goal: Object.values(goals[i]) }));
      const { late, inWall, closest } = walk(world, walkers, 60);
      expect({ late, inWall }).toEqual({ late: 0, inWall: false });
      expect(closest).toBeGreaterThanOrEqual(12);
    }),
    { numRuns: 60, endOnFailure: true },
  );
});

test('on random maps a lone walker or swarmer of any size and speed gets there, about as soon as its path allows', () => {
  const side = fc.constantFrom(3, 12, 15.5, 16);
  fc.assert(
    fc.property(randomRows(16), seeds, side, fc.constantFrom(30, 60, 400), (rows, seed, side, speed) => {
      const level = levelFromRows(rows);
      const [from, to] = freeSpots(level, createRandom(seed));
      fc.pre(to !== undefined);
      const { length } = createPathfinder(level).find(from, to, { radius: side / 2 });
      for (const [kind, event, slack] of [
        ['walker', 'arrived', 1.05],
        ['swarmer', 'struck', 1.4],
      ]) {
        const world = createWorld({ level });
        world.spawn(kind, { ...from, size: [side, side], speed, ...(kind === 'walker' && { goal: [to.x, to.y] }) });
        if (kind === 'swarmer') world.spawn('player', to);
        expect(run(world, (60 * slack * length) / speed + 30)[0]?.type).toBe(event);
      }
    }),
    { numRuns: 150, endOnFailure: true },
  );
});

test('on random maps a horde comes to rest round a player who stands still, without stacking', () => {
  fc.assert(
    fc.property(randomRows(16), seeds, fc.constantFrom(6, 12), (rows, seed, side) => {
      const level = levelFromRows(rows);
      const [hero, ...spots] = freeSpots(level, createRandom(seed));
      fc.pre(spots.length > 100);
      const world = createWorld({ level });
      world.spawn('player', hero);
      const horde = spots
        .slice(0, 50)
        .map((spot) => world.spawn('swarmer', { ...spot, size: [side, side], damage: 0 }));
      expect(run(world, 1800).length).toBeGreaterThan(20);
      expect(horde.filter((swarmer) => speedOf(world, swarmer) > 0)).toEqual([]);
      expect(closestPair(world, horde)).toBeGreaterThan(0.95 * side);
    }),
    { numRuns: 20, endOnFailure: true },
  );
});

test('a snapshot resumes in a fresh world to the same hash, through orders and edits', () => {
  fc.assert(
    fc.property(randomRows(14), seeds, fc.integer({ min: 0, max: 150 }), (rows, seed, ticks) => {
      const level = levelFromRows(rows);
      const { world, spots } = menagerie(level, seed);
      const play = (world, ticks) =>
        watch(world, ticks, () => {
          const spot = spots[world.tick % spots.length];
          const walkers = world.query(Walker);
          if (world.tick % 7 === 0) goTo(world, walkers[world.tick % walkers.length], spot);
          if (world.tick % 11 === 0) world.setTile(spot.x >> 4, spot.y >> 4, world.tick % 2 === 0);
          if (world.tick % 50 === 0) world.destroyEntity(walkers[0]);
          return world.hash();
        });
      play(world, ticks);
      const fresh = createWorld({ level, capacity: 100, kernels: 'scalar' });
      fresh.restore(world.snapshot());
      expect(play(fresh, 120)).toEqual(play(world, 120));
    }),
    { numRuns: 20, endOnFailure: true },
  );
});

test('any mix of behaviours stays within the speed, acceleration and turn limits', () => {
  const limits = fc.record({
    speed: fc.constantFrom(0, 20, 300),
    acceleration: fc.constantFrom(0, 50, 900),
    turnRate: fc.constantFrom(0, 45, 400),
    combine: fc.constantFrom('weight', 'priority'),
  });
  const mixes = fc.array(fc.tuple(fc.constantFrom(...TYPES), fc.constantFrom(0, 0.3, 1, 50)), { maxLength: 6 });
  fc.assert(
    fc.property(mixes, limits, (mix, options) => {
      const world = createWorld();
      world.spawn('player', {
        x: 0,
        y: 0,
        route: [
          [90, 10],
          [-40, 70],
        ],
        loop: true,
      });
      const other = addPlayer(world, 300, 0);
      const behaviours = mix.map(([type, weight]) => ({ ...behaviourOf(type, other), weight }));
      const [body] = [0, 0, 20].map((x) => addSteered(world, x, 0, behaviours, options));
      world.addComponent(
        body,
        Route([
          [0, 0],
          [-50, 20],
        ]),
      );
      const look = () => ({ ...world.get(body, Velocity), heading: world.transform(body).getHeading() });
      const ticks = [look(), ...watch(world, 150, look)];
      const most = (measure) => Math.max(...ticks.slice(1).map((now, i) => measure(now, ticks[i])));
      expect(most(({ x, y }) => Math.hypot(x, y))).toBeLessThan(options.speed + 1e-3);
      expect(most(between)).toBeLessThan((options.acceleration || Infinity) / 60 + 1e-3);
      expect(most((a, b) => angleBetween(a.heading, b.heading))).toBeLessThan(
        (options.turnRate || Infinity) / 60 + 1e-2,
      );
    }),
    { numRuns: 200 },
  );
});

test('extreme places, sizes and speeds leave every number finite', () => {
  const amount = fc.constantFrom(0, 1e-30, 1, 60, 1e9, 9e17);
  const place = fc.constantFrom(0, 1e-30, 24, -1e9, 9e17);
  const body = fc.record({ x: place, y: place, size: fc.tuple(amount, amount), speed: amount });
  fc.assert(
    fc.property(body, body, place, amount, fc.boolean(), (a, b, to, much, walled) => {
      const world = createWorld({ level: walled ? levelFromRows(['....', '..#.', '....']) : undefined });
      const hero = world.spawn('player', { ...a, health: 1e9 });
      for (const options of [a, b]) {
        world.spawn('walker', { ...options, goal: [to, 24], acceleration: much });
        world.spawn('swarmer', options);
        world.spawn('flyer', { ...options, homing: much, weave: { amplitude: much }, swoop: [[to, 0]] });
        for (const type of TYPES)
          addSteered(world, options.x, options.y, [{ ...behaviourOf(type, hero), weight: much }], {
            speed: options.speed,
            turnRate: much,
          });
      }
      run(world, 20);
      for (const type of [Transform, Velocity, Walker, Steering, Flight]) {
        const numbers = world
          .query(type)
          .flatMap((entity) =>
            Object.entries(world.get(entity, type)).map(([key, value]) => [`${world.kindOf(entity)} ${key}`, value]),
          );
        expect(numbers.filter(([, value]) => ![value].flat().every((one) => Number.isFinite(+one)))).toEqual([]);
      }
    }),
    { numRuns: 150, endOnFailure: true },
  );
});
