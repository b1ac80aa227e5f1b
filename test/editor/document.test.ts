import { writeFileSync } from 'node:fs';
import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { loadScene, sceneFromJson, spawnsOf } from 'foecraft/formats';
import { readLevel } from 'foecraft/node';
import { describe, expect, test } from 'vitest';
import { forEachRun } from '../../apps/editor/document/cells.ts';
import { copyObjects, pasteObjects } from '../../apps/editor/document/clipboard.ts';
import { convertScene } from '../../apps/editor/document/convert.ts';
import { dungeonLookOf, dungeonMap, newMap } from '../../apps/editor/document/dungeon.ts';
import { textOf } from '../../apps/editor/document/encoding.ts';
import { historyOf, record } from '../../apps/editor/document/history.ts';
import { withProperty } from '../../apps/editor/document/properties.ts';
import { resizeMap } from '../../apps/editor/document/resize.ts';
import { removeRoute, setRoute } from '../../apps/editor/document/routes.ts';
import { solidsBrush } from '../../apps/editor/document/solids.ts';
import { areaCells, floodCells, lineCells } from '../../apps/editor/document/strokes.ts';
import { paintCells } from '../../apps/editor/document/tiles.ts';
import { moved, withEntity, withProperties } from '../../apps/editor/state/commands.ts';
import { Cones } from '../../apps/editor/state/cones.ts';
import { EditedLevel } from '../../apps/editor/state/edited-level.ts';
import { fileFetch } from '../../src/node/files.ts';
import { dungeon, entitiesOf, exportWithTiled, hasTiled, kinds, open, readerAt, rowsOf, saved } from './documents.ts';
import { scratchFolder } from './driver.ts';

const reader = readerAt();
const bytesOf = (gids) => Buffer.from(Uint32Array.from(gids).buffer);
const tilesets = [{ firstgid: 1, name: 'set', tilecount: 4, tilewidth: 16, tileheight: 16, columns: 2 }];
const mapOf = (layers, more = {}) => ({
  type: 'map',
  width: 3,
  height: 2,
  tilewidth: 16,
  tileheight: 16,
  tilesets,
  layers,
  ...more,
});
const walls = (more) => ({ type: 'tilelayer', name: 'Walls', width: 3, height: 2, ...more });
const objectsMap = (objects, layer = {}) =>
  mapOf([{ type: 'objectgroup', name: 'cast', objects, ...layer }], { width: 20, height: 20 });
const brushOf = ({ map, level }) => solidsBrush(map, level, reader.levelOf);
const reopened = (map) => open(saved(map));

describe('saving', () => {
  const encodings = {
    list: (gids) => ({ data: gids }),
    base64: (gids) => ({ encoding: 'base64', data: bytesOf(gids).toString('base64') }),
    zlib: (gids) => ({ encoding: 'base64', compression: 'zlib', data: deflateSync(bytesOf(gids)).toString('base64') }),
    gzip: (gids) => ({ encoding: 'base64', compression: 'gzip', data: gzipSync(bytesOf(gids)).toString('base64') }),
  };

  test.each(Object.keys(encodings))(
    'a layer stored as %s is untouched until painted, then keeps its encoding',
    async (name) => {
      const layer = walls({ ...encodings[name]([1, 0, 0, 0, 0, 0x80000002]), mine: [1] });
      const json = mapOf([{ type: 'group', name: 'all', layers: [layer] }]);
      const { map } = await open(json);
      expect(saved(map)).toEqual(json);
      const painted = saved(paintCells(map, 0, [1, 0, 9, 9], () => 3));
      expect({ ...painted.layers[0].layers[0], data: 0 }).toEqual({ ...layer, data: 0 });
      expect([...(await open(painted)).layers[0].gids]).toEqual([1, 3, 0, 0, 0, 0x80000002]);
    },
  );

  test('any JSON that we don’t understand is kept', async () => {
    await fc.assert(
      fc.asyncProperty(fc.jsonValue(), async (value) => {
        const extra = JSON.parse(`{"__proto__": 1, "extra": ${JSON.stringify(value)}}`);
        const json = mapOf([walls({ data: [1, 0, 0, 0, 0, -2147483646], ...extra })], extra);
        expect(JSON.stringify(saved((await open(json)).map))).toBe(JSON.stringify(json));
      }),
    );
  });

  test('an infinite map grows by chunks wherever it is painted', async () => {
    const cell = fc.tuple(fc.integer({ min: -40, max: 40 }), fc.integer({ min: -40, max: 40 }));
    await fc.assert(
      fc.asyncProperty(fc.array(fc.array(cell), { maxLength: 3 }), async (strokes) => {
        const chunks = [{ x: 0, y: 0, width: 4, height: 4, data: [1, ...Array(15).fill(0)] }];
        const { map } = await open(mapOf([walls({ chunks, offsetx: 32 })], { infinite: true }));
        const painted = strokes.reduce((edited, cells) => paintCells(edited, 0, cells.flat(), () => 1), map);
        const { level } = await reopened(painted);
        const solid = rowsOf(level).flatMap((text, row) =>
          [...text].flatMap((mark, column) =>
            mark === '#' ? [`${column + level.originX / 16},${row + level.originY / 16}`] : [],
          ),
        );
        expect(new Set(solid)).toEqual(new Set(['2,0', ...strokes.flat().map(String)]));
        expect(rowsOf((await reader.read(painted)).level)).toEqual(rowsOf(level));
      }),
      { numRuns: 40 },
    );
  });
});

describe('strokes', () => {
  function listOf(cells) {
    const list = [];
    forEachRun(cells, (row, start, end) => {
      for (let column = start; column < end; column++) list.push(column, row);
    });
    return list;
  }

  test.each([false, true])('a mask paints what its list of cells does (infinite: %s)', async (infinite) => {
    const reading = await reader.read({ ...newMap(7, 6, 16, dungeon), infinite });
    const brush = await brushOf(reading);
    const [place, side] = [fc.integer({ min: -3, max: 7 }), fc.integer({ min: 1, max: 9 })];
    const areas = fc.record({ column: place, row: place, width: side, height: side });
    fc.assert(
      fc.property(areas, fc.boolean(), fc.constantFrom('paint', 'erase'), (area, hollow, how) => {
        const cells = areaCells({ ...area }, hollow);
        expect(textOf(brush[how](cells))).toBe(textOf(brush[how](listOf(cells))));
      }),
    );
  });

  test('a line of wall has no diagonal gap', () => {
    expect(lineCells([0, 0], [2, 2])).toEqual([0, 0, 1, 1, 2, 2]);
    expect(lineCells([0, 0], [2, 2], true)).toEqual([0, 0, 1, 0, 1, 1, 2, 1, 2, 2]);
  });

  test('a frame is the rim of its rectangle, and a fill stops at corners', () => {
    expect(listOf(areaCells({ column: 0, row: 0, width: 4, height: 3 }, true))).toHaveLength(2 * 10);
    const rows = ['..#', '.#.', '#..'];
    const bounds = { column: 0, row: 0, width: 3, height: 3 };
    expect(listOf(floodCells(bounds, [0, 0], (column, row) => Number(rows[row][column] === '#')))).toEqual([
      0, 0, 1, 0, 0, 1,
    ]);
  });

  test('a fill takes the cells that a search from cell to cell takes, each once', () => {
    const bounds = { column: -3, row: 2, width: 7, height: 6 };
    const values = fc.array(fc.constantFrom(0, 0, 1), { minLength: 42, maxLength: 42 });
    fc.assert(
      fc.property(values, fc.nat(6), fc.nat(5), (grid, x, y) => {
        const read = (column, row) => (column >= -3 && column < 4 ? grid[(row - 2) * 7 + column + 3] : undefined);
        const expected = new Set([`${x - 3},${y + 2}`]);
        for (const cell of expected) {
          const [column, row] = cell.split(',').map(Number);
          for (const next of [
            [column - 1, row],
            [column + 1, row],
            [column, row - 1],
            [column, row + 1],
          ]) {
            if (read(...next) === read(column, row)) expected.add(String(next));
          }
        }
        const cells = listOf(floodCells(bounds, [x - 3, y + 2], read))
          .join()
          .match(/[^,]+,[^,]+/g);
        expect(cells.sort()).toEqual([...expected].sort());
      }),
    );
  });
});

describe('walls', () => {
  test('after any strokes the bundled walls look as if they were drawn at once', async () => {
    const stroke = fc.record({ erase: fc.boolean(), cells: fc.array(fc.tuple(fc.nat(6), fc.nat(5))) });
    await fc.assert(
      fc.asyncProperty(fc.array(stroke, { maxLength: 4 }), async (strokes) => {
        let reading = await reader.read(newMap(7, 6, 16, dungeon));
        const solid = rowsOf(reading.level).map((row) => [...row]);
        for (const { erase, cells } of strokes) {
          reading = await reader.read((await brushOf(reading))[erase ? 'erase' : 'paint'](cells.flat()));
          for (const [column, row] of cells) solid[row][column] = erase ? '.' : '#';
        }
        expect(rowsOf(reading.level)).toEqual(solid.map((row) => row.join('')));
        const plan = {
          width: 7,
          height: 6,
          tileWidth: 16,
          tileHeight: 16,
          isWall: (column, row) => solid[row][column] === '#',
        };
        expect(saved(reading.map).layers[2]).toEqual(saved(dungeonMap(plan, dungeon)).layers[2]);
      }),
      { numRuns: 30 },
    );
  });

  test('a map’s own layer of walls is painted with its commonest tile', async () => {
    const reading = await open(mapOf([walls({ data: [2, 2, 1, 0, 0, 0] })]));
    expect(saved((await brushOf(reading)).paint([0, 1, 2, 0])).layers[0].data).toEqual([2, 2, 1, 2, 0, 0]);
  });

  test('elsewhere they go into one hidden layer, and the eraser takes only solid tiles', async () => {
    const tiles = [{ id: 1, properties: [{ name: 'collides', type: 'bool', value: true }] }];
    const layers = [
      walls({ name: 'grass', data: [1, 1, 1, 1, 1, 1] }),
      walls({ name: 'trees', data: [2, 3, 0, 0, 0, 0] }),
    ];
    let reading = await open(mapOf(layers, { tilesets: [{ ...tilesets[0], tiles }] }));
    for (const [how, cells] of [
      ['paint', [2, 1]],
      ['erase', [0, 0, 1, 0, 2, 1]],
      ['paint', [1, 1]],
    ]) {
      reading = await reopened((await brushOf(reading))[how](cells));
    }
    expect(rowsOf(reading.level)).toEqual(['...', '.#.']);
    expect(saved(reading.map).layers.map(({ data }) => data.join(''))).toEqual(['111111', '030000', '000050']);
    expect(reading.level.warnings).toEqual([]);
  });

  test('resizing moves tiles and entities together', async () => {
    const { map, level } = await reader.read(
      withEntity(await reader.read(newMap(4, 3, 16, dungeon)), 'guard', { x: 24, y: 24 }).map,
    );
    const after = await reopened(
      resizeMap(map, { column: -1, row: 1, width: 4, height: 3 }, dungeonLookOf(map, level)),
    );
    expect(rowsOf(after.level)).toEqual(['##..', '####', '####']);
    expect(after.items[0]).toMatchObject({ x: 40, y: 8 });
  });
});

describe('entities', () => {
  const route = [
    [40, 40],
    [88, 40],
    [88, 72],
  ];

  test.each([
    ['a point', { x: 30, y: 36, point: true }],
    ['a rectangle', { x: 24, y: 30, width: 12, height: 12 }],
    ['a tile', { x: 22, y: 44, width: 16, height: 16, gid: 1 }],
  ])('%s in an offset layer can be given a route, moved, copied and stripped of it', async (_, shape) => {
    const start = await open(
      objectsMap([{ id: 1, name: 'Ann', type: 'guard', ...shape }], { offsetx: 10, offsety: 4 }),
    );
    const routed = await reopened(setRoute(start.map, start.objects, 0, route, true));
    expect(entitiesOf(routed.level)).toMatchObject([{ x: 40, y: 40, route, loop: true }]);
    const pasted = pasteObjects(routed.map, copyObjects(routed.map, routed.objects, [0]), 0, 16);
    const both = await reopened(moved(await reader.read(pasted.map), pasted.indices, 8, 0));
    expect(entitiesOf(both.level)).toMatchObject([
      { name: 'Ann', route },
      { name: 'Ann-2', x: 48, y: 56, route: route.map(([x, y]) => [x + 8, y + 16]) },
    ]);
    const stripped = await reopened(removeRoute(routed.map, routed.objects, 0).map);
    expect(entitiesOf(stripped.level)).toEqual(entitiesOf(start.level));
    expect(stripped.objects).toHaveLength(1);
  });

  test('a route that two guards share stays when one of them moves or gives it up', async () => {
    const guard = (id) => ({ id, type: 'guard', x: 8, y: 8, properties: [{ name: 'Route', value: 'beat' }] });
    const reading = await open(
      objectsMap([guard(1), guard(2), { id: 3, name: 'beat', x: 40, y: 40, polyline: [{ x: 0, y: 0 }] }]),
    );
    for (const map of [moved(reading, [0], 16, 0), removeRoute(reading.map, reading.objects, 0).map]) {
      expect((await reopened(map)).items[1].route).toEqual([[40, 40]]);
    }
  });

  test('a property is set under the name and type that it already has', () => {
    const properties = [
      { name: 'Sight.Range', type: 'int', value: 1 },
      { name: 'sight', type: 'class', value: { fov: 1 } },
    ];
    expect(withProperty(withProperty({ properties }, 'range', 80), 'fov', 45).properties).toEqual([
      { name: 'Sight.Range', type: 'int', value: 80 },
      { name: 'sight', type: 'class', value: { fov: 45 } },
    ]);
    expect(withProperty({ properties: { speed: 5 }, propertytypes: { speed: 'int' } }, 'speed', 7.5)).toEqual({
      properties: { speed: 7.5 },
      propertytypes: { speed: 'float' },
    });
  });

  test('an entity with a bad property is marked, and spoils no other', async () => {
    const { map } = await open(objectsMap([1, 2].map((id) => ({ id, type: 'sentry', x: 8, y: 8 }))));
    const { items } = await reader.read(withProperties(map, [0], { fov: 500 }));
    expect(items[0].fault).toMatch(/"fov".*360/);
    expect(items[1].eye).toEqual({ range: 160, fov: 90, nearRadius: 0 });
  });

  test('a cone follows the walls and the doors', async () => {
    const cones = new Cones({});
    const reach = async (map) => {
      const { level, items } = await reader.read(map);
      cones.update(level, items);
      return Math.round(Math.max(...cones.of(items[0]).map(({ x }) => x)));
    };
    const hall = await reader.read(
      withEntity(await reader.read(newMap(9, 3, 16, dungeon)), 'sentry', { x: 24, y: 24 }).map,
    );
    const door = withEntity(hall, 'door', { x: 72, y: 24 });
    expect(await reach(hall.map)).toBe(128);
    expect(await reach((await brushOf(hall)).paint([6, 1]))).toBe(96);
    expect(await reach(door.map)).toBe(64);
    expect(await reach(withProperties(door.map, door.selection, { open: true }))).toBe(128);
  });
});

describe('history', () => {
  test('an edit that the game could not read is refused, and changes nothing', async () => {
    const messages = [];
    const level = new EditedLevel(reader, await reader.read(newMap(4, 4, 16, dungeon)), (message) =>
      messages.push(message),
    );
    const before = level.present.value;
    await level.edit('Break', ({ map }) => ({ ...map, width: 5000 }));
    expect(messages).toEqual([expect.stringContaining('4096')]);
    expect(level.present.value).toBe(before);
    expect(level.history.value.steps).toHaveLength(1);
  });

  test('the oldest steps are forgotten when their tiles take too much memory', () => {
    let history = historyOf(newMap(10, 10, 16, dungeon));
    for (let gid = 1; gid <= 9; gid++) {
      const map = paintCells(history.steps[history.at].map, 1, [0, 0], () => gid);
      history = record(history, { map, label: String(gid), before: [], after: [] }, 5 * 400);
    }
    expect(history.steps.map(({ label }) => label)).toEqual(['7', '8', '9']);
  });
});

describe('other formats', () => {
  test('a scene’s rows and entities become a map that plays the same', async () => {
    const legend = { '=': { blocks: 5 }, '~': { cost: 3 } };
    const entities = [
      {
        name: 'eye',
        kind: 'guard',
        x: 12,
        y: 12,
        heading: [0, -1],
        size: [6, 4],
        sight: { range: 50 },
        route: [
          [12, 20],
          [20, 20],
        ],
        loop: true,
      },
      { name: 'bat', kind: 'kamikaze', count: 3, area: [8, 8, 16, 16] },
    ];
    const scene = await sceneFromJson({
      level: { tileSize: 8, legend, rows: ['#####', '#..=#', '#..~#', '#####'] },
      entities,
    });
    const { level } = await reopened(convertScene(scene, 'level.tmj', dungeon));
    expect(rowsOf(level)).toEqual(['#####', '#..5#', '#...#', '#####']);
    expect(level.costAt(3, 2)).toBe(3);
    expect(entitiesOf(level)).toMatchObject(
      spawnsOf(scene, kinds).map(({ options }) => ({
        ...options,
        x: expect.closeTo(options.x, 1),
        y: expect.closeTo(options.y, 1),
      })),
    );
  });
});

test.skipIf(!hasTiled())(
  'what we save opens in Tiled, and comes back with the same solids and entities',
  async ({ onTestFinished }) => {
    const folder = scratchFolder();
    onTestFinished(folder.remove);
    writeFileSync(folder.path('rows.txt'), '######\n#....#\n#....#\n######\n');
    const chunks = [
      { x: 0, y: 0, width: 16, height: 16, data: deflateSync(bytesOf(Array(256).fill(1))).toString('base64') },
    ];
    const endless = walls({
      name: 'grass',
      chunks,
      encoding: 'base64',
      compression: 'zlib',
      opacity: 1,
      visible: true,
    });
    const maps = [
      newMap(8, 6, 16, dungeon),
      convertScene(await loadScene(folder.path('rows.txt'), { fetch: fileFetch }), 'rows.tmj', dungeon),
      (await open(mapOf([endless], { infinite: true, orientation: 'orthogonal' }))).map,
    ];
    for (const map of maps) {
      let reading = await reader.read((await brushOf(await reader.read(map))).paint([3, 2, -5, -20]));
      for (const kind of ['guard', 'door', 'player'])
        reading = await reader.read(withEntity(reading, kind, { x: 24, y: 24 }).map);
      const routed = setRoute(
        reading.map,
        reading.objects,
        0,
        [
          [24, 24],
          [72, 24],
          [72, 40],
        ],
        true,
      );
      writeFileSync(
        folder.path('ours.tmj'),
        textOf(withProperties(routed, [0], { heading: 90, range: 75.5, size: '10, 8' })),
      );
      exportWithTiled(folder.path('ours.tmj'), folder.path('theirs.tmx'));
      const [ours, theirs] = await Promise.all(['ours.tmj', 'theirs.tmx'].map((name) => readLevel(folder.path(name))));
      expect(rowsOf(theirs)).toEqual(rowsOf(ours));
      expect(ours.isSolid(ours.columnAt(56), ours.rowAt(40))).toBe(true);
      expect(entitiesOf(theirs)).toEqual(entitiesOf(ours));
      expect(entitiesOf(ours)).toMatchObject([
        { kind: 'guard', sight: { range: 75.5 }, loop: true },
        { kind: 'door' },
        { kind: 'player' },
      ]);
    }
  },
);
