import { readFileSync } from 'node:fs';
import { createWorld, Transform } from 'foecraft';
import { loadWorld, saveWorld, sceneFromJson, worldFromScene } from 'foecraft/formats';
import { readLevel, readSave, readScene } from 'foecraft/node';
import { expect, test } from 'vitest';
import { foecraft } from '../support/cli.ts';
import { fetchFrom, load, loadMap, objectLayer, properties, rowsOf, sheet, tiledMap, tileLayer } from './files.ts';

// The saves in this folder were written by the first release, and are never written again.
const FIRST = 'test/levels/fixtures/first-release';
const withTile = (tile) => ({ tilesets: [sheet({ firstgid: 1, tiles: [{ id: 0, ...tile }] })] });

/** The first tile by the latest rules, and then by the first release's. */
async function readings(layers, more = {}) {
  const levels = await Promise.all([{}, { rules: 1 }].map((options) => loadMap(layers, more, options)));
  return levels.map((level) => (level.isSolid(0, 0) ? '#' : '.')).join('');
}

test.each([
  ...['colliders', 'Boundaries', 'Impassable', 'enemy_collision', 'MapCollision', 'Collidable 2', 'Ｗａｌｌｓ'].map(
    (n) => [n, '#.'],
  ),
  ...['No collision', 'no_collisions', 'NonCollidable', 'nocollision', 'not solid'].map((name) => [name, '..']),
  ...['Camera boundaries', 'trigger colliders', 'Back wall', 'Wallpaper'].map((name) => [name, '..']),
  ...['Walls (no collision)', 'collision_off'].map((name) => [name, '.#']),
  ...['Walls (no shadow)', 'CollisionLayer'].map((name) => [name, '##']),
])('a layer named %s reads as %s, now and by rules 1', async (name, expected) => {
  expect(await readings([tileLayer(name, ['#.'])])).toBe(expected);
});

test.each(['collide', 'ge_collide', 'isSolid', 'Impassable'])('the property %s marks solids', async (name) => {
  const marked = { properties: properties({ [name]: true }) };
  expect(await readings([tileLayer('Ground', ['#.'])], withTile(marked))).toBe('#.');
  expect(await readings([tileLayer('Ground', ['#.'], marked)])).toBe('#.');
});

test("a tile's, layer's, group's or object's class marks solids", async () => {
  const ground = tileLayer('Ground', ['#.']);
  expect(await readings([ground], withTile({ type: 'Wall' }))).toBe('#.');
  expect(await readings([ground], withTile({ class: 'collider' }))).toBe('#.');
  expect(await readings([{ ...ground, class: 'Solid' }])).toBe('#.');
  expect(await readings([{ type: 'group', name: 'Town', class: 'Collision', layers: [ground] }])).toBe('#.');
  expect(await readings([objectLayer('Things', [{ type: 'Collider', x: 0, y: 0, width: 16, height: 16 }])])).toBe('#.');
});

test('a layer named "No collision" opts out of its solid group', async () => {
  expect(await readings([{ type: 'group', name: 'Walls', layers: [tileLayer('No collision', ['#.'])] }])).toBe('.#');
});

const FLOOR = tileLayer('collision', ['....', '....', '####']);
const BACKDROP = tileLayer('wall', ['####', '####', '####']);

test('a wall layer over the whole of a map with other solids is a backdrop, with a warning', async () => {
  const level = await loadMap([BACKDROP, FLOOR]);
  expect(rowsOf(level)).toEqual(['....', '....', '####']);
  expect(level.warnings).toEqual([expect.stringMatching(/layer "wall" covers the whole map.*nonSolidLayers/)]);
  for (const [options, top] of [
    [{ nonSolidLayers: ['Wall'] }, '....'],
    [{ solidLayers: ['wall'] }, '####'],
    [{ rules: 1 }, '####'],
  ]) {
    const chosen = await loadMap([BACKDROP, FLOOR], {}, options);
    expect([rowsOf(chosen)[0], chosen.warnings]).toEqual([top, []]);
  }
});

test('a wall layer that fills one room gets a warning, and real walls get none', async () => {
  const rows = (edge, middle) => [edge, middle, middle, middle, middle, edge].map((row) => row.padEnd(14, '.'));
  const [filled, outline] = [rows('######', '######'), rows('######', '#....#')];
  const warnings = async (...layers) => (await loadMap(layers)).warnings;
  expect(await warnings(tileLayer('wall', filled), tileLayer('collision', outline))).toEqual([
    expect.stringContaining('looks like a backdrop'),
  ]);
  expect(await warnings(BACKDROP)).toEqual([expect.stringContaining('looks like a backdrop')]);
  expect(await warnings(tileLayer('wall', outline), tileLayer('collision', outline))).toEqual([]);
  expect(await warnings(tileLayer('wall', filled), tileLayer('collision', filled))).toEqual([]);
  expect(await warnings(tileLayer('wall', filled))).toEqual([]);
});

test('nonSolidLayers excuses solid tiles and whole groups, and warns of a typo', async () => {
  const layers = [{ type: 'group', name: 'Far', layers: [tileLayer('Hills', ['#.'])] }];
  const solid = withTile({ properties: properties({ solid: true }) });
  expect((await loadMap(layers, solid, { nonSolidLayers: ['Far'] })).isSolid(0, 0)).toBe(false);
  expect((await loadMap(layers, solid, { nonSolidLayers: ['Hils'] })).warnings.join()).toContain('mean "Hills"');
});

test('a scene and the command line take the options, and a wrong version is refused', async () => {
  const fetch = fetchFrom({ 'map.tmj': tiledMap([BACKDROP, FLOOR]) });
  const solid = async (level) => (await sceneFromJson({ level }, 'a.json', { fetch })).level.isSolid(0, 0);
  expect(await solid({ file: 'map.tmj', rules: 1 })).toBe(true);
  expect(await solid({ file: 'map.tmj', rules: 1, nonSolidLayers: ['wall'] })).toBe(false);
  await expect(solid({ file: 'map.tmj', rules: 7 })).rejects.toThrow('"rules" must be 1');
  const inspect = async (...flags) => (await foecraft('inspect', `${FIRST}/yard.tmx`, ...flags)).stdout;
  expect(await inspect()).toContain('the layer "colliders"');
  expect(await inspect('--rules', 1)).not.toContain('the layer "colliders"');
  expect(await inspect('--non-solid-layer', 'colliders')).not.toContain('the layer "colliders"');
});

test("the first release's save opens on the corrected Tiled map, and plays on", async () => {
  const world = worldFromScene(await readScene(`${FIRST}/yard.tmx`));
  const { resets } = await readSave(world, `${FIRST}/yard.save.json`);
  expect(resets).toContain('"hero" was in a wall at (58, 32), so it was moved to (69, 32).');
  expect(rowsOf(world.level)).toEqual(['.######', '...#...', '...#...', '.......']);
  for (let tick = 0; tick < 300; tick++) world.step();
  expect(world.get(world.findEntity('porter'), Transform).x).toBeCloseTo(104, 0);
});

test("with rules 1 the first release's save opens with nobody moved", async () => {
  const world = worldFromScene(await readScene(`${FIRST}/yard.tmx`, { rules: 1 }));
  const { resets } = await readSave(world, `${FIRST}/yard.save.json`);
  expect(resets.join()).not.toContain('wall');
  expect(world.get(world.findEntity('hero'), Transform).x).toBe(58);
});

test("the first release's save opens on the corrected LDtk level, and on no other level", async () => {
  const project = JSON.parse(readFileSync('test/levels/fixtures/cellar.ldtk', 'utf8'));
  const [, terrain] = project.defs.layers;
  project.levels[0].layerInstances[1].__identifier = 'Collisions';
  terrain.intGridValuesGroups = [{ uid: 1, identifier: 'walls' }];
  Object.assign(terrain.intGridValues[0], { identifier: 'dirt', groupUid: 1 });
  const save = readFileSync(`${FIRST}/cellar.save.json`);
  const world = createWorld({ level: await load({ 'a.ldtk': project }) });
  expect(loadWorld(world, save).resets.join()).toContain("an earlier release's reading");
  expect(rowsOf(world.level)).toEqual(['####', '#...', '##..']);
  const other = createWorld({ level: await readLevel(`${FIRST}/yard.tmx`) });
  expect(() => loadWorld(other, save)).toThrow('is for another level');
});

test('a save still opens after a layer is excused', async () => {
  const layers = [tileLayer('Boundaries', ['#...', '....', '....']), FLOOR];
  const save = saveWorld(createWorld({ level: await loadMap(layers) }));
  const world = createWorld({ level: await loadMap(layers, {}, { nonSolidLayers: ['Boundaries'] }) });
  expect(loadWorld(world, save).resets).toHaveLength(1);
});
