import { hidingPlaceOf, visibilityOf } from 'foecraft';
import { expect, test } from 'vitest';
import { lineOf, Speech } from '../../apps/playground/games/stealth/barks.ts';
import { Button } from '../../apps/playground/games/stealth/rules.ts';
import { placeOf, play } from '../enemies/stage.ts';
import { foecraft, scratchFolder } from '../support/cli.ts';
import { GAMES, recordGame } from './recordings.ts';

const file = scratchFolder();

test('the thief puts out a lamp, and stays in a locker until it comes out', async () => {
  const world = await GAMES.cellars();
  const hero = world.findEntity('hero');
  const use = (name) => {
    const { x, y } = placeOf(world, world.findEntity(name));
    world.transform(hero).setPosition(x, y + 8);
    const before = visibilityOf(world, hero);
    for (const buttons of [Button.Door, 0]) {
      world.setInput(hero, { x: 0, y: 0, buttons });
      world.step();
    }
    return [before, visibilityOf(world, hero)];
  };
  expect(use('entry-lamp')).toEqual([1, 0.25]);
  expect(use('entry-locker')).toEqual([0.25, 0]);
  play(world, 0.5, () => world.setInput(hero, { x: 1, y: 0 }));
  expect(hidingPlaceOf(world, hero)).toBe(world.findEntity('entry-locker'));
  expect(use('entry-locker')).toEqual([0, 0.25]);
});

test('a guard who sees the thief calls the others aloud', async () => {
  const world = await GAMES.cellars();
  world.transform(world.findEntity('hero')).setPosition(360, 312);
  play(world, 1);
  expect(world.query(Speech).map((one) => [world.nameOf(one), lineOf(world, one)])).toEqual([
    ['cellarer', 'Control, come in'],
  ]);
});

test('a replay of the cellars needs no --game', async () => {
  const { text, hash } = await recordGame('cellars');
  const { stdout } = await foecraft('run', file('cellars.replay.json', text), '--json');
  expect(JSON.parse(stdout).hash).toBe(hash);
});
