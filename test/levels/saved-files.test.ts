import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { loadLevel, loadTiledDocument } from 'foecraft/formats';
import { readLevel } from 'foecraft/node';
import { afterAll, describe, expect, test } from 'vitest';
import { resolveFile } from '../../src/formats/files.ts';
import { decodeText } from '../../src/formats/text.ts';
import { fileFetch } from '../../src/node/files.ts';
import { fetchFrom, load, rowsOf, sheet, tiledMap, tileLayer } from './files.ts';

const folder = mkdtempSync(join(tmpdir(), 'foecraft levels #é-'));
cpSync('test/levels/fixtures', folder, { recursive: true });
afterAll(() => rmSync(folder, { recursive: true }));

const read = (name) => readFileSync(join(folder, name), 'utf8');
const keepJson = JSON.stringify(await loadTiledDocument(join(folder, 'keep.tmx'), { fetch: fileFetch }), null, 1);
const SAMPLES = {
  'a.tmx': read('keep.tmx'),
  'a.tmj': keepJson,
  'a.ldtk': read('cellar.ldtk'),
  'a.map': 'type octile\nheight 2\nwidth 2\nmap\n@.\n.@\n',
  'a.txt': '##\n#.\n',
};

async function contentOf(name, content) {
  writeFileSync(join(folder, name), content);
  const level = await readLevel(join(folder, name));
  const { layers, tilesets, warnings, files } = level;
  const objects = level.objects.map((object) => ({ ...object, place: '' }));
  return { rows: rowsOf(level), layers, tilesets, warnings, objects, files: files.slice(1) };
}

describe.each(Object.entries(SAMPLES))('%s gives the same level', (name, text) => {
  test.each([
    ['with a byte-order mark', `\ufeff${text}`],
    ['with CRLF', text.replaceAll('\n', '\r\n')],
    ['with CR', text.replaceAll('\n', '\r')],
    ['with blank lines round it', `\n\n${text}\n\n`],
    ['with trailing spaces', text.replaceAll('\n', ' \n')],
    ['in UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['in big-endian UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
    ['in UTF-16 with no mark', Buffer.from(text, 'utf16le')],
    ['in Windows-1252', Buffer.from(text, 'latin1')],
    ['with backslashes', text.replaceAll('parts/', name === 'a.tmx' ? '.\\parts\\' : '.\\\\parts\\\\')],
    ['with paths in other letter case', text.replace(/parts\/[^"]+/g, (path) => path.toUpperCase())],
  ])('%s', async (_, variant) => {
    expect(await contentOf(name, variant)).toEqual(await contentOf(name, text));
  });

  test('under any name', async () => {
    expect(await contentOf('LEVEL.BAK', text)).toEqual(await contentOf(name, text));
  });
});

test('JSON with its numbers and booleans as text gives the same level', async () => {
  const quote = (_, value) => (typeof value === 'number' || typeof value === 'boolean' ? String(value) : value);
  for (const name of ['a.tmj', 'a.ldtk']) {
    const quoted = JSON.stringify(JSON.parse(SAMPLES[name]), quote);
    expect(await contentOf(name, quoted)).toEqual(await contentOf(name, SAMPLES[name]));
  }
});

test('XML and JSON give the same level', async () => {
  expect(await contentOf('a.tmj', keepJson)).toEqual(await contentOf('a.tmx', SAMPLES['a.tmx']));
});

test('Windows-1252 has its own quotes and euro sign', () => {
  expect(decodeText(Uint8Array.of(0x80, 0x93, 0xe9, 0x9f), 'a')).toBe('€“éŸ');
});

test("a file is found by URL, by an accent stored another way, and beside the map when its path is another machine's", async () => {
  writeFileSync(join(folder, 'b.tsj'), JSON.stringify(sheet()));
  renameSync(join(folder, 'b.tsj'), join(folder, 'cafe\u0301.tsj'));
  for (const source of ['caf\u00e9.tsj', 'C:\\Users\\me\\caf\u00e9.tsj', '/home/nobody/caf\u00e9.tsj']) {
    writeFileSync(join(folder, 'b.tmj'), JSON.stringify(tiledMap([], { tilesets: [{ firstgid: 1, source }] })));
    expect((await readLevel(pathToFileURL(join(folder, 'b.tmj')))).files[1]).toBe(join(folder, 'cafe\u0301.tsj'));
  }
});

test('a missing file, a folder and a file past the limit are refused', async () => {
  await expect(readLevel(join(folder, 'gone.tmx'))).rejects.toThrow("gone.tmx can't be read: there is no such file");
  await expect(readLevel(folder)).rejects.toThrow('it is a folder');
  writeFileSync(join(folder, 'huge.tmx'), '');
  truncateSync(join(folder, 'huge.tmx'), 257 * 2 ** 20);
  await expect(readLevel(join(folder, 'huge.tmx'))).rejects.toThrow('limit of 256 MiB');
});

test.each([
  ['https://game.test/maps/a.tmx?v=1/2', '..\\sets\\a #1 100%.tsx', 'https://game.test/sets/a%20%231%20100%25.tsx'],
  ['https://game.test/a.tmx', '../../b.tsx', 'https://game.test/b.tsx'],
  ['/my%20maps/a.tmx', './é.png', '/my%20maps/%C3%A9.png'],
  ['../maps/a.tmx', '../../b.png', '../../b.png'],
  ['maps/a.tmx', 'D:\\art\\b.png', 'maps/b.png'],
])('from %s, %s is %s', (base, reference, url) => {
  expect(resolveFile(base, reference)).toBe(url);
});

test('a level never makes a request to another host, nor lists a file that is no image as one', async () => {
  const asked = [];
  const tilesets = ['https://other.test/a.png', '../secret.env', 'secret?.png/../x'].map((image, i) =>
    sheet({ firstgid: i + 1, image }),
  );
  const files = fetchFrom({ 'a.tmj': tiledMap([tileLayer('Walls', ['#'])], { tilesets }) });
  const level = await loadLevel('a.tmj', { fetch: (url) => asked.push(url) && files(url) });
  expect([asked, level.files]).toEqual([['a.tmj'], ['a.tmj']]);
  const map = tiledMap([], { tilesets: [{ firstgid: 1, source: '//other.test/a.tsx' }] });
  await expect(load({ 'a.tmj': map })).rejects.toThrow('on another host');
});
