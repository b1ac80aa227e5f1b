import { createWorld, goTo, journeyOf, platformModule, Route } from 'foecraft';
import { levelFromTiled, loadLevel, loadWorld, saveWorld, sceneOfLevel, worldFromScene } from 'foecraft/formats';
import { describe, expect, test } from 'vitest';
import { describeLevel } from '../../src/cli/inspect.ts';

const FLIPPED = 0x80000000;
const properties = (values) => Object.entries(values).map(([name, value]) => ({ name, value }));

/** A map whose layer "Walls" has plain tiles at `#` and the given tile at `x`, which `X` flips. */
function tiled(rows, tile = {}, { layers = [], options = {}, map = {} } = {}) {
  const size = { width: rows[0].length, height: rows.length };
  const data = [...rows.join('')].map((mark) => ({ '#': 1, x: 2, X: FLIPPED + 2 })[mark] ?? 0);
  const side = { tilewidth: 16, tileheight: 16 };
  const tileset = { ...side, name: 'set', firstgid: 1, tilecount: 2, columns: 2, tiles: [{ id: 1, ...tile }] };
  const document = {
    ...{ ...size, ...side, type: 'map', orientation: 'orthogonal', properties: properties(map) },
    tilesets: [{ ...tileset, image: 'set.png', imagewidth: 32, imageheight: 16 }],
    layers: [{ ...size, type: 'tilelayer', name: 'Walls', data }, ...layers],
  };
  return levelFromTiled(document, 'map.tmj', { checkImages: false, ...options });
}

const marked = (values) => ({ properties: properties(values) });
const objects = (name, ...list) => ({
  type: 'objectgroup',
  name,
  objects: list.map((o, id) => ({ id: id + 1, ...o })),
});
const ROOM = ['....', '.x..', '....', '####'];
const EMPTY = ['....', '....', '....', '####'];

describe('a moving platform', () => {
  const box = { x: 0, y: 32, width: 32, height: 8 };
  const linked = (name) => ({ properties: [{ name, type: 'object', value: 2 }] });
  const line = (x, y) => ({ x, y, polyline: [0, -24].map((up) => ({ x: 0, y: up })) });
  const read = async (list, more = { map: { gravity: 900 } }) => {
    const level = await tiled(EMPTY, {}, { layers: [objects('Things', ...list)], ...more });
    const world = worldFromScene(sceneOfLevel(level));
    return world.query().map((entity) => [world.kindOf(entity), world.get(entity, Route).points]);
  };

  test.each([
    ['MovingPlatform', 'path', { x: 0, y: 8, point: true }],
    ['moving_platform', 'route', { x: 16, y: 12, point: true }],
    ['Elevator', 'Path', line(0, 32)],
    ['lift', 'route', line(20, 35)],
    ['foecraft:lift', 'route', line(16, 32)],
  ])('of the class %s, with a %s to %j, is a lift that goes straight up', async (type, name, way) => {
    expect(await read([{ ...box, type, ...linked(name) }, way])).toEqual([['lift', [16, 36, 16, 12]]]);
  });

  test("stays the game's with nowhere to go, seen from above, or when platforms are turned off", async () => {
    const list = [{ ...box, type: 'Elevator', ...linked('path') }, line(0, 32)];
    expect(await read([{ ...box, type: 'Elevator' }])).toEqual([]);
    expect(await read(list, {})).toEqual([]);
    expect(await read(list, { map: { gravity: 900 }, options: { platforms: false } })).toEqual([]);
  });
});

describe('Tiled', () => {
  test.each([
    [marked({ oneway: true }), { oneWay: true }],
    [marked({ OneWayPlatform: 'true', collides: true }), { oneWay: true }],
    [{ type: 'jump_thru' }, { oneWay: true }],
    [marked({ isLadder: true }), { ladder: true }],
    [marked({ type: 'ladder' }), { ladder: true }],
    [marked({ slope: '0, 0.5' }), { slope: [0, 0.5] }],
    [
      { ...marked({ oneway: true }), objectgroup: { objects: [{ id: 1, x: 0, y: 4, width: 16, height: 3 }] } },
      { oneWay: true, slope: [0.75, 0.75] },
    ],
  ])('the tile %j is a platform', async (tile, expected) => {
    const level = await tiled(ROOM, tile);
    expect([level.platforms, level.isSolid(1, 1), level.warnings]).toEqual([
      [{ column: 1, row: 1, ...expected }],
      false,
      [],
    ]);
  });

  test.each([
    [marked({ oneway: false }), {}],
    [marked({ ladder: true, collides: true }), {}],
    [{ type: 'OneWayDoor' }, {}],
    [marked({ spikes: true }), {}],
    [marked({ oneway: true }), { rules: 1 }],
    [marked({ oneway: true }), { platforms: false }],
    [marked({ oneway: true }), { platforms: { oneway: {} } }],
  ])('the tile %j stays a plain wall with the options %j', async (tile, options) => {
    const level = await tiled(ROOM, tile, { options });
    expect(level.fingerprint()).toBe((await tiled(ROOM)).fingerprint());
  });

  test('spikes are hazards in a side view', async () => {
    const level = await tiled(ROOM, marked({ spikes: true }), { map: { Gravity: '900' } });
    expect([level.gravity, level.platforms]).toEqual([900, [{ column: 1, row: 1, hazard: true }]]);
  });

  test('slopes follow a flip, or rise toward the solid tile beside them', async () => {
    const slopes = async (rows, slope) => (await tiled(rows, marked({ slope }))).platforms.map((tile) => tile.slope);
    expect(await slopes(['x#X', '###'], '0 1')).toEqual([
      [0, 1],
      [1, 0],
    ]);
    expect(await slopes(['.xx#x.', '######'], true)).toEqual([
      [0, 0.5],
      [0.5, 1],
      [1, 0],
    ]);
    const lone = await tiled(ROOM, marked({ slope: true }));
    expect([lone.isSolid(1, 1), lone.warnings]).toEqual([true, [expect.stringContaining('column 1, row 1')]]);
  });

  test('objects: a platform among walls keeps its height, and a layer of ladders is climbed', async () => {
    const line = {
      type: 'platform',
      x: 0,
      y: 20,
      polyline: [
        { x: 0, y: 0 },
        { x: 32, y: 0 },
      ],
    };
    const lift = { type: 'Lift', x: 32, y: 0, width: 16, height: 4, ...marked({ oneway: true }) };
    const layers = [
      objects('Collision', line),
      objects('Ladders', { x: 50, y: 16, width: 12, height: 32 }),
      objects('Things', lift, line),
    ];
    const level = await tiled(EMPTY, {}, { layers });
    const floor = { row: 1, oneWay: true, slope: [0.75, 0.75] };
    expect([level.shapes, level.platforms]).toEqual([
      [],
      [
        { column: 0, ...floor },
        { column: 1, ...floor },
        { column: 3, row: 1, ladder: true },
        { column: 3, row: 2, ladder: true },
      ],
    ]);
  });

  test('the option gives other names and ids, and a typo or a bad value is pointed out', async () => {
    for (const name of ['Vine', 'set:1']) {
      const level = await tiled(ROOM, { type: 'vine' }, { options: { platforms: { [name]: { ladder: true } } } });
      expect([level.platforms, level.warnings]).toEqual([[{ column: 1, row: 1, ladder: true }], []]);
    }
    const typo = await tiled(ROOM, { type: 'vine' }, { options: { platforms: { vines: { ladder: true } } } });
    expect(typo.warnings.join()).toMatch(/"vines".*"vine"/);
    expect((await tiled(ROOM, marked({ slope: 45 }), { map: { gravity: -1 } })).warnings).toHaveLength(2);
    await expect(tiled(ROOM, {}, { options: { platforms: ['vine'] } })).rejects.toThrow('"platforms" must be');
    await expect(tiled(ROOM, {}, { options: { platforms: { a: { slope: [0, 16] } } } })).rejects.toThrow('from 0 to 1');
  });

  test("a body jumps up through a map's platform, inspect shows it, and a save on the first reading opens", async () => {
    const read = (options) => tiled(ROOM, marked({ oneway: true }), { map: { gravity: 900 }, options });
    const level = await read({});
    const world = createWorld({ level, modules: [platformModule] });
    const body = world.spawn('walker', { x: 24, y: 42, legs: {} });
    goTo(world, body, { x: 24, y: 10 });
    for (let i = 0; i < 90; i++) world.step();
    expect(journeyOf(world, body).status).toBe('arrived');
    expect(describeLevel(level, [])).toMatch(/\.-\.\..*Side view: gravity 900\n {2}one-way: 1 tile/s);
    const old = createWorld({ level: await read({ rules: 1 }) });
    old.spawn('walker', { x: 40, y: 40 });
    expect(loadWorld(createWorld({ level }), saveWorld(old)).resets.join()).toContain('earlier release');
  });
});

describe('LDtk', () => {
  const read = (names, csv, options = {}) => {
    const intGridValues = names.map((identifier, i) => ({ value: i + 1, identifier }));
    const layer = { __identifier: 'Collisions', __type: 'IntGrid', layerDefUid: 1, __gridSize: 16, intGridCsv: csv };
    const level = { identifier: 'L', pxWid: 16 * csv.length, pxHei: 16 };
    const project = {
      jsonVersion: '1.5.3',
      defs: { layers: [{ uid: 1, identifier: 'Collisions', intGridValues }] },
      levels: [{ ...level, layerInstances: [{ ...layer, __cWid: csv.length, __cHei: 1 }] }],
    };
    return loadLevel('a.ldtk', { fetch: async () => new Response(JSON.stringify(project)), ...options });
  };

  test('values are read by their names', async () => {
    const level = await read(['walls', 'ladder', 'platform', 'slope', 'lava', 'vine'], [2, 3, 4, 1, 5, 6], {
      platforms: { 'Collisions:6': { ladder: true } },
    });
    expect(level.platforms.map(({ row, ...tile }) => tile)).toEqual([
      { column: 0, ladder: true },
      { column: 1, oneWay: true },
      { column: 2, slope: [0, 1] },
      { column: 4, hazard: true },
      { column: 5, ladder: true },
    ]);
  });

  test('in a layer that is solid as a whole, a one-way value is not, unless an option says so', async () => {
    const solids = async (options) => {
      const level = await read(['dirt', 'one_way', 'platform'], [1, 2, 3], options);
      return [0, 1, 2].map((column) => level.isSolid(column, 0));
    };
    expect(await solids({})).toEqual([true, false, true]);
    expect(await solids({ solidValues: ['one_way'] })).toEqual([true, true, true]);
  });
});
