import fc from 'fast-check';
import {
  Blocks,
  createFlowField,
  createPathfinder,
  createRandom,
  createWorld,
  levelFromRows,
  levelFromShapes,
} from 'foecraft';
import { describe, expect, test } from 'vitest';
import { randomRows } from '../support/worlds.ts';
import { anyShapes, bounds, boxTouches, pointOn, shortestLength, tilesAsShapes } from './oracles.ts';

const RUNS = Number(process.env.FOECRAFT_RUNS ?? 60);
const at = ([x, y]) => ({ x, y });
const anyPoint = fc.oneof(pointOn(8), pointOn(1 / 16));
const journeys = fc.array(fc.tuple(anyPoint, anyPoint), { minLength: 4, maxLength: 4 });
const anyHalf = fc.constantFrom([0, 0], [0, 0], [4, 4], [8, 8], [6, 9], [0.3, 2.7]);
const sized = (half) => (half[0] === 0 ? { radius: 0 } : { size: half.map((side) => 2 * side) });
const fits = (shapes, point, half) =>
  !boxTouches(
    shapes,
    point,
    point,
    half.map((side) => Math.max(side - 1e-7, 1e-4)),
  );

function expectShortest(level, shapes, trips, half) {
  const paths = createPathfinder(level);
  for (const [from, to] of trips) {
    if (!fits(shapes, from, half) || !fits(shapes, to, half)) continue;
    const path = paths.find(at(from), at(to), sized(half));
    const length = shortestLength(shapes, from, to, half);
    expect(paths.canReach(at(from), at(to), sized(half))).toBe(length < Infinity);
    expect(path !== null).toBe(length < Infinity);
    if (!path) continue;
    expect(Math.abs(path.length - length)).toBeLessThanOrEqual(1e-5 * length);
    expect([path.points[0], path.points.at(-1)]).toEqual([at(from), at(to)]);
    const body = half.map((side) => side - 1e-4);
    for (let i = 1; half[0] > 0 && i < path.points.length; i++) {
      const [a, b] = [path.points[i - 1], path.points[i]];
      expect(boxTouches(shapes, [a.x, a.y], [b.x, b.y], body)).toBe(false);
    }
  }
}

/** Enough edges that a world's navmesh has many patches. They stop nothing. */
const decoration = Array.from({ length: 1000 }, () => ({ box: [0, 0, 1, 1], blocks: Blocks.Nothing }));

describe('shortest paths', () => {
  test('among any shapes, paths are as short as those of a visibility graph', () => {
    fc.assert(
      fc.property(anyShapes, journeys, anyHalf, (shapes, trips, half) => {
        expectShortest(levelFromShapes({ bounds, shapes }), shapes, trips, half);
      }),
      { numRuns: 2 * RUNS },
    );
  });

  test("so are a world's, across its patches, as obstacles and tiles come and go", () => {
    fc.assert(
      fc.property(anyShapes, journeys, anyHalf, pointOn(8), pointOn(16), (shapes, trips, half, [x, y], tile) => {
        const world = createWorld({ level: levelFromShapes({ bounds, shapes: [...shapes, ...decoration] }) });
        const square = (left, top, side) => ({
          points: [
            [left, top],
            [left + side, top],
            [left + side, top + side],
            [left, top + side],
          ],
        });
        const find = () => trips.map(([from, to]) => createPathfinder(world.level).find(at(from), at(to), sized(half)));
        const before = find();
        const post = world.spawn('obstacle', { x, y, size: [20, 20] });
        world.setTile(tile[0] / 16, tile[1] / 16, true);
        expectShortest(world.level, [...shapes, square(x - 10, y - 10, 20), square(...tile, 16)], trips, half);
        world.destroyEntity(post);
        world.setTile(tile[0] / 16, tile[1] / 16, false);
        expect(find()).toEqual(before);
      }),
      { numRuns: RUNS / 2 },
    );
  });

  test('tiles given as shapes join the same places, by paths that are no longer', () => {
    fc.assert(
      fc.property(randomRows(10), journeys, anyHalf, (rows, trips, half) => {
        const [tiles, shapes] = [levelFromRows(rows), levelFromShapes(tilesAsShapes(rows))].map(createPathfinder);
        for (const ends of trips) {
          const [from, to] = ends.map((point) => at(point.map((value) => 16 * Math.floor(value / 16) + 8)));
          const [a, b] = [tiles, shapes].map((paths) => paths.find(from, to, sized(half)));
          const [stepsA, stepsB] = [tiles, shapes].map((paths) => paths.find(from, to, { mode: 'grid4' }));
          expect(stepsB?.length).toBe(stepsA?.length);
          if ([a, b].some((path) => path?.startMoved || path?.goalMoved)) continue;
          expect(b === null).toBe(a === null);
          if (a) expect(b.length).toBeLessThanOrEqual(a.length + 1e-4);
        }
      }),
      { numRuns: RUNS },
    );
  });

  test("in a maze of shared corners, a bare level's links give the lengths that a world's search does", () => {
    fc.assert(
      fc.property(randomRows(20), journeys, anyHalf, (rows, trips, half) => {
        const level = levelFromShapes(tilesAsShapes(rows));
        // A world with a wall dug out searches without links or landmarks.
        const tiles = levelFromRows(rows.map((row, y) => (y ? '.' : '#').padEnd(row.length, '.')));
        const world = createWorld({ level: levelFromShapes({ tiles, shapes: tilesAsShapes(rows).shapes }) });
        world.setTile(0, 0, false);
        const finders = [level, world.level].map(createPathfinder);
        for (const ends of trips) {
          const [from, to] = ends.map((point) => at(point.map((value) => 16 * Math.floor(value / 8) + 8)));
          const [linked, searched] = finders.map((paths) => paths.find(from, to, sized(half)));
          if ([linked, searched].some((path) => path?.startMoved || path?.goalMoved)) continue;
          if (
            rows[Math.floor(from.y / 16)][Math.floor(from.x / 16)] === '#' ||
            rows[Math.floor(to.y / 16)][Math.floor(to.x / 16)] === '#'
          )
            continue;
          expect(linked?.length ?? -1).toBeCloseTo(searched?.length ?? -1, 3);
        }
      }),
      { numRuns: RUNS / 2 },
    );
  });

  test("in clutter, a world's long paths stay the shortest through crates, doors, new walls and dug ones", () => {
    for (let seed = 0; seed < RUNS / 15; seed++) {
      const random = createRandom(seed);
      const spot = () => ({ x: 640 * random(), y: 640 * random() });
      const boxAt = ({ x, y }, width, height) => ({ box: [x - width / 2, y - height / 2, width, height] });
      const shapes = Array.from({ length: 70 }, () => boxAt(spot(), 4 + 40 * random(), 4 + 40 * random()));
      // A wall down the middle, with a way round each end.
      const rows = Array.from({ length: 40 }, (_, row) => [...'.'.repeat(20), row % 39 ? '#' : '.', ...'.'.repeat(19)]);
      const levelOf = (more) =>
        levelFromShapes({ tiles: levelFromRows(rows.map((row) => row.join(''))), shapes: [...shapes, ...more] });
      const world = createWorld({ level: levelOf([]) });
      const body = { radius: 3 * (seed % 2) };
      const trips = Array.from({ length: 30 }, () => [spot(), spot()]);
      const findAll = (level) => trips.map((ends) => createPathfinder(level).find(...ends, body));
      const crates = Array.from({ length: seed & 2 ? 4 : 25 }, () => ({
        x: Math.round(spot().x),
        y: Math.round(spot().y),
      }));
      const expectAsIfBuiltIn = () => {
        const expected = findAll(levelOf(crates.map((crate) => boxAt(crate, 60, 6))));
        findAll(world.level).forEach((path, i) => {
          expect(path?.length ?? -1, `seed ${seed}, trip ${i}`).toBeCloseTo(expected[i]?.length ?? -1, 2);
        });
      };
      const setTile = (column, row, solid) => {
        rows[row][column] = solid ? '#' : '.';
        world.setTile(column, row, solid);
      };
      const entities = crates.map((crate) => world.spawn('obstacle', { ...crate, size: [60, 6] }));
      setTile(5, 5, true);
      expectAsIfBuiltIn();
      setTile(20, 20, false);
      expectAsIfBuiltIn();
      setTile(20, 20, true);
      setTile(5, 5, false);
      findAll(world.level);
      for (const entity of entities) world.destroyEntity(entity);
      findAll(world.level);
      for (const crate of crates) world.spawn('obstacle', { ...crate, size: [60, 6] });
      expectAsIfBuiltIn();
    }
  });

  test('a search takes the same work and gives the same path whatever the world was when it first had one', () => {
    const random = createRandom(1);
    const shapes = Array.from({ length: 150 }, () => ({ box: [600 * random(), 600 * random(), 30, 9] }));
    const level = levelFromShapes({ bounds: [0, 0, 640, 640], shapes });
    const search = (world) => {
      const navigator = world.services.createNavigator();
      navigator.search(2, 2, 636, 636, 2, 'any-angle', false);
      return [navigator.work, ...navigator.points.slice(0, 2 * navigator.pointCount)];
    };
    const [early, late] = [true, false].map((asksFirst) => {
      const world = createWorld({ level });
      if (asksFirst) search(world);
      world.spawn('obstacle', { x: 320, y: 320, size: [90, 90] });
      if (!asksFirst) world.setTile(9, 9, true);
      search(world);
      world.setTile(9, 9, false);
      return search(world);
    });
    expect(early[0]).toBeGreaterThan(50);
    expect(late).toEqual(early);
  });

  test('ends that see each other across long, thin triangles give two points', () => {
    const teeth = Array.from({ length: 80 }, (_, i) => [20 + 12 * i, i & 1 ? 0 : 990]).map(([x, y]) => ({
      box: [x, y, 3, 10],
    }));
    const paths = createPathfinder(levelFromShapes({ bounds: [0, 0, 1000, 1000], shapes: teeth }));
    for (const radius of [0, 5]) expect(paths.find(at([6, 30]), at([990, 970]), { radius }).points).toHaveLength(2);
  });

  test('nothing passes between walls that share only a corner, or where one ends on another', () => {
    const corner = [{ box: [0, 0, 80, 80] }, { box: [80, 80, 80, 80] }];
    const tee = [
      {
        points: [
          [0, 0],
          [160, 160 / 3],
        ],
        closed: false,
      },
      {
        points: [
          [70, 70 / 3],
          [10, 160],
        ],
        closed: false,
      },
    ];
    expect(createPathfinder(levelFromShapes({ bounds, shapes: corner })).find(at([10, 150]), at([150, 10]))).toBeNull();
    expect(createPathfinder(levelFromShapes({ bounds, shapes: tee })).find(at([10, 50]), at([150, 150]))).toBeNull();
  });

  test('an end in a wall is moved out, and nearest goes as far as it can', () => {
    const paths = createPathfinder(levelFromShapes({ bounds, shapes: [{ box: [80, 0, 10, 160] }] }));
    const moved = paths.find(at([10, 50]), at([79, 50]), { radius: 5 });
    expect([moved.goalMoved, moved.partial, Math.round(moved.length)]).toEqual([true, false, 65]);
    expect(paths.find(at([10, 50]), at([150, 50]), { radius: 5 })).toBeNull();
    const partial = paths.find(at([10, 50]), at([150, 50]), { radius: 5, nearest: true });
    expect([partial.goalMoved, partial.partial, Math.round(partial.length)]).toEqual([false, true, 65]);
    expect(paths.find(at([10, 50]), at([20, 50]), { radius: 1e9, nearest: true })).toBeNull();
  });
});

describe('costs', () => {
  const swamp = { box: [48, 0, 64, 128], cost: 20 };

  test.each([0, 5])('a path of radius %d goes round costly ground, and through it when that is cheaper', (radius) => {
    const find = (shapes) =>
      createPathfinder(levelFromShapes({ bounds, shapes })).find(at([20, 20]), at([140, 20]), { radius });
    const round = find([swamp]);
    expect(round.length).toBeGreaterThan(64 + 2 * Math.hypot(28, 108));
    expect(round.length).toBeLessThan(1.1 * (64 + 2 * Math.hypot(28, 108)));
    expect(find([{ ...swamp, cost: 1.5 }]).points).toHaveLength(2);
  });
});

test('following a flow field gets a body to the goal exactly when a path does, nearly as soon', () => {
  fc.assert(
    fc.property(anyShapes, journeys, anyHalf, (shapes, trips, half) => {
      const level = levelFromShapes({ bounds, shapes });
      const field = createFlowField(level, sized(half));
      for (const [from, to] of trips) {
        if (!fits(shapes, from, half) || !fits(shapes, to, half) || half[0] === 0) continue;
        const path = createPathfinder(level).find(at(from), at(to), sized(half));
        field.setGoals([at(to)]);
        expect(field.sample(at(from)) !== null).toBe(path !== null);
        if (!path) continue;
        const place = at(from);
        for (let gone = 0; Math.hypot(place.x - to[0], place.y - to[1]) > 0.5; gone += 0.25) {
          const { heading } = field.sample(place);
          place.x += 0.25 * heading.x;
          place.y += 0.25 * heading.y;
          if (gone > 1.15 * path.length + 8) expect.fail(`lost at ${place.x}, ${place.y}`);
        }
      }
    }),
    { numRuns: RUNS },
  );
});
