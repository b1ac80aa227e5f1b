import { createPathfinder, createWorld, raycast } from 'foecraft';
import { loadWorld, saveWorld } from 'foecraft/formats';
import { expect, test } from 'vitest';
import { loadMap, objectLayer, properties, rowsOf, sheet, tileLayer } from './files.ts';

const floor = tileLayer('Floor', ['......', '......', '......', '......']);
const line = (x, y, ...to) => ({
  x,
  y,
  polyline: [
    { x: 0, y: 0 },
    { x: to[0], y: to[1] },
  ],
});
const withShape = (shape, more = {}) => ({
  tilesets: [sheet({ firstgid: 1, tiles: [{ id: 0, objectgroup: { objects: [shape] } }], ...more })],
});
const boxes = ({ shapes }) =>
  shapes.map(({ points }) =>
    [Math.min, Math.max].flatMap((pick) => [0, 1].map((axis) => pick(...points.map((point) => point[axis])))),
  );
const CORNER = { x: 0, y: 0, width: 4, height: 8 };
const TREE = withShape({ x: 20, y: 36, width: 8, height: 10 }, { tilewidth: 48, tileheight: 48 });

test('lines off the grid leave open the hall between them', async () => {
  const layers = [floor, objectLayer('Collision', [line(0, 10, 96, 0), line(0, 24, 96, 0)])];
  const reaches = (level, to) => createPathfinder(level).canReach({ x: 8, y: 17 }, to, { radius: 6 });
  const level = await loadMap(layers);
  expect([reaches(level, { x: 88, y: 17 }), reaches(level, { x: 88, y: 50 })]).toEqual([true, false]);
  expect((await loadMap(layers, {}, { rules: 1 })).shapes).toEqual([]);
});

test('shapes that follow the grid leave a plain tile level', async () => {
  const walls = objectLayer('Walls', [
    { x: 16, y: 16.001, width: 200.5, height: 16 },
    { x: -50, y: 3, width: 7, height: 7 },
  ]);
  const level = await loadMap(
    [tileLayer('Rocks', ['#.....', '......', '......']), walls],
    withShape({ x: 0, y: 0, width: 16, height: 16 }),
  );
  expect([rowsOf(level), level.shapes]).toEqual([['#.....', '.#####', '......'], []]);
});

test('a turned box and an ellipse stop rays at their own edges', async () => {
  const walls = [
    { x: 24, y: 8, width: 20, height: 20, rotation: 45 },
    { x: 60, y: 12, width: 20, height: 30, ellipse: true },
  ];
  const world = createWorld({ level: await loadMap([floor, objectLayer('Walls', walls)]) });
  expect([13.9, 14.1].map((x) => raycast(world, { x: 2, y: 18 }, { x, y: 18 }) === null)).toEqual([true, false]);
  expect([42.1, 41.9].map((y) => raycast(world, { x: 70, y: 60 }, { x: 70, y }) === null)).toEqual([true, false]);
  expect(raycast(world, { x: 50, y: 13 }, { x: 62, y: 13 })).toBeNull();
});

test.each([
  ['as it is', 0, [16, 0, 20, 8]],
  ['mirrored', 0x80000000, [28, 0, 32, 8]],
  ['upside down', 0x40000000, [16, 8, 20, 16]],
  ['turned clockwise', 0xa0000000, [24, 0, 32, 4]],
])("a tile's shape lies where the tile is drawn: %s", async (_, flags, box) => {
  const level = await loadMap([{ ...tileLayer('Rocks', ['...']), data: [0, flags + 1, 0] }], withShape(CORNER));
  expect([boxes(level), rowsOf(level)]).toEqual([[box], ['.#.']]);
});

test('a tile in a solid layer keeps its shape, unless "solidTiles" names it', async () => {
  const shapesWith = async (options) => boxes(await loadMap([tileLayer('Walls', ['#.'])], withShape(CORNER), options));
  expect([await shapesWith({}), await shapesWith({ solidTiles: [0] })]).toEqual([[[0, 0, 4, 8]], []]);
});

test("a large tile's trunk is under the trunk, and setTile there fells it", async () => {
  const level = await loadMap([tileLayer('Trees', ['....', '....', '.#..'])], TREE);
  expect([boxes(level), rowsOf(level)]).toEqual([[[36, 36, 44, 46]], ['....', '....', '..#.']]);
  const world = createWorld({ level });
  const isClearTo = (x) => raycast(world, { x: 8, y: 40 }, { x, y: 40 }) === null;
  expect([35.9, 36.1].map(isClearTo)).toEqual([true, false]);
  world.setTile(2, 2, false);
  expect(isClearTo(60)).toBe(true);
});

test.each([
  [{}, [[25, 39, 33, 49]], 0],
  [{ type: 'OakTree', width: 24, height: 24 }, [[15, 45, 19, 50]], 0],
  [{ type: 'crate', properties: properties({ solid: true }) }, [[25, 39, 33, 49]], 0],
  [{ properties: properties({ solid: false }) }, [], 0],
  [{ type: 'Guard' }, [], 0],
  [{ type: 'goblin' }, [], 1],
])('the shapes of the tile object %j are walls only if it is scenery', async (more, expected, warnings) => {
  const level = await loadMap([floor, objectLayer('Things', [{ gid: 1, x: 5, y: 51, ...more }])], TREE);
  expect(boxes(level)).toEqual(expected);
  expect(level.warnings.filter((text) => text.includes('may be entities'))).toHaveLength(warnings);
});

test('a save made when the shapes were whole tiles opens, and a body in a trunk is moved out', async () => {
  const layers = [tileLayer('Trees', ['....', '....', '.#..'])];
  const world = createWorld({ level: await loadMap(layers, TREE, { rules: 1 }) });
  world.spawn('player', { x: 40, y: 40, name: 'hero' });
  const { resets } = loadWorld(createWorld({ level: await loadMap(layers, TREE) }), saveWorld(world));
  expect(resets.join()).toContain('"hero" was in a wall at (40, 40), so it was moved');
});

test('past the limit on corners, shapes count as whole tiles', async () => {
  const level = await loadMap([tileLayer('Rocks', Array(360).fill('#'.repeat(360)))], withShape(CORNER));
  expect([level.shapes, level.isSolid(359, 359)]).toEqual([[], true]);
  expect(level.warnings.join()).toContain('so they count as whole tiles');
});
