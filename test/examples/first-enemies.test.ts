import { readFileSync } from 'node:fs';
import * as core from 'foecraft';
import { explain } from 'foecraft/debug';
import { readLevel } from 'foecraft/node';
import { expect, test } from 'vitest';

const programs = [...readFileSync('docs/first-enemies.md', 'utf8').matchAll(/^```ts\n(.*?)^```/gms)];
const AsyncFunction = (async () => {}).constructor;

test.each([
  ['action-game enemy', 0, ['ogre windup charge', 'ogre struck swipe', 'player struck spin']],
  ['platformer chaser', 1, ['chaser jumped', 'chaser struck']],
  ['isometric guard', 2, ['guard state patrol', 'guard state chase', 'guard struck']],
])("the manual's %s takes under 30 lines, and fights", async (_, index, expected) => {
  const code = programs[index][1];
  const printed = [];
  const log = (_tick, ...words) => printed.push(words.join(' ').trim());
  const names = { ...core, explain, readLevel, console: { log } };
  const body = code.replace(/^import .*\n/gm, '').replace('node_modules/foecraft/', '');
  await AsyncFunction(...Object.keys(names), `{${body}}`)(...Object.values(names));
  expect(code.split('\n').length).toBeLessThan(30);
  expect(printed).toEqual(expect.arrayContaining(expected));
});
