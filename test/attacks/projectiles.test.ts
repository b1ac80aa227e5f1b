import {
  createWorld,
  defineComponent,
  defineKind,
  hasStatus,
  orderAttack,
  Projectile,
  startAttack,
  Transform,
  telegraphsOf,
  Weapon,
} from 'foecraft';
import { expect, test } from 'vitest';
import { armed, lost, only, positionOf, room, run } from './stage.ts';

function shoot(attack, options = {}, target?) {
  const stage = armed({ shot: { shape: 'projectiles', windUp: 0, ...attack } }, options);
  startAttack(stage.world, stage.hero, 'shot', target);
  return stage;
}
const angles = (attack) => only(run(shoot(attack).world, 60), 'fired').map(({ value }) => Math.round(value));

test('a fan of one projectile flies straight; fans, rings and spirals are spaced evenly', () => {
  expect(angles({ count: 1, arc: 90 })).toEqual([0]);
  expect(angles({ count: 3, arc: 90 })).toEqual([-45, 0, 45]);
  expect(angles({ count: 4 })).toEqual([0, 90, 180, -90]);
  expect(angles({ count: 2, volleys: 3, spin: 10 })).toEqual([0, 180, 10, -170, 20, -160]);
});

test('each volley of a spiral is telegraphed before it leaves', () => {
  const { world } = shoot({ volleys: 3, interval: 0.5, spin: 90 });
  const lanesAfter = (ticks) => run(world, ticks) && telegraphsOf(world);
  expect(lanesAfter(16)).toMatchObject([{ heading: { y: 1 }, secondsLeft: 0.25, active: false }]);
  expect(lanesAfter(30)).toMatchObject([{ heading: { x: -1 }, progress: 0.5 }]);
  expect(lanesAfter(15)).toEqual([]);
});

test('it pierces so many victims, each once, even within one tick', () => {
  for (const speed of [30, 60000]) {
    const { world, dummy } = shoot({ projectile: { pierce: 2, speed } });
    const foes = [120, 140, 160, 180].map((x) => dummy(x, 100));
    run(world, 200);
    expect(foes.map((foe) => lost(world, foe))).toEqual([10, 10, 10, 0]);
    expect(world.query(Projectile)).toEqual([]);
  }
});

test('it bounces so many times, and never leaves the room', () => {
  const { world } = shoot(
    { projectile: { bounce: 20, speed: 3000, range: 1e5, linger: 9 } },
    { level: room(9, 9) },
    { x: 130, y: 113 },
  );
  const events = run(world, 120);
  expect(only(events, 'lodged')).toHaveLength(1);
  const { x, y } = positionOf(world, world.query(Projectile)[0]);
  expect(Math.max(Math.abs(x - 72), Math.abs(y - 72))).toBeCloseTo(54, 2);

  const back = shoot({ projectile: { bounce: 1 } }, { level: room(12, 12) });
  const behind = back.dummy(40, 100);
  run(back.world, 90);
  expect(lost(back.world, behind)).toBe(10);
});

test('a homing one turns after the nearest foe, and a plain one misses it', () => {
  for (const [homing, damage] of [
    [360, 10],
    [0, 0],
  ]) {
    const { world, dummy } = shoot({ projectile: { homing, speed: 120 } });
    const [near, far] = [dummy(150, 160), dummy(150, 0)];
    run(world, 120);
    expect([lost(world, near), lost(world, far)]).toEqual([damage, 0]);
  }
});

test('a lob passes over a wall and a body, and comes down on time in its telegraph', () => {
  const level = room(30, 20, (x) => x === 9);
  const { world, dummy } = shoot({ projectile: { lob: 1, blast: 20 } }, { level }, { x: 220, y: 100 });
  const foes = [dummy(125, 100), dummy(220, 120), dummy(220, 70)];
  run(world, 31);
  const [mark] = telegraphsOf(world);
  expect(mark).toMatchObject({ shape: 'circle', length: 20, secondsLeft: 0.5, progress: 0.5 });
  expect(mark.x).toBeCloseTo(220, 2);
  expect(only(run(world, 40), 'exploded')).toMatchObject([{ tick: 61, value: 20, detail: 'shot' }]);
  expect(foes.map((foe) => lost(world, foe))).toEqual([0, 10, 0]);
});

test('one that falls rises in a parabola and meets an aim on another height', () => {
  const { world, dummy } = shoot({ projectile: { lob: 1, gravity: 400 } }, {}, { x: 220, y: 60 });
  const [under, aimed] = [dummy(160, 80), dummy(220, 60)];
  run(world, 31);
  const top = positionOf(world, world.query(Projectile)[0]);
  expect([top.x, top.y].map(Math.round)).toEqual([160, 30]);
  run(world, 40);
  expect([lost(world, under), lost(world, aimed)]).toEqual([0, 10]);
});

test('one that slows to a stop bursts in stages, which keep the status and outlive the shooter', () => {
  const last = { count: 2, damage: 3 };
  const projectile = { speed: 100, acceleration: -100, burst: { count: 4, projectile: { range: 20, burst: last } } };
  const { world, hero, dummy } = shoot({ projectile, status: { name: 'slow', seconds: 9 } });
  const foe = dummy(149, 170);
  run(world, 2);
  world.destroyEntity(hero);
  expect(only(run(world, 100), 'fired')).toHaveLength(4 + 8);
  expect([lost(world, foe), hasStatus(world, foe, 'slow')]).toEqual([2 * 3, true]);
});

const Burning = defineComponent('Burning', { heat: 'f32' });
const fiery = (name, defaults = {}) => defineKind(name, { defaults, components: () => [Burning({ heat: 3 })] });

test("it is of the game's own kind, and one with health can be shot down by foes alone", () => {
  const options = { enemies: [fiery('fireball', { size: [8, 8], health: 5 })], components: [Burning] };
  const { world } = shoot({ count: 2, arc: 0, projectile: { kind: 'fireball', speed: 60, pierce: 1 } }, options);
  run(world, 20);
  const balls = world.query(Burning, Projectile);
  expect(balls.map((ball) => world.kindOf(ball))).toEqual(['fireball', 'fireball']);
  world.spawn('arrow', { x: 200, y: 100, heading: [-1, 0], team: 1 });
  expect(only(run(world, 30), 'died')).toHaveLength(1);
});

test("a Weapon fires the game's own arrow", () => {
  const world = createWorld({ enemies: [fiery('arrow')], components: [Burning] });
  const archer = world.spawn('sentry', { x: 0, y: 0 });
  const hero = world.spawn('player', { x: 100, y: 0 });
  world.addComponent(archer, Weapon());
  orderAttack(world, archer, hero);
  run(world, 35);
  expect(world.query(Burning, Projectile, Transform)).toHaveLength(1);
  run(world, 30);
  expect(lost(world, hero)).toBe(10);
});

test('in a full world the rest of a volley is lost, with an overflow', () => {
  const events = run(shoot({ count: 9, projectile: { pierce: 1 } }, { capacity: 4 }).world, 5);
  expect([only(events, 'fired').length, only(events, 'overflow').length]).toEqual([3, 1]);
});
