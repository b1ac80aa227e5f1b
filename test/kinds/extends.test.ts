import { expect, test } from 'vitest';
import {
  AI,
  archer,
  archerBrain,
  Collider,
  createCoreWorld,
  createWorld,
  defineComponent,
  defineEnemy,
  Flight,
  flyer,
  Guard,
  guard,
  guardBrain,
  Health,
  kamikaze,
  Melee,
  named,
  Sight,
  sentry,
  Weapon,
  wait,
} from '../../src/index.ts';
import { play, room, stage, statesOf } from '../enemies/stage.ts';

const HERE = { x: 40, y: 40 };

test('a guard with 30 health, called goblin', () => {
  const goblin = defineEnemy('goblin', { extends: guard, health: 30, chasePace: 1.5, sight: { range: 120, fov: 60 } });
  const chief = defineEnemy('chief', { extends: goblin, size: [20, 20], sight: { fov: 200 }, melee: {} });
  const world = createCoreWorld({ enemies: [chief] });
  const entity = world.spawn(chief, { ...HERE, sight: { rays: 5 }, stareTime: 3 });
  world.step();
  expect([world.kindOf(entity), world.statusOf(entity).state]).toEqual(['chief', 'patrol']);
  expect(world.get(entity, Sight)).toMatchObject({ range: 120, fov: 200, rays: 5 });
  expect(world.get(entity, Guard)).toMatchObject({ chasePace: 1.5, stareTime: 3, loseTime: 1 });
  expect([world.get(entity, Health).max, world.get(entity, Collider).width]).toEqual([30, 20]);
});

test('of a shorthand and the option that it stands for, the later layer wins', () => {
  const strong = defineEnemy('strong', { extends: archer, damage: 20, arrow: { speed: 100, radius: 3 } });
  const weak = defineEnemy('weak', { extends: strong, weapon: { damage: 5, speed: 50 } });
  const world = createWorld({ enemies: [strong, weak] });
  const weaponOf = (kind: typeof weak, options = {}) => world.get(world.spawn(kind, { ...HERE, ...options }), Weapon);
  expect(weaponOf(strong)).toMatchObject({ damage: 20, speed: 100 });
  expect(weaponOf(weak)).toMatchObject({ damage: 5, speed: 50, radius: 3 });
  expect(weaponOf(weak, { damage: 7 }).damage).toBe(7);
  expect(weaponOf(strong, { weapon: { damage: 8 } }).damage).toBe(8);
  expect(world.get(world.spawn(weak, HERE), Guard).loseTime).toBe(2);
});

test("a child adds keys and components to its parent's, and may replace its brain", () => {
  const Loot = defineComponent('Loot', { gold: 'u8' });
  const miser = defineEnemy<{ gold?: number }>('miser', {
    extends: guard,
    brain: named('counting', wait(9)),
    keys: ['gold'],
    defaults: { gold: 3 },
    components: ({ gold }) => [Loot({ gold })],
  });
  const king = defineEnemy('king', { extends: miser, gold: 200 });
  const world = createWorld({ enemies: [king], components: [Loot] });
  const entity = world.spawn(king, HERE);
  world.step();
  expect([world.get(entity, Loot).gold, world.statusOf(entity).state]).toEqual([200, 'counting']);
  expect(world.hasComponent(entity, Melee) && world.hasComponent(entity, Guard)).toBe(true);
});

test('kinds without a brain can be extended, and given one', () => {
  const bomb = defineEnemy('bomb', { extends: kamikaze, damage: 40, speed: 90 });
  const moth = defineEnemy('moth', { extends: flyer, weave: { amplitude: 9, period: 2 } });
  const big = defineEnemy('big', { extends: moth, weave: { period: 3 } });
  const eye = defineEnemy('eye', { extends: sentry, brain: wait(5), sight: { range: 30 } });
  const world = createCoreWorld({ enemies: [bomb, big, eye] });
  expect(world.get(world.spawn(bomb, HERE), AI)).toMatchObject({ damage: 40, speed: 90, strikeRange: 8 });
  expect(world.get(world.spawn(big, HERE), Flight)).toMatchObject({ amplitude: 9, period: 3 });
  expect(world.get(world.spawn(big, { ...HERE, weave: { amplitude: 1 } }), Flight).period).toBe(3);
  expect(world.get(world.spawn(eye, HERE), Sight).range).toBe(30);
});

test.each<[object, RegExp]>([
  [{ extends: 'guard' }, /extends "guard", which is no kind/],
  [{ extends: undefined }, /extends undefined/],
  [{ extends: guard, chasePase: 1 }, /Did you mean "chasePace"/],
  [{ extends: guard, sight: { rang: 1 } }, /Did you mean "range"/],
  [{ extends: guard, chasePace: -1 }, /chasePace/],
  [{ extends: kamikaze, sight: {} }, /no key "sight"/],
  [{ extends: kamikaze, damage: -1 }, /damage/],
  [{ extends: guard, keys: 'gold' }, /"keys"/],
])('the mistake %# in an extension is refused when it is defined', (definition, message) => {
  expect(() => defineEnemy('x', definition as never)).toThrow(message);
});

test('the stock brains run in kinds of your own, in a lean world', () => {
  for (const brain of [guardBrain, archerBrain]) {
    const kind = defineEnemy('own', { brain, melee: {}, weapon: {} });
    const world = createCoreWorld({ enemies: [kind] });
    const entity = world.spawn(kind, HERE);
    world.spawn('player', { x: 100, y: 40 });
    expect(statesOf(play(world, 2), entity)).toContain('chase');
  }
});

test('the length of a search follows its options', () => {
  const ticksOf = (options: object) => {
    const world = stage(room(20, 20));
    const entity = world.spawn('guard', { x: 160, y: 160, ...options });
    const attacker = world.spawn('player', { x: 130, y: 160 });
    world.damage(entity, 1, attacker);
    world.step();
    world.transform(attacker).setPosition(-500, -500);
    return play(world, 14).find(({ type, detail }) => type === 'state' && detail === 'return')!.tick;
  };
  expect(ticksOf({ searchSpots: 3, searchRadius: 64, lookTime: 1 })).toBe(ticksOf({}));
  for (const shorter of [{ searchSpots: 1 }, { searchRadius: 20 }, { lookTime: 0.2 }, { searchTime: 2 }])
    expect(ticksOf(shorter)).toBeLessThan(ticksOf({}));
});
