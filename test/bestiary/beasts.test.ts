import { readdirSync, readFileSync } from 'node:fs';
import {
  applyStatus,
  createCoreWorld,
  defineEnemy,
  Health,
  hasStatus,
  levelFromRows,
  minionsOf,
  Team,
  Transform,
} from 'foecraft';
import * as bestiary from 'foecraft/bestiary';
import { expect, test } from 'vitest';
import { distance, ofType, placeOf, play, room, stage, statesOf } from '../enemies/stage.ts';

const enemies = Object.values(bestiary);
const healthOf = (world, entity) => world.get(entity, Health).current;

/** A beast at (200, 120) that faces a player who stands `gap` to its left. */
function meet(kind, gap, options = {}) {
  const world = stage(room(26, 15), { enemies });
  const hero = world.spawn('player', { x: 200 - gap, y: 120, health: 1000 });
  return { world, hero, beast: world.spawn(kind, { x: 200, y: 120, heading: [-1, 0], ...options }) };
}

test('each beast is exported under its name, has art, and is one short file', () => {
  const art = readdirSync('scenes/assets');
  for (const [name, kind] of Object.entries(bestiary)) {
    expect([kind.name, art.includes(`${name}.json`)]).toEqual([name, true]);
    const source = readFileSync(`src/bestiary/${name}.ts`, 'utf8').replace(/^import[^;]*;\n/gm, '');
    expect(source.trim().split('\n').length, name).toBeLessThanOrEqual(45);
  }
});

test('a healer mends the most wounded ally from behind it, and runs when it is alone', () => {
  const { world, hero, beast } = meet('healer', 100);
  const allies = [60, 30].map((current, i) => {
    const ally = world.spawn('walker', { x: 170, y: 110 + 20 * i });
    world.set(ally, Health, { current });
    return ally;
  });
  expect(ofType(play(world, 1), 'healed')).toMatchObject([{ source: beast, target: allies[1], value: 20 }]);
  play(world, 15);
  expect([allies.map((ally) => healthOf(world, ally)), placeOf(world, beast).x > 190]).toEqual([[100, 100], true]);
  for (const ally of allies) world.destroyEntity(ally);
  world.set(hero, Transform, { x: placeOf(world, beast).x - 30 });
  play(world, 2);
  expect(distance(world, hero, beast)).toBeGreaterThan(90);
});

test('a critter grazes, bolts from a player, and harms nobody', () => {
  const { world, hero, beast } = meet('critter', 170);
  play(world, 4);
  expect([world.statusOf(beast).state, placeOf(world, beast).x === 200]).toEqual(['graze', false]);
  world.set(hero, Transform, { x: placeOf(world, beast).x - 30, y: placeOf(world, beast).y });
  const gaps = [];
  expect(
    statesOf(
      play(world, 2.2, () => gaps.push(distance(world, hero, beast))),
      beast,
    ),
  ).toEqual(['flee', 'graze']);
  expect(Math.max(...gaps)).toBeGreaterThanOrEqual(128);
  expect(healthOf(world, hero)).toBe(1000);
});

test.each('charger brute knight summoner bomber splitter mimic turret warlord'.split(' '))(
  'a %s harms a player who stands still, and only after a wind-up of 0.3 s, in a core world too',
  (name) => {
    const world = createCoreWorld({
      level: levelFromRows(room(26, 15)),
      enemies: enemies.filter((kind) => kind.name === name),
    });
    const hero = world.spawn('player', { x: 172, y: 120, health: 1e6 });
    world.spawn(name, { x: 200, y: 120 });
    const events = play(world, 15);
    const wounds = ofType(events, 'damaged').filter(({ target }) => target === hero);
    expect(wounds).not.toEqual([]);
    for (const { source, tick } of wounds) {
      const windup = ofType(events, 'windup', source).findLast((event) => event.tick <= tick);
      expect(Math.min(windup.value, (tick - windup.tick) / 60)).toBeGreaterThanOrEqual(0.3);
    }
  },
);

test('a charger that is dodged hits the wall and is stunned', () => {
  const { world, hero, beast } = meet('charger', 120);
  while (ofType(play(world, 1 / 60), 'windup').length === 0);
  play(world, 0.35);
  world.setInput(hero, { x: 0, y: 1 });
  expect(ofType(play(world, 1.3), 'bumped', beast)).toHaveLength(1);
  expect([hasStatus(world, beast, 'stun'), healthOf(world, hero)]).toEqual([true, 1000]);
});

test('a knight is hurt from behind alone, and that lowers its shield', () => {
  const { world, hero, beast } = meet('knight', 20);
  world.damage(beast, 1000, hero);
  world.damage(beast, 10, hero, { direction: { x: -1, y: 0 } });
  world.damage(beast, 5, hero);
  expect(healthOf(world, beast)).toBe(55);
});

test('a summoner keeps at most four minions, which die with it', () => {
  const { world, hero, beast } = meet('summoner', 100);
  play(world, 14);
  expect(minionsOf(world, beast)).toHaveLength(4);
  world.damage(beast, 1000);
  play(world, 0.5);
  expect(world.query()).toEqual([hero]);
});

test('a bomber dies in its blast, unless a stun puts out the fuse', () => {
  const outcomes = [false, true].map((stunned) => {
    const { world, hero, beast } = meet('bomber', 20);
    play(world, 0.8);
    if (stunned) applyStatus(world, beast, 'stun', { seconds: 1 });
    play(world, 1);
    return [world.isAlive(beast), healthOf(world, hero)];
  });
  expect(outcomes).toEqual([
    [false, 970],
    [true, 1000],
  ]);
});

test('a splitter leaves two on its team, which leave none', () => {
  const { world, hero, beast } = meet('splitter', 100, { team: 5 });
  world.damage(beast, 1000);
  const halves = ofType(play(world, 0.1), 'dropped').map(({ other }) => other);
  expect(halves.map((half) => world.get(half, Team).id)).toEqual([5, 5]);
  for (const half of halves) world.damage(half, 1000);
  world.step();
  expect(world.query()).toEqual([hero]);
});

test('a mimic lies still in plain sight, wakes when it is hit, and sleeps again', () => {
  const { world, hero, beast } = meet('mimic', 60);
  expect([statesOf(play(world, 3), beast), placeOf(world, beast).x]).toEqual([['idle'], 200]);
  world.damage(beast, 1, hero);
  expect(ofType(play(world, 3), 'struck', beast)).not.toEqual([]);
  world.destroyEntity(hero);
  play(world, 20);
  expect([world.statusOf(beast).state, Math.round(placeOf(world, beast).x)]).toEqual(['idle', 200]);
});

test('a turret is not moved by a knockback, or by anything that it sees', () => {
  const { world, hero, beast } = meet('turret', 100);
  world.damage(beast, 1, hero, { knockback: 100 });
  expect([ofType(play(world, 2), 'fired').length, placeOf(world, beast)]).toEqual([3, { x: 200, y: 120 }]);
});

test('a companion kills a foe, never harms its player, and comes back', () => {
  const { world, hero, beast } = meet('companion', 100);
  const foe = world.spawn('walker', { x: 240, y: 120, team: 1, health: 20 });
  play(world, 12);
  expect([world.isAlive(foe), healthOf(world, hero), distance(world, hero, beast) < 37]).toEqual([false, 1000, true]);
});

test('the warlord begins each phase once and in order, even after one great hit', () => {
  const { world, hero, beast } = meet('warlord', 100);
  const events = play(world, 2);
  world.damage(beast, 570, hero);
  events.push(...play(world, 8));
  expect(ofType(events, 'phase').map(({ detail }) => detail)).toEqual(['duel', 'muster', 'fury']);
});

test('a kind that extends a beast changes one number of its attack, and keeps the rest', () => {
  const titan = defineEnemy('titan', { extends: bestiary.brute, attacks: { slam: { damage: 70 } } });
  const world = stage(room(26, 15), { enemies: [titan] });
  world.spawn('player', { x: 180, y: 120 });
  world.spawn(titan, { x: 200, y: 120 });
  const events = play(world, 2);
  expect([ofType(events, 'windup')[0].value, ofType(events, 'damaged')[0].value]).toEqual([0.9, 70]);
});
