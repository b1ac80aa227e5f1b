import { readFileSync } from 'node:fs';
import { Attacks, Health, Obstacle, Transform } from 'foecraft';
import { readScene } from 'foecraft/node';
import { expect, test } from 'vitest';
import { Button, createDungeon, HEALTH, Quest } from '../../apps/playground/games/dungeon/rules.ts';
import { roundOf } from '../../apps/playground/games/round.ts';
import { adventurer } from './adventurer.ts';
import { playOut } from './bots.ts';

const scene = await readScene('scenes/dungeon.tmj');
const questOf = (world) => world.get(roundOf(world), Quest);

/** A whole game by a bot. One that doesn't heed gets the health to reach the end, so that both face every room. */
function delve(seed, heeds) {
  const world = createDungeon({ ...scene, seed });
  if (!heeds) world.addComponent(questOf(world).hero, Health(100 * HEALTH));
  const act = adventurer(world, heeds);
  const phases = [];
  const outcome = playOut(world, 240, () => {
    phases.push(...world.events.filter(({ type }) => type === 'phase').map(({ detail }) => detail));
    act();
  });
  expect([outcome, phases]).toEqual(['won', ['duel', 'muster', 'fury']]);
  return questOf(world).wounds;
}

test.each([0, 1])(
  'a bot that heeds telegraphs wins, with under a third of the damage of one that does not: seed %i',
  (seed) => {
    const [heeding, heedless] = [delve(seed, true), delve(seed, false)];
    expect(heeding).toBeLessThan(heedless / 3);
  },
);

test.each([
  ['charger', 'charge', 1],
  ['brute', 'slam', 1],
  ['knight', 'slash', 1],
  ['bomber', 'detonate', 1],
  ['splitter', 'lunge', 1],
  ['splitling', 'lunge', 1],
  ['boneling', 'bite', 1],
  ['mimic', 'bite pounce', 1],
  ['turret', 'volley', 1],
  ['warlord', 'cleave quake', 1],
  ['warlord', 'charge cleave fan', 0.6],
  ['warlord', 'cleave spiral', 0.3],
])("the %s's %s can be dodged by one who keeps close and reacts in a quarter second", (kind, names, share) => {
  const world = createDungeon(scene);
  const { hero, boss } = questOf(world);
  for (const body of world.query(Health)) if (body !== hero && body !== boss) world.destroyEntity(body);
  // At such close quarters the warlord would never charge.
  const attacks = share === 0.6 ? { charge: { minRange: 0 } } : {};
  const foe = world.spawn(kind, { x: 160, y: 104, heading: [-1, 0], attacks });
  world.set(foe, Health, { current: share * world.get(foe, Health).max });
  const act = adventurer(world, true, Button.Roll);
  const [used, hits] = [new Set(), []];
  playOut(world, kind === 'warlord' ? 20 : 10, () => {
    for (const { type, source, target, detail } of world.events) {
      if (type === 'released' && source === foe) used.add(detail);
      if (type === 'damaged' && target === hero && source === foe) hits.push([world.tick, ...used]);
    }
    // Each is met alone, and the hero stays for the fight.
    for (const body of world.query(Attacks)) if (![hero, boss, foe].includes(body)) world.destroyEntity(body);
    if (world.isAlive(foe)) act();
  });
  expect([...used]).toEqual(expect.arrayContaining(names.split(' ')));
  expect(hits).toEqual([]);
});

test('a door stays shut until the room is cleared, and shuts again behind the hero', () => {
  const world = createDungeon(scene);
  const { hero } = questOf(world);
  const isOpenFrom = (x) => {
    world.set(hero, Transform, { x, y: 112 });
    playOut(world, 0.1);
    return world.query(Obstacle).some((door) => world.get(door, Obstacle).open);
  };
  expect(isOpenFrom(296)).toBe(false);
  world.destroyEntity(world.query().find((entity) => world.kindOf(entity) === 'charger'));
  expect([isOpenFrom(296), isOpenFrom(336)]).toEqual([true, false]);
});

test('its rules are under 300 lines', () => {
  expect(readFileSync('apps/playground/games/dungeon/rules.ts', 'utf8').split('\n').length).toBeLessThan(300);
});
