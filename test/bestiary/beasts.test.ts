import { readdirSync, readFileSync } from 'node:fs';
import { Health, Transform } from 'foecraft';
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
