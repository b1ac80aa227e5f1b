// A game's mistakes don't break the world.
import fc from 'fast-check';
import * as F from 'foecraft';
import { explain, overlayOf } from 'foecraft/debug';
import { expect, test } from 'vitest';
import { level } from '../saves/worlds.ts';
import { positionOf, run } from '../support/worlds.ts';

const { createWorld, defineAction, defineEnemy } = F;

function fight(kind, ticks) {
  const world = createWorld({ level, capacity: 32 });
  world.spawn('player', { x: 200, y: 24, health: 1e6 });
  const route = [
    [24, 24],
    [100, 24],
  ];
  const enemy = world.spawn(kind, { x: 24, y: 24, route });
  run(world, ticks);
  return { world, enemy };
}

test.each(['guard', 'archer'])('a live %s carries on without any one of its components', (kind) => {
  const recipe = createWorld()
    .kinds.find(({ name }) => name === kind)
    .build({ x: 0, y: 0, route: [] });
  for (const type of new Set(recipe.map(({ type }) => type))) {
    for (const ticks of [5, 120]) {
      const { world, enemy } = fight(kind, ticks);
      world.removeComponent(enemy, type);
      run(world, 150);
      expect(explain(world, enemy).sentences.length, type.componentName).toBeGreaterThan(0);
      expect(overlayOf(world, { selected: enemy }).shapes.length).toBeGreaterThan(0);
    }
  }
});

test('a guard that loses its Walker stands still and says why, and walks on when it gets one again', () => {
  const { world, enemy } = fight('guard', 90);
  world.removeComponent(enemy, F.Walker);
  const place = positionOf(world, enemy);
  run(world, 60);
  expect(positionOf(world, enemy)).toEqual(place);
  expect(explain(world, enemy).sentences.join()).toMatch(/it has no Walker/);
  world.addComponent(enemy, F.Walker());
  expect(run(world, 400).map(({ type }) => type)).toContain('struck');
});

test('keepRange fails without a Weapon, and the explanation says so', () => {
  const unarmed = defineEnemy('unarmed', { brain: F.priority(F.keepRange(), F.wait(9)) });
  const world = createWorld({ enemies: [unarmed] });
  world.spawn('player', { x: 50, y: 0 });
  const enemy = world.spawn(unarmed, { x: 0, y: 0 });
  run(world, 60);
  expect(explain(world, enemy).sentences).toContain('Not keepRange, because it has no Weapon.');
  const disarmed = fight('archer', 120);
  disarmed.world.removeComponent(disarmed.enemy, F.Weapon);
  run(disarmed.world, 2);
  expect(explain(disarmed.world, disarmed.enemy).sentences.join()).toMatch(/it has no Weapon/);
});

test('whatever throws, each enter gets one exit, removals happen, and nobody dies twice', () => {
  fc.assert(
    fc.property(fc.integer(), (seed) => {
      const random = F.createRandom(seed);
      const risk = (result) => {
        if (random() < 0.08) throw new Error('a mistake');
        return result;
      };
      const running = new Set();
      const faults = [];
      let count = 0;
      const action = () => {
        const name = `action ${count++}`;
        return defineAction(name, {
          enter({ entity }) {
            if (running.has(`${entity} ${name}`)) faults.push(`${name} entered twice`);
            risk(running.add(`${entity} ${name}`));
          },
          tick: () => risk(['running', 'running', 'running', 'success', 'failure'][Math.floor(5 * random())]),
          exit({ entity }) {
            risk(running.delete(`${entity} ${name}`) || faults.push(`${name} exited twice`));
          },
        });
      };
      const maybe = F.defineCondition('maybe', () => risk(random() < 0.6));
      const amount = () => risk(0.05 * random());
      const brain = F.priority(
        F.when(maybe, F.parallel(F.wait(amount), action(), F.when(maybe, action()))),
        F.stateMachine({
          a: { run: F.sequence(action(), maybe, F.timeout(amount, action())), to: { b: maybe }, atLeast: amount },
          b: {
            run: F.goals({ x: { score: amount, run: F.race(action(), maybe) }, y: { score: amount, run: action() } }),
          },
        }),
      );
      const foe = defineEnemy('foe', { bare: true, health: 1, brain });
      const systems = ['input', 'combat', 'commit'].map((phase) => ({ name: phase, phase, run: () => risk() }));
      const world = F.createCoreWorld({ capacity: 8, enemies: [foe], systems });
      const foes = Array.from({ length: 6 }, () => world.spawn(foe, { x: 0, y: 0 }));
      const died = [];
      const attempt = (work) => {
        try {
          work();
        } catch (error) {
          if (error.message !== 'a mistake') throw error;
        }
      };
      for (let tick = 0; tick < 41; tick++) {
        if (tick === 30) for (const entity of foes.slice(3)) attempt(() => world.destroyEntity(entity));
        if (tick === 40) for (const entity of foes.slice(0, 3)) world.damage(entity, 1);
        attempt(() => world.step());
        died.push(...world.events.filter(({ type }) => type === 'died').map(({ source }) => source));
      }
      expect([faults, [...running], died, world.entityCount]).toEqual([[], [], foes.slice(0, 3), 0]);
    }),
    { numRuns: 200 },
  );
});

test('a tick in which a system throws still ends, and step throws the first error', () => {
  const failing = (phase) => ({
    name: phase,
    phase,
    run() {
      throw new Error(phase);
    },
  });
  const world = createWorld({ systems: [failing('commit'), failing('input')] });
  const player = world.spawn('player', { x: 0, y: 0 });
  world.setInput(player, { x: 1, y: 0 });
  expect(() => world.step()).toThrow('input');
  expect(positionOf(world, player).x).toBe(1);
});

test.each([
  {},
  { tick: () => 'running' },
  { type: 'sequence', name: 'x', children: [] },
  { children: [] },
  { test: () => true },
  { hooks: {} },
])('a plain object is no brain: %j', (brain) => {
  expect(() => defineEnemy('foe', { brain })).toThrow(/"brain" needs a behaviour/);
  expect(() => F.sequence(brain)).toThrow(/needs a behaviour/);
});

test('tune refuses a heading, as set does', () => {
  const world = createWorld();
  expect(() => world.tune('guard', F.Transform, { headingX: 0, headingY: 0 })).toThrow(/unit vector/);
  expect(world.hash()).toBe(createWorld().hash());
});

test('damage to an entity that was spawned in the same tick counts', () => {
  const spawned = [];
  const spawn = (world) => {
    if (world.tick > 1) return;
    for (const amount of [30, 100]) {
      spawned.push(world.spawn('guard', { x: 50 * amount, y: 0 }));
      world.damage(spawned.at(-1), amount);
    }
  };
  const world = createWorld({ systems: [{ name: 'spawn', phase: 'think', run: spawn }] });
  const died = run(world, 2).filter(({ type }) => type === 'died');
  expect(world.get(spawned[0], F.Health).current).toBe(70);
  expect(died.map(({ source }) => source)).toEqual([spawned[1]]);
});

test('a chase with nobody to chase says so, and a beast that was not listed says where to list it', () => {
  const chaser = defineEnemy('chaser', { brain: F.priority(F.chase(), F.patrol()) });
  const world = createWorld({ enemies: [chaser] });
  const enemy = world.spawn(chaser, { x: 0, y: 0 });
  world.step();
  expect(explain(world, enemy).sentences).toContain('Not chase, because it remembers no target.');
  expect(() => world.spawn('leaper', { x: 0, y: 0 })).toThrow(/Name any other in the world's "enemies"/);
});
