import { mkdirSync } from 'node:fs';
import { Health } from 'foecraft';
import { loadLevel, sceneOfLevel, worldFromScene } from 'foecraft/formats';
import { readLevel, readScene } from 'foecraft/node';
import { expect, test } from 'vitest';
import { pageOptionsOf } from '../../src/cli/page-options.ts';
import { startServer } from '../../src/cli/server/index.ts';
import { foecraft, scratchFolder } from '../support/cli.ts';
import { load, objectLayer, properties, rowsOf, sheet, tiledMap, tileLayer } from './files.ts';

const type = (name, values, more = []) => ({ type: 'class', name, members: [...properties(values), ...more] });
const project = {
  folders: ['.'],
  propertyTypes: [
    type('guard', { health: 30, loot: 'key' }, [
      { name: 'sight', type: 'class', propertyType: 'Eyes', value: { fov: 45 } },
    ]),
    type('Eyes', { range: 99, fov: 120 }),
    type('Rock', { solid: true }),
    type('Swamp', { cost: 3 }),
    type('Night', { dark: true }),
    { type: 'enum', name: 'Mood', values: ['calm'] },
  ],
};
const eyes = (name) => ({ name, type: 'class', propertytype: 'Eyes', value: { range: 10 } });
const map = tiledMap(
  [
    tileLayer('Ground', ['#2..'], { class: 'Swamp' }),
    objectLayer('People', [
      { type: 'guard', name: 'plain', x: 40, y: 8 },
      { type: 'guard', x: 56, y: 8, properties: [...properties({ health: 5 }), eyes('sight'), eyes('spare')] },
    ]),
  ],
  { class: 'Night', tilesets: [sheet({ firstgid: 1, tiles: [{ id: 0, type: 'Rock' }] })] },
);
const loadWith = (types, options = {}) =>
  load({ 'maps/a.tmj': map, 'game.tiled-project': types }, { project: '../game.tiled-project', ...options });

test("objects, tiles, layers and the map take their classes' defaults, under their own values", async () => {
  const level = await loadWith(project);
  expect(level.objects.map((object) => object.properties)).toEqual([
    { health: 30, loot: 'key', sight: { range: 99, fov: 45 } },
    { health: 5, loot: 'key', sight: { range: 10, fov: 45 }, spare: { range: 10, fov: 120 } },
  ]);
  expect([rowsOf(level), level.costAt(1, 0), level.properties]).toEqual([['#...'], 3, { dark: true }]);
  expect(level.files).toContain('game.tiled-project');
  expect(rowsOf(await loadWith(project.propertyTypes))).toEqual(['#...']);
});

test('a class with no exact match takes that of the same words', async () => {
  expect(rowsOf(await loadWith([{ ...type(' ROCK ', { solid: true }), type: 'Class' }]))).toEqual(['#...']);
  expect(rowsOf(await loadWith([type('Rock', {}), type('ROCK', { solid: true })]))).toEqual(['....']);
});

test('rules 1 finds solids and costs without the defaults', async () => {
  const level = await loadWith(project, { rules: 1 });
  expect([rowsOf(level), level.costAt(1, 0)]).toEqual([['....'], 1]);
});

test('a default that the kind refuses is left out with a warning, and the others count', async () => {
  const level = await loadWith([type('guard', { health: 30, speed: -1 }), type('Rock', { solid: true })]);
  const world = worldFromScene(sceneOfLevel(level));
  expect(world.get(world.findEntity('plain'), Health).max).toBe(30);
  expect(level.warnings).toEqual([expect.stringContaining('The default "speed" of the class "guard" is ignored')]);
});

test('a named project that is missing, of another kind or circular is refused', async () => {
  await expect(loadWith(undefined)).rejects.toThrow("game.tiled-project, which can't be read");
  await expect(loadWith(map)).rejects.toThrow('not a Tiled project');
  const loop = type('Loop', {}, [{ name: 'next', type: 'class', propertyType: 'Loop', value: {} }]);
  await expect(loadWith([loop])).rejects.toThrow('contains itself');
});

const file = scratchFolder();

test('on disk the nearest project above the map is found, and a damaged one is only a warning', async () => {
  mkdirSync(file('maps'));
  const path = file('maps/a.tmj', map);
  file('game.tiled-project', project);
  expect(rowsOf(await readLevel(path))).toEqual(['#...']);
  expect(rowsOf((await readScene(path)).level)).toEqual(['#...']);
  expect(rowsOf(await readLevel(path, { project: false }))).toEqual(['....']);
  file('maps/near.tiled-project', '{ "folders": [');
  expect((await readLevel(path)).warnings.join()).toMatch(/near.tiled-project.*lacks the default values/);
  expect((await foecraft('inspect', path, '--project', '../game.tiled-project')).stdout).toContain('property "solid"');
});

test('a page of "foecraft play" reads the project that the commands find', async () => {
  mkdirSync(file('served'));
  file('game.tiled-project', project);
  const path = file('served/a.tmj', map);
  const levelOptions = await pageOptionsOf(path, {});
  const server = await startServer({ mode: 'play', file: path, port: 0, apps: file('.'), levelOptions });
  try {
    const session = await (await fetch(new URL('/api/session', server.url))).json();
    expect(rowsOf(await loadLevel(new URL(session.file, server.url).href, session.levelOptions))).toEqual(['#...']);
  } finally {
    await server.close();
  }
});
