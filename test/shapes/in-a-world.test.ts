import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import {
  Blocks,
  Collider,
  createPathfinder,
  createWorld,
  journeyOf,
  levelFromRows,
  levelFromShapes,
  makeNoise,
  Obstacle,
  Outline,
  raycast,
  shapeModule,
  sweepBox,
  Velocity,
} from 'foecraft';
import { createTimeline, overlayOf } from 'foecraft/debug';
import { loadWorld, openReplay, playReplay, saveWorld, sceneFromJson, worldFromScene } from 'foecraft/formats';
import { describe, expect, test } from 'vitest';
import { anyShapes, bounds, boxTouches, pointOn } from './oracles.ts';

const at = ([x, y]) => ({ x, y });
const room = (width, height) =>
  Array.from({ length: height }, (_, y) => (y % (height - 1) ? `#${'.'.repeat(width - 2)}#` : '#'.repeat(width)));
const run = (world, ticks, until = () => false) => {
  for (let tick = 0; tick < ticks && !until(); tick++) world.step();
  return world;
};
const walk = (world, walker, ticks = 1200) => {
  run(world, ticks, () => world.tick > 1 && ['arrived', 'unreachable'].includes(journeyOf(world, walker).status));
  return journeyOf(world, walker).status;
};
const wedge = {
  points: [
    [60, 0],
    [100, 0],
    [80, 130],
  ],
};

describe('casts', () => {
  const level = levelFromShapes({
    bounds,
    shapes: [
      {
        points: [
          [40, 160],
          [160, 40],
          [160, 160],
        ],
      },
    ],
  });
  const slant = { x: expect.closeTo(-Math.SQRT1_2), y: expect.closeTo(-Math.SQRT1_2) };

  test('a ray and a box give the place, the normal and the shape', () => {
    const ray = raycast(level, at([10.01, 100.01]), at([150, 100.01]));
    expect(ray).toMatchObject({ x: expect.closeTo(99.99, 6), normal: slant, blocker: { shape: 0 } });
    const box = sweepBox(level, at([10, 100]), at([150, 100]), { size: [10, 10] });
    expect(box).toMatchObject({ x: expect.closeTo(90, 6), normal: slant, blocker: { shape: 0 } });
    expect(raycast(level, at([150, 150]), at([10, 10]))).toMatchObject({ fraction: 0 });
  });
});

describe('enemies among shapes', () => {
  test('a walker gets wherever a path leads, and never into a wall', () => {
    const anyHalf = fc.constantFrom([4, 4], [8, 8], [6, 9]);
    fc.assert(
      fc.property(anyShapes, pointOn(8), pointOn(8), anyHalf, (shapes, from, to, half) => {
        const inner = half.map((side) => side - 1e-3);
        fc.pre(![from, to].some((point) => boxTouches(shapes, point, point, inner)));
        const size = half.map((side) => 2 * side);
        const world = createWorld({ level: levelFromShapes({ bounds, shapes }) });
        const walker = world.spawn('walker', { ...at(from), size, goal: to, speed: 90 });
        const open = createPathfinder(world.level).canReach(at(from), at(to), { size });
        expect(walk(world, walker)).toBe(open ? 'arrived' : 'unreachable');
        const { x, y } = world.transform(walker).getPosition();
        expect(boxTouches(shapes, [x, y], [x, y], inner)).toBe(false);
      }),
      { numRuns: Number(process.env.FOECRAFT_RUNS ?? 40) },
    );
  });

  test('swarmers go round a wedge, and through a slit narrower than a cell', () => {
    const slit = [{ box: [120, 0, 4, 43] }, { box: [120, 54, 4, 106] }];
    const world = createWorld({ level: levelFromShapes({ bounds, shapes: [wedge, ...slit] }) });
    world.spawn('player', { x: 145, y: 120, health: 1e6 });
    const swarmers = [10, 22, 34, 46].map((x) => world.spawn('swarmer', { x, y: 20, size: [8, 8], speed: 60 }));
    run(world, 600);
    expect(swarmers.filter((swarmer) => world.transform(swarmer).getPosition().x < 124)).toEqual([]);
  });

  test('a guard hears round a thin wall by the shortest way, and a shot stops at it', () => {
    const wall = {
      points: [
        [80, 0],
        [80, 140],
      ],
      closed: false,
    };
    const hears = (loudness) => {
      const world = createWorld({ level: levelFromShapes({ bounds, shapes: [wall] }) });
      world.spawn('guard', { x: 110, y: 100, heading: [1, 0] });
      world.step();
      makeNoise(world, { x: 50, y: 100, radius: loudness });
      world.step();
      return [...world.events].some(({ type }) => type === 'heard');
    };
    expect([hears(99), hears(101)]).toEqual([false, true]);
    expect(
      raycast(levelFromShapes({ bounds, shapes: [wall] }), at([50, 100]), at([110, 100]), { blocks: Blocks.Shots }).x,
    ).toBeCloseTo(80);
  });

  test('a shape still stops bodies after an obstacle has left its cell', () => {
    const world = createWorld({
      level: levelFromShapes({
        bounds,
        shapes: [
          {
            points: [
              [88, 0],
              [88, 160],
            ],
            closed: false,
          },
        ],
      }),
    });
    const crate = world.spawn('obstacle', { x: 88, y: 88, size: [40, 40] });
    world.step();
    world.destroyEntity(crate);
    const player = world.spawn('player', { x: 40, y: 88, size: [4, 4] });
    world.setInput(player, { x: 1, y: 0 });
    expect(run(world, 120).transform(player).getPosition().x).toBe(86);
  });
});

describe('obstacles with outlines', () => {
  const diamond = { box: [-20, -20, 40, 40], rotation: 45 };

  test.each([
    ['shapes', () => createWorld({ level: levelFromShapes({ bounds, shapes: [] }) })],
    ['plain tiles', () => createWorld({ level: levelFromRows(room(10, 10)), modules: [shapeModule] })],
  ])('on %s one appears, moves, opens and goes, for rays, bodies and paths alike', (_, make) => {
    const world = make();
    const paths = createPathfinder(world.level);
    const answers = () => [
      raycast(world, at([20, 80]), at([140, 80]))?.x,
      sweepBox(world, at([24, 80]), at([136, 80]), { size: [4, 4] })?.x,
      paths.find(at([20, 80]), at([140, 80])).length,
    ];
    const free = answers();
    const reach = 20 * Math.SQRT2;
    const rock = world.spawn('door', { x: 80, y: 80, outline: diamond });
    const snapshot = world.snapshot();
    const blocked = [80 - reach, 78 - reach, 2 * Math.hypot(60, reach)].map((value) => expect.closeTo(value, 3));
    expect(answers()).toEqual(blocked);
    expect(raycast(world, at([54, 54]), at([62, 62]))).toBeNull();
    expect(raycast(world, at([54, 54]), at([80, 80])).blocker).toEqual({ entity: rock });
    expect(world.get(rock, Collider).width).toBeCloseTo(2 * reach);
    world.transform(rock).setPosition(80, 112);
    expect(answers()).toEqual(free);
    world.restore(snapshot);
    expect(answers()).toEqual(blocked);
    world.set(rock, Obstacle, { open: true });
    expect(answers()).toEqual(free);
    world.set(rock, Obstacle, { open: false });
    world.addComponent(
      rock,
      Outline({
        points: [
          [0, -10],
          [0, 10],
        ],
        closed: false,
      }),
    );
    expect(answers()[0]).toBeCloseTo(80);
    const player = world.spawn('player', { x: 40, y: 80, size: [4, 4] });
    world.setInput(player, { x: 1, y: 0 });
    expect(run(world, 60).transform(player).getPosition().x).toBe(78);
    expect(world.get(player, Velocity).x).toBe(0);
    world.destroyEntity(rock);
    expect(answers()).toEqual(free);
  });

  test('an outline is refused where it cannot work', () => {
    const options = { x: 0, y: 0, outline: diamond };
    expect(() => createWorld().spawn('obstacle', options)).toThrow(/shapeModule/);
    expect(() => createWorld({ modules: [shapeModule] }).spawn('obstacle', options)).toThrow(/needs a level/);
    expect(() => createWorld({ modules: [shapeModule] }).spawn('player', options)).toThrow(/for obstacles and doors/);
  });
});

describe('small obstacles on plain tiles', () => {
  test.each([
    [[4, 4], 'arrived'],
    [[16, 16], 'arrived'],
    [[4, 18], 'unreachable'],
  ])('a post of %j in a passage 32 wide leaves a body of 8 %s', (size, status) => {
    const world = createWorld({ level: levelFromRows(room(20, 4)) });
    world.spawn('obstacle', { x: 168, y: 32, size });
    const reaches = createPathfinder(world.level).canReach(at([40, 32]), at([280, 32]), { radius: 4 });
    expect(reaches).toBe(status === 'arrived');
    expect(walk(world, world.spawn('walker', { x: 40, y: 32, size: [8, 8], goal: [280, 32] }))).toBe(status);
  });

  test('a path takes the doorway with a post in it, and the far one once a door shuts that', () => {
    const rows = room(11, 14).map((row, y) => (y === 2 || y === 12 ? row : `${row.slice(0, 5)}#${row.slice(6)}`));
    const world = createWorld({ level: levelFromRows(rows) });
    const paths = createPathfinder(world.level);
    const length = () => paths.find(at([40, 40]), at([136, 40]), { radius: 2 }).length;
    world.spawn('obstacle', { x: 88, y: 40, size: [2, 2] });
    expect(length()).toBeCloseTo(96.2, 0);
    const door = world.spawn('door', { x: 84, y: 40, size: [2, 16] });
    expect(length()).toBeGreaterThan(300);
    world.destroyEntity(door);
    expect(length()).toBeCloseTo(96.2, 0);
  });
});

describe('files and tools', () => {
  const cave = JSON.parse(readFileSync('scenes/cave.json', 'utf8'));

  test('a save resumes on its own shapes, and is refused on others', async () => {
    const scene = await sceneFromJson(cave);
    const world = run(worldFromScene(scene), 90);
    const [text, copy] = [saveWorld(world), worldFromScene(scene)];
    loadWorld(copy, text);
    expect(run(copy, 90).hash()).toBe(run(world, 90).hash());
    const moved = structuredClone(cave);
    moved.level.shapes[2].points[0][0] += 0.01;
    const other = worldFromScene(await sceneFromJson(moved));
    expect(() => loadWorld(other, text)).toThrow(/level/);
  });

  test('a replay with shapes is format 2 and plays to the same hash; one on plain tiles stays format 1', async () => {
    const world = worldFromScene(await sceneFromJson(cave));
    const timeline = createTimeline(world);
    for (let tick = 0; tick < 120; tick++) timeline.step();
    const text = timeline.exportReplay();
    const playback = playReplay(openReplay(text));
    expect(playback.runTo().divergence).toBeUndefined();
    expect(playback.world.hash()).toBe(world.hash());
    expect(playback.world.level.shapes).toEqual(world.level.shapes);
    const plain = createTimeline(createWorld({ level: levelFromRows(room(4, 4)) })).exportReplay();
    expect([text, plain].map((file) => JSON.parse(file).format)).toEqual([2, 1]);
    const broken = { ...JSON.parse(text), shapes: [{ points: 3 }], checksum: 'edited' };
    expect(() => openReplay(JSON.stringify(broken))).toThrow(/"shapes"\[0\]: points must be a list.*damaged/);
  });

  test('a scene may put shapes among rows, and names a bad one', async () => {
    const { level } = await sceneFromJson({ level: { rows: room(10, 10), shapes: [wedge] } });
    expect([level.isSolid(0, 5), level.isSolid(4, 1), level.isSolid(2, 2)]).toEqual([true, true, false]);
    await expect(sceneFromJson({ level: { bounds, shapes: [wedge, { box: [1] }] } })).rejects.toThrow(
      /"level": shapes\[1\]: box/,
    );
  });

  test('the overlay draws shapes, outlines and the navmesh', async () => {
    const world = worldFromScene(await sceneFromJson(cave));
    const count = (layer) =>
      overlayOf(world, { layers: [layer] }).shapes.filter(({ points }) => points && points.length !== 4).length;
    expect(count('tiles')).toBe(8);
    expect(count('boxes')).toBe(1);
    expect(count('navmesh')).toBeGreaterThan(50);
  });
});
