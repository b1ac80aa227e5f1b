import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as foecraft from '../../src/index.ts';
import { placeOf, play, room, stage } from './stage.ts';

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

const soldiers = [...read('docs/choosing-a-brain.md').matchAll(/## As (.*)\n[\s\S]*?```ts\n([\s\S]*?)```/g)];

test.each([0, 1, 2])('soldier %i of "Choosing a brain" patrols, fights and retreats', (index) => {
  const code = soldiers[index]![2]!.replace(/import (\{[^}]*\}) from 'foecraft'/g, 'const $1 = foecraft');
  const soldier = new Function('foecraft', code.replace('export const soldier =', 'return'))(foecraft);
  const world = stage(room(20, 8), { enemies: [soldier] });
  const entity = world.spawn(soldier, { x: 40, y: 40 });
  const stateAfter = (seconds: number) => play(world, seconds) && world.statusOf(entity).state;
  expect(stateAfter(1)).toBe('patrol');
  const hero = world.spawn('player', { x: 140, y: 40 });
  expect(stateAfter(4)).toBe('fight');
  expect(world.get(hero, foecraft.Health).current).toBeLessThan(100);
  world.damage(entity, 90, hero);
  expect(stateAfter(3)).toBe('retreat');
  expect(placeOf(world, entity).x).toBeCloseTo(40, 1);
});

test('the stock enemies import only what users can, but for checks of their options', () => {
  const files = readdirSync(new URL('../../src/enemies', import.meta.url)).filter((file) => file !== 'index.ts');
  const imported = files.flatMap((file) =>
    [...read(`src/enemies/${file}`).matchAll(/import \{([^}]*)\} from '\.\.\//g)].flatMap((match) =>
      match[1]!.split(','),
    ),
  );
  const names = imported.map((name) => name.trim()).filter((name) => name !== '' && !name.startsWith('type '));
  expect(names).toContain('defineAction');
  expect(names.filter((name) => !(name in foecraft) && !/^(check[A-Z]|measureOf$)/.test(name))).toEqual([]);
});
