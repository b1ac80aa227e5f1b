import { startAttack } from 'foecraft';
import { defineArt, Sprite } from 'foecraft/sprite';
import { expect, test } from 'vitest';
import { nameOf, sheetOf } from '../sprite/sheets.ts';
import { armed, only, run } from './stage.ts';

test.each([
  ['slam', 'slam'],
  ['jab', 'attack'],
])('the attack %s stretches the clip %s over its wind-up, and holds the impact while it is active', (name, clip) => {
  const sheet = sheetOf({ idle: 1, 'attack!': 4, 'slam!': 4 });
  const art = defineArt({
    sheets: { sheet },
    kinds: { player: { sheet: 'sheet', events: { [clip]: { 2: 'impact' } } } },
  });
  const { world, hero } = armed(
    { [name]: { windUp: 1, active: 0.5 } },
    { components: art.components, systems: art.systems },
  );
  const events = [];
  const after = (ticks) => {
    events.push(...run(world, ticks));
    return nameOf(sheet, world.get(hero, Sprite).frame);
  };
  startAttack(world, hero, name);
  const frames = [0, 1, 2, 2, 3].map((step) => `${clip} ${step}`);
  expect([30, 30, 1, 29, 8, 8].map(after)).toEqual([...frames, 'idle 0']);
  expect(only(events, 'frame')).toMatchObject([{ tick: only(events, 'released')[0].tick, detail: 'impact' }]);
});
