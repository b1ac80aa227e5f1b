import { hopper, leaper } from 'foecraft/bestiary';
import { readLevel } from 'foecraft/node';
import { expect, test } from 'vitest';
import { newMap } from '../../apps/editor/document/dungeon.ts';
import { PLATFORMS, withGravity } from '../../apps/editor/document/platforms.ts';
import { solidsBrush } from '../../apps/editor/document/solids.ts';
import { withEntity } from '../../apps/editor/state/commands.ts';
import { itemsOf } from '../../apps/editor/state/items.ts';
import { reachOf } from '../../apps/editor/view/draw-reach.ts';
import { dungeon, kinds, readerAt, saved } from './documents.ts';

const reader = readerAt();
const brushOf = async (map) => solidsBrush(map, await reader.levelOf(map), reader.levelOf);
const sideView = () => withGravity(newMap(12, 8, 16, dungeon), 900);

test('each sort of platform is painted, saved and erased', async () => {
  let map = sideView();
  for (const [i, name] of Object.keys(PLATFORMS).entries()) map = (await brushOf(map)).paintPlatform(name, [2 + i, 4]);
  map = (await brushOf(map)).paintPlatform('Ladder', [0, 4]);
  const level = await reader.levelOfJson(saved(map));
  const expected = Object.values(PLATFORMS).map((tile, i) => ({ column: 2 + i, row: 4, ...tile }));
  expect([level.platforms, level.warnings]).toEqual([[{ column: 0, row: 4, ladder: true }, ...expected], []]);
  expect(map.tilesets.filter(({ name }) => name === 'foecraft-platforms')).toHaveLength(1);
  const erased = (await brushOf(map)).erase([0, 4, 2, 4, 3, 4, 4, 4, 5, 4, 6, 4]);
  expect((await reader.levelOf(erased)).platforms).toEqual([]);
});

test('a player that is placed in a side view has legs', async () => {
  const { map } = withEntity(await reader.read(sideView()), 'player', { x: 40, y: 40 });
  expect((await reader.read(map)).items[0].spawn.options.legs).toEqual({});
});

test('a leaper reaches the top of the cliffs, and a hopper, which climbs no ladders, does not', async () => {
  const level = await readLevel('scenes/cliffs.tmj');
  const items = itemsOf(level.objects, [...kinds, hopper, leaper]);
  const editor = { gravity: { value: level.gravity }, items: { value: items }, setup: { game: {} } };
  const highest = (name) => {
    const { reached } = reachOf(
      editor,
      level,
      items.find((item) => item.name === name),
    );
    return Math.min(...reached.map(({ from }) => from.y));
  };
  expect([highest('leaper') < 64, highest('hopper') > 128]).toEqual([true, true]);
});
