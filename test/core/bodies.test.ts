import fc from 'fast-check';
import {
  Blocks,
  Collider,
  createLevel,
  createWorld,
  Direction,
  HostDriven,
  levelFromRows,
  Obstacle,
  Transform,
  Turning,
  Velocity,
} from 'foecraft';
import { expect, test } from 'vitest';
import { add, positionOf, randomRows, run } from '../support/worlds.ts';

const box = (world, x, y, vx, vy, size = 12) => add(world, Transform(x, y), Velocity(vx, vy), Collider(size));

test('a turn from 170° to -170° at 5° a tick takes the short way', () => {
  const world = createWorld();
  const transform = world.transform(add(world, Transform(0, 0), Turning(300)));
  transform.setAngle(170);
  transform.turnToward(Math.cos((-170 * Math.PI) / 180), Math.sin((-170 * Math.PI) / 180));
  const angles = Array.from({ length: 5 }, () => run(world, 1) && transform.getAngle());
  expect(angles).toEqual([175, 180, -175, -170, -170]);
});

test('a half turn finishes, clockwise', () => {
  const world = createWorld();
  const transform = world.transform(add(world, Transform(0, 0), Turning(360)));
  transform.turnToward(-1, 0);
  expect(run(world, 15) && transform.getAngle()).toBeCloseTo(90, 3);
  expect(run(world, 16) && transform.getHeading()).toEqual({ x: -1, y: 0 });
});

test('the direction follows the heading, a zero vector keeps it, and horizontal wins a diagonal', () => {
  const world = createWorld();
  const transform = world.transform(add(world, Transform(10, 20, 45, 3), Collider(4, 8)));
  transform.setDirection(Direction.Down);
  transform.setHeading(0, 0);
  expect(transform.getHeading()).toEqual({ x: 0, y: 1 });
  const directions = [
    [1, 1],
    [-3, -3],
    [1, -1.01],
    [1e-30, 2e-30],
  ].map(([x, y]) => {
    transform.setHeading(x, y);
    return transform.getDirection();
  });
  expect(directions).toEqual([Direction.Right, Direction.Left, Direction.Up, Direction.Down]);
  expect(transform.getBounds()).toEqual({ left: 8, top: 16, right: 12, bottom: 24 });
});

test.each([60, 6000, 1e9, 3e38])('a box at %d a second stops at a thin wall, and at a thin obstacle', (speed) => {
  const walled = createWorld({ level: levelFromRows(['...#...']) });
  const open = createWorld();
  add(open, Transform(48.5, 8), Collider(1, 16), Obstacle());
  for (const world of [walled, open]) {
    const body = box(world, 8, 8, speed, 0);
    run(world, 60);
    expect([positionOf(world, body), world.get(body, Velocity)]).toEqual([
      { x: 42, y: 8 },
      { x: 0, y: 0 },
    ]);
  }
});

test('a box pressed against a wall of tiles and obstacles slides along it without snagging', () => {
  const world = createWorld({ level: levelFromRows(['........', '##....##']) });
  for (const x of [88, 72, 56, 40]) world.spawn('obstacle', { x, y: 24, size: [16, 16] });
  const body = box(world, 8, 10, 0, 0);
  for (let tick = 0; tick < 100; tick++) {
    world.set(body, Velocity, { x: 60, y: 60 });
    world.step();
  }
  expect(positionOf(world, body)).toEqual({ x: 108, y: 10 });
});

test('a box as wide as a corridor passes through it, and not even a point passes between corners', () => {
  const corridor = createWorld({ level: levelFromRows(['.###.', '.....', '.###.']) });
  const snug = box(corridor, 8, 24, 600, 0, 16);
  const corners = createWorld({ level: levelFromRows(['.#', '#.']) });
  const point = box(corners, 8, 8, 600, 600, 0);
  run(corridor, 10);
  run(corners, 10);
  expect(positionOf(corridor, snug).x).toBe(72);
  expect(Math.max(...Object.values(positionOf(corners, point)))).toBeLessThanOrEqual(16);
});

test('a box that starts partly in a wall is pushed out, not let through', () => {
  const world = createWorld({ level: levelFromRows(['..#..']) });
  const body = box(world, 29, 8, 600, 0);
  run(world, 10);
  expect(positionOf(world, body).x).toBe(26);
});

test('an open door, a broken wall and a bush let a box pass, and the host moves its own', () => {
  const world = createWorld({ level: levelFromRows(['..#*..'], { legend: { '*': { blocks: Blocks.Sight } } }) });
  const door = world.spawn('door', { x: 24, y: 8, size: [16, 16] });
  const body = box(world, 8, 8, 0, 0);
  const push = () => {
    world.set(body, Velocity, { x: 6000 });
    return run(world, 1) && positionOf(world, body).x;
  };
  expect(push()).toBe(10);
  world.set(door, Obstacle, { open: true });
  expect(push()).toBe(26);
  world.setTile(2, 0, false);
  expect(push()).toBe(90);
  world.addComponent(body, HostDriven());
  world.transform(body).setPosition(8, 8);
  expect(push()).toBe(8);
});

test('no box ever overlaps a wall or an obstacle, or leaves the region that it started in', () => {
  const speed = fc.oneof(fc.constantFrom(0, 60, -60, 960, -960), fc.float({ min: -1e5, max: 1e5, noNaN: true }));
  const moves = fc.array(fc.tuple(speed, speed), { minLength: 30, maxLength: 30 });
  fc.assert(
    fc.property(
      randomRows(9),
      moves,
      fc.constantFrom(0.7, 7.3, 12, 16),
      fc.constantFrom(0, -5000.25),
      fc.boolean(),
      (rows, moves, size, origin, asObstacles) => {
        const solid = (column, row) => rows[row]?.[column] !== '.' && !(column === 4 && row === 4);
        const blocks = Array.from({ length: 81 }, (_, i) => (!asObstacles && solid(i % 9, Math.floor(i / 9)) ? 15 : 0));
        const level = createLevel({
          width: 9,
          height: 9,
          tileWidth: 16,
          tileHeight: 16,
          originX: origin,
          originY: origin,
          blocks,
        });
        const world = createWorld({ level, capacity: 128 });
        for (let i = 0; asObstacles && i < 81; i++) {
          const [column, row] = [i % 9, Math.floor(i / 9)];
          if (solid(column, row))
            world.spawn('obstacle', { x: origin + 16 * column + 8, y: origin + 16 * row + 8, size: [16, 16] });
        }
        const region = new Set(['4,4']);
        for (const cell of region) {
          const [column, row] = cell.split(',').map(Number);
          for (const [c, r] of [
            [column + 1, row],
            [column - 1, row],
            [column, row + 1],
            [column, row - 1],
          ])
            if (!solid(c, r)) region.add(`${c},${r}`);
        }
        const body = box(world, origin + 72, origin + 72, 0, 0, size);
        for (const [x, y] of moves) {
          world.set(body, Velocity, { x, y });
          world.step();
          const { left, top, right, bottom } = world.transform(body).getBounds();
          const tile = (at) => Math.floor((at - origin) / 16);
          const rounding = origin ? 0.003 : 1e-4;
          for (const atX of [left + rounding, right - rounding]) {
            for (const atY of [top + rounding, bottom - rounding])
              expect(region.has(`${tile(atX)},${tile(atY)}`)).toBe(true);
          }
        }
      },
    ),
    { numRuns: 300 },
  );
});

test('a player walks its route and stops, loops on request, and follows input once it gets any', () => {
  const world = createWorld();
  const route = [
    [30, 0],
    [30, 40],
  ];
  const [once, looping] = [false, true].map((loop) => world.spawn('player', { x: 0, y: 0, route, loop }));
  run(world, 90);
  expect([positionOf(world, once), positionOf(world, looping)]).toEqual([
    { x: 30, y: 40 },
    { x: 30, y: 20 },
  ]);
  world.setInput(looping, { x: -30, y: 0 });
  run(world, 10);
  world.setInput(looping, { x: 0, y: 0 });
  run(world, 10);
  expect([positionOf(world, looping), world.transform(looping).getDirection()]).toEqual([
    { x: 20, y: 20 },
    Direction.Left,
  ]);
});
