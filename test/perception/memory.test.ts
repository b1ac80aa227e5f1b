import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Playable, Team, Transform } from '../../src/core/bodies/components.ts';
import { cosDegrees, sinDegrees } from '../../src/core/math/trigonometry.ts';
import type { World } from '../../src/core/world/world.ts';
import { createWorld } from '../../src/index.ts';
import { Weapon } from '../../src/modules/combat/arms.ts';
import { orderAttack } from '../../src/modules/combat/functions.ts';
import { defineTargetScore, forgetTarget, memoriesOf } from '../../src/modules/memory/functions.ts';
import { Memory, type MemoryOptions } from '../../src/modules/memory/memory.ts';
import { type SenseOptions, Sight } from '../../src/modules/sight/sight.ts';
import { floorAt, maps, only, openRows, run, worldOf } from './stage.ts';

function watcher(world: World, x: number, y: number, memory: MemoryOptions = {}, sight: SenseOptions = {}) {
  const agent = world.createEntity();
  for (const component of [Transform(x, y), Sight(sight), Memory(memory), Team(1)])
    world.addComponent(agent, component);
  return agent;
}

function ticksToAlert(world: World, agent: number) {
  while (!memoriesOf(world, agent)[0]?.alert && world.tick < 600) world.step();
  return world.tick;
}

const OPEN = openRows(20, 20);
const targetOf = (world: World, agent: number) => memoriesOf(world, agent)[0]?.entity;

describe('awareness', () => {
  const time = (distance: number, angle: number, rows = OPEN) => {
    const world = worldOf(rows);
    world.spawn('player', { x: 8 + distance * cosDegrees(angle), y: 160 + distance * sinDegrees(angle) });
    return ticksToAlert(world, watcher(world, 8, 160));
  };

  test('fills more slowly far off, in the outer cone and half hidden', () => {
    expect(time(80, 0)).toBe(30);
    expect(time(160, 0)).toBeGreaterThan(39);
    expect(time(80, 26)).toBe(time(80, 25));
    expect(time(80, 28)).toBe(43);
    expect(time(80, 0, OPEN.with(10, '...#................'))).toBe(38);
  });

  test('fills within 1.5 s wherever the target is steadily seen, however the looks are staggered', () => {
    let seen = 0;
    const sight = fc.record({
      every: fc.constantFrom(1, 4),
      rays: fc.constantFrom(1 as const, 3 as const, 5 as const),
    });
    const place = [fc.integer({ min: 100, max: 162 }), fc.integer({ min: 0, max: 48 })] as const;
    fc.assert(
      fc.property(...place, sight, fc.constantFrom(30, 60), (distance, angle, options, tickRate) => {
        const world = createWorld({ capacity: 4, tickRate });
        const player = world.spawn('player', { x: distance * cosDegrees(angle), y: distance * sinDegrees(angle) });
        const agent = watcher(world, 0, 0, {}, options);
        if (!world.checkSight(agent, player).visible) return;
        seen++;
        expect(ticksToAlert(world, agent) / tickRate).toBeLessThanOrEqual(1.5);
      }),
      { examples: [[159, 46, { every: 4, rays: 5 }, 30]] },
    );
    expect(seen).toBeGreaterThan(50);
  });

  test('drains out of sight, the record fades, and a second sighting alerts again', () => {
    const world = worldOf(OPEN);
    const player = world.spawn('player', { x: 100, y: 40 });
    const agent = watcher(world, 40, 40, { calmTime: 2, duration: 3 });
    run(world, 60);
    world.transform(player).setPosition(8, 200);
    run(world, 60);
    expect(memoriesOf(world, agent)).toMatchObject([
      { entity: player, x: 100, y: 40, age: 1, seen: false, alert: true },
    ]);
    expect(memoriesOf(world, agent)[0]!.awareness).toBeCloseTo(0.5, 3);
    run(world, 62);
    expect(memoriesOf(world, agent)).toMatchObject([{ awareness: 0, alert: false }]);
    run(world, 60);
    expect(memoriesOf(world, agent)).toEqual([]);
    world.transform(player).setPosition(100, 40);
    run(world, 60);
    expect(memoriesOf(world, agent)).toMatchObject([{ seen: true, alert: true, sense: 'sight' }]);
  });

  test('is instant with a notice time of zero', () => {
    const world = worldOf(OPEN);
    world.spawn('player', { x: 100, y: 40 });
    expect(ticksToAlert(world, watcher(world, 40, 40, { noticeTime: 0, calmTime: 0 }))).toBe(1);
  });
});

describe('memory', () => {
  test('holds only places where the target was when a look saw it', () => {
    let records = 0;
    fc.assert(
      fc.property(
        maps,
        fc.array(fc.nat(), { minLength: 4, maxLength: 4 }),
        fc.integer({ min: 1, max: 5 }),
        (rows, ns, every) => {
          const world = worldOf(rows);
          const [home, start, ...route] = ns.map((n) => floorAt(rows, n));
          const agent = watcher(world, home!.x, home!.y, {}, { fov: 200, every });
          const player = world.spawn('player', {
            ...start!,
            route: route.map(({ x, y }) => [x, y] as const),
            loop: true,
          });
          let last: object | undefined;
          for (let i = 0; i < 90; i++) {
            const place = world.transform(player).getPosition();
            world.step();
            if (world.tick % every === 0 && world.seenBy(agent).length > 0) last = place;
            const [record] = memoriesOf(world, agent);
            expect(record && { x: record.x, y: record.y }).toEqual(last);
            if (record) records++;
          }
        },
      ),
      { numRuns: 40 },
    );
    expect(records).toBeGreaterThan(300);
  });

  test('keeps the velocity, even of a body that the host places', () => {
    const world = worldOf(OPEN);
    const player = world.createEntity();
    world.addComponent(player, Transform(100, 40));
    world.addComponent(player, Playable());
    const agent = watcher(world, 40, 40, {}, { every: 4 });
    run(world, 12, () => world.transform(player).setPosition(100, 40 + world.tick / 2));
    expect(memoriesOf(world, agent)).toMatchObject([{ vx: 0, vy: 30 }]);
  });

  test('drops a target that is removed, makes peace or is forgotten, and leaves no trace in the hash', () => {
    const world = worldOf(OPEN);
    const [first, second, third] = [60, 80, 100].map((x, i) => world.spawn('player', { x, y: 40, team: 2 + i }));
    const agent = watcher(world, 40, 40);
    run(world, 60);
    world.destroyEntity(first!);
    world.setHostile(1, 3, false);
    world.step();
    expect(memoriesOf(world, agent).map(({ entity }) => entity)).toEqual([third]);
    expect(world.isAlive(second!)).toBe(true);
    forgetTarget(world, agent);
    expect(world.get(agent, Memory)).toMatchObject({
      count: 0,
      entity: [0, 0, 0, 0],
      x: [0, 0, 0, 0],
      alert: [0, 0, 0, 0],
    });
  });

  test('keeps the nearest four of a crowd', () => {
    const world = worldOf(OPEN);
    const players = [180, 160, 140, 120, 100, 80, 60].map((x) => world.spawn('player', { x, y: 40 }));
    const agent = watcher(world, 40, 40);
    run(world, 60);
    expect(new Set(memoriesOf(world, agent).map(({ entity }) => entity))).toEqual(new Set(players.slice(3)));
    expect(targetOf(world, agent)).toBe(players[6]);
  });

  test('refuses a wrong option by name', () => {
    expect(() => Memory({ duraton: 3 } as never)).toThrow(/"duration"/);
    expect(() => Memory({ choose: 'closest' as never })).toThrow(/"nearest"/);
    expect(() => Memory({ hearing: -1 })).toThrow(/hearing must be a finite number from 0 to 4/);
    const world = createWorld();
    expect(() => memoriesOf(world, world.createEntity('bob'))).toThrow(/no Memory on entity "bob"/);
  });
});

describe('damage', () => {
  test('alerts the victim and tells the direction, but not where a far shooter stands', () => {
    const world = worldOf(OPEN);
    const player = world.spawn('player', { x: 20, y: 40 });
    world.addComponent(player, Weapon());
    const agent = world.spawn('sentry', { x: 280, y: 40 });
    world.addComponent(agent, Memory());
    orderAttack(world, player, agent);
    run(world, 40);
    world.transform(player).setPosition(20, 300);
    expect(only(run(world, 70), 'hit')).toHaveLength(1);
    expect(memoriesOf(world, agent)).toMatchObject([{ entity: player, x: 216, y: 40, sense: 'damage', alert: true }]);
  });

  test('from nobody gives a place, and from an ally nothing', () => {
    const world = worldOf(OPEN);
    const [agent, other] = [40, 80].map((x) => world.spawn('sentry', { x, y: 40 }));
    world.addComponent(agent!, Memory());
    world.damage(agent!, 1, other);
    run(world, 3);
    expect(memoriesOf(world, agent!)).toEqual([]);
    world.damage(agent!, 1);
    run(world, 4);
    expect(memoriesOf(world, agent!)).toMatchObject([{ entity: 0, x: 40, y: 40, alert: true, age: 3 / 60 }]);
  });
});

describe('the choice of target', () => {
  // The first player is nearer, but behind glass.
  const choose = (choice: MemoryOptions['choose']) => {
    const farthest = defineTargetScore('farthest', (_world, _agent, { y }) => y);
    const world = worldOf(openRows(12, 8), { systems: [farthest] });
    for (let row = 0; row < 7; row++) world.setTile(5, row, { blocks: 1 });
    world.spawn('player', { name: 'glass', x: 104, y: 8 });
    world.spawn('player', { name: 'open', x: 8, y: 24 });
    world.spawn('player', { name: 'weak', x: 170, y: 40, health: 5 });
    world.spawn('player', { name: 'low', x: 170, y: 120 });
    const agent = watcher(world, 70, 8, { choose: choice }, { fov: 360 });
    run(world, 150);
    return world.nameOf(targetOf(world, agent)!);
  };

  test('is the nearest, the nearest by path, the weakest or the best scored', () => {
    expect((['nearest', 'path', 'weakest', 'score'] as const).map(choose)).toEqual(['glass', 'open', 'weak', 'low']);
  });

  test('does not flip between two that take turns at being nearer, but yields to one much nearer', () => {
    const world = worldOf(OPEN);
    const [first, second] = [140, 145].map((x) => world.spawn('player', { x, y: 40 }));
    const agent = watcher(world, 40, 40);
    run(world, 60);
    run(world, 300, () => {
      world.transform(second!).setPosition(140 + 15 * sinDegrees(4 * world.tick), 40);
      expect(targetOf(world, agent)).toBe(first);
    });
    world.transform(second!).setPosition(80, 40);
    run(world, 16);
    expect(targetOf(world, agent)).toBe(second);
  });

  test('stays with a target that is out of sight for less than the hold time', () => {
    const world = worldOf(OPEN);
    const [first, second] = [100, 140].map((x) => world.spawn('player', { x, y: 40 }));
    const agent = watcher(world, 40, 40);
    run(world, 120);
    world.transform(first!).setPosition(8, 200);
    run(world, 58);
    expect(targetOf(world, agent)).toBe(first);
    run(world, 4);
    expect(targetOf(world, agent)).toBe(second);
  });

  test('refuses a score that is not a number', () => {
    const world = worldOf(OPEN, { systems: [defineTargetScore('broken', () => NaN)] });
    for (const x of [100, 140]) world.spawn('player', { x, y: 40 });
    watcher(world, 40, 40, { choose: 'score' });
    expect(() => world.step()).toThrow(/target score "broken" must be a finite number/);
  });
});
