import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Health } from '../../src/core/bodies/components.ts';
import { Blocks } from '../../src/core/space/level.ts';
import { createWorld } from '../../src/index.ts';
import { Weapon } from '../../src/modules/combat/arms.ts';
import { orderAttack } from '../../src/modules/combat/functions.ts';
import { Projectile } from '../../src/modules/combat/projectiles.ts';
import { floorAt, maps, only, openRows, run, worldOf } from '../perception/stage.ts';

test('an arrow at 6,000 a second lodges at the wall less its radius, and the victim behind is unhurt', () => {
  const world = worldOf(['...#...']);
  const victim = world.spawn('player', { x: 80, y: 8 });
  const arrow = world.spawn('arrow', { x: 8, y: 8, speed: 6000, radius: 3 });
  expect(run(world, 2)).toMatchObject([{ type: 'lodged', other: arrow, x: 45, y: 8 }]);
  expect(world.transform(arrow).getPosition()).toEqual({ x: 45, y: 8 });
  expect(world.get(victim, Health).current).toBe(100);
  expect([world.kindOf(arrow), world.statusOf(arrow).state]).toEqual(['arrow', 'lodged']);
  run(world, 178);
  expect(world.isAlive(arrow)).toBe(true);
  world.step();
  expect(world.isAlive(arrow)).toBe(false);
});

test('an arrow passes allies, hits the first foe once, and outlives its shooter', () => {
  const world = worldOf(['............']);
  const shooter = world.spawn('sentry', { x: 8, y: 8 });
  const bodies = [world.spawn('sentry', { x: 40, y: 8 }), ...[120, 100].map((x) => world.spawn('player', { x, y: 8 }))];
  const arrow = world.spawn('arrow', { x: 8, y: 8, speed: 3600, shooter, damage: 7 });
  world.step();
  world.destroyEntity(shooter);
  expect(only(run(world, 9), 'hit')).toMatchObject([
    { source: shooter, target: bodies[2], other: arrow, value: 7, x: 92 },
  ]);
  expect(bodies.map((body) => world.get(body, Health).current)).toEqual([100, 100, 93]);
  expect(world.isAlive(arrow)).toBe(false);
});

test("a player's arrow takes its side, and one given a team is not looked for", () => {
  const world = worldOf(['............']);
  const sentry = world.spawn('sentry', { x: 180, y: 8, heading: [-1, 0], sight: { range: 100 } });
  world.spawn('arrow', { x: 8, y: 8, shooter: world.spawn('player', { x: 8, y: 8 }) });
  world.spawn('arrow', { x: 100, y: 8, team: 0 });
  expect(run(world, 60)).toMatchObject([
    { type: 'hit', target: sentry },
    { type: 'damaged', target: sentry },
    { type: 'hit', target: sentry },
    { type: 'damaged', target: sentry },
  ]);
});

test('arrows cross water, lodge in obstacles and harm those with health', () => {
  const world = worldOf(openRows(10, 2));
  world.setTile(2, 0, { blocks: Blocks.Movement });
  const rock = world.spawn('obstacle', { x: 100, y: 8 });
  const crate = world.spawn('obstacle', { x: 120, y: 24, health: 10 });
  for (const y of [8, 24]) world.spawn('arrow', { x: 8, y, team: 0 });
  expect(run(world, 40).map(({ type, target }) => [type, target])).toEqual([
    ['lodged', rock],
    ['hit', crate],
    ['damaged', crate],
    ['died', crate],
  ]);
});

test('an arrow wider than its shooter does not slip through the wall beside it', () => {
  const world = worldOf(['..#....', '..#....', '..#....']);
  world.spawn('player', { x: 80, y: 24 });
  world.spawn('arrow', { x: 26, y: 24, radius: 10, speed: 6000 });
  expect(run(world, 5).map(({ type }) => type)).toEqual(['lodged']);
});

test('an arrow falls at the end of its range', () => {
  const world = createWorld();
  world.spawn('player', { x: 109, y: 0 });
  const arrow = world.spawn('arrow', { x: 0, y: 0, range: 100, speed: 900 });
  expect(run(world, 7)).toEqual([]);
  expect(world.isAlive(arrow)).toBe(false);
});

test('a full world raises overflow in place of a shot', () => {
  const world = createWorld({ capacity: 3 });
  const shooter = world.spawn('sentry', { x: 0, y: 0 });
  world.addComponent(shooter, Weapon({ ring: 8 }));
  orderAttack(world, shooter, { x: 100, y: 0 });
  expect(run(world, 40).map(({ type }) => type)).toEqual(['fired', 'fired', 'overflow']);
});

test('a new arrow is drawn from where it was shot, and takes the tuning of its kind', () => {
  const world = createWorld();
  const gap = world.createEntity();
  const shooter = world.spawn('sentry', { x: 50, y: 50 });
  world.destroyEntity(gap);
  world.tune('arrow', Projectile, { damage: 3 });
  world.addComponent(shooter, Weapon({ reaction: 0, windUp: 0 }));
  orderAttack(world, shooter, { x: 100, y: 50 });
  world.update(1.5 / 60);
  const arrow = world.events[0]!.other;
  expect(world.transform(arrow).getInterpolatedPosition()).toEqual({ x: 50, y: 50 });
  expect(world.get(arrow, Projectile).damage).toBe(3);
});

test('at any speed an arrow ends where small steps of its box first meet a wall or a foe', () => {
  const outcomes = new Set<string>();
  fc.assert(
    fc.property(
      maps,
      fc.nat(),
      fc.nat(),
      fc.integer({ min: 0, max: 359 }),
      fc.integer({ min: 200, max: 30000 }),
      (rows, a, b, degrees, speed) => {
        const world = worldOf(rows);
        const [from, foe] = [floorAt(rows, a), floorAt(rows, a + (b % 4))];
        const [dx, dy] = [Math.cos((degrees + 0.3) / 57.3), Math.sin((degrees + 0.3) / 57.3)];
        world.spawn('player', foe);
        world.spawn('arrow', { ...from, heading: [dx, dy], speed, radius: 2.5 });
        let { x, y } = from;
        const hit = () => Math.abs(x - foe.x) < 8.5 && Math.abs(y - foe.y) < 8.5;
        const walled = () =>
          [-2.5, 2.5].some((i) =>
            [-2.5, 2.5].some((j) => rows[Math.floor((y + j) / 16)]?.[Math.floor((x + i) / 16)] !== '.'),
          );
        while (!hit() && !walled()) [x, y] = [x + dx / 100, y + dy / 100];
        const events = run(world, 90);
        expect(events.map(({ type }) => type)).toEqual(hit() ? ['hit', 'damaged'] : ['lodged']);
        expect(Math.hypot(events[0]!.x - x, events[0]!.y - y)).toBeLessThan(0.05);
        outcomes.add(events[0]!.type);
      },
    ),
  );
  expect(outcomes.size).toBe(2);
});
