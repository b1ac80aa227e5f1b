import { goTo, Health, journeyOf, Transform } from 'foecraft';
import { findProblems } from 'foecraft/analysis';
import { readScene } from 'foecraft/node';
import { expect, test } from 'vitest';
import { Climb, createPlatformer, HEART, HEARTS, outcomeOf } from '../../apps/playground/games/platformer/rules.ts';
import { roundOf } from '../../apps/playground/games/round.ts';

const scene = await readScene('scenes/cliffs.tmj');

function start() {
  const world = createPlatformer(scene);
  const ofKind = (kind) => world.query().filter((entity) => world.kindOf(entity) === kind);
  return { world, ofKind, ...world.get(roundOf(world), Climb) };
}

test('the level has all six beasts and no problems', () => {
  const { ofKind } = start();
  for (const kind of ['pacer', 'hopper', 'leaper', 'bat', 'crawler', 'thrower']) expect(ofKind(kind)).not.toEqual([]);
  expect([...scene.loadedLevel.warnings, ...findProblems(scene).filter(({ type }) => type !== 'in-view')]).toEqual([]);
});

test('a hero who only makes for the gate gets there, but is hurt on the way', () => {
  const { world, hero, exit } = start();
  world.set(hero, Health, { current: 1000, max: 1000 });
  let health = 1000;
  while (outcomeOf(world) !== 'won' && world.tick < 6000) {
    if (journeyOf(world, hero).status !== 'moving') goTo(world, hero, world.transform(exit).getPosition());
    health = world.get(hero, Health).current;
    world.step();
  }
  expect([outcomeOf(world), health < 1000]).toEqual(['won', true]);
});

test('landing on a beast removes it and costs nothing, and thorns cost a heart', () => {
  const { world, hero, ofKind } = start();
  const [pacer] = ofKind('pacer');
  const { x, y } = world.get(pacer, Transform);
  const dropAt = (place) => {
    world.set(hero, Transform, place);
    for (let i = 0; i < 20; i++) world.step();
    return world.get(hero, Health).current / HEART;
  };
  expect([dropAt({ x, y: y - 24 }), world.isAlive(pacer)]).toEqual([HEARTS, false]);
  expect(dropAt({ x: 384, y: 284 })).toBe(HEARTS - 1);
});
