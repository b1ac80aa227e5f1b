import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { loadScene } from 'foecraft/formats';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { copyTilesBeside, startServer } from '../../src/cli/server/index.ts';
import { fileUrl } from '../../src/cli/server/listed-files.ts';

let folder = '';
let servers = [];

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'foecraft server #1 '));
  servers = [];
  write('apps/playground/index.html', 'the playground');
  write('apps/editor/index.html', 'the editor');
  write('notes.txt', 'private');
});

afterEach(async () => {
  await Promise.all(servers.map((server) => server.close()));
  rmSync(folder, { recursive: true });
});

function write(name, content) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
  return path;
}

function map(tilesets = []) {
  const layers = [{ type: 'tilelayer', name: 'Walls', width: 2, height: 1, data: [1, 0] }];
  return { type: 'map', width: 2, height: 1, tilewidth: 16, tileheight: 16, tilesets, layers };
}

async function start(options) {
  const server = await startServer({ mode: 'edit', port: 0, apps: join(folder, 'apps'), ...options });
  servers.push(server);
  const { origin, port } = new URL(server.url);
  // Unlike fetch, this sends the path and the Host header as they are given.
  const ask = (path, { body, ...init } = {}) =>
    new Promise((answered, failed) => {
      request({ host: '127.0.0.1', port, path, ...init }, async (response) => {
        const text = Buffer.concat(await response.toArray()).toString();
        answered({ status: response.statusCode, headers: response.headers, text });
      })
        .on('error', failed)
        .end(body);
    });
  const json = async (path) => JSON.parse((await ask(path)).text);
  const save = (content, version, headers) =>
    ask('/api/level', { method: 'PUT', body: JSON.stringify(content), headers: { 'if-match': version, ...headers } });
  return { origin, port, ask, json, save, url: server.url };
}

test('it serves the apps and the bundled scenes, and nothing beside them', async () => {
  const { ask, json, url, origin } = await start({ mode: 'play' });
  expect(url).toBe(`${origin}/`);
  expect((await ask('/')).text).toBe('the playground');
  expect((await ask('/editor/?level=x')).text).toBe('the editor');
  expect((await ask('/scenes/assets/dungeon.png')).headers['content-type']).toBe('image/png');
  expect(await json('/api/session')).toEqual({
    mode: 'play',
    levelOptions: {},
    savesTuning: false,
    stamp: expect.any(String),
  });
  const outside = ['/../notes.txt', '/%2e%2e/notes.txt', '/scenes/../package.json', '/scenes/..%2fpackage.json'];
  for (const path of [...outside, '/scenes/', '/a%00b', fileUrl(join(folder, 'notes.txt'))]) {
    expect((await ask(path)).status, path).toBe(404);
  }
  expect((await ask('/%zz')).status).toBe(400);
});

test('a page finds every file that the disk does, whatever the letter case or the author’s own paths', async () => {
  write('sets/Walls é.tsj', { type: 'tileset', name: 'a', image: 'C:\\art\\tiles.png', tilewidth: 16, tileheight: 16 });
  copyFileSync('scenes/assets/dungeon.png', join(folder, 'sets/tiles.png'));
  write('maps/keep.tmj', map([{ firstgid: 1, source: '..\\SETS\\walls é.tsj' }]));
  const { json, origin, ask } = await start({ file: write('scene.json', { format: 1, level: 'maps/keep.tmj' }) });
  const scene = await loadScene(origin + (await json('/api/session')).file);
  expect(scene.loadedLevel.warnings).toEqual([]);
  expect(scene.loadedLevel.tilesets[0].tileCount).toBeGreaterThan(50);
  expect((await ask(fileUrl(join(folder, 'notes.txt')))).status).toBe(404);
  expect((await json('/api/level')).name).toBe('keep.tmj');
});

test('the files that are served follow the level as it changes', async () => {
  const set = fileUrl(write('set.tsj', { type: 'tileset', name: 'a', tilecount: 1 }));
  const { ask, json } = await start({ file: write('keep.tmj', map()) });
  const before = await json('/api/level');
  expect((await ask(set)).status).toBe(404);
  write('keep.tmj', map([{ firstgid: 1, source: 'set.tsj' }]));
  expect((await json('/api/level')).stamp).not.toBe(before.stamp);
  expect((await ask(set)).status).toBe(200);
  write('keep.tmj', map());
  expect((await json('/api/level')).version).toBe(before.version);
  expect((await ask(set)).status).toBe(404);
});

test('other hosts and origins are refused', async () => {
  const file = write('keep.tmj', map());
  const { ask, json, save, port } = await start({ file });
  const foreign = [{ host: `example.test:${port}` }, { origin: 'http://example.test' }, { origin: 'null' }];
  for (const headers of [...foreign, { origin: 'http://127.0.0.1:1' }, { 'sec-fetch-site': 'same-site' }]) {
    expect((await ask('/api/session', { headers })).status).toBe(403);
    expect((await save({ layers: [] }, (await json('/api/level')).version, headers)).status).toBe(403);
  }
  expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual(map());
  expect((await ask('/', { headers: { host: `localhost:${port}` } })).status).toBe(200);
  expect((await ask('/', { headers: { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' } })).status).toBe(
    200,
  );
});

test('a level that changed on disk is not overwritten, and of two saves at once one wins', async () => {
  const file = write('keep.tmj', map());
  const { json, save } = await start({ file });
  const { version } = await json('/api/level');
  write('keep.tmj', { ...map(), by: 'Tiled' });
  const refused = await save({ ...map(), by: 'us' }, version);
  expect(refused.status).toBe(412);
  expect(JSON.parse(readFileSync(file, 'utf8')).by).toBe('Tiled');
  const both = await Promise.all([1, 2].map((by) => save({ ...map(), by }, JSON.parse(refused.text).version)));
  expect(both.map(({ status }) => status).sort()).toEqual([200, 412]);
  expect(JSON.parse(readFileSync(file, 'utf8')).by).toBe(both[0].status === 200 ? 1 : 2);
});

test('only a map is written, and only to the one file', async () => {
  const { ask, json, save } = await start({ file: join(folder, 'new.tmj') });
  expect(await json('/api/session')).not.toHaveProperty('file');
  expect((await save([1], 'none')).status).toBe(400);
  expect((await ask('/api/level', { method: 'PUT', body: '{}' })).status).toBe(428);
  expect((await ask(fileUrl(join(folder, 'notes.txt')), { method: 'PUT', body: '{}' })).status).toBe(405);
  expect((await save(map(), 'none')).status).toBe(200);
  expect(readdirSync(folder).sort()).toEqual(['apps', 'new.tmj', 'notes.txt']);
  expect(await json((await json('/api/session')).file)).toEqual(map());
  expect((await (await start({ mode: 'play' })).save(map(), 'none')).status).toBe(400);
});

test.each([
  ['keep.txt', '##\n#.\n', 'keep.tmj'],
  [
    'odd.tmj',
    '<map width="1" height="1" tilewidth="16" tileheight="16"><objectgroup name="a"/></map>',
    'odd-edited.tmj',
  ],
  ['inline.json', '{ "format": 1, "level": { "rows": ["#."] } }', 'inline.tmj'],
])('%s is saved as a new map beside it', async (name, content, saved) => {
  const file = write(name, content);
  const { json, save } = await start({ file });
  expect((await save(map(), (await json('/api/level')).version)).status).toBe(200);
  expect(readFileSync(file, 'utf8')).toBe(content);
  expect((await json('/api/level')).source).toBe(fileUrl(join(folder, saved)));
  expect(await json(fileUrl(join(folder, saved)))).toEqual(map());
});

test.each([
  ['keep.tmx', '<map width="1" height="1" tilewidth="16" tileheight="16"><objectgroup name="a"/></map>'],
  [
    'keep.ldtk',
    {
      jsonVersion: '1.5.3',
      defaultGridSize: 16,
      defs: {},
      levels: [{ identifier: 'A', pxWid: 16, pxHei: 16, layerInstances: [] }],
    },
  ],
  ['keep.json', { format: 1, level: { rows: ['#.'] } }],
])('editing %s again opens the map that it was saved as, but playing it does not', async (name, content) => {
  const file = write(name, content);
  await (await start({ file })).save(map(), 'none');
  const { json, ask } = await start({ file });
  const status = await json('/api/level');
  expect(status).toMatchObject({ source: fileUrl(join(folder, 'keep.tmj')), original: { name, newer: false } });
  expect([await json(status.source), (await ask(status.original.url)).status]).toEqual([map(), 200]);
  utimesSync(join(folder, 'keep.tmj'), 0, 0);
  expect((await json('/api/level')).original.newer).toBe(true);
  expect((await (await start({ mode: 'play', file })).json('/api/session')).name).toBe(name);
});

test('a save that is sent twice succeeds twice', async () => {
  const { save } = await start({ file: join(folder, 'new.tmj') });
  expect([(await save(map(), 'none')).status, (await save(map(), 'none')).status]).toEqual([200, 200]);
});

test('a game’s module is served with its own imports, linked to the apps’ library', async () => {
  const part = write('game/parts/bat.js', `import{defineKind}from"foecraft";export * from 'foecraft/formats';`);
  const { ask, json } = await start({ game: write('game/main.mjs', `export * from './parts/bat.js';`) });
  expect((await ask((await json('/api/session')).game)).headers['content-type']).toMatch('text/javascript');
  expect((await ask(fileUrl(part))).text).toBe(
    `import{defineKind}from"/library/index.js";export * from '/library/formats.js';`,
  );
  expect((await ask(fileUrl(write('game/other.js', '')))).status).toBe(404);
});

test('a TypeScript game is served as one module, as it is now on disk', async () => {
  const part = write('typed/bat.ts', `export { chase as first } from 'foecraft';`);
  const { ask, json } = await start({ game: write('typed/main.ts', `export * from './bat';`) });
  const { game } = await json('/api/session');
  const { headers, text } = await ask(game);
  expect(headers['content-type']).toMatch('text/javascript');
  expect(text).toContain('import { chase } from "/library/index.js"');
  expect((await ask(fileUrl(part))).status).toBe(404);
  write('typed/bat.ts', 'export const speed: number = 77;');
  expect((await ask(game)).text).toContain('speed = 77');
  write('typed/bat.ts', '\nexport const = 1;');
  expect((await ask('/api/session')).text).toMatch('bat.ts, line 2: Expected identifier');
});

test('bad input is refused before anything listens', async () => {
  await expect(start({ mode: 'play', file: join(folder, 'no.tmj') })).rejects.toThrow('there is no such file');
  await expect(start({ file: join(folder, 'no.tmx') })).rejects.toThrow('end it in .tmj');
  await expect(start({ file: join(folder, 'no/new.tmj') })).rejects.toThrow('There is no folder');
  await expect(start({ game: 'game.cjs' })).rejects.toThrow('Give --game a .ts, .js, .mjs or .json file');
  await expect(start({ port: Number((await start({})).port) })).rejects.toThrow('is in use. Choose another');
});

test.each([
  ['keep.tmj', '<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> other\n', 1],
  ['keep.json', '{\r\n<<<<<<< HEAD\r\n"a": 1\r\n=======\r\n>>>>>>> other\r\n}', 2],
  ['keep.tmx', '<map>\n\n<<<<<<< HEAD\n<layer/>\n=======\n>>>>>>> other\n</map>', 3],
])('a merge conflict in %s is named as one, with its line', async (name, content, line) => {
  await expect(start({ file: write(name, content) })).rejects.toThrow(
    `line ${line}, column 1: it has an unresolved merge conflict`,
  );
});

test('the tiles are copied only when asked, and never over another file', () => {
  const copy = join(folder, copyTilesBeside(join(folder, 'new.tmj')));
  expect(readFileSync(copy)).toEqual(readFileSync('scenes/assets/dungeon.png'));
  writeFileSync(copy, 'repainted');
  copyTilesBeside(join(folder, 'new.tmj'));
  expect(readFileSync(copy, 'utf8')).toBe('repainted');
});
