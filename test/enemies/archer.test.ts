import { expect, test } from 'vitest';
import { Weapon } from '../../src/modules/combat/arms.ts';
import { distance, ofType, placeOf, play, room, stage } from './stage.ts';

test.each([2, 3, 8])(
  'with a wall that clips the arrow, in %i rows, it holds fire, moves, and hits within 5 s',
  (height) => {
    const rows = Array.from({ length: height }, (_, y) => (y === 1 ? '...#......' : '..........'));
    const world = stage(rows);
    const archer = world.spawn('archer', { x: 8, y: 14, arrow: { radius: 3 } });
    world.spawn('player', { x: 104, y: 14 });
    const events = play(world, 5);
    const [first] = ofType(events, 'fired', archer);
    expect(Math.hypot(first!.x - 8, first!.y - 14)).toBeGreaterThan(1);
    expect([ofType(events, 'hit').length > 0, ofType(events, 'lodged')]).toEqual([true, []]);
  },
);

test('with a band of 80 to 120 and the target at 40, it backs away before it shoots', () => {
  const world = stage(room(30, 20));
  const archer = world.spawn('archer', { x: 200, y: 160, band: [80, 120] });
  const hero = world.spawn('player', { x: 240, y: 160 });
  const shots = ofType(play(world, 4), 'fired');
  expect(shots.length).toBeGreaterThan(1);
  for (const { x, y } of shots) expect(Math.hypot(x - 240, y - 160)).toBeGreaterThanOrEqual(80);
  expect(distance(world, archer, hero)).toBeLessThanOrEqual(120);
});

test.each([
  [0, 1],
  [1, 0],
  [-1, 0.2],
  [0.7, 0.7],
])('it keeps shooting and hitting a target that walks along %f, %f', (dx, dy) => {
  const world = stage(room(120, 120));
  world.spawn('archer', { x: 900, y: 900 });
  world.spawn('player', { x: 1000, y: 880, speed: 40, route: [[1000 + 800 * dx, 880 + 800 * dy]], health: 1e6 });
  const events = play(world, 15);
  expect(ofType(events, 'fired').length).toBeGreaterThanOrEqual(8);
  expect(ofType(events, 'hit').length).toBeGreaterThanOrEqual(ofType(events, 'fired').length - 1);
});

test('in a room too small for its band it backs off as far as it can, and shoots', () => {
  const world = stage(room(6, 4));
  const archer = world.spawn('archer', { x: 50, y: 32 });
  const hero = world.spawn('player', { x: 70, y: 32 });
  expect(ofType(play(world, 5), 'hit').length).toBeGreaterThan(1);
  expect(distance(world, archer, hero)).toBeGreaterThan(40);
});

test('it steps aside instead of shooting through an ally', () => {
  const world = stage(room(30, 20));
  const archer = world.spawn('archer', { x: 100, y: 160 });
  world.spawn('sentry', { x: 150, y: 160 });
  world.spawn('player', { x: 210, y: 160 });
  const [first] = ofType(play(world, 4), 'fired', archer);
  expect(Math.abs(first!.y - 160)).toBeGreaterThan(8);
});

test('once placed against a standing target it stays put', () => {
  const world = stage(room(30, 20));
  const archer = world.spawn('archer', { x: 60, y: 160 });
  world.spawn('player', { x: 215, y: 160, health: 1e6 });
  play(world, 3);
  const place = placeOf(world, archer);
  play(world, 5, () => expect(placeOf(world, archer)).toEqual(place));
});

test('its options reach its weapon, and a wrong one is refused', () => {
  const world = stage(room(10, 10));
  const options = { x: 40, y: 40, damage: 3, cooldown: 2, band: [10, 20], arrow: { speed: 99, radius: 1 } } as const;
  expect(world.get(world.spawn('archer', { ...options, weapon: { burst: 2 } }), Weapon)).toMatchObject({
    damage: 3,
    cooldown: 2,
    bandMin: 10,
    bandMax: 20,
    speed: 99,
    radius: 1,
    burst: 2,
    spread: 0,
  });
  expect(() => world.spawn('archer', { x: 0, y: 0, arrow: { sped: 1 } as never })).toThrow(/"speed"/);
  expect(() => world.spawn('archer', { x: 0, y: 0, band: [20, 10] })).toThrow(/"band"/);
  expect(world.entityCount).toBe(1);
});

test.each([{ band: [200, 260] }, { sight: { range: 60 } }] as const)(
  'with a band beyond its sight, %j, it shoots from where it can see',
  (options) => {
    const world = stage(room(40, 10));
    world.spawn('archer', { x: 350, y: 80, ...options });
    world.spawn('player', { x: 400, y: 80, health: 1e6 });
    const events = play(world, 10);
    expect(ofType(events, 'lost')).toEqual([]);
    expect(ofType(events, 'hit').length).toBeGreaterThanOrEqual(5);
  },
);

test('behind an ally in a corridor it waits in its band, and shoots once the ally has gone', () => {
  const world = stage(room(24, 3));
  const hero = world.spawn('player', { x: 200, y: 24, health: 1e6 });
  const guard = world.spawn('guard', { x: 130, y: 24 });
  const archer = world.spawn('archer', { x: 80, y: 24 });
  const events = play(world, 8, () => expect(distance(world, archer, hero)).toBeGreaterThanOrEqual(80));
  expect([...ofType(events, 'stuck'), ...ofType(events, 'fired')]).toEqual([]);
  world.destroyEntity(guard);
  expect(ofType(play(world, 2), 'hit', archer)).not.toEqual([]);
});

test('when an ally blocks every shot from its band, it takes a nearer one', () => {
  const world = stage(['############', '#....#######', '#..........#', '#....#######', '############']);
  world.spawn('player', { x: 24, y: 40, health: 1e6 });
  world.spawn('sentry', { x: 50, y: 40 });
  const archer = world.spawn('archer', { x: 120, y: 40, heading: [-1, 0] });
  expect(ofType(play(world, 5), 'hit', archer)).not.toEqual([]);
});

test.each([0, 0.02, 0.04, 0.13, 0.5])(
  'looking every fourth tick, it shoots as often as ever with a cooldown of %f s',
  (cooldown) => {
    const [always, staggered] = [1, 4].map((every) => {
      const world = stage(room(120, 120));
      world.spawn('archer', { x: 900, y: 900, cooldown, weapon: { windUp: 0.05 }, sight: { every } });
      world.spawn('player', { x: 1000, y: 900, speed: 20, route: [[1000, 1700]], health: 1e6 });
      play(world, 2);
      return ofType(play(world, 3), 'fired').length;
    });
    expect(always).toBeGreaterThan(3);
    expect(Math.abs(staggered - always)).toBeLessThanOrEqual(1);
  },
);
