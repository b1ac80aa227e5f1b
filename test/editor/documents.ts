import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createWorld } from 'foecraft';
import { sceneOfLevel, spawnsOf } from 'foecraft/formats';
import { textOf, toBase64, withGrids } from '../../apps/editor/document/encoding.ts';
import { openMap } from '../../apps/editor/files/open-map.ts';
import { MapReader } from '../../apps/editor/state/map-reader.ts';
import { fileFetch } from '../../src/node/files.ts';

export const { kinds } = createWorld();

const { type: _type, version: _version, ...tileset } = JSON.parse(readFileSync('scenes/assets/dungeon.tsj', 'utf8'));
export const dungeon = {
  ...tileset,
  image: `data:image/png;base64,${toBase64(readFileSync('scenes/assets/dungeon.png'))}`,
};

export const readerAt = (path = 'level.tmj', options = {}) => new MapReader(path, options, kinds, fileFetch);

/** Opens parsed JSON as the editor does. */
export async function open(json, reader = readerAt()) {
  return reader.read(withGrids(json, await reader.levelOfJson(json)));
}

/** Opens a level file of any format as the editor does, to be saved as a .tmj. */
export async function openFile(source) {
  const reader = readerAt(source.replace(/\.\w+$/, '.tmj'));
  return { reader, ...(await reader.read(await openMap({ source, options: {} }, reader, dungeon, fileFetch))) };
}

export const saved = (map) => JSON.parse(textOf(map));

export function rowsOf(level) {
  const mark = (column, row) =>
    ({ 0: '.', 15: '#' })[level.blocksAt(column, row)] ?? level.blocksAt(column, row).toString(16);
  return Array.from({ length: level.height }, (_, row) =>
    Array.from({ length: level.width }, (_, column) => mark(column, row)).join(''),
  );
}

/** What the game makes of a level's objects, to a hundredth of a unit. */
export function entitiesOf(level) {
  const spawns = spawnsOf(sceneOfLevel(level), kinds).map(({ kind, options }) => ({ kind: kind.name, ...options }));
  return JSON.parse(
    JSON.stringify(spawns, (_, value) => (typeof value === 'number' ? Math.round(value * 100) / 100 + 0 : value)),
  );
}

function runTiled(...args) {
  return spawnSync('tiled', args, {
    env: { ...process.env, QT_QPA_PLATFORM: 'offscreen' },
    encoding: 'utf8',
    timeout: 60_000,
  });
}

export const hasTiled = () => runTiled('--version').error === undefined;

/** Has the real Tiled open a map and write it as .tmx. */
export function exportWithTiled(from, to) {
  const { status, stderr } = runTiled('--export-map', 'tmx', from, to);
  if (status !== 0) throw new Error(`Tiled refused ${from}: ${stderr}`);
}
