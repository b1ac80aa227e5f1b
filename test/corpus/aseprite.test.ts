import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createWorld } from 'foecraft';
import { loadAseprite } from 'foecraft/formats';
import { defineArt, Sprite } from 'foecraft/sprite';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { fileFetch } from '../../src/node/files.ts';
import { nameOf } from '../sprite/sheets.ts';
import { corpus, corpusFiles } from '../support/corpus.ts';

const load = (path: string) => loadAseprite(join(corpus!, path), { fetch: fileFetch });

describe.skipIf(!corpus)('Aseprite exports made by other people', () => {
  test.each(corpusFiles('aseprite', /\.json$/))('%s is read whole, and fits its image', async (path) => {
    const sheet = await load(path);
    const raw = JSON.parse(readFileSync(join(corpus!, path), 'utf8'));
    const image = PNG.sync.read(readFileSync(sheet.image));
    expect(sheet.frames.map(({ x, y, width: w, height: h }) => ({ x, y, w, h }))).toEqual(
      Object.values<{ frame: object }>(raw.frames).map(({ frame }) => frame),
    );
    expect(sheet.frames.every((f) => f.x + f.width <= image.width && f.y + f.height <= image.height)).toBe(true);
    expect(sheet.clips.map(({ name }) => name)).toEqual(raw.meta.frameTags.map(({ name }) => name));
    expect(defineArt({ sheets: { sheet } }).sprite('sheet').values.frame).toBeGreaterThan(0);
  });

  test('tags play in their directions', async () => {
    const { clips } = await load('aseprite/peachy/examples/countAndColours.json');
    expect(clips.slice(2).map(({ frames }) => frames.join())).toEqual(['14,13,12,11', '15,16,17,18,17,16']);
  });

  test('a sheet with tags such as WalkDown needs no options', async () => {
    const player = await load('aseprite/peachy/examples/man.json');
    const art = defineArt({ sheets: { player } });
    const world = createWorld({ components: art.components, systems: art.systems });
    const hero = world.spawn('player', { x: 0, y: 0, route: [[0, 10]] });
    world.update(0.05);
    expect(nameOf(player, world.get(hero, Sprite).frame)).toBe('WalkDown 0');
    world.update(0.25);
    expect(nameOf(player, world.get(hero, Sprite).frame)).toBe('IdleDown 0');
  });
});
