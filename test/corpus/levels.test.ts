import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findTile } from 'foecraft/formats';
import { readLevel } from 'foecraft/node';
import { describe, expect, test } from 'vitest';
import { solidsOf } from '../levels/files.ts';
import { corpus, corpusFiles } from '../support/corpus.ts';

const text = (file) => readFileSync(join(corpus, file), 'utf8');
const read = (file, options) => readLevel(join(corpus, file), options);

describe.skipIf(!corpus)('levels made by other people', () => {
  test.each(corpus ? Object.entries(JSON.parse(text('expected-solids.json'))) : [])(
    '%s has the expected solids',
    async (file, expected) => {
      expect(solidsOf(await read(file))).toEqual(expected);
    },
  );

  test.each(['tiled', 'games'].flatMap((folder) => corpusFiles(folder, /\.(tmx|tmj|json)$/)))(
    '%s loads, or is refused for a true reason',
    async (file) => {
      const [, orientation] = /orientation"?[=:]\s*"(\w+)"/.exec(text(file));
      if (orientation === 'oblique') await expect(read(file)).rejects.toThrow(`the map is "${orientation}"`);
      else if (file.endsWith('/tileset_not_found.tmx'))
        await expect(read(file)).rejects.toThrow(/typo\.tsx.*no such file/);
      else expect((await read(file)).warnings.join()).not.toContain("none of the map's tilesets");
    },
  );

  test.each(corpusFiles('ldtk', /\.ldtk$/))('every level of %s loads, with a picture for each tile', async (file) => {
    for (const name of (await read(file)).levelNames) {
      const { levelName, layers, tilesets } = await read(file, { level: name });
      expect(levelName).toBe(name);
      const drawable = tilesets.every(({ image, images }) => image || images.size > 0);
      const blank = layers.flatMap(({ tiles = [] }) => tiles).filter(({ gid }) => !findTile(tilesets, gid).source);
      expect(drawable ? blank : []).toEqual([]);
    }
  });

  test.each(corpusFiles('movingai', /\.map$/))('%s is solid wherever it is not passable', async (file) => {
    const body = text(file).split(/^map\s+/m)[1];
    expect(solidsOf(await read(file)).solid).toBe(body.replace(/[.GS\s]/g, '').length);
  });

  test('every encoding of one map gives the same tiles', async () => {
    const gids = async (name) => (await read(`tiled/rs-tiled/assets/tiled_${name}.tmx`)).layers[0].gids;
    for (const name of ['base64', 'base64_gzip', 'base64_zlib', 'base64_zstandard', 'base64_external']) {
      expect(await gids(name)).toEqual(await gids('csv'));
    }
  });

  test("LDtk's patrollers walk from where they stand, and its ladders are not walls", async () => {
    const samples = 'ldtk/ldtk/app/extraFiles/samples';
    const enemies = (await read(`${samples}/Entities.ldtk`)).objects.filter(({ route }) => route);
    expect(enemies.map(({ route }) => route.length)).toEqual([6, 2, 2]);
    const solid = async (options) =>
      solidsOf(await read(`${samples}/Typical_2D_platformer_example.ldtk`, options)).solid;
    expect((await solid({ rules: 1 })) - (await solid())).toBe(21);
  });

  test("the guards of Tiled's own example have their routes", async () => {
    const { objects } = await read('tiled/mapeditor-tiled/examples/orthogonal-outside.tmx');
    expect(objects.filter(({ name, route }) => name === 'guard' && route.length > 1)).toHaveLength(2);
  });
});
