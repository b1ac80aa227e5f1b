// What the editor saves, loaded by the real Phaser 3.90 and 4 in Chromium, and by Tiled where it is installed.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { readLevel } from 'foecraft/node';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { newMap } from '../../apps/editor/document/dungeon.ts';
import { textOf } from '../../apps/editor/document/encoding.ts';
import { solidsBrush, withSolidsPicture } from '../../apps/editor/document/solids.ts';
import { withEntity } from '../../apps/editor/state/commands.ts';
import { launchBrowser, type Site, serve } from '../support/browser.ts';
import { corpus, corpusFiles } from '../support/corpus.ts';
import { dungeon, exportWithTiled, hasTiled, openFile } from './documents.ts';
import { scratchFolder } from './driver.ts';

const folder = scratchFolder();
const MAJORS = [3, 4];
const pages = new Map<number, Page>();
let browser: Browser;
let site: Site;

const pageFor = (major) => `<!doctype html><script src="/${major}/phaser.min.js"></script><script>
  window.ready = new Promise((create) => new Phaser.Game({
    type: Phaser.HEADLESS, banner: false, audio: { noAudio: true },
    scene: { create() { this.game.loop.stop(); create(this); } },
  }));</script>`;

beforeAll(async () => {
  const files = new Map(MAJORS.map((major) => [`/${major}.html`, pageFor(major)]));
  const folders = { '/3/': 'node_modules/phaser3/dist', '/4/': 'node_modules/phaser/dist' };
  [browser, site] = await Promise.all([launchBrowser(), serve(files, folders)]);
  for (const major of MAJORS) {
    pages.set(major, await browser.newPage());
    await pages.get(major).goto(`${site.url}${major}.html`);
  }
  mkdirSync(folder.path('sets'));
  copyFileSync('scenes/assets/dungeon.png', folder.path('tiles.png'));
  writeFileSync(folder.path('sets/set.tsx'), `<?xml version="1.0"?>\n${xmlTileset('', '../tiles.png')}`);
});
afterAll(async () => {
  await browser?.close();
  await site?.close();
  folder.remove();
});

/** The cells, as "column,row", that collide in Phaser by a tile property, and the number of tile layers. */
function loadInPhaser(major, text, property = 'collides') {
  return pages.get(major).evaluate(
    async ([json, name]) => {
      const scene = await ready;
      scene.cache.tilemap.add('map', { format: Phaser.Tilemaps.Formats.TILED_JSON, data: JSON.parse(json) });
      const map = scene.make.tilemap({ key: 'map' });
      const cells = map.layers.flatMap((layer, index) => {
        map.setCollisionByProperty({ [name]: true }, true, false, index);
        const colliding = layer.data.flat().filter((tile) => tile?.collides);
        return colliding.map(({ x, y }) => `${layer.x / map.tileWidth + x},${layer.y / map.tileHeight + y}`);
      });
      return { solids: [...new Set(cells)].sort(), layers: map.layers.length };
    },
    [text, property],
  );
}

function solidsOf(level) {
  const cells = Array.from({ length: level.width * level.height }, (_, i) => [
    i % level.width,
    Math.floor(i / level.width),
  ]);
  const solid = cells.filter(([column, row]) => level.isSolid(column, row));
  return solid.map(([column, row]) => `${column + level.originX / 16},${row + level.originY / 16}`).sort();
}

const xmlTileset = (firstgid, image) => `<tileset ${firstgid} name="set" tilewidth="16" tileheight="16">
  <image source="${image}" width="32" height="32"/>
  <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile></tileset>`;
const tmx = (data, { infinite = 0, tileset = xmlTileset('firstgid="1"', 'tiles.png') } = {}) =>
  `<map version="1.0" orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16" infinite="${infinite}">
  ${tileset}<layer name="world" width="4" height="2">${data}</layer></map>`;
const GIDS = [2, 1, 1, 1, 1, 1, 1, 1];
const csv = `<data encoding="csv">${GIDS}</data>`;
const zlib = deflateSync(Buffer.from(Uint32Array.from(GIDS).buffer)).toString('base64');
const chunk = (x, y) => `<chunk x="${x}" y="${y}" width="4" height="2">${GIDS}</chunk>`;

function tiledJson(data, more = {}) {
  const tiles = [{ id: 1, properties: [{ name: 'collides', type: 'bool', value: true }] }];
  const picture = { image: 'tiles.png', imagewidth: 32, imageheight: 32, columns: 2, tilecount: 4 };
  const size = { tilewidth: 16, tileheight: 16 };
  const layer = { type: 'tilelayer', name: 'world', x: 0, y: 0, width: 4, height: 2, visible: true, opacity: 1, data };
  const tilesets = [{ firstgid: 1, name: 'set', ...size, ...picture, tiles }];
  const header = { type: 'map', version: 1.2, orientation: 'orthogonal', width: 4, height: 2, ...size };
  return JSON.stringify({ ...header, tilesets, layers: [layer], ...more });
}

test.each([
  ['a map whose solids come from "collides"', 'a.tmj', tiledJson(GIDS), ['0,0']],
  ['a map with no solids', 'b.tmj', tiledJson(Array(8).fill(1)), []],
  ['a .tmx of version 1.0', 'c.tmx', tmx(csv), ['0,0']],
  ['a compressed .tmx', 'd.tmx', tmx(`<data encoding="base64" compression="zlib">${zlib}</data>`), ['0,0']],
  [
    'a .tmx with a tileset file',
    'e.tmx',
    tmx(csv, { tileset: '<tileset firstgid="1" source="sets/set.tsx"/>' }),
    ['0,0'],
  ],
  [
    'an infinite .tmx',
    'f.tmx',
    tmx(`<data encoding="csv">${chunk(-8, -4)}${chunk(0, 0)}</data>`, { infinite: 1 }),
    ['-8,-4', '0,0'],
  ],
])('%s, given a wall and a guard, has the same solids in Phaser and Tiled', async (_, name, content, solids) => {
  writeFileSync(folder.path(name), content);
  const { map, level, reader } = await openFile(folder.path(name));
  const walled = await reader.read((await solidsBrush(map, level, reader.levelOf)).paint([2, 1]));
  const text = textOf(withEntity(walled, 'guard', { x: 24, y: 24 }).map);
  const expected = [...solids, '2,1'];
  for (const major of MAJORS) expect(await loadInPhaser(major, text)).toEqual({ solids: expected, layers: 2 });
  writeFileSync(folder.path('saved.tmj'), text);
  const saved = await readLevel(folder.path('saved.tmj'));
  expect([solidsOf(saved), saved.warnings]).toEqual([expected, []]);
  if (!hasTiled()) return;
  exportWithTiled(folder.path('saved.tmj'), folder.path('back.tmx'));
  expect(solidsOf(await readLevel(folder.path('back.tmx')))).toEqual(expected);
});

describe.each(MAJORS)('Phaser %i', (major) => {
  test('loads a new level, and a converted scene with a window', async () => {
    expect((await loadInPhaser(major, textOf(newMap(3, 3, 16, dungeon)), 'solid')).solids).toHaveLength(8);
    const level = { rows: ['#=.'], legend: { '=': { blocks: 5 } } };
    writeFileSync(folder.path('scene.json'), JSON.stringify({ format: 1, level }));
    const { map } = await openFile(folder.path('scene.json'));
    expect((await loadInPhaser(major, textOf(map), 'blocksMovement')).solids).toEqual(['1,0']);
  });

  test('loads a map of release 0.1 once its tileset of solids has a picture', async () => {
    const size = { tilewidth: 16, tileheight: 16, tilecount: 1, columns: 0 };
    const tilesets = [{ firstgid: 1, name: 'foecraft-solids', ...size, tiles: [{ id: 0, type: 'solid' }] }];
    writeFileSync(folder.path('old.tmj'), tiledJson(Array(8).fill(1), { tilesets }));
    const { map } = await openFile(folder.path('old.tmj'));
    await expect(loadInPhaser(major, textOf(map))).rejects.toThrow();
    expect((await loadInPhaser(major, textOf(withSolidsPicture(map)))).layers).toBe(1);
  });
});

describe.skipIf(!corpus)('other people’s levels', () => {
  const isOrthogonal = (file) => /<map[^>]*"orthogonal"/.test(readFileSync(join(corpus, file), 'utf8'));
  const xml = corpusFiles('tiled', /\.tmx$/).filter((file) => isOrthogonal(file) && !file.includes('not_found'));

  test.each([...xml, ...corpusFiles('ldtk', /\.ldtk$/)])('%s is converted to a map that Phaser loads', async (file) => {
    const { map, layers } = await openFile(join(corpus, file));
    const count = layers.filter(({ type }) => type === 'tiles').length;
    for (const major of MAJORS) expect((await loadInPhaser(major, textOf(map))).layers).toBe(count);
  });
});
