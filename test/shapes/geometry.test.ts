import fc from 'fast-check';
import { Blocks, checkSight, createWorld, levelFromRows, levelFromShapes, sightCone } from 'foecraft';
import { describe, expect, test } from 'vitest';
import { Slide, Sweep } from '../../src/core/space/index.ts';
import { addShapes, readShape } from '../../src/modules/shapes/index.ts';
import { randomRows } from '../support/worlds.ts';
import { anyShapes, bounds, boxTouches, holds, pointOn, rayTouches, tilesAsShapes } from './oracles.ts';

const eye = ([x, y]) => ({ x, y, heading: { x: 1, y: 0 }, range: Infinity, fov: 360, rays: 1 });
const look = (level, from, [x, y]) => checkSight(level, eye(from), { x, y });
const box = (type, level, [x, y], [toX, toY], [halfWidth, halfHeight]) =>
  Object.assign(new type(level), { x, y, dx: toX - x, dy: toY - y, halfWidth, halfHeight });
const anyPoint = fc.oneof(pointOn(8), pointOn(1 / 16));
const segments = fc.array(fc.tuple(anyPoint, anyPoint), { minLength: 20, maxLength: 20 });
const anyHalf = fc.constantFrom([4, 4], [8, 8], [6, 9], [0.5, 3]);
const less = (half, by) => half.map((side) => side - by);

describe('rays', () => {
  test('a ray is blocked exactly when it touches an edge or lies in a polygon', () => {
    fc.assert(
      fc.property(anyShapes, segments, (shapes, rays) => {
        const level = levelFromShapes({ bounds, shapes });
        for (const [from, to] of rays) {
          expect(look(level, from, to).visible).toBe(!rayTouches(shapes, from, to));
          expect(look(level, to, from).visible).toBe(!rayTouches(shapes, from, to));
        }
      }),
      { numRuns: 200 },
    );
  });

  test('the verdict names the first shape in the way, and glass is not one', () => {
    const glass = { box: [30, 0, 4, 160], blocks: Blocks.Movement };
    const level = levelFromShapes({
      bounds,
      shapes: [glass, { box: [100, 0, 4, 160] }, { ellipse: [60, 60, 20, 40] }],
    });
    expect(look(level, [10, 80], [150, 80]).rays[0].blocker).toEqual({ column: 3, row: 5, shape: 2 });
    expect(look(level, [10, 80], [50, 80]).visible).toBe(true);
  });

  test('the cone holds the points that are seen', () => {
    fc.assert(
      fc.property(anyShapes, pointOn(1 / 16), segments, (shapes, from, rays) => {
        const level = levelFromShapes({ bounds, shapes });
        const points = sightCone(level, { ...eye(from), range: 400 }).map(({ x, y }) => [x, y]);
        for (const to of rays.flat()) {
          const around = [-0.05, 0.05].flatMap((u) => [-0.05, 0.05].map((v) => [to[0] + u, to[1] + v]));
          const seen = !rayTouches(shapes, from, to);
          // On the edge of a shadow either answer is right.
          if (around.some((point) => rayTouches(shapes, from, point) === seen)) continue;
          expect([to, ...around].some((point) => holds({ points }, point) === seen)).toBe(true);
        }
      }),
      { numRuns: 40 },
    );
  });
});

describe('boxes', () => {
  test('a sweep stops where the box first touches a shape, with a normal that faces it', () => {
    fc.assert(
      fc.property(anyShapes, segments, anyHalf, (shapes, moves, half) => {
        const level = levelFromShapes({ bounds, shapes });
        for (const [from, to] of moves) {
          const sweep = box(Sweep, level, from, to, half);
          expect(sweep.overlaps()).toBe(boxTouches(shapes, from, from, less(half, sweep.skin)));
          if (sweep.overlaps()) continue;
          const stopped = sweep.run();
          const end = [from[0] + sweep.dx * sweep.time, from[1] + sweep.dy * sweep.time];
          expect(boxTouches(shapes, from, end, less(half, 1e-3))).toBe(false);
          if (!stopped) continue;
          expect(boxTouches(shapes, end, end, less(half, -1e-3))).toBe(true);
          expect(boxTouches(shapes, from, to, less(half, 1e-6))).toBe(true);
          expect(Math.hypot(sweep.normalX, sweep.normalY)).toBeCloseTo(1, 9);
          expect(sweep.normalX * sweep.dx + sweep.normalY * sweep.dy).toBeLessThan(0);
        }
      }),
      { numRuns: 200 },
    );
  });

  test('a player who runs at random never gets into a shape or through one', () => {
    fc.assert(
      fc.property(anyShapes, segments, anyHalf, (shapes, moves, half) => {
        const start = moves.flat().find((point) => !boxTouches(shapes, point, point, half));
        fc.pre(start !== undefined);
        const world = createWorld({ level: levelFromShapes({ bounds, shapes }) });
        const player = world.spawn('player', {
          x: start[0],
          y: start[1],
          size: half.map((side) => 2 * side),
          speed: 200,
        });
        let before = start;
        for (let tick = 0; tick < 400; tick++) {
          const [from, to] = moves[Math.floor(tick / 20)];
          world.setInput(player, { x: (to[0] - from[0]) / 160, y: (to[1] - from[1]) / 160 });
          world.step();
          const { x, y } = world.transform(player).getPosition();
          if (boxTouches(shapes, [x, y], [x, y], less(half, 1e-3))) expect.fail(`in a wall at ${x}, ${y}`);
          if (half[0] >= 4 && rayTouches(shapes, before, [x, y])) expect.fail(`through a wall at ${x}, ${y}`);
          before = [x, y];
        }
      }),
      { numRuns: 40 },
    );
  });

  test.each([
    ['a flat row', 0, { x: 1, y: 1 }],
    ['a row at 45 degrees', 1, { x: 0, y: 1 }],
    ['a gentle slope', 0.37, { x: 1, y: 1 }],
    ['a rising slope', -0.21, { x: 1, y: 0.5 }],
  ])('a player slides along %s of abutting shapes, and catches on no seam', (_, slope, input) => {
    const top = (x) => 300 + slope * x;
    const shapes = Array.from({ length: 60 }, (_, i) => ({
      points: [
        [10 * i, top(10 * i)],
        [10 * i + 10, top(10 * i + 10)],
        [10 * i + 10, 1000],
        [10 * i, 1000],
      ],
    }));
    const world = createWorld({ level: levelFromShapes({ bounds: [0, 0, 600, 1000], shapes }) });
    const player = world.spawn('player', { x: 20, y: top(slope > 0 ? 15 : 25) - 5, size: [10, 10], speed: 120 });
    world.setInput(player, input);
    const step = (2 * (input.x + slope * input.y)) / Math.max(1, Math.hypot(input.x, input.y)) / (1 + slope * slope);
    for (let tick = 1; tick <= 240; tick++) {
      world.step();
      expect(world.transform(player).getPosition().x).toBeCloseTo(20 + step * tick, 1);
    }
  });

  test('a box that starts in a wedge is pushed out the short way', () => {
    const shapes = [
      {
        points: [
          [0, 0],
          [160, 0],
          [160, 80],
        ],
      },
      {
        points: [
          [0, 160],
          [160, 160],
          [160, 80],
        ],
      },
    ];
    const slide = box(Slide, levelFromShapes({ bounds, shapes }), [150, 80], [150, 80], [5, 5]);
    slide.slide();
    expect(slide.overlaps()).toBe(false);
    expect(Math.hypot(slide.x - 145, slide.y - 80)).toBeLessThan(2.5);
  });
});

test('tiles given as shapes answer rays and sweeps as the tiles do', () => {
  fc.assert(
    fc.property(randomRows(10), segments, anyHalf, (rows, moves, half) => {
      const [tiles, shapes] = [levelFromRows(rows), levelFromShapes(tilesAsShapes(rows))];
      for (const [from, to] of moves) {
        expect(look(shapes, from, to).visible).toBe(look(tiles, from, to).visible);
        const { column, row } = shapes.cellAt({ x: to[0], y: to[1] });
        expect(shapes.blocksAt(column, row)).toBe(tiles.blocksAt(column, row));
        const [a, b] = [tiles, shapes].map((level) => box(Slide, level, from, to, half));
        expect(b.overlaps()).toBe(a.overlaps());
        if (a.overlaps()) continue;
        expect(b.run()).toBe(a.run());
        expect(b.time).toBeCloseTo(a.time, 9);
      }
    }),
  );
});

describe('levels', () => {
  test('bounds that are no multiple of the cells end where they say', () => {
    const level = levelFromShapes({ bounds: [-5, 3, 50, 41], shapes: [] });
    const slide = box(Slide, level, [10, 20], [500, 500], [2, 2]);
    slide.slide();
    expect([slide.x, slide.y].map(Math.fround)).toEqual([43, 42]);
    expect(level.cellCenter(1, 2)).toEqual({ x: 19, y: 43 });
  });

  test('setTile adds whole tiles among shapes, and removes only the shapes of that tile', () => {
    const rock = { ...readShape('rock', { ellipse: [18, 2, 12, 12] }), tile: [1, 0] };
    const world = createWorld({
      level: addShapes(levelFromRows(['....']), [rock, readShape('post', { box: [38, 6, 4, 4] })]),
    });
    const sees = (x) => look(world.level, [4, 8], [x, 8]).visible;
    world.setTile(1, 0, { cost: 2 });
    expect([sees(34), world.level.isSolid(1, 0), look(world.level, [4, 1], [34, 1]).visible]).toEqual([
      false,
      true,
      true,
    ]);
    world.setTile(1, 0, { blocks: Blocks.Nothing });
    world.setTile(2, 0, { blocks: Blocks.Nothing });
    expect([sees(34), sees(60), world.level.isSolid(1, 0)]).toEqual([true, false, false]);
    world.setTile(2, 0, { blocks: Blocks.Everything });
    expect(sees(34)).toBe(false);
  });

  test.each([
    [{ shapes: [] }, /"bounds" must be \[x, y, width, height\]/],
    [{ bounds: [0, 0, 0, 10], shapes: [] }, /the width must be above 0/],
    [{ bounds: [0, 0, 1e6, 10], shapes: [] }, /Raise "tileSize" to 245/],
    [{ bounds }, /"shapes" must be a list/],
    [{ bounds, shapes: [{}] }, /shapes\[0\] needs exactly one of/],
    [
      {
        bounds,
        shapes: [
          {
            points: [
              [0, 0],
              [1, NaN],
            ],
          },
        ],
      },
      /shapes\[0\]: points\[1\]\[1\] must be a finite number/,
    ],
    [
      {
        bounds,
        shapes: [
          {
            points: [
              { x: 0, y: 0 },
              { x: 1, y: 1 },
            ],
          },
        ],
      },
      /points\[0\] must be \[x, y\]/,
    ],
    [{ bounds, shapes: [{ box: [0, 0, 4, 4], block: 1 }] }, /blocks/],
  ])('bad options are refused with the place and the mend: %#', (options, message) => {
    expect(() => levelFromShapes(options)).toThrow(message);
  });
});
