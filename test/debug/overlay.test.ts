import { expect, test } from 'vitest';
import { Transform } from '../../src/core/bodies/components.ts';
import { COLORS, OVERLAY_LAYERS } from '../../src/core/debug/shapes.ts';
import { createRandom } from '../../src/core/math/random.ts';
import { levelFromRows } from '../../src/core/space/rows.ts';
import { overlayOf, paintOverlay } from '../../src/debug/index.ts';
import { createWorld } from '../../src/index.ts';
import { garrison, raid, run } from '../saves/worlds.ts';

const level = levelFromRows(
  ['############', '#..........#', '#....#.....#', '#....#.....#', '#..........#', '############'],
  { tileSize: 16 },
);
const shapesOf = (world, layer, options = {}) => overlayOf(world, { layers: [layer], ...options }).shapes;

test('drawing every layer of every entity never changes what a world does', () => {
  const [plain, watched] = [garrison(2), garrison(2)];
  for (const world of [plain, watched]) world.spawn('swarmer', { x: 24, y: 24, speed: 5, damage: 0 });
  const layers = new Set();
  for (let i = 0; i < 150; i++) {
    const entities = raid(watched, 3).query();
    const overlay = overlayOf(watched, { layers: OVERLAY_LAYERS, selected: entities[i % entities.length] });
    expect(JSON.parse(JSON.stringify(overlay)).shapes).toHaveLength(overlay.shapes.length);
    for (const { layer } of overlay.shapes) layers.add(layer);
    expect(watched.hash()).toBe(raid(plain, 3).hash());
  }
  expect(OVERLAY_LAYERS.filter((layer) => !layers.has(layer))).toEqual([]);
});

test('a cone is the one that sight uses, and goes from green to red as awareness fills', () => {
  const world = createWorld({ level });
  const guard = world.spawn('guard', { x: 24, y: 24 });
  expect(shapesOf(world, 'cones')).toMatchObject([
    { entity: guard, points: world.sightCone(guard), color: COLORS.calm },
  ]);
  world.spawn('player', { x: 150, y: 24 });
  const colors = Array.from({ length: 100 }, () => shapesOf(run(world, 1), 'cones')[0].color);
  expect(new Set(colors).size).toBeGreaterThan(10);
  expect(colors.at(-1)).toBe(COLORS.alert);
});

test('the three rays of the selected observer stop at the wall that blocks them', () => {
  const world = createWorld({ level });
  const selected = world.spawn('sentry', { x: 24, y: 48 });
  world.spawn('player', { x: 130, y: 48 });
  expect(shapesOf(run(world, 1), 'rays')).toEqual([]);
  const crosses = shapesOf(world, 'rays', { selected }).filter(({ type }) => type === 'marker');
  expect(crosses.map(({ x }) => Math.round(x))).toEqual([80, 80, 80]);
});

test('a lost target leaves a diamond where it was last seen', () => {
  const world = createWorld({ level });
  world.spawn('guard', { x: 24, y: 24, speed: 0 });
  const hero = world.spawn('player', { x: 100, y: 24 });
  expect(shapesOf(run(world, 60), 'memory')).toEqual([]);
  world.set(hero, Transform, { x: 110, y: 56 });
  expect(shapesOf(run(world, 2), 'memory').at(-1)).toMatchObject({ symbol: 'diamond', x: 100, y: 24 });
});

test('a path leads from the walker round the wall to its goal', () => {
  const world = createWorld({ level });
  const walker = world.spawn('walker', { x: 24, y: 48, goal: [150, 48] });
  const [{ points }] = shapesOf(run(world, 2), 'paths');
  expect([points[0], points.at(-1)]).toEqual([world.transform(walker).getPosition(), { x: 150, y: 48 }]);
  expect(points.length).toBeGreaterThan(2);
});

test('flow arrows lead from every free tile to the player, and follow a tile edit at once', () => {
  const world = createWorld({ level });
  world.spawn('player', { x: 152, y: 40 });
  expect(shapesOf(world, 'flow')).toEqual([]);
  world.spawn('swarmer', { x: 24, y: 40 });
  const arrows = () =>
    new Map(
      shapesOf(world, 'flow').map(({ points: [tail, tip] }) => [
        `${level.columnAt((tail.x + tip.x) / 2)},${level.rowAt((tail.y + tip.y) / 2)}`,
        [Math.round((tip.x - tail.x) / 9), Math.round((tip.y - tail.y) / 9)],
      ]),
    );
  const before = arrows();
  expect(before.size).toBe(4 * 10 - 2 - 1);
  for (const start of before.keys()) {
    let [column, row] = start.split(',').map(Number);
    for (let steps = 0; steps < 20 && before.has(`${column},${row}`); steps++) {
      const [across, down] = before.get(`${column},${row}`);
      [column, row] = [column + across, row + down];
    }
    expect([start, column, row]).toEqual([start, 9, 2]);
  }
  world.setTile(5, 2, false);
  expect([before.get('4,2')[1], arrows().get('4,2')[1]]).toEqual([-1, 0]);
});

test('a wide view of the flow gets fewer arrows, and says so', () => {
  const world = createWorld({ level: levelFromRows(Array(120).fill('.'.repeat(120)), { tileSize: 16 }) });
  world.spawn('player', { x: 24, y: 24 });
  world.spawn('swarmer', { x: 900, y: 900 });
  const whole = overlayOf(world, { layers: ['flow'] });
  const part = overlayOf(world, { layers: ['flow'], view: { left: 160, top: 160, right: 319, bottom: 319 } });
  expect([whole.shapes.length, whole.limited, part.shapes.length, part.limited]).toEqual([1600, ['flow'], 100, []]);
});

test('the painter stacks labels that would hide each other', () => {
  const world = createWorld();
  for (const x of [0, 4, 8, 300]) world.spawn('sentry', { x, y: 108 });
  const lines = [];
  const context = new Proxy({}, { get: (_, name) => (_text, _x, y) => name === 'fillText' && lines.push(y) });
  paintOverlay(context, overlayOf(world, { layers: ['labels'] }));
  expect(lines).toEqual([100, 88, 76, 100]);
});

test('a view leaves out no cone or box that reaches into it, and does leave out others', () => {
  const random = createRandom(1);
  const world = createWorld();
  for (let i = 0; i < 200; i++) {
    const sight = { range: 200 * random(), fov: 360 * random(), nearRadius: i % 3 ? 0 : 40 };
    world.spawn('sentry', { x: 800 * random(), y: 800 * random(), heading: [random() - 0.5, random() - 0.5], sight });
  }
  const view = { left: 300, top: 300, right: 450, bottom: 400 };
  const inside = ({ x, y }) => x > 300 && x < 450 && y > 300 && y < 400;
  for (const layer of ['cones', 'boxes']) {
    const all = shapesOf(world, layer, { limit: 5000 });
    const culled = shapesOf(world, layer, { limit: 5000, view });
    expect(culled).toEqual(expect.arrayContaining(all.filter(({ points }) => points.some(inside))));
    expect(culled.length).toBeGreaterThan(0);
    expect(culled.length).toBeLessThan(all.length / 3);
  }
});

test('a crowd is cut off at the limit, says so, and keeps the selected one', () => {
  const world = createWorld();
  const entities = Array.from({ length: 30 }, (_, x) => world.spawn('sentry', { x, y: 0 }));
  const { shapes, limited } = overlayOf(world, { layers: ['boxes'], limit: 10, selected: entities[29] });
  expect([shapes.length, limited, shapes[0].entity]).toEqual([10, ['boxes'], entities[29]]);
  expect(overlayOf(world, { layers: ['boxes'], limit: 30 }).limited).toEqual([]);
  expect(() => overlayOf(world, { layers: ['cone'] })).toThrow(/A layer must be one of/);
});

test('the painter maps places and radii to the screen, and keeps the size of markers', () => {
  const calls = [];
  const context = new Proxy(
    {},
    {
      get:
        (_, name) =>
        (...values) =>
          calls.push([name, ...values]),
    },
  );
  const style = { layer: 'noise', entity: 0, color: 0, fill: 0, stroke: 1 };
  const shapes = [
    { ...style, type: 'circle', x: 1, y: 2, radius: 5 },
    { ...style, type: 'marker', x: 0, y: 0, symbol: 'dot', size: 6 },
  ];
  paintOverlay(context, { shapes, limited: [] }, ({ x, y }) => ({ x: 4 * x + 100, y: 4 * y }));
  expect(calls.filter(([name]) => name === 'arc').map((call) => call.slice(1, 4))).toEqual([
    [104, 8, 20],
    [100, 0, 3],
  ]);
  expect([calls[0], calls.at(-1)]).toEqual([['save'], ['restore']]);
});
