import { readFileSync } from 'node:fs';
import { findTile } from 'foecraft/formats';
import { expect, test } from 'vitest';
import { load, rowsOf } from './files.ts';

const ROWS = ['####', '#...', '##..'];

/** Loads the cellar after `change` has edited its parts. */
function cellar(change = () => {}, options = {}) {
  const project = JSON.parse(readFileSync('test/levels/fixtures/cellar.ldtk', 'utf8'));
  const [level] = project.levels;
  const [people, terrain] = level.layerInstances;
  const files = { 'a.ldtk': project, 'parts/stone.svg': '' };
  change({ project, level, people, terrain, values: project.defs.layers[1].intGridValues, files });
  return load(files, options);
}

test("values with solid names are solid, in the level's own coordinates", async () => {
  const level = await cellar();
  expect(rowsOf(level)).toEqual(ROWS);
  expect(level).toMatchObject({
    format: 'ldtk',
    originX: 0,
    backgroundColor: 0x203040,
    properties: { dark: true },
    warnings: [],
  });
});

test("a layer's solid name counts only when none of its values has one", async () => {
  expect(rowsOf(await cellar(({ terrain }) => Object.assign(terrain, { __identifier: 'Collisions' })))).toEqual(ROWS);
  const level = await cellar(({ terrain, values }) => {
    terrain.__identifier = 'Collisions';
    values[0].identifier = null;
  });
  expect(rowsOf(level)).toEqual(['####', '#..#', '##.#']);
});

test('options name more values, layers, tiles and tags', async () => {
  for (const options of [{ solidValues: [2] }, { solidValues: ['terrain:Water'] }, { solidLayers: ['Terrain'] }]) {
    expect(rowsOf(await cellar(undefined, options))).toEqual(['####', '#..#', '##.#']);
  }
  for (const options of [{ solidTiles: ['Stone:3'] }, { solidProperties: ['rock'] }]) {
    expect(rowsOf(await cellar(undefined, options))).toEqual(['####', '##..', '##..']);
  }
  expect(rowsOf(await cellar(undefined, { solidLayers: ['People'] }))).toEqual(['####', '##..', '###.']);
});

test('a level with no solids lists its values', async () => {
  const { warnings } = await cellar(({ values }) => Object.assign(values[0], { identifier: 'dirt' }));
  expect(warnings).toEqual([expect.stringMatching(/"Terrain:dirt", "Terrain:water".*--solid-value.*--level/)]);
});

test('layers with different grids meet on the finest', async () => {
  const level = await cellar(({ level, terrain }) => {
    const intGridCsv = Array.from({ length: 48 }, (_, cell) => Number(cell === 47));
    level.layerInstances.push({ ...terrain, __gridSize: 8, __cWid: 8, __cHei: 6, intGridCsv });
  });
  expect(level.tileWidth).toBe(8);
  expect(rowsOf(level)).toEqual(['########', '########', '##......', '##......', '####....', '####...#']);
});

test('an entity has its centre, fields, references and patrol', async () => {
  const [guard] = (await cellar()).objects;
  expect(guard).toMatchObject({
    id: 'g',
    name: 'Zoë',
    className: 'Guard',
    x: 24,
    y: 22,
    width: 12,
    height: 20,
    closed: true,
  });
  expect(guard.route).toEqual([
    [24, 22],
    [40, 24],
    [40, 40],
  ]);
  expect(guard.properties).toMatchObject({ speed: 42.5, watches: { id: 'e', x: 40, y: 40 } });
  expect(guard.properties).not.toHaveProperty('health');
});

test("a layer's offset moves its solids, tiles, entities and points", async () => {
  const level = await cellar(({ people, terrain }) => {
    people.__pxTotalOffsetX = terrain.__pxTotalOffsetX = 16;
  });
  expect(rowsOf(level)).toEqual(['.###', '.#..', '.##.']);
  expect([level.layers[0].tiles[0].x, level.objects[0].x, level.objects[0].route[1][0]]).toEqual([24, 40, 56]);
});

test('layers come back to front, with stacked and flipped tiles', async () => {
  const { layers, tilesets } = await cellar();
  expect(layers.map(({ name }) => name)).toEqual(['Terrain', 'People']);
  expect(layers[0].tiles.slice(0, 2)).toMatchObject([
    { x: 8, y: 8, opacity: 1 },
    { x: 8, y: 8, opacity: 0.5 },
  ]);
  expect(findTile(tilesets, layers[0].tiles[0].gid)).toMatchObject({
    flipX: true,
    flipY: false,
    source: { x: 16, y: 0 },
  });
  expect(findTile(tilesets, layers[0].tiles[1].gid)).toMatchObject({
    flipX: false,
    flipY: true,
    source: { x: 0, y: 16 },
  });
  expect(findTile(tilesets, layers[1].tiles[0].gid).source).toMatchObject({ x: 4, width: 6, height: 20 });
});

test('a level in its own file is read through its project', async () => {
  const separate = ({ project, level, files }) => {
    files['a/0.ldtkl'] = level;
    project.levels = [{ identifier: 'Cellar', layerInstances: null, externalRelPath: 'a/0.ldtkl' }];
  };
  const level = await cellar(separate);
  expect([rowsOf(level), level.files]).toEqual([ROWS, ['a.ldtk', 'a/0.ldtkl', 'parts/stone.svg']]);
  await expect(load({ '0.ldtkl': { identifier: 'Cellar', layerInstances: [] } })).rejects.toThrow(
    /Open its .ldtk project.*"Cellar"/,
  );
});

test('a level is chosen by name or iid, among several worlds', async () => {
  const worlds = ({ project, level }) => {
    const levels = [
      { ...level, iid: 'other', pxWid: 32 },
      { ...level, iid: 'attic', identifier: 'Attic', pxWid: 48 },
    ];
    Object.assign(project, {
      levels: [],
      worlds: [
        { identifier: 'Day', levels: [level] },
        { identifier: 'Night', levels },
      ],
    });
  };
  expect(await cellar(worlds)).toMatchObject({
    levelName: 'Day/Cellar',
    levelNames: ['Day/Cellar', 'Night/Cellar', 'Night/Attic'],
  });
  for (const [level, width] of [
    ['ATTIC', 3],
    ['Night/Cellar', 2],
    ['other', 2],
  ]) {
    expect((await cellar(worlds, { level })).width).toBe(width);
  }
  await expect(cellar(worlds, { level: 'Cellar' })).rejects.toThrow('Add the world, as in "Day/Cellar"');
  await expect(cellar(worlds, { level: 'Night/Atic' })).rejects.toThrow('Did you mean "Night/Attic"?');
});

test('old versions list only the cells in use, and keep sizes in the definitions', async () => {
  const level = await cellar(({ terrain, people, values }) => {
    terrain.intGrid = terrain.intGridCsv.flatMap((value, coordId) => (value ? { coordId, v: value - 1 } : []));
    delete terrain.intGridCsv;
    for (const value of values) delete value.value;
    for (const key of ['iid', 'width', 'height', '__pivot']) delete people.entityInstances[0][key];
  });
  expect(rowsOf(level)).toEqual(ROWS);
  expect(level.objects[0]).toMatchObject({ id: 1, x: 24, y: 22, height: 20 });
});

test('a grid of the wrong length, or a level past the limit, is refused by its place', async () => {
  await expect(cellar(({ terrain }) => terrain.intGridCsv.pop())).rejects.toThrow(
    /level "Cellar", layer "Terrain".*12 values/,
  );
  await expect(cellar(({ level }) => Object.assign(level, { pxWid: 1e8 }))).rejects.toThrow('limit is 4096');
});

test.each([
  ['PointPath', 'patrol', '24,22 40,24 40,40', false],
  ['PointPathLoop', 'route', '24,22 40,24 40,40', true],
  ['PointStar', 'route', '40,24 40,40', false],
])('points shown as %s in a field named %s give the route %s', async (mode, name, route, closed) => {
  const level = await cellar(({ project, people }) => {
    const field = people.entityInstances[0].fieldInstances.find(({ __type }) => __type === 'Array<Point>');
    const definition = project.defs.entities[0].fieldDefs.find(({ identifier }) => identifier === field.__identifier);
    Object.assign(definition, { identifier: name, editorDisplayMode: mode });
    field.__identifier = name;
  });
  expect([level.objects[0].route.join(' '), level.objects[0].closed]).toEqual([route, closed]);
});

test("a group's solid name makes its values solid, and leaves the layer's other values open", async () => {
  const grouped = (name) => (parts) => {
    parts.terrain.__identifier = 'Collisions';
    parts.project.defs.layers[1].intGridValuesGroups = [{ uid: 1, identifier: name }];
    Object.assign(parts.values[0], { identifier: 'dirt', groupUid: 1 });
  };
  const level = await cellar(grouped('walls'));
  expect([rowsOf(level), level.solidRules[0].rule]).toEqual([ROWS, 'the IntGrid group "walls" of "Collisions"']);
  expect(rowsOf(await cellar(grouped('walls'), { rules: 1 }))).toEqual(['####', '#..#', '##.#']);
  expect(rowsOf(await cellar(grouped('No collision')))).toEqual(['....', '...#', '...#']);
  const picked = await cellar(grouped('No collision'), { solidValues: ['no collision'] });
  expect(rowsOf(picked)).toEqual(['####', '#..#', '##.#']);
});

test('a value named "boundary" leaves the rest of a collision layer solid', async () => {
  const level = await cellar(({ terrain, values }) => {
    terrain.__identifier = 'Collisions';
    values[0].identifier = 'boundary';
  });
  expect(rowsOf(level)).toEqual(['####', '#..#', '##.#']);
});

test('nonSolidLayers excuses an IntGrid layer', async () => {
  expect(rowsOf(await cellar(undefined, { nonSolidLayers: ['Terrain'] }))).toEqual(['....', '....', '....']);
});

test('a Super Simple Export is refused, and its project is asked for', async () => {
  const data = { identifier: 'Cellar', uniqueIdentifer: 'a', width: 64, layers: ['Terrain.png'], entities: {} };
  await expect(load({ 'data.json': data })).rejects.toThrow(/Super Simple Export.*\.ldtk project.*"Cellar"/);
});
