import fc from 'fast-check';
import { Blocks } from 'foecraft';
import { expect, test } from 'vitest';
import { loadMap, objectLayer, properties, rowsOf, sheet, tileLayer } from './files.ts';

const withTiles = (...tiles) => ({
  tilesets: [sheet({ firstgid: 1, tiles: tiles.map((tile, id) => ({ id, ...tile })) })],
});
const having = (values) => ({ properties: properties(values) });
const shaped = (shape) => ({ objectgroup: { objects: [shape] } });
const points = (...pairs) => pairs.map(([x, y]) => ({ x, y }));
const shapeRows = async (object) => rowsOf(await loadMap([objectLayer('Things', [{ type: 'Wall', ...object }])]));

test('a solid name starts with the whole word', async () => {
  const isSolid = async (name) => (await loadMap([tileLayer(name, ['#'], { visible: false })])).isSolid(0, 0);
  for (const name of ['Walls', 'wall', 'COLLISIONS', 'Solid 2', 'walls_top', 'CollisionLayer', 'Wall2']) {
    expect(await isSolid(name), name).toBe(true);
  }
  for (const name of ['Wallpaper', 'WALLPAPER', 'Solidarity', 'Back wall', 'Wallé', '']) {
    expect(await isSolid(name), name).toBe(false);
  }
});

test('a false solid property excuses its own layer or tile, and no other', async () => {
  const tiles = withTiles({}, having({ Solid: 'FALSE' }), having({ collision: 'true' }));
  const layers = [tileLayer('Walls', ['12.1']), tileLayer('Wall tops', ['.131'], having({ collides: false }))];
  expect(rowsOf(await loadMap(layers, tiles))).toEqual(['#..#']);
});

test('collision shapes count as drawn, and by the first rules need an area and are widened', async () => {
  const line = shaped({ polyline: points([0, 0], [16, 0], [16, 16]) });
  const tiles = withTiles(
    shaped({ width: 16, height: 16 }),
    shaped({ width: 16, height: 4 }),
    line,
    shaped({ point: true }),
  );
  const drawn = await loadMap([tileLayer('Ground', ['12234'])], tiles);
  expect([rowsOf(drawn), drawn.shapes.map(({ closed }) => closed)]).toEqual([['####.'], [true, true, false]]);
  const level = await loadMap([tileLayer('Ground', ['12234'])], tiles, { rules: 1 });
  expect(rowsOf(level)).toEqual(['###..']);
  expect(level.solidRules).toEqual([{ rule: 'tile collision shapes', tiles: 3, widened: 2 }]);
});

test('a solid group makes its layers solid, unless they say otherwise', async () => {
  const layers = [tileLayer('A', ['#...']), tileLayer('Shadow', ['.#..'], having({ solid: false }))];
  expect(rowsOf(await loadMap([{ type: 'group', name: 'Walls', layers }], { height: 1 }))).toEqual(['#...']);
});

test.each([
  ['a box', { x: 10, y: 0, width: 32, height: 30 }, ['.##.', '.##.', '....']],
  ['a turned box', { x: 32, y: 0, width: 48, height: 16, rotation: 90 }, ['.#..', '.#..', '.#..']],
  ['an ellipse', { width: 64, height: 48, ellipse: true }, ['.##.', '####', '.##.']],
  ['a capsule', { width: 64, height: 48, capsule: true }, ['####', '####', '####']],
  ['a polygon', { polygon: points([0, 0], [50, 0], [0, 50]) }, ['###.', '##..', '#...']],
  ['a sliver', { x: 16, y: 16, width: 32, height: 2 }, ['....', '.##.', '....']],
  ['a polyline', { x: 8, y: 8, polyline: points([0, 0], [48, 0], [48, 20]) }, ['####', '...#', '....']],
  ['a line on a grid line', { x: 16, y: 16, polyline: points([0, 0], [32, 0]) }, ['....', '.##.', '....']],
  ['a point', { x: 40, y: 40, point: true }, ['....', '....', '..#.']],
  ['a tile', { gid: 1, x: 16, y: 32, width: 16, height: 16 }, ['....', '.#..', '....']],
  ['a huge box', { x: -1e8, y: -1e8, width: 1e8 + 16, height: 2e8 }, ['#...', '#...', '#...']],
  ['a box outside, that reaches no centre inside', { x: -30, y: 0, width: 32, height: 48 }, ['....', '....', '....']],
])('%s of a solid class marks its tiles', async (_, object, rows) => {
  expect(await shapeRows(object)).toEqual(rows);
});

test('a turned box marks just the centres inside it', async () => {
  const box = fc.record({
    x: fc.integer({ min: 0, max: 64 }),
    y: fc.integer({ min: 0, max: 48 }),
    width: fc.integer({ min: 24, max: 60 }),
    height: fc.integer({ min: 24, max: 60 }),
    rotation: fc.integer({ min: -360, max: 360 }),
  });
  await fc.assert(
    fc.asyncProperty(box, async ({ x, y, width, height, rotation }) => {
      const [cos, sin] = [Math.cos((rotation * Math.PI) / 180), Math.sin((rotation * Math.PI) / 180)];
      const level = await loadMap([objectLayer('Walls', [{ x: x + 96, y: y + 96, width, height, rotation }])], {
        width: 16,
        height: 16,
      });
      for (let i = 0; i < 256; i++) {
        const [dx, dy] = [(i % 16) * 16 - 88 - x, (i >> 4) * 16 - 88 - y];
        const [u, v] = [dx * cos + dy * sin, dy * cos - dx * sin];
        const depth = Math.min(u, v, width - u, height - v);
        if (Math.abs(depth) > 0.01 && level.isSolid(i % 16, i >> 4) !== depth > 0) return false;
      }
      return true;
    }),
  );
});

test('options name more layers, properties and tiles', async () => {
  const layers = [tileLayer('Ground', ['1234']), tileLayer('Décor', ['1...'])];
  const rows = async (options) => rowsOf(await loadMap(layers, withTiles({}, having({ blocked: true })), options))[0];
  expect(await rows({ solidLayers: ['DE\u0301COR'] })).toBe('#...');
  expect(await rows({ solidProperties: ['Blocked'] })).toBe('.#..');
  expect(await rows({ solidTiles: [2, 'sheet:3', 'other:0'] })).toBe('..##');
  expect(await rows({ solidTiles: ['2'] })).toBe('..#.');
});

test('a level with no solids lists its layers and the options, and a misspelt option gets a suggestion', async () => {
  const { warnings } = await loadMap(
    [tileLayer('Ground', ['1']), tileLayer('Rocks', ['1'])],
    {},
    { solidLayers: ['Roks'] },
  );
  expect(warnings[0]).toMatch(/no solid tiles.*"Ground", "Rocks".*--solid-layer.*--solid-property.*--solid-tile/);
  expect(warnings[1]).toMatch(/"Roks".*Did you mean "Rocks"/);
});

test('properties set the separate flags and the cost', async () => {
  const glass = having({ solid: true, blocksSight: false });
  const tiles = withTiles({}, glass, having({ blocks_sight: true }), having({ cost: '3' }), having({ cost: 5000 }));
  const water = tileLayer('Water', ['.....1'], having({ blocksMovement: true }));
  const level = await loadMap([tileLayer('Ground', ['123451']), water], tiles);
  const columns = [0, 1, 2, 3, 4, 5];
  expect(columns.map((column) => level.blocksAt(column, 0))).toEqual([
    0,
    15 & ~Blocks.Sight,
    Blocks.Sight,
    0,
    0,
    Blocks.Movement,
  ]);
  expect(columns.map((column) => level.costAt(column, 0))).toEqual([1, 1, 1, 3, 1, 1]);
  expect(level.warnings).toEqual([expect.stringContaining('"cost" is 5000')]);
});

test("an entity's own properties never change the ground", async () => {
  const door = { type: 'door', width: 16, height: 16, ...having({ solid: true, blocksSight: true, cost: 5 }) };
  const level = await loadMap([objectLayer('Things', [door])]);
  expect([level.blocksAt(0, 0), level.costAt(0, 0)]).toEqual([0, 1]);
});
