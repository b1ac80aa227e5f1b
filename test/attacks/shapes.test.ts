import fc from 'fast-check';
import {
  applyStatus,
  cancelAttack,
  cooldownOf,
  currentAttack,
  hasStatus,
  inTelegraph,
  startAttack,
  Transform,
  telegraphsOf,
} from 'foecraft';
import { describe, expect, test } from 'vitest';
import { armed, lost, only, positionOf, room, run } from './stage.ts';

describe('timing', () => {
  test('it winds up, lands when the event said, hits once, recovers and cools', () => {
    const { world, hero, dummy } = armed({
      slash: { windUp: 0.5, active: 0.2, recovery: 0.1, cooldown: 1, damage: 7 },
    });
    const foe = dummy(118, 100);
    expect(startAttack(world, hero, 'slash')).toBe(true);
    expect(startAttack(world, hero, 'slash')).toBe(false);
    const events = run(world, 16);
    expect(currentAttack(world, hero)).toEqual({ name: 'slash', phase: 'winding-up', progress: 0.5, target: 0 });
    events.push(...run(world, 32));
    expect(currentAttack(world, hero)?.phase).toBe('recovering');
    expect(only(events, 'windup')).toMatchObject([{ tick: 1, source: hero, detail: 'slash', value: 0.5 }]);
    expect(only(events, 'struck')).toMatchObject([{ tick: 31, target: foe, detail: 'slash', value: 7 }]);
    expect(lost(world, foe)).toBe(7);
    run(world, 1);
    expect([currentAttack(world, hero), cooldownOf(world, hero, 'slash')]).toEqual([undefined, 1]);
    run(world, 59);
    expect(startAttack(world, hero, 'slash')).toBe(false);
    run(world, 1);
    expect(startAttack(world, hero, 'slash')).toBe(true);
  });

  test.each([
    ['a stun', 'arc', (world, hero) => applyStatus(world, hero, 'stun', { seconds: 0.05 })],
    ['a stun', 'projectiles', (world, hero) => applyStatus(world, hero, 'stun', { seconds: 0.05 })],
    ['cancelAttack', 'arc', cancelAttack],
  ])('%s stops the wind-up of the shape %s', (_, shape, interrupt) => {
    const { world, hero, dummy } = armed({ hit: { shape } });
    const foe = dummy(118, 100);
    startAttack(world, hero, 'hit');
    run(world, 10);
    interrupt(world, hero);
    expect(only(run(world, 40), 'released')).toEqual([]);
    expect([lost(world, foe), telegraphsOf(world)]).toEqual([0, []]);
    expect(cooldownOf(world, hero, 'hit')).toBeGreaterThan(0);
  });

  test('a combo goes on to the next attack, and a beam hits again at its interval', () => {
    const ray = { shape: 'beam', active: 1, interval: 0.25, damage: 1 };
    const { world, hero, dummy } = armed({ jab: { shape: 'box', next: 'ray' }, ray });
    dummy(120, 100);
    startAttack(world, hero, 'jab');
    expect(only(run(world, 200), 'struck').map(({ detail }) => detail)).toEqual(['jab', 'ray', 'ray', 'ray', 'ray']);
  });

  test("a player's button starts it, and it holds the player to its pace", () => {
    const { world, hero } = armed({ slash: { button: 2, pace: 0.5, windUp: 1 } });
    world.setInput(hero, { x: 0, y: 1, buttons: 1 });
    expect(only(run(world, 10), 'windup')).toEqual([]);
    world.setInput(hero, { x: 0, y: 1, buttons: 2 });
    expect(only(run(world, 20), 'windup')).toHaveLength(1);
    expect(positionOf(world, hero).y).toBeCloseTo(120, 3);
    expect(telegraphsOf(world)[0].heading).toEqual({ x: 0, y: 1 });
  });
});

describe('whom it hits', () => {
  test('a target that rolls behind a swing with an arc is missed', () => {
    const { world, hero, dummy } = armed({ slash: { arc: 120 } });
    const [roller, stayer] = [dummy(118, 100), dummy(112, 114)];
    startAttack(world, hero, 'slash', roller);
    run(world, 10);
    world.set(roller, Transform, { x: 86 });
    run(world, 40);
    expect([lost(world, roller), lost(world, stayer)]).toEqual([0, 10]);
  });

  test('a tracking aim follows until its lock time, and no longer', () => {
    const { world, hero, dummy } = armed({ stab: { shape: 'box', aim: 'track', windUp: 1, lockTime: 0.25 } });
    const foe = dummy(125, 100);
    startAttack(world, hero, 'stab', foe);
    world.set(foe, Transform, { x: 100, y: 125 });
    run(world, 40);
    expect(telegraphsOf(world)).toMatchObject([{ heading: { x: 0, y: 1 }, locked: false }]);
    run(world, 7);
    world.set(foe, Transform, { x: 75, y: 100 });
    run(world, 5);
    expect(telegraphsOf(world)).toMatchObject([{ heading: { x: 0, y: 1 }, locked: true }]);
    run(world, 30);
    expect(lost(world, foe)).toBe(0);
  });

  test('it hits exactly those whom its telegraph touches, and the outline agrees with both', () => {
    const shapes = fc.oneof(
      fc.record({ shape: fc.constant('arc'), arc: fc.integer({ min: 10, max: 360 }) }),
      fc.record({ shape: fc.constantFrom('box', 'beam'), width: fc.integer({ min: 2, max: 40 }) }),
      fc.record({ shape: fc.constant('circle'), radius: fc.integer({ min: 4, max: 30 }) }),
    );
    const inside = (points, { x, y }) =>
      points.filter((a, i) => {
        const b = points[(i + 1) % points.length];
        return a.y > y !== b.y > y && x < a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y);
      }).length % 2;
    const spots = Array.from({ length: 100 }, (_, i) => ({
      x: 41.3 + 13 * (i % 10),
      y: 41.7 + 13 * Math.floor(i / 10),
    }));
    const samples = ({ x, y }, half) =>
      Array.from({ length: 169 }, (_, i) => ({
        x: x + half * ((i % 13) / 6 - 1),
        y: y + half * (Math.floor(i / 13) / 6 - 1),
      }));
    fc.assert(
      fc.property(shapes, fc.integer({ min: 0, max: 359 }), (shape, degrees) => {
        const { world, hero } = armed({ hit: { ...shape, range: 40, windUp: 0.05 } });
        const foes = spots.map((spot) => world.spawn('exit', { ...spot, size: [6, 6], health: 50 }));
        const angle = (degrees * Math.PI) / 180;
        startAttack(world, hero, 'hit', { x: 100 + 30 * Math.cos(angle), y: 100 + 30 * Math.sin(angle) });
        run(world, 1);
        const [telegraph] = telegraphsOf(world);
        run(world, 10);
        for (const [i, spot] of spots.entries()) {
          const hit = lost(world, foes[i]) > 0;
          expect(hit).toBe(inTelegraph(telegraph, spot, [6, 6]));
          expect(samples(spot, hit ? 5 : 2.9).some((point) => inside(telegraph.points, point))).toBe(hit);
        }
      }),
      { numRuns: 16, seed: 1 },
    );
  });

  test('walls shield from a blast and end a beam; allies are spared; a structure is hit', () => {
    const level = room(30, 20, (x, y) => x === 8 && y > 3 && y < 9);
    const { world, hero, dummy } = armed({ slam: { shape: 'circle', radius: 60 }, ray: { shape: 'beam' } }, { level });
    const bodies = [dummy(152, 100), dummy(70, 100), dummy(100, 70, { team: 0 })];
    bodies.push(world.spawn('obstacle', { x: 100, y: 160, size: [24, 24], health: 50 }));
    startAttack(world, hero, 'slam');
    run(world, 60);
    startAttack(world, hero, 'ray');
    run(world, 1);
    expect(telegraphsOf(world)[0].length).toBeCloseTo(28, 2);
    run(world, 60);
    expect(bodies.map((body) => lost(world, body))).toEqual([0, 10, 0, 10]);
  });

  test('a hit carries its type, knockback and status', () => {
    const slam = { shape: 'circle', type: 'frost', knockback: 30, status: { name: 'slow', seconds: 5, strength: 0.5 } };
    const { world, hero, dummy } = armed({ slam });
    const foe = dummy(100, 120);
    startAttack(world, hero, 'slam');
    expect(only(run(world, 80), 'damaged')).toMatchObject([{ source: hero, target: foe, detail: 'frost' }]);
    expect(positionOf(world, foe).y).toBeCloseTo(150, 0);
    expect(hasStatus(world, foe, 'slow')).toBe(true);
  });

  test('a bomb dies as it lands', () => {
    const { world, hero, dummy } = armed({ boom: { shape: 'circle', selfDestruct: true } });
    const foe = dummy(120, 100);
    startAttack(world, hero, 'boom');
    expect(only(run(world, 30), 'died')).toMatchObject([{ target: hero, tick: 25 }]);
    expect(lost(world, foe)).toBe(10);
  });
});

describe('dashes', () => {
  const charge = { shape: 'dash', range: 200, active: 0.2, wallStun: 1 };

  test('it goes its range, and hits those on the way however fast it is', () => {
    const { world, hero, dummy } = armed({ charge: { ...charge, active: 0.05 } });
    const foes = [dummy(130, 108), dummy(250, 100), dummy(200, 114)];
    startAttack(world, hero, 'charge');
    run(world, 60);
    expect(positionOf(world, hero).x).toBeCloseTo(300, 2);
    expect(foes.map((foe) => lost(world, foe))).toEqual([10, 10, 0]);
  });

  test('a wall met head-on stuns it, and its telegraph ends there', () => {
    const { world, hero } = armed({ charge }, { level: room(12, 12) });
    startAttack(world, hero, 'charge');
    run(world, 1);
    expect(telegraphsOf(world)[0].length).toBeCloseTo(76, 2);
    expect(only(run(world, 40), 'bumped')).toHaveLength(1);
    expect(hasStatus(world, hero, 'stun')).toBe(true);
  });

  test('one that grazes a wall at 1° slides on, unstunned', () => {
    const { world, hero } = armed({ charge }, { level: room() });
    world.set(hero, Transform, { y: 23 });
    startAttack(world, hero, 'charge', { x: 200, y: 23 - 100 * Math.tan(Math.PI / 180) });
    expect(only(run(world, 45), 'bumped')).toEqual([]);
    expect(hasStatus(world, hero, 'stun')).toBe(false);
    expect(positionOf(world, hero).x).toBeGreaterThan(299);
  });

  test('a dodge roll is invulnerable from its first tick to its last, and has no telegraph', () => {
    const roll = { shape: 'dash', range: 40, windUp: 0, active: 0.25, damage: 0, invulnerable: true, button: 1 };
    const systems = [{ name: 'burn', phase: 'combat', run: (world) => world.damage(hero, 1) }];
    const { world, hero } = armed({ roll }, { systems });
    world.setInput(hero, { x: 0, y: 0, buttons: 1 });
    run(world, 15);
    expect([lost(world, hero), telegraphsOf(world)]).toEqual([0, []]);
    expect(positionOf(world, hero).x).toBeCloseTo(140, 2);
    run(world, 3);
    expect(lost(world, hero)).toBeGreaterThan(0);
  });
});
