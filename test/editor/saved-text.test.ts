import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { copyObjects, pasteObjects } from '../../apps/editor/document/clipboard.ts';
import { textOf } from '../../apps/editor/document/encoding.ts';
import { patchJson } from '../../apps/editor/document/json-patch.ts';
import { editObjects } from '../../apps/editor/document/objects.ts';
import { resizeMap } from '../../apps/editor/document/resize.ts';
import { paintCells } from '../../apps/editor/document/tiles.ts';
import { moved, withEntity } from '../../apps/editor/state/commands.ts';
import { openFile } from './documents.ts';
import { scratchFolder } from './driver.ts';

const folder = scratchFolder();
afterAll(folder.remove);

/** Laid out as Tiled does, with numbers and strings that JavaScript would spell in another way. */
const TOWN = `{ "height":2,
 "layers":[
        {
         "data":[1, 0, 0,
            0, 0, 2],
         "height":2,
         "name":"Walls \\u00e9",
         "opacity":1.0,
         "type":"tilelayer",
         "width":3
        }, 
        {
         "name":"entities",
         "objects":[
                {
                 "id":1,
                 "name":"sign",
                 "x":1e1,
                 "y":8.50
                }, 
                {
                 "id":2,
                 "properties":[
                        {
                         "name":"owner",
                         "type":"int",
                         "value":76561198012345677
                        }],
                 "x":24,
                 "y":8
                }],
         "type":"objectgroup"
        }],
 "nextobjectid":3,
 "tileheight":16,
 "tilesets":[ ],
 "tilewidth":16,
 "z":{"2":"art\\/b", "1":"a"},
 "width":3
}`;

function opened(content: string | Uint8Array, name = 'town.tmj') {
  writeFileSync(folder.path(name), content);
  return openFile(folder.path(name));
}

test.each([
  ['as Tiled writes it', TOWN],
  ['with Windows line endings and a byte-order mark', `\ufeff${TOWN.replaceAll('\n', '\r\n')}\r\n`],
  ['on one line', TOWN.replace(/\n */g, '')],
  ['with tabs', JSON.stringify(JSON.parse(TOWN), null, '\t')],
])('a map %s is saved as it was, and a new guard adds only its own text', async (_, text) => {
  const reading = await opened(text);
  expect(textOf(reading.map)).toBe(text);
  const added = textOf(withEntity(reading, 'guard', { x: 24, y: 24 }).map);
  const guard = /,\s*\{\s*"id": ?3,[^}]*"guard"[^}]*\}/;
  expect(added.replace(guard, '').replace(/(nextobjectid": ?)4/, '$13')).toBe(text);
  expect(new Set(added.match(/\r?\n/g))).toEqual(new Set(text.match(/\r?\n/g)));
});

test('painting, moving, deleting and resizing change only their own lines', async () => {
  const reading = await opened(TOWN);
  expect(textOf(paintCells(reading.map, 0, [1, 1], () => 17))).toBe(TOWN.replace('0, 0, 2]', '0, 17, 2]'));
  expect(textOf(moved(reading, [1], 16, 0))).toBe(TOWN.replace('"x":24', '"x":40'));
  expect(textOf(editObjects(reading.map, [0], () => undefined))).toBe(TOWN.replace(/\{\s*"id":1[^}]*\},\s*/, ''));
  expect(textOf(resizeMap(reading.map, { column: 0, row: 0, width: 2, height: 2 }))).toContain(
    '"data":[1, 0,\n            0, 0],',
  );
});

test('a 64-bit id keeps its digits in a copy of its object, and in a converted .tmx', async () => {
  const { map, objects } = await opened(TOWN);
  const pasted = pasteObjects(map, copyObjects(map, objects, [1]), 0, 16);
  expect(textOf(pasted.map).match(/7656\d+/g)).toEqual(['76561198012345677', '76561198012345677']);
  const tmx = `<map width="1" height="1" tilewidth="16" tileheight="16"><objectgroup name="a"/>
    <properties><property name="owner" type="int" value="76561198012345677"/></properties></map>`;
  expect(textOf((await opened(tmx, 'town.tmx')).map)).toContain('"value": 76561198012345677');
});

test('a map in UTF-16 or Windows-1252 keeps its layout and its letters', async () => {
  const text = TOWN.replace('sign', 'café');
  for (const bytes of [Buffer.from(`\ufeff${text}`, 'utf16le'), Buffer.from(text, 'latin1')]) {
    expect(textOf((await opened(bytes)).map)).toBe(text);
  }
});

test('a layer of four million tiles is patched', () => {
  const data = new Uint32Array(2048 * 2048).fill(12);
  const text = `{"data": [${'12, '.repeat(data.length - 1)}12]}`;
  data[0] = 3;
  expect(patchJson(text, { data }) === text.replace('12', '3')).toBe(true);
});

test('any JSON text can be patched to hold any value, and is unchanged by its own', () => {
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(fc.nat(3), fc.jsonValue({ maxDepth: 0 }), fc.array(fc.nat(300))),
      fc.array(tie('json'), { maxLength: 4 }),
      fc.dictionary(fc.constantFrom('id', 'name', 'data', 'x', '"data'), tie('json')),
    ),
  }));
  fc.assert(
    fc.property(json, json, fc.constantFrom('', ' ', '\t'), (before, after, indent) => {
      const text = JSON.stringify({ root: before }, null, indent);
      expect(patchJson(text, JSON.parse(text))).toBe(text);
      expect(JSON.parse(patchJson(text, { root: after }))).toEqual({ root: after });
    }),
    { numRuns: 300 },
  );
});
