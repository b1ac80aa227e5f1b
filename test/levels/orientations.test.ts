import { Blocks, createPathfinder, createWorld, raycast } from 'foecraft';
import { createTimeline } from 'foecraft/debug';
import { loadWorld, openReplay, playReplay, saveWorld } from 'foecraft/formats';
import { describe, expect, test } from 'vitest';
import { neighbourSteps } from '../../src/modules/layouts/index.ts';
import { loadMap, objectLayer, properties, rowsOf, sheet, tileLayer } from './files.ts';

const ROWS = ['.......', '.......', '..###..', '....#..', '..#.#..', '.......', '.......'];
const ISOMETRIC = { orientation: 'isometric', tilewidth: 92, tileheight: 46 };
const STAGGERS = ['x', 'y'].flatMap((staggeraxis) =>
  ['odd', 'even'].map((staggerindex) => ({ staggeraxis, staggerindex })),
);
const diamonds = STAGGERS.map((stagger) => ({ orientation: 'staggered', tilewidth: 64, tileheight: 32, ...stagger }));
const hexagons = STAGGERS.map((stagger) => ({
  orientation: 'hexagonal',
  tilewidth: 56,
  tileheight: 56,
  hexsidelength: 24,
  ...stagger,
}));
const walled = (more) => loadMap([tileLayer('Walls', ROWS)], more);
const CELLS = ROWS.flatMap((text, row) => [...text].map((_, column) => [column, row] as const));
const OPEN = CELLS.filter(([column, row]) => ROWS[row][column] === '.');

describe('an isometric map', () => {
  test('has square cells as high as its tiles, and needs no shapes', async () => {
    const level = await walled(ISOMETRIC);
    expect([level.orientation, level.tileWidth, level.tileHeight, level.shapes]).toEqual(['isometric', 46, 46, []]);
    expect(rowsOf(level)).toEqual(ROWS);
    expect(level.project({ x: 0, y: 0 })).toEqual({ x: 7 * 46, y: 0 });
    expect(level.project(level.cellCenter(2, 0))).toEqual({ x: 9 * 46, y: 69 });
    expect(level.unproject({ x: 9 * 46, y: 69 })).toEqual({ x: 115, y: 23 });
  });

  test('puts objects in the cells that Tiled shows them in', async () => {
    const objects = [
      { x: 91.9, y: 46.1, point: true },
      { x: 138, y: 92, width: 46, height: 46 },
      // Snapped to the grid, a tile object hangs from the lowest corner of its cell.
      { x: 5 * 46, y: 2 * 46, width: 92, height: 120, gid: 1 },
    ];
    const lifted = objectLayer('Lifted', [{ x: 115, y: 115, point: true }], { offsety: -46 });
    const level = await loadMap([tileLayer('Walls', ROWS), objectLayer('Things', objects), lifted], ISOMETRIC);
    expect(level.objects.map((object) => Object.values(level.cellAt(object)))).toEqual([
      [1, 1],
      [3, 2],
      [4, 1],
      [1, 1],
    ]);
    expect(level.layers[1].tiles[0]).toMatchObject({ x: 10 * 46, y: 161 - 60, width: 92, height: 120 });
  });

  test('turns a wall in the picture, and not on the ground', async () => {
    const wall = { x: 138, y: 138, width: 46, height: 10, rotation: 90 };
    const level = await loadMap([tileLayer('Floor', ROWS), objectLayer('Walls', [wall])], ISOMETRIC);
    const [pivot, end] = level.shapes[0].points.map(([x, y]) => level.project({ x, y }));
    expect([end.x - pivot.x, end.y - pivot.y]).toEqual([-23, 46]);
  });

  test.each([
    [
      'in its picture',
      {},
      {
        x: 46,
        y: 54,
        polygon: [
          [0, 0],
          [46, 23],
          [0, 46],
          [-46, 23],
        ].map(([x, y]) => ({ x, y })),
      },
    ],
    [
      "on its tileset's isometric grid",
      { grid: { orientation: 'isometric', width: 92, height: 46 } },
      { x: 0, y: 0, width: 46, height: 46 },
    ],
  ])('takes a footprint drawn %s for the whole cell', async (_, more, shape) => {
    const tiles = [{ id: 0, objectgroup: { objects: [shape] } }];
    const tilesets = [sheet({ firstgid: 1, tilewidth: 92, tileheight: 100, tiles, ...more })];
    const level = await loadMap([tileLayer('Towers', ROWS)], { ...ISOMETRIC, tilesets });
    expect([rowsOf(level), level.shapes]).toEqual([ROWS, []]);
  });
});

test.each([
  [diamonds[0], [32, 16], [64, 32], [32, 48]],
  [diamonds[1], [32, 32], [64, 16], [32, 64]],
  [diamonds[2], [32, 16], [96, 16], [64, 32]],
  [diamonds[3], [64, 16], [128, 16], [32, 32]],
  [hexagons[0], [28, 28], [68, 56], [28, 84]],
  [hexagons[3], [56, 28], [112, 28], [28, 68]],
])('the first cells of %j lie where Tiled draws them', async (more, ...centres) => {
  const level = await walled(more);
  const cells = [level.cellCenter(0, 0), level.cellCenter(1, 0), level.cellCenter(0, 1)];
  expect(cells.map(({ x, y }) => [x, y])).toEqual(centres);
});

describe.each([...diamonds, ...hexagons])('a $orientation map, $staggeraxis and $staggerindex', (more) => {
  test('finds the cell on either side of each edge, and lists those as its neighbours', async () => {
    const level = await walled(more);
    expect(rowsOf(level)).toEqual(ROWS);
    for (const [column, row] of CELLS) {
      const centre = level.cellCenter(column, row);
      const across = level.layout
        .cornersOf(column, row)
        .map(([x, y]) => ({ x, y }))
        .map((corner, i, corners) => {
          const at = (share: number, along = 0.5) => {
            const [x, y] = ['x', 'y'].map(
              (axis) =>
                centre[axis] + share * (along * corner[axis] + (1 - along) * corners.at(i - 1)[axis] - centre[axis]),
            );
            return level.cellAt({ x, y });
          };
          const edge = more.orientation === 'staggered' ? [0.02, 0.5, 0.98] : [0.5];
          for (const along of edge) expect([at(0.999, along), at(1.001, along)]).toEqual([{ column, row }, at(2)]);
          return `${at(2).column - column},${at(2).row - row}`;
        });
      expect(neighbourSteps(level, column, row, false).map(String).sort()).toEqual(across.sort());
    }
  });

  test('gives the same answer when viewer and target swap places', async () => {
    const world = createWorld({ level: await walled(more) });
    const blocked = (a, b) => raycast(world, world.level.cellCenter(...a), world.level.cellCenter(...b)) !== null;
    const answers = OPEN.flatMap((a) => OPEN.map((b) => [blocked(a, b), blocked(b, a)]));
    expect(answers.filter(([there, back]) => there !== back)).toEqual([]);
    expect(new Set(answers.flat()).size).toBe(2);
  });

  test('walks round its walls, and setTile builds and breaks whole cells', async () => {
    const world = createWorld({ level: await walled(more) });
    const { level } = world;
    const [from, open, wall] = [level.cellCenter(3, 0), level.cellCenter(3, 5), level.cellCenter(3, 2)];
    const walker = world.spawn('walker', { ...from, size: [8, 8], speed: 200, goal: [open.x, open.y] });
    for (let tick = 0; tick < 240; tick++) {
      world.step();
      const { column, row } = level.cellAt(world.transform(walker).getPosition());
      expect(level.isSolid(column, row)).toBe(false);
    }
    expect(level.cellAt(world.transform(walker).getPosition())).toEqual({ column: 3, row: 5 });
    const paths = createPathfinder(level);
    const hidden = level.cellCenter(5, 5);
    const state = () => [hidden, wall].map((point) => paths.find(from, point, { radius: 2 })?.goalMoved ?? true);
    expect(state()).toEqual([false, true]);
    world.setTile(5, 5, true);
    world.setTile(3, 2, false);
    expect([level.isSolid(5, 5), level.isSolid(3, 2), ...state()]).toEqual([true, false, true, false]);
    expect(raycast(world, level.cellCenter(5, 6), hidden).blocker).toMatchObject({ column: 5, row: 5 });
    const loaded = createWorld({ level: level.frozen() });
    loadWorld(loaded, saveWorld(world));
    expect([loaded.hash(), loaded.level.isSolid(5, 5)]).toEqual([world.hash(), true]);
    expect(() => world.setTile(0, 0, { blocks: Blocks.Sight })).toThrow('"blocks" must be 0 or 15');
  });
});

test('an infinite map keeps the stagger of its own rows', async () => {
  const chunks = [{ x: -3, y: -3, width: 2, height: 2, data: [1, 0, 0, 0] }];
  const level = await loadMap([{ type: 'tilelayer', name: 'Walls', chunks }], { ...diamonds[2], infinite: true });
  expect([rowsOf(level), level.cellCenter(0, 0)]).toEqual([['#.', '..'], { x: -128, y: -32 }]);
});

test('a hexagon may be glass, and an object is a wall as drawn', async () => {
  const glass = tileLayer('Walls', ROWS, { properties: properties({ blocksSight: false }) });
  const level = await loadMap(
    [glass, objectLayer('Collision', [{ x: 20, y: 20, width: 16, height: 16 }])],
    hexagons[2],
  );
  expect([level.blocksAt(2, 2), level.blocksAt(0, 0), level.blocksAt(1, 0)]).toEqual([13, 15, 0]);
  expect([36.1, 35.9].map((x) => raycast(level, { x: 84, y: 28 }, { x, y: 28 }) === null)).toEqual([true, false]);
});

test('a save fits no other orientation of the same tiles', async () => {
  const levels = await Promise.all(
    [{ tilewidth: 46, tileheight: 46 }, ISOMETRIC, ...diamonds, ...hexagons].map(walled),
  );
  for (const [i, level] of levels.entries()) {
    const save = saveWorld(createWorld({ level }));
    expect(() => loadWorld(createWorld({ level: levels.at(i - 1) }), save)).toThrow(/level/);
  }
});

test.each([
  [{ orientation: 'oblique' }, 'the map is "oblique"'],
  [{ ...hexagons[0], hexsidelength: 99 }, "the hexagons' side length"],
  [{ ...diamonds[0], staggeraxis: 'z' }, 'the stagger axis'],
])('%j is refused', async (more, message) => {
  await expect(walled(more)).rejects.toThrow(message);
});

test.each([ISOMETRIC, diamonds[1], hexagons[2]])(
  'a replay holds its $orientation level, and edits to it',
  async (more) => {
    const world = createWorld({ level: await walled(more) });
    const { level } = world;
    const goal = level.cellCenter(3, 5);
    world.spawn('walker', { ...level.cellCenter(3, 0), size: [8, 8], speed: 200, goal: [goal.x, goal.y] });
    const timeline = createTimeline(world);
    for (let tick = 0; tick < 60; tick++) {
      if (tick === 10) world.setTile(1, 2, true);
      world.step();
    }
    const text = timeline.exportReplay();
    const playback = playReplay(openReplay(text));
    while (!playback.done) playback.step();
    const copy = playback.world.level;
    expect([JSON.parse(text).format, playback.exact, playback.world.hash()]).toEqual([2, true, world.hash()]);
    expect([copy.orientation, copy.project(copy.cellCenter(3, 5)), rowsOf(copy)]).toEqual([
      more.orientation,
      level.project(goal),
      rowsOf(level),
    ]);
  },
);
