import { readFileSync } from 'node:fs';
import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { FoecraftError } from 'foecraft';
import { levelFromTiled, loadLevel, loadTiledDocument } from 'foecraft/formats';
import { expect, test } from 'vitest';
import { describeLevel } from '../../src/cli/inspect.ts';
import { parseJson } from '../../src/formats/text.ts';
import { fetchFrom, load, objectLayer, tiledMap, tileLayer, tmx } from './files.ts';

const packed = (compression, bytes) =>
  tiledMap([tileLayer('Walls', ['##'], { compression, data: bytes.toString('base64') })]);
const flipped = (bytes, at) => bytes.map((byte, i) => (i === at ? byte ^ 1 : byte));
const chunks = (...xs) =>
  tiledMap([{ type: 'tilelayer', chunks: xs.map((x) => ({ x, y: 0, width: 1, height: 1, data: [1] })) }], {
    infinite: true,
  });
const zstd = (...rest) => Buffer.from([0x28, 0xb5, 0x2f, 0xfd, ...rest]);
const hugeLayer = { type: 'tilelayer', width: 4096, height: 4096, data: '' };
const tallBoxes = Array(9000).fill({ width: 1, height: 65536, ellipse: true });

test.each([
  ['an empty file', ' \n', 'a is empty'],
  ['a picture', Buffer.from('89504e470d0a1a0a0000000d', 'hex'), 'a is not a text file'],
  ['prose', 'Dear diary', 'a is not a level'],
  ['a web page', '<!DOCTYPE html><p>Not found', 'a is a web page'],
  ['a tileset', '<tileset name="a"/>', 'a is a Tiled tileset, not a map'],
  ['other JSON', { name: 'a' }, 'a is not a level'],
  ['an oblique map', tiledMap([], { orientation: 'oblique' }), '"oblique", but only orthogonal'],
  ['cut JSON', '{\n"layers": [1,', 'a, line 2, column 14: the JSON ends too soon'],
  ['a trailing comma', '{"a": [1,\r\n 2,]}', 'a, line 2, column 4: this is not valid JSON'],
  ['cut XML', tmx('<layer>\n<data>\n1,').slice(0, -8), 'a, line 6: this is not valid XML. It ends before'],
  ['crossed XML', `\n${tmx('<layer><data>1,\n1\n</layer>')}`, 'a, line 7, column 1: this is not valid XML'],
  ['XML entities', `<!DOCTYPE map [<!ENTITY a "b">]><map/>`, 'never expanded'],
  ['deep XML', tmx(`${'<group>'.repeat(9000)}${'</group>'.repeat(9000)}`), 'nests more than 200 deep'],
  ['deep JSON', `${'['.repeat(9000)}${']'.repeat(9000)}`, 'nests more than 200 deep'],
  [
    'a size that is no number',
    tmx('', 'width="4,5" height="3"'),
    '"width" must be a whole number from 1 to 1000000000, but is "4,5"',
  ],
  [
    'a position that is not finite',
    tmx('<objectgroup name="A"><object id="7" x="NaN"/></objectgroup>'),
    'a, layer "A", object 7: "x" must be a number',
  ],
  [
    'too few tiles',
    tiledMap([tileLayer('Walls', ['##'], { data: [1] })]),
    'a, layer "Walls": it has 1 tiles, but 2×1 needs 2',
  ],
  ['a tile that is no number', tiledMap([tileLayer('Walls', ['##'], { data: [1, 'x'] })]), 'column 1, row 0 is "x"'],
  ['bad base64', tiledMap([tileLayer('Walls', ['##'], { data: '!' })]), 'not valid base64'],
  ['an unknown compression', packed('lz4', Buffer.alloc(8)), '"compression" must be zlib, gzip or zstd'],
  ['a changed zlib byte', packed('zlib', flipped(deflateSync(Buffer.alloc(8), { level: 0 }), 8)), 'checksum'],
  ['a changed gzip byte', packed('gzip', flipped(gzipSync(Buffer.alloc(8), { level: 0 }), 16)), 'checksum'],
  ['a zlib bomb', packed('zlib', deflateSync(Buffer.alloc(1 << 24))), 'holds more than the layer'],
  ['a zstd frame of 1 GiB', packed('zstd', zstd(0xa0, 0, 0, 0, 64, 1, 0, 0)), 'holds more than the layer'],
  ['a zstd stream that runs on', packed('zstd', zstd(0, 0x58, 3, 0, 1, 7)), 'holds more than the layer'],
  [
    'a zstd frame that stops short of its own size',
    packed('zstd', zstd(0x20, 8, 0x21, 0, 0, 1, 0, 0, 0)),
    /layer "Walls": it/,
  ],
  ['a map past the limit', tiledMap([], { width: 4097 }), 'spans 4097×3 tiles, but the limit is 4096'],
  ['chunks far apart', chunks(0, 1e8), 'limit is 4096'],
  ['too many large layers', tiledMap(Array(9).fill(hugeLayer)), 'the limit is 134217728'],
  ['too many large shapes', tiledMap([objectLayer('Walls', tallBoxes)], { width: 1, height: 4096 }), 'Merge them'],
  [
    'a missing tileset',
    tiledMap([], { tilesets: [{ firstgid: 1, source: 'b.tsx' }] }),
    "refers to b.tsx, which can't be read",
  ],
  [
    'a map as its own tileset',
    tiledMap([], { tilesets: [{ firstgid: 1, source: 'a' }] }),
    'a Tiled map, not a tileset',
  ],
  ['a tileset that refers to itself', tiledMap([], { tilesets: [{ firstgid: 1, source: 'set' }] }), 'not refer to one'],
  ['a template that uses itself', tiledMap([objectLayer('A', [{ template: 'loop' }])]), "can't use a template"],
])('%s is refused with its place and cause', async (_, a, message) => {
  const others = { set: { type: 'tileset', source: 'set' }, loop: { object: { template: 'loop' } } };
  const error = await load({ a, ...others }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(FoecraftError);
  expect(error.message).toMatch(message);
});

test('wrong options, a failing fetch and a document that contains itself are refused', async () => {
  await expect(load({ a: '#' }, { solidLayer: ['a'] })).rejects.toThrow('Did you mean "solidLayers"?');
  await expect(load({ a: '#' }, { solidLayers: 'a' })).rejects.toThrow('must be a list of names');
  await expect(load({ a: '#' }, { tileSize: 0 })).rejects.toThrow('above 0');
  await expect(loadLevel('a', { fetch: () => Promise.reject(new Error('offline')) })).rejects.toThrow(
    "a can't be read: offline",
  );
  const group = { type: 'group', layers: [] };
  group.layers.push(group);
  await expect(levelFromTiled(tiledMap([group]), 'a')).rejects.toThrow('nest more than 64');
});

const fixture = (name) => readFileSync(`test/levels/fixtures/${name}`, 'utf8');
const FILES = Object.fromEntries(
  ['keep.tmx', 'cellar.ldtk', 'parts/guard.tx', 'parts/old stone.tsx'].map((name) => [name, fixture(name)]),
);
FILES['keep.tmj'] = JSON.stringify(await loadTiledDocument('keep.tmx', { fetch: fetchFrom(FILES) }));
FILES['a.map'] = 'type octile\nheight 2\nwidth 3\nmap\n@..\n.T@\n';
FILES['a.txt'] = '###\n#..\n';

const runs = { numRuns: Number(process.env.FOECRAFT_FUZZ_RUNS ?? 400) };
const ODD_TEXT = [
  '',
  '-',
  '0',
  '9999999999',
  '1e999',
  '.5',
  '"',
  '<',
  '>',
  '/',
  '&',
  '\\',
  ',',
  '\n',
  '\0',
  '\ud800',
  ']',
  '{',
  'null',
];
const ODD_VALUES = [
  null,
  undefined,
  -1,
  0,
  0.5,
  1e9,
  1e300,
  '',
  'x',
  true,
  [],
  [null],
  [[]],
  {},
  { toString: 1 },
  [{}],
];

/** The level must be sound, or the error ours. */
async function expectLevelOrError(name, changed) {
  const main = name.startsWith('parts/') ? 'keep.tmx' : name;
  const level = await load({ [main]: '', ...FILES, [name]: changed }).catch((error) => {
    if (!(error instanceof FoecraftError)) throw error;
  });
  if (!level) return;
  const numbers = [...level.objects, ...level.layers.flatMap((layer) => layer.tiles ?? layer)].flatMap(
    ({ x, y, width, height, route = [] }) => [x, y, width, height, ...route.flat()],
  );
  expect(numbers.filter((number) => !Number.isFinite(number))).toEqual([]);
  expect(describeLevel(level, [])).toContain(`${level.width}×${level.height}`);
}

function splice(text, edits) {
  return edits.reduce((result, [where, cut, insert]) => {
    const at = where % result.length || 0;
    return result.slice(0, at) + insert + result.slice(at + cut);
  }, text);
}

const edits = fc.array(
  fc.tuple(fc.noBias(fc.nat()), fc.constantFrom(0, 1, 1, 2, 9, 1e6), fc.constantFrom(...ODD_TEXT)),
  { minLength: 1, maxLength: 2 },
);

test.each(Object.keys(FILES))('%s with its text damaged gives a level or a clear error', async (name) => {
  await fc.assert(
    fc.asyncProperty(edits, (list) => expectLevelOrError(name, splice(FILES[name], list))),
    runs,
  );
});

test.each(['keep.tmj', 'cellar.ldtk'])('%s with wrong values gives a level or a clear error', async (name) => {
  const slots = (node) =>
    Object.keys(node).flatMap((key) => [[node, key], ...(node[key] instanceof Object ? slots(node[key]) : [])]);
  const swaps = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.constantFrom(...ODD_VALUES)), { minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(swaps, (list) => {
      const document = JSON.parse(FILES[name]);
      const all = slots(document);
      for (const [index, value] of list) {
        const [owner, key] = all[index % all.length];
        owner[key] = value;
      }
      return expectLevelOrError(name, document);
    }),
    runs,
  );
});

test('damaged compressed tiles give a level or a clear error', async () => {
  const gids = Buffer.from([1, 0, 0, 0, 1, 0, 0, 0]);
  const samples = [
    ['zlib', deflateSync(gids)],
    ['gzip', gzipSync(gids)],
    ['zstd', zstd(0, 0x58, 0x41, 0, 0, ...gids)],
  ];
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...samples), fc.nat(27), fc.nat(255), ([compression, bytes], at, value) =>
      expectLevelOrError(
        'keep.tmj',
        packed(
          compression,
          bytes.map((byte, i) => (i === at % bytes.length ? value : byte)),
        ),
      ),
    ),
    runs,
  );
});

test('a JSON fault is placed exactly, after any token', () => {
  const tokens = '{ "a" : [ 1 , -2.5e3 , true , null , { } , [ ] ] , "b" : { "c" : [ [ "]\\"" ] ] } }'.split(' ');
  for (let i = 0; i <= tokens.length; i++) {
    const before = tokens.slice(0, i).join('');
    expect(() => parseJson(`${before}?${tokens.slice(i).join('')}`, 'a')).toThrow(
      `line 1, column ${before.length + 1}:`,
    );
  }
});
