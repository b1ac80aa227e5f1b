import { expect, test } from 'vitest';
import { load, rowsOf } from './files.ts';

const MOVING_AI = 'type octile\nheight 2\nwidth 4\nmap\n@OTW\n.GS.\n';

test('a Moving AI map passes only ".", "G" and "S"', async () => {
  const level = await load({ 'a.map': MOVING_AI }, { tileSize: 1 });
  expect([rowsOf(level), level.format, level.tileWidth]).toEqual([['####', '....'], 'moving-ai', 1]);
});

test('rows of text may have blank lines round them, and spaces for floor', async () => {
  expect(rowsOf(await load({ 'a.txt': '\n### \n#..\t\n\n' }))).toEqual(['###', '#..']);
  expect(rowsOf(await load({ 'a.txt': ' ###\n# #\n##' }))).toEqual(['.###', '#.#.', '##..']);
});

test.each([
  ['a.map', MOVING_AI.replace('.GS.\n', ''), 'has 1 rows, but its "height" is 2'],
  ['a.map', MOVING_AI.replace('GS', 'G'), 'a.map, line 6: the row has 3 tiles'],
  ['a.map', MOVING_AI.replace('GS', 'G?'), 'a.map, line 6, column 3: "?" is not a tile'],
  ['a.map', MOVING_AI.replace('width 4', 'width 5000'), 'limit is 4096'],
  ['a.map', MOVING_AI.replace('map\n', ''), 'the line "map" is missing'],
  ['a.txt', '###\n#.\n###', 'a.txt, line 2: the row has 2 tiles'],
  ['a.txt', '#P#', 'line 1, column 2: "P" is not a tile'],
])('a faulty %s is refused by its place (%#)', async (name, text, message) => {
  await expect(load({ [name]: text })).rejects.toThrow(message);
});
