import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readLevel } from 'foecraft/node';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { textOf } from '../../apps/editor/document/encoding.ts';
import { solidsBrush } from '../../apps/editor/document/solids.ts';
import { layersOf } from '../../apps/editor/document/tiled-map.ts';
import { paintCells } from '../../apps/editor/document/tiles.ts';
import { openMap } from '../../apps/editor/files/open-map.ts';
import { moved, withEntity } from '../../apps/editor/state/commands.ts';
import { fileFetch } from '../../src/node/files.ts';
import { dungeon, entitiesOf, exportWithTiled, hasTiled, readerAt, rowsOf } from '../editor/documents.ts';
import { scratchFolder } from '../editor/driver.ts';
import { corpus, corpusFiles } from '../support/corpus.ts';

const parsed = (path) => JSON.parse(readFileSync(path, 'utf8').replace(/^\ufeff/, ''));

describe.skipIf(!corpus)('the editor on other people’s files', () => {
  const tiledJson = corpusFiles('tiled', /\.(?:tmj|json)$/).filter((file) => {
    const { layers, orientation } = parsed(join(corpus, file));
    return layers && orientation === 'orthogonal';
  });
  const xml = [...corpusFiles('tiled', /\.tmx$/), ...corpusFiles('games', /\.tmx$/)].filter(
    (file) => !/<map[^>]*"oblique"/.test(readFileSync(join(corpus, file), 'utf8')),
  );
  const others = [
    ...xml.filter((file) => !file.endsWith('tileset_not_found.tmx')),
    ...corpusFiles('ldtk', /\.ldtk$/),
    ...corpusFiles('movingai', /^[^/]*\.map$/),
  ];
  const tiled = hasTiled();
  let folder: ReturnType<typeof scratchFolder>;

  beforeAll(() => {
    folder = scratchFolder();
    cpSync(corpus, folder.path('.'), { recursive: true });
  });
  afterAll(() => folder.remove());

  async function opened(file, target = file) {
    const reader = readerAt(folder.path(target));
    return {
      reader,
      ...(await reader.read(await openMap({ source: folder.path(file), options: {} }, reader, dungeon, fileFetch))),
    };
  }

  async function written(file, map) {
    writeFileSync(folder.path(`${file}.saved.tmj`), textOf(map));
    return readLevel(folder.path(`${file}.saved.tmj`));
  }

  /** Tiled drops the empty chunks of an infinite map, so solids are compared by their places in the world. */
  function solidsOf(level) {
    const [left, top] = [level.originX / level.tileWidth, level.originY / level.tileHeight];
    return rowsOf(level).flatMap((text, row) =>
      [...text.matchAll(/([^.])\1*/g)].map((run) => `${left + run.index},${top + row} ${run[0]}`),
    );
  }

  async function expectTiledToAgree(file, level) {
    if (!tiled) return;
    exportWithTiled(level.url, folder.path(`${file}.back.tmx`));
    const back = await readLevel(folder.path(`${file}.back.tmx`));
    expect(solidsOf(back)).toEqual(solidsOf(level));
    expect(entitiesOf(back)).toEqual(entitiesOf(level));
  }

  test('there are maps to try', () => {
    expect(tiledJson.length).toBeGreaterThan(5);
  });

  test.each(tiledJson)('opening and saving %s changes nothing', async (file) => {
    expect(textOf((await opened(file)).map)).toBe(readFileSync(folder.path(file), 'utf8'));
  });

  test.each(tiledJson)('%s can be edited, and Tiled agrees', async (file) => {
    const start = await opened(file);
    const { reader, level } = start;
    const cell = [Math.round(level.originX / level.tileWidth) + 1, Math.round(level.originY / level.tileHeight) + 1];
    const gid = level.tilesets[0]?.firstGid ?? 0;
    const tiles = await reader.read(
      layersOf(start.map, 'tilelayer').reduce((map, { index }) => paintCells(map, index, cell, () => gid), start.map),
    );
    const walled = await reader.read((await solidsBrush(tiles.map, tiles.level, reader.levelOf)).paint(cell));
    const shifted = await reader.read(moved(walled, [...walled.objects.keys()], level.tileWidth, 0));
    const edited = await reader.read(withEntity(shifted, 'sentry', { x: 20, y: 30 }).map);
    const after = await written(file, edited.map);
    expect(
      after.isSolid(after.columnAt((cell[0] + 0.5) * level.tileWidth), after.rowAt((cell[1] + 0.5) * level.tileHeight)),
    ).toBe(true);
    expect(after.layers.map(({ gids }) => gids?.join())).toEqual(edited.layers.map(({ gids }) => gids?.join()));
    expect(shifted.objects.map(({ x }) => x)).toEqual(
      level.objects.map(({ x }) => expect.closeTo(x + level.tileWidth, 2)),
    );
    expect(entitiesOf(after)).toContainEqual(expect.objectContaining({ kind: 'sentry', x: 20, y: 30 }));
    await expectTiledToAgree(file, after);
  });

  test.each(others)('%s is saved as a map with the same solids and entities, and Tiled agrees', async (file) => {
    const original = await readLevel(folder.path(file));
    const converted = await written(file, (await opened(file, `${file}.saved.tmj`)).map);
    expect([converted.orientation, rowsOf(converted)]).toEqual([original.orientation, rowsOf(original)]);
    expect(entitiesOf(converted)).toEqual(entitiesOf(original));
    expect(converted.warnings.filter((text) => text.includes('is missing')).length).toBeLessThanOrEqual(
      original.warnings.filter((text) => text.includes('is missing')).length,
    );
    await expectTiledToAgree(file, converted);
  });
});
