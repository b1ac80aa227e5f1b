import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Health } from '../../src/core/bodies/components.ts';
import { Blocks } from '../../src/core/space/level.ts';
import type { World } from '../../src/core/world/world.ts';
import { createWorld } from '../../src/index.ts';
import { AttackTokens, Melee, Weapon, type WeaponOptions } from '../../src/modules/combat/arms.ts';
import { attackOf, cancelAttack, checkShot, orderAttack } from '../../src/modules/combat/functions.ts';
import { floorAt, maps, only, openRows, run, worldOf } from '../perception/stage.ts';

function armed(world: World, x: number, y: number, arms: ReturnType<typeof Weapon | typeof Melee> = Weapon()) {
  const agent = world.spawn('sentry', { x, y, sight: { range: 0 } });
  world.addComponent(agent, arms);
  return agent;
}

function duel(options: WeaponOptions = {}, seed = 0) {
  const world = createWorld({ capacity: 256, seed });
  const archer = armed(world, 0, 0, Weapon(options));
  const player = world.spawn('player', { x: 100, y: 0, health: 1000 });
  return { world, archer, player, order: () => orderAttack(world, archer, player) };
}

describe('timing', () => {
  test('it reacts once, then winds up and cools for each shot', () => {
    const { world, order } = duel();
    expect(only(run(world, 200, order), 'fired').map(({ tick }) => tick)).toEqual([31, 109, 187]);
  });

  test('one order makes one attack, whose phases can be followed', () => {
    const { world, archer, order } = duel({ cooldown: 0.1 });
    expect(attackOf(world, archer)).toMatchObject({ phase: 'ready', hold: 'no-order' });
    order();
    run(world, 7);
    expect(attackOf(world, archer)).toMatchObject({ phase: 'reacting', progress: 0.5, hold: 'reacting' });
    run(world, 15);
    expect(attackOf(world, archer)).toMatchObject({ phase: 'winding-up', progress: 0.5, hold: undefined });
    expect(only(run(world, 200), 'fired')).toHaveLength(1);
  });

  test('a cancelled wind-up fires nothing, and cancelling does not cut a cooldown short', () => {
    const { world, archer, order } = duel({ reaction: 0 });
    run(world, 10, order);
    cancelAttack(world, archer);
    expect(only(run(world, 20), 'fired')).toEqual([]);
    expect(only(run(world, 20, order), 'fired')).toHaveLength(1);
    cancelAttack(world, archer);
    expect(only(run(world, 70, order), 'fired')).toEqual([]);
  });

  test('an attack ends when its target is removed', () => {
    const { world, player, order } = duel();
    run(world, 20, order);
    world.destroyEntity(player);
    expect(run(world, 60)).toEqual([]);
  });
});

describe('patterns', () => {
  const fired = (options: WeaponOptions, seed = 0) => {
    const { world, order } = duel({ reaction: 0, windUp: 0, ...options }, seed);
    order();
    return only(run(world, 60), 'fired');
  };
  const angles = (options: WeaponOptions, seed = 0) => fired(options, seed).map(({ value }) => value);

  test('a burst comes at its gap, a ring all round and a fan about the aim', () => {
    expect(fired({ burst: 3 }).map(({ tick }) => tick)).toEqual([1, 7, 13]);
    expect(angles({ ring: 4 })).toEqual([0, 90, 180, -90]);
    expect(angles({ ring: 3, arc: 40 })).toEqual([-20, 0, 20]);
  });

  test('spread fills its angle and follows the seed', () => {
    const options = { ring: 100, arc: 0, spread: 20 };
    expect(Math.max(...angles(options))).toBeCloseTo(9.6, 0);
    expect(Math.min(...angles(options))).toBeCloseTo(-9.6, 0);
    expect(angles(options)).toEqual(angles(options));
    expect(angles(options, 1)).not.toEqual(angles(options));
  });

  test('a weapon without projectiles only raises fired, with the muzzle and the angle', () => {
    const world = createWorld();
    const archer = armed(world, 5, 5, Weapon({ projectiles: false }));
    orderAttack(world, archer, { x: 5, y: 80 });
    expect(run(world, 60)).toMatchObject([{ type: 'fired', source: archer, other: 0, x: 5, y: 5, value: 90 }]);
    expect(world.entityCount).toBe(1);
  });

  test('friendly fire hits allies', () => {
    const { world, order } = duel({ ring: 2, friendlyFire: true });
    const ally = world.spawn('sentry', { x: -50, y: 0 });
    order();
    run(world, 60);
    expect(world.get(ally, Health).current).toBe(90);
  });
});

describe('aim', () => {
  test('every arrow meets a small target that keeps its course', () => {
    const coordinate = fc.integer({ min: -140, max: 140 });
    fc.assert(
      fc.property(
        coordinate,
        coordinate,
        fc.integer({ min: 0, max: 62 }),
        fc.integer({ min: 0, max: 100 }),
        (x, y, turn, speed) => {
          const world = createWorld({ capacity: 8 });
          const archer = armed(world, 0, 0, Weapon({ radius: 1 }));
          const route = [[x + 5000 * Math.cos(turn / 10), y + 5000 * Math.sin(turn / 10)] as const];
          const player = world.spawn('player', { x, y, speed, route, size: [2, 2] });
          world.step();
          orderAttack(world, archer, player);
          expect(only(run(world, 150), 'hit')).toHaveLength(1);
        },
      ),
    );
  });

  test('a target too fast to catch is aimed at where it is, and one heading for a wall where it stops', () => {
    const world = worldOf(openRows(10, 4));
    const archer = armed(world, 8, 8);
    expect(checkShot(world, archer, { x: 100, y: 8, vx: 240 }).aim).toEqual({ x: 100, y: 8 });
    expect(checkShot(world, archer, { x: 100, y: 8, vx: -240 }).aim).toEqual({ x: 54, y: 8 });
    expect(checkShot(world, archer, { x: 150, y: 56, vy: 100 })).toMatchObject({ clear: true, aim: { x: 150, y: 62 } });
  });
});

describe('holding fire', () => {
  test('a wall that only the width of the arrow would meet is named', () => {
    const world = worldOf(['.......', '...#...']);
    const archer = armed(world, 8, 14, Weapon({ radius: 3 }));
    const player = world.spawn('player', { x: 104, y: 14, size: [2, 2] });
    expect(run(world, 90, () => orderAttack(world, archer, player))).toEqual([]);
    expect(attackOf(world, archer)).toMatchObject({ hold: 'wall', blocker: { column: 3, row: 1 } });
    world.set(archer, Weapon, { radius: 2 });
    expect(only(run(world, 60), 'hit')).toHaveLength(1);
  });

  test('an ally that steps in during the wind-up stops the shot, and costs no cooldown', () => {
    const { world, archer, order } = duel();
    world.spawn('sentry', { x: -7, y: 0 });
    run(world, 25, order);
    const ally = world.spawn('sentry', { x: 50, y: 7 });
    expect(only(run(world, 10, order), 'fired')).toEqual([]);
    expect(attackOf(world, archer)).toMatchObject({ phase: 'ready', hold: 'ally', blocker: { entity: ally } });
    world.destroyEntity(ally);
    expect(only(run(world, 19, order), 'fired')).toHaveLength(1);
  });

  test('an obstacle and the range are reasons too, and an order that cannot start lapses', () => {
    const { world, archer, player, order } = duel({ range: 120 });
    const rock = world.spawn('obstacle', { x: 50, y: 0 });
    run(world, 20, order);
    expect(attackOf(world, archer)).toMatchObject({ hold: 'obstacle', blocker: { entity: rock } });
    expect(checkShot(world, archer, rock).clear).toBe(true);
    world.transform(player).setPosition(0, 130);
    run(world, 1, order);
    expect(attackOf(world, archer)).toMatchObject({ hold: 'out-of-range', blocker: undefined });
    run(world, 16);
    expect(attackOf(world, archer).hold).toBe('no-order');
  });

  test('a shooter inside something that stops shots is told which', () => {
    const world = worldOf(openRows(10, 2));
    const archer = armed(world, 24, 24);
    const smoke = world.spawn('obstacle', { x: 24, y: 24, blocks: Blocks.Shots });
    expect(checkShot(world, archer, { x: 100, y: 24 }).blocker).toEqual({ entity: smoke });
    world.destroyEntity(smoke);
    world.setTile(1, 1, { blocks: Blocks.Shots });
    expect(checkShot(world, archer, { x: 100, y: 24 }).blocker).toEqual({ column: 1, row: 1 });
  });

  test('a shot that is called clear lands, and any other is never fired', () => {
    const verdicts = new Set<boolean>();
    fc.assert(
      fc.property(maps, fc.nat(), fc.nat(), fc.double({ min: 0, max: 7.5, noNaN: true }), (rows, a, b, radius) => {
        const world = worldOf(rows);
        const { x, y } = floorAt(rows, a);
        const archer = armed(world, x, y, Weapon({ radius, reaction: 0, windUp: 0, speed: 600 }));
        const player = world.spawn('player', floorAt(rows, b));
        const { clear } = checkShot(world, archer, player);
        verdicts.add(clear);
        orderAttack(world, archer, player);
        const types = run(world, 40).map(({ type }) => type);
        expect(types.filter((type) => type !== 'spotted')).toEqual(clear ? ['fired', 'hit', 'damaged'] : []);
      }),
      { numRuns: 400 },
    );
    expect(verdicts.size).toBe(2);
  });
});

describe('melee', () => {
  test('a blow lands after its wind-up, unless the target has stepped away', () => {
    const world = createWorld();
    const guard = armed(world, 0, 0, Melee());
    const player = world.spawn('player', { x: 20, y: 0 });
    orderAttack(world, guard, player);
    expect(run(world, 70)).toMatchObject([
      { type: 'struck', tick: 16, source: guard, target: player, value: 10 },
      { type: 'damaged', value: 10 },
    ]);
    orderAttack(world, guard, player);
    run(world, 5);
    world.transform(player).setPosition(21, 0);
    expect(run(world, 20)).toEqual([]);
    expect(attackOf(world, guard).phase).toBe('cooling');
  });

  test('no blow goes through a wall', () => {
    const world = worldOf(['.#.']);
    const guard = armed(world, 8, 8, Melee({ reach: 40 }));
    orderAttack(world, guard, world.spawn('player', { x: 40, y: 8 }));
    expect(run(world, 10)).toEqual([]);
    expect(attackOf(world, guard).hold).toBe('wall');
  });

  test('with both arms it strikes near and shoots far', () => {
    const { world, archer, player, order } = duel();
    world.addComponent(archer, Melee());
    expect(run(world, 60, order).map(({ type }) => type)).toEqual(['fired', 'hit', 'damaged']);
    world.transform(player).setPosition(15, 0);
    expect(run(world, 90, order).map(({ type }) => type)).toEqual(['struck', 'damaged']);
  });

  test('tokens limit how many strike at once, and all get equal turns', () => {
    const world = createWorld();
    const player = world.spawn('player', { x: 0, y: 0, health: 1e6 });
    world.addComponent(player, AttackTokens(2));
    const guards = Array.from({ length: 6 }, () => armed(world, 15, 0, Melee({ cooldown: 0 })));
    const winding = new Set<number>();
    const events = run(world, 600, () => {
      winding.add(guards.filter((guard) => attackOf(world, guard).phase === 'winding-up').length);
      for (const guard of guards) orderAttack(world, guard, player);
    });
    expect(Math.max(...winding)).toBe(2);
    expect(guards.some((guard) => attackOf(world, guard).hold === 'no-token')).toBe(true);
    const blows = guards.map((guard) => only(events, 'struck').filter(({ source }) => source === guard).length);
    expect(Math.min(...blows)).toBeGreaterThan(10);
    expect(Math.max(...blows) - Math.min(...blows)).toBeLessThanOrEqual(1);
  });
});

test('bad weapons and orders are refused by name', () => {
  expect(() => Weapon({ coolDown: 1 } as never)).toThrow(/"cooldown"/);
  expect(() => Weapon({ band: [100, 50] })).toThrow(/"band"\[1\] must be a finite number of at least 100/);
  expect(() => Weapon({ burst: 0 })).toThrow(/burst/);
  expect(() => Melee({ reach: NaN })).toThrow(/reach/);
  const { world, archer, player } = duel();
  expect(() => orderAttack(world, player, archer)).toThrow(/no Weapon/);
  expect(() => orderAttack(world, archer, { x: NaN, y: 0 })).toThrow(/target's x/);
});
