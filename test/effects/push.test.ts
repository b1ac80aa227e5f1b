import {
  applyStatus,
  Blocks,
  createCoreWorld,
  createWorld,
  dash,
  defineAction,
  defineComponent,
  defineEnemy,
  defineModule,
  forcedMoveOf,
  leap,
  levelFromRows,
  push,
  setVelocity,
  stopDash,
  teleport,
} from 'foecraft';
import { describe, expect, test } from 'vitest';
import { isInWall } from '../motion/stage.ts';
import { positionOf, run, typesOf } from '../support/worlds.ts';
import { arena, MOVERS, only, play, travel, underWay } from './stage.ts';

describe.each(Object.keys(MOVERS))('a %s', (name) => {
  test('is pushed by just the distance, in place of its own movement, and then goes on', () => {
    const { world, mover } = underWay(name);
    push(world, mover, { x: 30, y: -20, seconds: 0.25 });
    const moved = travel(world, mover, 15);
    expect(moved.x).toBeCloseTo(30, 2);
    expect(moved.y).toBeCloseTo(-20, 2);
    const next = travel(world, mover, 1);
    expect(next.x).toBeLessThan(-0.5);
    expect(Math.hypot(next.x, next.y)).toBeLessThan(1.6);
  });

  test.each([
    ['a thin wall', 0, 0],
    ['a thin wall', 0, 0.2],
    ['a corner', -500, 0],
    ['a corner', -500, 0.2],
  ])('stays on its side of %s after a knockback of 500 (y %d, %d s), and walks on', (_, y, seconds) => {
    const { world, mover } = underWay(name);
    push(world, mover, { x: 500, y, seconds });
    const events = play(world, Math.max(1, seconds * 60));
    expect(positionOf(world, mover).x).toBeCloseTo(314, 2);
    expect(isInWall(world, mover)).toBe(false);
    expect(only(events, 'bumped')).toMatchObject([{ source: mover }]);
    expect(travel(world, mover, 60).x).toBeLessThan(-20);
  });
});

test('weight divides a push and not a dash, and an infinite one is never pushed', () => {
  const world = arena();
  const [heavy, fixed] = [4, Infinity].map((weight, i) => world.spawn('walker', { x: 100, y: 50 + 50 * i, weight }));
  for (const body of [heavy, fixed]) push(world, body, { x: 40, y: 0 });
  run(world, 30);
  expect([heavy, fixed].map((body) => Math.round(positionOf(world, body).x))).toEqual([110, 100]);
  dash(world, heavy, { x: 40, y: 0 });
  expect(travel(world, heavy, 30).x).toBeCloseTo(40, 2);
});

test('a body with no velocity is pushed too', () => {
  const world = arena();
  const sentry = world.spawn('sentry', { x: 300, y: 100, size: [12, 12] });
  push(world, sentry, { x: 100, y: 0 });
  expect(travel(world, sentry, 30).x).toBeCloseTo(14, 2);
});

test('a dash that grazes a wall at 1° slides on, and one that meets it head on ends', () => {
  const world = arena();
  const body = world.spawn('walker', { x: 40, y: 22.5 });
  dash(world, body, { x: 200, y: -200 * Math.tan(Math.PI / 180), seconds: 1 });
  expect(typesOf(run(world, 60))).toEqual([]);
  expect(positionOf(world, body).x).toBeCloseTo(240, 1);
  dash(world, body, { x: 200, y: -3, seconds: 1 });
  expect(run(world, 30)).toMatchObject([{ type: 'bumped', source: body, detail: 'dash' }]);
  expect(forcedMoveOf(world, body)).toBeUndefined();
});

test('a push, a stun, a root and stopDash end a dash, and the first three forbid one', () => {
  const world = arena();
  const body = world.spawn('walker', { x: 100, y: 100 });
  const roll = () => dash(world, body, { x: 0, y: 60, seconds: 1 });
  for (const hinder of [
    () => push(world, body, { x: 1, y: 0 }),
    () => applyStatus(world, body, 'stun', { seconds: 0.1 }),
    () => applyStatus(world, body, 'root', { seconds: 0.1 }),
  ]) {
    expect(roll()).toBe(true);
    hinder();
    expect([roll(), travel(world, body, 60).y]).toEqual([false, 0]);
  }
  roll();
  stopDash(world, body);
  expect(travel(world, body, 60).y).toBe(0);
});

test('a leap clears water, falls short of landing in it, and is stopped by a wall', () => {
  const level = levelFromRows(['..~~..#.'], { legend: { '~': { blocks: Blocks.Movement } } });
  const landing = (x) => {
    const world = createWorld({ level });
    const body = world.spawn('walker', { x: 8, y: 8 });
    leap(world, body, { x, y: 0, seconds: 0.5 });
    push(world, body, { x: -50, y: 0 });
    expect([typesOf(run(world, 40)), isInWall(world, body)]).toEqual([['jumped', 'landed'], false]);
    return Math.round(positionOf(world, body).x);
  };
  expect([64, 40, 112].map(landing)).toEqual([72, 26, 90]);
});

test('a teleport takes the nearest free spot, or else does nothing', () => {
  const world = arena();
  const body = world.spawn('walker', { x: 100, y: 100 });
  expect([teleport(world, body, { x: 330, y: 100, within: 4 }), positionOf(world, body).x]).toEqual([false, 100]);
  expect([teleport(world, body, { x: 330, y: 100 }), positionOf(world, body)]).toEqual([true, { x: 342, y: 100 }]);
  expect(run(world, 1)).toMatchObject([{ type: 'teleported', source: body, x: 342 }]);
});

test("a brain's own velocity moves a walker, and is slowed like any other", () => {
  const brain = defineAction('drift', {
    tick({ world, entity }) {
      setVelocity(world, entity, { x: 0, y: 90 });
      return 'running';
    },
  });
  const drifter = defineEnemy('drifter', { brain });
  const world = arena({ enemies: [drifter] });
  const body = world.spawn(drifter, { x: 100, y: 40 });
  expect(travel(world, body, 60).y).toBeCloseTo(90, 2);
  applyStatus(world, body, 'slow', { seconds: 1, strength: 0.5 });
  expect(travel(world, body, 60).y).toBeCloseTo(45, 2);
});

test('a locomotion with a force method is handed slows and pushes, and may report a wall', () => {
  const Legs = defineComponent('Legs', {});
  const log = [];
  const legs = defineModule({
    name: 'legs',
    install: (builder) =>
      builder.locomotion({
        component: Legs,
        goTo() {},
        stop() {},
        status: () => 'idle',
        force: (_, { pace, forced, x, starts }) => log.push(forced ? [x, starts] : pace) === 3,
        replan: () => void log.push('replan'),
      }),
  });
  const world = arena({ modules: [legs] });
  const body = world.spawn('walker', { x: 100, y: 100 });
  world.addComponent(body, Legs());
  applyStatus(world, body, 'slow', { seconds: 1 / 60, strength: 0.25 });
  run(world, 1);
  push(world, body, { x: 2, y: 0, seconds: 2 / 60 });
  expect(typesOf(run(world, 5))).toEqual(['bumped']);
  expect([log, positionOf(world, body).x]).toEqual([[0.75, [60, true], [60, false], 'replan'], 100]);
});

test('misuse names the mend', () => {
  const world = arena();
  const body = world.spawn('walker', { x: 100, y: 100 });
  expect(() => push(world, body, { x: NaN, y: 0 })).toThrow(/push's x must be a finite number/);
  expect(() => push(world, body, { x: 1, y: 0, second: 1 })).toThrow(/"seconds"/);
  expect(() => push(body, { x: 1, y: 0 })).toThrow(/needs a world first/);
  expect(() => world.spawn('walker', { x: 0, y: 0, weight: 0 })).toThrow(/"weight" must be/);
  const core = createCoreWorld();
  expect(() => push(core, core.spawn('player', { x: 0, y: 0 }), { x: 1, y: 0 })).toThrow(/pushModule/);
});
