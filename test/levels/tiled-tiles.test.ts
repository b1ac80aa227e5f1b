import { deflateSync, gzipSync } from 'node:zlib';
import { checkSight } from 'foecraft';
import { findTile, levelFromTiled, loadTiledDocument } from 'foecraft/formats';
import { readLevel } from 'foecraft/node';
import { expect, test } from 'vitest';
import { fetchFrom, gidsOf, load, loadMap, properties, rowsOf, sheet, tiledMap, tileLayer, tmx } from './files.ts';

const ROOM = ['####', '#..#', '##.#'];
const bytes = Buffer.from(Uint32Array.from(gidsOf(ROOM)).buffer);
const zstd = (header) => Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, ...header, 0x81, 1, 0]), bytes]);
const KEEP = 'test/levels/fixtures/keep.tmx';

test.each([
  ['plain', '', bytes],
  ['zlib', 'zlib', deflateSync(bytes)],
  ['gzip', 'gzip', gzipSync(bytes)],
  ['zstd', 'zstd', zstd([0x20, 48])],
  ['streamed zstd that asks for a 1 GiB window', 'zstd', zstd([0, 20 << 3])],
])('base64 tiles, %s, read the same from XML and JSON', async (_, compression, packed) => {
  const data = packed.toString('base64');
  const xml = `<layer name="Walls"><data encoding="base64" compression="${compression}">\n ${data}\n</data></layer>`;
  expect(rowsOf(await load({ 'a.tmx': tmx(xml) }))).toEqual(ROOM);
  expect(rowsOf(await loadMap([tileLayer('Walls', ROOM, { data, compression, encoding: 'base64' })]))).toEqual(ROOM);
});

test('tiles are read as CSV, with or without a last comma, and as elements', async () => {
  const elements = gidsOf(ROOM).map((gid) => (gid ? '<tile gid="1"/>' : '<tile/>'));
  const csv = gidsOf(ROOM).join(', ');
  for (const data of [`>\n${elements.join('')}`, ` encoding="csv">${csv}`, ` encoding="csv"><![CDATA[${csv},\n]]>`]) {
    expect(rowsOf(await load({ 'a.tmx': tmx(`<layer name="Walls"><data${data}</data></layer>`) }))).toEqual(ROOM);
  }
});

test('gid 2147483987 is tile 338, mirrored, and as solid as tile 338', async () => {
  const tilesets = [
    sheet({ firstgid: 1, image: 'a.png', tiles: [{ id: 338, properties: properties({ solid: true }) }] }),
  ];
  const data = [2147483987, 339, 338, 2147483987 | 0, 0x70000000 + 339];
  const level = await loadMap([tileLayer('Ground', ['.....'], { data })], { tilesets });
  expect(rowsOf(level)).toEqual(['##.##']);
  const tiles = [...level.layers[0].gids].map((gid) => findTile(level.tilesets, gid));
  expect(tiles[0]).toMatchObject({
    id: 338,
    flipX: true,
    flipY: false,
    flipDiagonal: false,
    source: { x: 288, y: 256 },
  });
  expect(tiles[4]).toMatchObject({ id: 338, flipX: false, flipY: true, flipDiagonal: true });
  expect(findTile(level.tilesets, 0)).toBeUndefined();
});

test('an external tileset gives the same level as an embedded one', async () => {
  const set = sheet({ tiles: [{ id: 1, properties: properties({ collides: true }) }] });
  const layers = [tileLayer('Ground', ['121'])];
  const embedded = await loadMap(layers, { tilesets: [{ firstgid: 1, ...set }] });
  const map = tiledMap(layers, { tilesets: [{ firstgid: 1, source: '../sets/a.tsj' }] });
  const external = await load({ 'maps/a.tmj': map, 'sets/a.tsj': set });
  expect(rowsOf(external)).toEqual(['.#.']);
  expect([rowsOf(external), external.tilesets]).toEqual([rowsOf(embedded), embedded.tilesets]);
  expect(external.files).toEqual(['maps/a.tmj', 'sets/a.tsj']);
});

test('a chunk at x = -16 starts at -256', async () => {
  const chunk = (x, y, csv) => `<chunk x="${x}" y="${y}" width="2" height="1">${csv}</chunk>`;
  const body = `<layer name="Walls"><data encoding="csv">${chunk(-16, -1, '1,0')}${chunk(-13, 0, '0,1')}</data></layer>
    <layer name="Empty" width="30" height="20"><data encoding="csv"/></layer>`;
  const level = await load({ 'a.tmx': tmx(body, 'width="30" height="20" infinite="1"') });
  expect([level.originX, level.originY]).toEqual([-256, -16]);
  expect(rowsOf(level)).toEqual(['#....', '....#']);
  expect(level.layers[0]).toMatchObject({ x: -256, y: -16, width: 5, height: 2 });
});

test('groups pass on their offset, visibility, opacity, tint and parallax', async () => {
  const look = { offsetx: 8, opacity: 0.5, parallaxx: 0.5 };
  const inner = tileLayer('Walls', ['#...'], { ...look, tintcolor: '#80ff8000' });
  const group = { type: 'group', name: 'All', visible: false, tintcolor: '#80ffff', ...look, layers: [inner] };
  const level = await loadMap([group], { height: 1 });
  expect(level.layers).toMatchObject([{ x: 16, visible: false, tint: 0x808000, parallaxX: 0.25, parallaxY: 1 }]);
  expect(level.layers[0].opacity).toBeCloseTo(0.125, 2);
  expect(rowsOf(level)).toEqual(['.#..']);
  expect(level.warnings).toEqual([]);
});

test('a solid layer that is offset by part of a tile moves to the nearest tiles, and says so', async () => {
  const level = await loadMap([tileLayer('Walls', ['#..#'], { offsetx: 10 })]);
  expect(rowsOf(level)).toEqual(['.#..']);
  expect(level.warnings).toEqual([expect.stringContaining('offset by part of a tile')]);
});

test('a renderer gets sheets with margins, collections of images and image layers', async () => {
  const old = { firstgid: 1, tilewidth: 16, tileheight: 16, margin: 1, spacing: 2, image: 'old.png' };
  const tiles = [{ id: 7, image: 'tree.png', imagewidth: 64, imageheight: 64, x: 8, width: 20, height: 40 }];
  const sky = { type: 'imagelayer', name: 'Sky', image: 'sky.png', offsety: 5, repeatx: true };
  const png = Buffer.from('89504e470d0a1a0a0000000d494844520000003600000024', 'hex');
  const map = tiledMap([tileLayer('Walls', ['#']), sky], { tilesets: [{ firstgid: 10, tiles }, old] });
  const level = await load({ 'a.tmj': map, 'old.png': png, 'tree.png': png });
  expect(findTile(level.tilesets, 5).source).toMatchObject({ x: 19, y: 19, width: 16, image: { width: 54 } });
  expect(findTile(level.tilesets, 17).source).toMatchObject({ x: 8, y: 0, width: 20, image: { url: 'tree.png' } });
  expect(level.layers[1]).toMatchObject({ type: 'image', y: 5, repeatX: true, repeatY: false });
  expect(level.warnings).toEqual([expect.stringContaining('sky.png is missing')]);
});

test('a map on disk is a level like any other, with its art and its files', async () => {
  const level = await readLevel(KEEP);
  expect(rowsOf(level)).toEqual(['######', '#.#..#', '#..#.#', '##.###']);
  const eye = { x: 24, y: 24, heading: { x: 1, y: 0 }, range: 100, fov: 90 };
  expect(checkSight(level, eye, { x: 72, y: 24, radius: 2 }).reason).toBe('blocked');
  expect(level).toMatchObject({ format: 'tiled', backgroundColor: 0x203040, warnings: [] });
  expect(level.tilesets[0].image.transparentColor).toBe(0xff00ff);
  expect(level.tilesets[0].animations.get(0)).toEqual([
    { id: 0, duration: 0.25 },
    { id: 1, duration: 0.5 },
  ]);
  const parts = ['old stone.tsx', 'stone.svg', 'guard.tx'].map((name) => `test/levels/fixtures/parts/${name}`);
  expect(level.files).toEqual([KEEP, ...parts]);
});

test('a document in memory is read without being fetched or changed', async () => {
  const fetch = fetchFrom({ 'a.tmx': tmx(`<layer name="Walls"><data encoding="csv">${gidsOf(ROOM)}</data></layer>`) });
  const document = await loadTiledDocument('a.tmx', { fetch });
  expect(document.layers).toMatchObject([{ type: 'tilelayer', data: gidsOf(ROOM) }]);
  document.layers[0].data = Uint32Array.from(gidsOf(ROOM));
  const before = structuredClone(document);
  const level = await levelFromTiled(document, 'unsaved.tmj', { fetch });
  expect(document).toEqual(before);
  document.layers[0].data.fill(0);
  expect([rowsOf(level), [...level.layers[0].gids]]).toEqual([ROOM, gidsOf(ROOM)]);
});

test('JSON from before Tiled 1.2 keeps its tile properties and shapes', async () => {
  const tiles = { 2: { objectgroup: { objects: [{ width: 16, height: 16 }] } } };
  const tilesets = [sheet({ firstgid: 1, tiles, tileproperties: { 1: { collides: 'true' }, 2: { note: 'x' } } })];
  const layers = [tileLayer('Ground', ['1231']), tileLayer('Top', ['...1'], { properties: { solid: true } })];
  expect(rowsOf(await loadMap(layers, { tilesets, type: undefined }))).toEqual(['.###']);
});

test('an image layer with both a position and an offset is drawn at the offset, as in Tiled', async () => {
  const image = { type: 'imagelayer', name: 'Sky', image: 'sky.png', x: 0, y: 50 };
  const { layers } = await loadMap([image, { ...image, offsetx: 7, offsety: 50 }], {}, { checkImages: false });
  expect(layers.map(({ x, y }) => [x, y])).toEqual([
    [0, 50],
    [7, 50],
  ]);
});
