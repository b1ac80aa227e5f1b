import { readdirSync, readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { buildAssets } from '../../art/assets.ts';
import { palette } from '../../art/palette.ts';

const folder = new URL('../../scenes/assets/', import.meta.url);
const read = (name) => readFileSync(new URL(name, folder));
const json = (name) => JSON.parse(read(name).toString());
const { images, documents } = buildAssets();

test('the assets folder holds just what the source builds', () => {
  expect(readdirSync(folder).sort()).toEqual(Object.keys({ ...images, ...documents }).sort());
});

test.each(Object.keys(images))('%s has the pixels of its source, all from the palette', (name) => {
  const { width, data } = PNG.sync.read(read(name));
  expect([width, data.equals(images[name].data)], 'Run "npx tsx art/build.ts".').toEqual([images[name].width, true]);
  const used = new Set(Array.from({ length: data.length / 4 }, (_, index) => data.readUInt32BE(index * 4)));
  const allowed = [0, ...Object.values(palette).map((colour) => colour * 256 + 255)];
  expect([...used].filter((colour) => !allowed.includes(colour))).toEqual([]);
});

test.each(Object.keys(documents))('%s says what its source does', (name) => {
  expect(json(name), 'Run "npx tsx art/build.ts".').toEqual(documents[name]);
});

test.each([
  ['hero', { idle: 2, walk: 4 }],
  ['hero-2', { idle: 2, walk: 4 }],
  ['guard', { idle: 2, walk: 4, attack: 4 }],
  ['archer', { idle: 2, walk: 4, attack: 4 }],
  ['sentry', { idle: 2 }],
])('%s has each of its clips in four directions', (name, clips) => {
  const lengths = json(`${name}.json`).meta.frameTags.map((tag) => [tag.name, tag.to - tag.from + 1]);
  const wanted = Object.entries(clips).flatMap(([clip, length]) =>
    ['down', 'up', 'left', 'right'].map((direction) => [`${clip}-${direction}`, length]),
  );
  expect(lengths).toEqual(wanted);
});

test.each(['guard', 'archer'])('an attack of the %s reaches ahead of a pivot that stays inside every frame', (name) => {
  const { frames, meta } = json(`${name}.json`);
  const { bounds, pivot } = meta.slices[0].keys[0];
  const [x, y] = [bounds.x + pivot.x, bounds.y + pivot.y];
  const reaches = frames.map(({ spriteSourceSize: box }) => ({
    left: x - box.x,
    right: box.x + box.w - x,
    up: y - box.y,
    down: box.y + box.h - y,
  }));
  expect(Math.min(...reaches.flatMap(Object.values))).toBeGreaterThanOrEqual(4);
  for (const direction of ['left', 'right', 'up', 'down']) {
    const { from } = meta.frameTags.find((tag) => tag.name === `attack-${direction}`);
    expect(reaches[from + 2][direction]).toBeGreaterThan(12);
  }
});
