import { sceneFromJson, sceneOfLevel, worldFromScene } from 'foecraft/formats';
import { expect, test } from 'vitest';
import { loadMap, objectLayer, properties } from '../levels/files.ts';

const crowd = async (values) =>
  worldFromScene(await sceneFromJson({ entities: [{ kind: 'guard', area: [0, 0, 1e4, 1e4], ...values }] }, 'a.json'));
const points = (length) => Array.from({ length }, (_, i) => [i, i]);
const TOO_MUCH = /over 128 MiB of names, routes and other lists/;

test('a count that multiplies a long name or route past the limit is refused', async () => {
  await expect(crowd({ count: 50_000, name: 'n'.repeat(50_000) })).rejects.toThrow(TOO_MUCH);
  await expect(crowd({ count: '50000', route: points(5000) })).rejects.toThrow(/a\.json, entities\[0\]: with this/);
  expect((await crowd({ count: 100, route: points(500) })).query()).toHaveLength(100);
});

test('so is a long route that a great many objects share', async () => {
  const path = { name: 'path', x: 0, y: 0, polyline: points(5000).map(([x, y]) => ({ x, y })) };
  const guard = { type: 'guard', x: 8, y: 8, properties: properties({ route: 'path' }) };
  const level = await loadMap([objectLayer('People', [path, ...Array(5000).fill(guard)])]);
  expect(() => worldFromScene(sceneOfLevel(level))).toThrow(TOO_MUCH);
});
