import { expect, test } from 'vitest';
import { Collider, Health, Transform } from '../../src/core/bodies/components.ts';
import { defineComponent } from '../../src/core/ecs/component.ts';
import { FoecraftError } from '../../src/core/math/error.ts';
import type { Agent } from '../../src/core/world/agent.ts';
import { createWorld } from '../../src/index.ts';
import { defineAction } from '../../src/modules/brains/behaviours/leaves.ts';
import { wait } from '../../src/modules/brains/behaviours/tree.ts';
import { defineEnemy } from '../../src/modules/enemy/define-enemy.ts';
import { Memory } from '../../src/modules/memory/memory.ts';
import { Sight } from '../../src/modules/sight/sight.ts';
import { Walker } from '../../src/modules/walkers/walker.ts';

const brain = wait(1);

test("a spawn's options are merged over the definition's, group by group", () => {
  const kind = defineEnemy('scout', {
    brain,
    speed: 90,
    size: [8, 6],
    sight: { range: 50, fov: 30 },
    memory: { duration: 3 },
  });
  const world = createWorld({ enemies: [kind] });
  const entity = world.spawn(kind, { x: 0, y: 0, sight: { range: 100 }, health: 7 });
  expect(world.get(entity, Sight)).toMatchObject({ range: 100, loseRange: 120, fov: 30 });
  expect([world.get(entity, Walker).speed, world.get(entity, Memory).duration]).toEqual([90, 3]);
  expect([world.get(entity, Collider), world.get(entity, Health).max]).toEqual([{ width: 8, height: 6 }, 7]);
});

test('options of its own become components, and an action can read and change those', () => {
  const Ammo = defineComponent('Ammo', { left: 'u8' }, { pooled: true });
  const spend = defineAction('spend', {
    tick(agent) {
      agent.set(Ammo, 'left', agent.get(Ammo, 'left') - 1);
      return 'success';
    },
  });
  const kind = defineEnemy<{ ammo?: number }>('gunner', {
    brain: spend,
    keys: ['ammo'],
    defaults: { ammo: 6 },
    components: ({ ammo }) => [Ammo({ left: ammo })],
  });
  const world = createWorld({ enemies: [kind], components: [Ammo] });
  const entities = [world.spawn(kind, { x: 0, y: 0 }), world.spawn(kind, { x: 50, y: 0, ammo: 2 })];
  world.step();
  expect(entities.map((entity) => world.get(entity, Ammo).left)).toEqual([5, 1]);
});

test('a bare enemy has only a position and a brain, and may spawn others', () => {
  const hatch = defineAction('hatch', {
    tick(agent) {
      agent.world.spawn('guard', { x: agent.x + 20 * agent.world.tick, y: agent.y });
      return 'success';
    },
  });
  const kind = defineEnemy('nest', { brain: hatch, bare: true });
  const world = createWorld({ enemies: [kind], capacity: 101 });
  const nest = world.spawn(kind, { x: 0, y: 0 });
  for (let i = 0; i < 100; i++) world.step();
  expect([Collider, Health, Sight, Walker].some((type) => world.hasComponent(nest, type))).toBe(false);
  expect(world.query(Walker).filter((guard) => world.statusOf(guard).state === 'patrol').length).toBe(99);
});

test.each<[object, RegExp]>([
  [{ sped: 1 }, /"speed"/],
  [{ sight: { fov: 400 } }, /fov/],
  [{ turnRate: -1 }, /rate/],
  [{ weapon: { band: [9, 1] } }, /band/],
  [{ route: [[1]] }, /route/],
  [{ bare: true, sight: {} }, /"sight"/],
  [{ components: [] }, /"components"/],
  [{ keys: 'ammo' }, /"keys"/],
])('the mistake in %j is refused when it is defined', (options, message) => {
  expect(() => defineEnemy('x', { brain, ...options })).toThrow(message);
});

test.each<[(agent: Agent) => unknown, RegExp, boolean?]>([
  [(agent) => agent.goTo(NaN, 0), /goTo's x/],
  [(agent) => agent.goTo(0, undefined as never), /goTo's y/],
  [(agent) => agent.goTo(0, 0, -1), /within/],
  [(agent) => agent.goTo(0, 0, 0, Infinity), /pace/],
  [(agent) => agent.goTo(0, 0), /no Walker on x/, true],
  [(agent) => agent.face(NaN, 1), /face/],
  [(agent) => agent.shout(-1), /radius/],
  [(agent) => agent.routePoint(0), /no Route/],
  [(agent) => agent.get(Health, 'curent' as never), /no field "curent"/],
  [(agent) => agent.set(Health, 'current', NaN), /current/],
  [(agent) => agent.set(Transform, 'headingX', 0), /face\(/],
  [(agent) => agent.findPosition({} as never, 0, 0), /definePositionQuery/],
])("an action's bad order is refused, and leaves the world able to go on: %#", (order, message, bare) => {
  const once = defineAction('once', {
    tick(agent) {
      if (agent.world.tick === 1) order(agent);
      return 'running';
    },
  });
  const kind = defineEnemy('x', { brain: once, bare });
  const world = createWorld({ enemies: [kind] });
  const entity = world.spawn(kind, { x: 3, y: 4 });
  let error: unknown;
  try {
    world.step();
  } catch (thrown) {
    error = thrown;
  }
  expect(error).toBeInstanceOf(FoecraftError);
  expect(String(error)).toMatch(message);
  world.step();
  expect([world.transform(entity).getPosition(), world.statusOf(entity).state]).toEqual([{ x: 3, y: 4 }, 'once']);
});

test('an action that writes state which it never declared fails, since no snapshot would hold it', () => {
  const brain = defineAction('count', { tick: (_, state) => Object.assign(state, { n: 1 }) && 'running' });
  const counter = defineEnemy('counter', { brain });
  const world = createWorld({ enemies: [counter] });
  world.spawn(counter, { x: 0, y: 0 });
  expect(() => world.step()).toThrow(/property n\b/);
});
