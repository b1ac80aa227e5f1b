import fc from 'fast-check';
import {
  AI,
  AiBehaviour,
  Collider,
  createRandom,
  createWorld,
  Health,
  levelFromRows,
  Transform,
  Velocity,
} from 'foecraft';
import { describe, expect, test } from 'vitest';
import { add, addKamikaze, addPlayer, positionOf, run, typesOf } from '../support/worlds.ts';

describe.each(['simd', 'scalar'])('a kamikaze on %s kernels', (kernels) => {
  const open = (options = {}) => createWorld({ kernels, ...options });

  test('moves one unit in a tick at speed 60, and faces its way', () => {
    const world = open();
    addPlayer(world, 100, 0);
    const enemy = addKamikaze(world, 0, 0, 400, 8);
    world.step();
    expect(world.kernels).toBe(kernels);
    expect(positionOf(world, enemy)).toEqual({ x: 1, y: 0 });
    expect(world.transform(enemy).getHeading()).toEqual({ x: 1, y: 0 });
  });

  test('chases the nearer player, and the other from the tick after that one dies', () => {
    const world = open();
    const first = addPlayer(world, 100, 0);
    const second = addPlayer(world, -30, 0, Health(10));
    const enemy = addKamikaze(world, 0, 0);
    world.step();
    expect([positionOf(world, enemy).x, world.statusOf(enemy).target]).toEqual([-1, second]);
    world.damage(second, 10);
    expect(typesOf(run(world, 1))).toEqual(['damaged', 'died']);
    expect([positionOf(world, enemy).x, world.statusOf(enemy).target]).toEqual([0, first]);
  });

  test('stands still on top of the player, with no player, and with none in detection', () => {
    for (const players of [[[5, 5]], [], [[106, 5]]]) {
      const world = open();
      for (const [x, y] of players) addPlayer(world, x, y);
      const enemy = addKamikaze(world, 5, 5, 100);
      world.set(enemy, Velocity, { x: 9, y: 9 });
      run(world, 3);
      expect(world.get(enemy, Transform)).toMatchObject({ x: 5, y: 5, headingX: 1, headingY: 0 });
      expect(world.get(enemy, Velocity)).toEqual({ x: 0, y: 0 });
    }
  });

  test('strikes once when its range is reached before it moves, and is removed', () => {
    const world = open();
    const hero = addPlayer(world, 10, 0, Health(100));
    const enemy = addKamikaze(world, 0, 0, 400, 8, { speed: 60, damage: 7 });
    expect(run(world, 2)).toEqual([]);
    expect(run(world, 5)).toMatchObject([
      { type: 'struck', tick: 3, source: enemy, target: hero, x: 2, value: 7 },
      { type: 'damaged', source: enemy, target: hero, value: 7 },
    ]);
    expect([world.isAlive(enemy), world.get(hero, Health).current]).toEqual([false, 93]);
  });

  test('cannot hurt a player without health, and kills one with health only once', () => {
    const world = open();
    const [ghost, mortal] = [addPlayer(world, 0, 0), addPlayer(world, 500, 0, Health(15))];
    for (const x of [1, 501, 502, 503]) addKamikaze(world, x, 0, 50, 8);
    expect(typesOf(run(world, 2))).toEqual(['struck', 'struck', 'damaged', 'struck', 'damaged', 'struck', 'died']);
    expect(world.query()).toEqual([ghost]);
    expect(world.isAlive(mortal)).toBe(false);
  });

  test('flies at 30 by default, times the scale factor', () => {
    const world = open();
    addPlayer(world, 0, 1000);
    const enemy = add(world, Transform(0, 0), Velocity(0, 0), AI(AiBehaviour.Kamikaze));
    world.setScaleFactor(4);
    run(world, 60);
    expect(positionOf(world, enemy)).toEqual({ x: 0, y: 120 });
  });

  test('never flies past the player', () => {
    const place = fc.integer({ min: -50_000, max: 50_000 }).map((thousandths) => Math.fround(thousandths / 1000));
    fc.assert(
      fc.property(place, place, place, fc.integer({ min: 1000, max: 1e6 }), (to, x, y, speed) => {
        const world = open({ capacity: 2 });
        addPlayer(world, to, 0);
        const enemy = addKamikaze(world, x, y, Infinity, 0, { speed });
        for (let tick = 0; tick < 9; tick++) {
          world.step();
          expect(
            Math.min((positionOf(world, enemy).x - to) * (x - to), positionOf(world, enemy).y * y),
          ).toBeGreaterThanOrEqual(-0);
        }
        expect(positionOf(world, enemy).x).toBeCloseTo(to, 5);
      }),
    );
  });

  test('picks among hundreds of players the one that trying each would, the lowest slot on a tie', () => {
    for (const [seed, spread, grain] of [
      [1, 2000, 0.01],
      [2, 60, 4],
      [3, 1e7, 1],
    ]) {
      const random = createRandom(seed);
      const somewhere = (scale) => Math.fround(Math.round(((random() - 0.5) * spread * scale) / grain) * grain);
      const world = open();
      const players = Array.from({ length: 300 }, (_, i) => [somewhere(i % 2 ? 1 : 0.1), somewhere(1)]);
      const handles = players.map(([x, y]) => addPlayer(world, x, y));
      const starts = Array.from({ length: 3000 }, () => [somewhere(2), somewhere(2)]);
      const enemies = starts.map(([x, y]) => addKamikaze(world, x, y));
      world.step();
      const f = Math.fround;
      const nearest = starts.map(([x, y]) => {
        const squares = players.map(([px, py]) => f(f(f(px - x) * f(px - x)) + f(f(py - y) * f(py - y))));
        return handles[squares.indexOf(Math.min(...squares))];
      });
      expect(enemies.map((enemy) => world.statusOf(enemy).target)).toEqual(nearest);
    }
  });

  test('flies over walls without a collider, and is stopped by them with one', () => {
    const world = open({ level: levelFromRows(['..#..']) });
    addPlayer(world, 72, 8);
    const [flyer, walker] = [addKamikaze(world, 8, 8), addKamikaze(world, 8, 8)];
    world.addComponent(walker, Collider(8));
    run(world, 100);
    expect([positionOf(world, flyer).x, positionOf(world, walker).x]).toEqual([72, 28]);
  });
});

test('the SIMD kernels and their twins leave the same bytes', () => {
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom(0, 1, 4, 40), fc.constantFrom(0.001, 30, 1e17), (seed, players, spread) => {
      const [simd, scalar] = ['simd', 'scalar'].map((kernels) => {
        const random = createRandom(seed);
        const pick = (...choices) => choices[Math.floor(random() * choices.length)];
        const place = () => pick(0, Math.round(random() * 9), (random() - 0.5) * 9) * spread;
        const world = createWorld({ kernels, capacity: 256, tickRate: pick(60, 29.97) });
        world.setScaleFactor(pick(1, 0.3, 1e30));
        for (let i = 0; i < players; i++) addPlayer(world, place(), place(), Health(25));
        for (let i = 0; i < 150; i++) {
          const options = { speed: pick(0, 60, 7777.7, 3e38) };
          const entity = pick(
            () => addKamikaze(world, place(), place(), pick(Infinity, 3 * spread), pick(0, spread), options),
            () => add(world, Transform(place(), place()), Velocity(place(), pick(0, 3e38))),
            () => world.spawn('sentry', { x: place(), y: place(), sight: { range: 4 * spread, fov: pick(10, 200) } }),
          )();
          if (random() < 0.1) world.destroyEntity(entity);
        }
        const events = run(world, 12);
        expect(Object.values(world.columns(Transform)).some((column) => column.some(Number.isNaN))).toBe(false);
        return { events, snapshot: Buffer.from(world.snapshot()).toString('hex'), hash: world.hash() };
      });
      expect(simd).toEqual(scalar);
    }),
    { numRuns: 60 },
  );
});
