import { expect, test } from 'vitest';
import { play } from '../enemies/stage.ts';
import { cook } from './cook.ts';
import { readRecipes } from './recipes.ts';

/** What must happen in each recipe, as "source's kind, event, detail". */
const EXPECTED = {
  charger: ['charger windup charge', 'charger bumped dash', ' status stun'],
  brute: ['brute damaged physical', 'brute status slow'],
  knight: ['player blocked shield', 'knight struck slash'],
  healer: ['healer healed '],
  summoner: ['summoner summoned boneling', 'boneling struck bite'],
  bomber: ['bomber struck detonate', 'bomber exploded '],
  splitter: ['splitter dropped splitling', 'splitling struck lunge'],
  mimic: ['mimic state fight', 'mimic struck bite'],
  turret: ['turret damaged physical'],
  critter: ['critter state flee'],
  companion: ['companion struck bite', 'splitter died '],
  warlord: ['warlord phase fury', 'warlord summoned boneling', 'warlord windup spiral'],
  leash: ['warden state leashed', 'warden reset '],
  taunt: ['brute struck slam'],
  wave: ['spawner wave ', 'splitter struck lunge'],
  'tower-defence': ['turret status slow', 'swarmer died '],
};

const recipes = readRecipes();

test('the cookbook has just these recipes', () => {
  expect([...recipes.keys()]).toEqual(Object.keys(EXPECTED));
});

test.each(Object.entries(EXPECTED))('the recipe for the %s does what it says', (name, expected) => {
  const world = cook(recipes.get(name));
  const seen = new Set();
  play(world, 12, () => {
    for (const { source, type, detail } of world.events) seen.add(`${world.kindOf(source)} ${type} ${detail}`);
  });
  expect([...seen]).toEqual(expect.arrayContaining(expected));
});
