import {
  applyStatus,
  createWorld,
  groundAhead,
  jump,
  Legs,
  levelFromRows,
  levelFromShapes,
  platformModule,
  platformPathfinderOf,
  push,
  raycast,
  restoreTile,
  Velocity,
} from 'foecraft';
import { describe, expect, test } from 'vitest';
import { positionOf, run, typesOf } from '../support/worlds.ts';
import { GRAVITY, legend, stage, standing, travel } from './stage.ts';

const open = (...rows) => [...Array(6).fill('.'.repeat(rows[0].length)), ...rows];

function playerOn(rows, legs = {}, options = {}) {
  const set = stage(rows, options);
  const player = set.world.spawn('player', { ...set.a, legs });
  set.world.step();
  /** Holds an input, and returns where the player is after each tick. */
  const hold = (ticks, x, y, buttons = 0) => {
    set.world.setInput(player, { x, y, buttons });
    return Array.from({ length: ticks }, () => {
      set.world.step();
      return { ...positionOf(set.world, player), ...set.world.get(player, Legs), events: typesOf(set.world.events) };
    });
  };
  return { ...set, player, hold };
}
const peakOf = (trail) => Math.min(...trail.map(({ y }) => y));
const countOf = (trail, type) => trail.filter(({ events }) => events.includes(type)).length;

describe('a body with legs', () => {
  test.each([20, 30, 60, 144])('jumps its height to within 1 at %i ticks a second, and lands once', (tickRate) => {
    const { a, hold } = playerOn(open('.a.', '###'), { jumpHeight: 52 }, { tickRate });
    const trail = hold(2 * tickRate, 0, -1);
    expect(a.y - peakOf(trail)).toBeGreaterThanOrEqual(52);
    expect(a.y - peakOf(trail)).toBeLessThan(53);
    expect([countOf(trail, 'jumped'), countOf(trail, 'landed'), trail.at(-1).y]).toEqual([1, 1, a.y]);
  });

  test('jumps lower when the button is let go, and again in the air only with a double jump', () => {
    const heightWith = (airJumps) => {
      const { a, hold } = playerOn(open('.a.', '###'), { airJumps, jumpButton: 2 });
      return a.y - peakOf([...hold(3, 0, 0, 2), ...hold(8, 0, 0), ...hold(40, 0, 0, 2)]);
    };
    expect(heightWith(0)).toBeLessThan(24);
    expect(heightWith(1)).toBeGreaterThan(60);
  });

  test('falls no faster than maxFall, and those without legs do not fall', () => {
    const { world } = stage(Array(40).fill('...'));
    const faller = world.spawn('walker', { x: 8, y: 8, legs: { maxFall: 200 } });
    const flyer = world.spawn('walker', { x: 40, y: 8 });
    run(world, 60);
    expect(world.get(faller, Velocity).y).toBe(200);
    expect(positionOf(world, flyer).y).toBe(8);
  });

  test.each([
    [3, 1],
    [9, 0],
  ])('has coyote time: a press %i ticks after the edge gives %i jumps', (late, jumps) => {
    const { hold } = playerOn(open('a....', '#....', ...Array(8).fill('.....')));
    while (hold(1, 1, 0)[0].grounded);
    hold(late, 1, 0);
    expect(countOf(hold(2, 1, -1), 'jumped')).toBe(jumps);
  });

  test.each([
    [36, 1],
    [25, 0],
  ])('buffers a jump: a press %i ticks into a flight of 40 gives %i more', (early, jumps) => {
    const { hold } = playerOn(open('.a.', '###'));
    hold(early - 1, 0, -1);
    hold(1, 0, 0);
    expect(countOf(hold(30, 0, -1), 'jumped')).toBe(jumps);
  });

  test('jumps through a one-way platform while touching a wall, never lands halfway, and drops back through', () => {
    const rows = ['#...', '#...', '#-..', '#...', '#a..', '####'];
    const { a, hold } = playerOn(rows, { jumpHeight: 56 });
    const up = hold(60, -1, -1);
    expect(up.filter(({ grounded }) => grounded).every(({ y }) => y === a.y - 48)).toBe(true);
    expect(up.at(-1).grounded).toBe(true);
    expect(hold(40, 0, 1).at(-1).y).toBe(a.y);
    const low = playerOn(rows, { jumpHeight: 44 });
    expect(low.hold(60, -1, -1).at(-1).y).toBe(a.y);
  });

  test('slides down a wall of tiles without catching on a seam', () => {
    const rows = ['a#', ...Array(12).fill('.#')];
    const [pressed, free] = [1, 0].map((x) =>
      playerOn(rows)
        .hold(60, x, 0)
        .map(({ y }) => y),
    );
    expect(pressed).toEqual(free);
  });

  test.each([12, 28, 44])('%i wide, walks over a hill by its bottom centre and never leaves the ground', (width) => {
    const { world } = stage(open('....../##`......', '....<[####`.....', '################'));
    const walker = world.spawn('walker', { x: 24, y: 122, size: [width, 12], legs: {}, goal: [232, 122] });
    const heights = new Map();
    for (let tick = 0; tick < 220; tick++) {
      world.step();
      expect(world.get(walker, Legs).grounded).toBe(true);
      expect(groundAhead(world, walker, 1)).toBe('clear');
      heights.set(Math.round(positionOf(world, walker).x), Math.round(128 - 6 - positionOf(world, walker).y));
    }
    expect([64, 80, 104, 128, 152, 168, 232].map((x) => heights.get(x))).toEqual([0, 8, 24, 32, 24, 8, 0]);
  });

  test('climbs a ladder, stands on its top without jumping, and climbs back down', () => {
    const { a, hold } = playerOn(open('#H#', '.H.', '.H.', 'aH.', '###'));
    hold(16, 1, 0);
    const up = hold(90, 0, -1);
    expect([up.at(-1).y, up.at(-1).grounded, countOf(up, 'jumped')]).toEqual([a.y - 64, true, 0]);
    expect(hold(20, 0, 1).at(-1).onLadder).toBe(true);
    expect(new Set(hold(20, 0, 0).map(({ y }) => y)).size).toBe(1);
    expect(hold(60, 0, 1).at(-1)).toMatchObject({ y: a.y, grounded: true, onLadder: false });
  });

  test('that stops just short of the top of a ladder steps up, and can walk off', () => {
    const { a, hold } = playerOn(open('#H#', '.H.', '.H.', 'aH.', '###'));
    hold(16, 1, 0);
    expect(hold(62, 0, -1).at(-1)).toMatchObject({ y: a.y - 62, onLadder: true });
    expect(hold(20, -1, 0).at(-1)).toMatchObject({ x: 6, y: a.y - 64, grounded: true });
  });

  test.each([-7, 7])('that takes a ladder %i off its middle still gets through its hole, up and down', (offset) => {
    const { world, player, a, hold } = playerOn(open('#H#', '.H.', '.H.', '.Ha', '###'));
    world.transform(player).setPosition(24 + offset, a.y);
    expect(hold(90, 0, -1).at(-1)).toMatchObject({ x: 24, y: a.y - 64, grounded: true });
    world.transform(player).setPosition(24 + offset, a.y - 64);
    expect(hold(90, 0, 1).at(-1)).toMatchObject({ x: 24, y: a.y, grounded: true });
  });

  test.each([
    ['pushed', (world, player) => push(world, player, { x: 2, y: 0 })],
    ['stunned', (world, player) => applyStatus(world, player, 'stun', { seconds: 2 })],
  ])('falls when it is %s on a ladder', (_, hit) => {
    const { world, player, a, hold } = playerOn(open('.H.', '.H.', '.H.', 'aH.', '###'));
    hold(16, 1, 0);
    hold(40, 0, -1);
    hit(world, player);
    expect(hold(40, 0, 0).at(-1).y).toBe(a.y);
  });

  test('is knocked back in an arc that ends where the push says, and a wall stops it', () => {
    const { world, player, a, hold } = playerOn(open('.......#', '.......#', '.a.....#', '########'));
    push(world, player, { x: 40, y: 0, seconds: 0.25 });
    const trail = hold(40, 0, 0);
    expect(a.y - peakOf(trail)).toBeGreaterThan(4);
    expect(trail.at(-1).x).toBeCloseTo(a.x + 40, 2);
    expect(trail.at(-1).y).toBe(a.y);
    push(world, player, { x: 100, y: -20, seconds: 0.25 });
    const second = hold(60, 0, 0);
    expect(second[14].y).toBeCloseTo(a.y - 20, 2);
    expect([second.at(-1).x, countOf(second, 'bumped')]).toEqual([106, 1]);
  });

  test('is carried by a one-way platform that rises under it, and by an obstacle that moves', () => {
    const { world } = stage(open('............', '############'));
    const lift = world.spawn('lift', { x: 24, y: 100, route: [[40, 20]], speed: 90, pause: 0.2 });
    const raft = world.spawn('obstacle', { x: 120, y: 90, size: [32, 8] });
    const [first, second] = [
      { x: 24, y: 90 },
      { x: 120, y: 80 },
    ].map((at) => world.spawn('walker', { ...at, legs: {} }));
    world.step();
    world.addComponent(raft, Velocity(10, -12));
    for (let tick = 0; tick < 200; tick++) {
      world.step();
      for (const [rider, under] of [
        [first, lift],
        [second, raft],
      ]) {
        expect(positionOf(world, rider).x).toBeCloseTo(positionOf(world, under).x, 2);
        expect(positionOf(world, rider).y).toBeCloseTo(positionOf(world, under).y - 10, 2);
        expect(world.get(rider, Legs).grounded).toBe(true);
      }
    }
  });

  test('raises hazard once as it enters spikes, and can be thrown by jump', () => {
    const { world, player, hold } = playerOn(open('a.^^....', '########'));
    expect(countOf(hold(80, 1, 0), 'hazard')).toBe(1);
    const from = hold(1, 0, 0)[0];
    expect(jump(world, player, { height: 80, vx: -20 })).toBe(true);
    const trail = hold(70, 0, 0);
    expect(from.y - peakOf(trail)).toBeCloseTo(80.5, 1);
    expect(trail.at(-1).x).toBeLessThan(from.x - 15);
  });

  test('that is spawned in the floor or in a slope gets out', () => {
    const { world } = stage(open('../#', '####'));
    const bodies = [
      { x: 8, y: 110 },
      { x: 40, y: 106 },
    ].map((at) => world.spawn('walker', { ...at, legs: {} }));
    run(world, 10);
    expect(bodies.map((body) => positionOf(world, body).y)).toEqual([106, 98]);
  });

  test('takes shapes for floors, ramps and walls', () => {
    const shapes = [
      { box: [0, 150, 320, 10] },
      {
        points: [
          [60, 150],
          [130, 115],
          [170, 115],
          [170, 150],
        ],
      },
      { box: [205, 85, 70, 5] },
    ];
    const world = createWorld({
      level: levelFromShapes({ bounds: [0, 0, 320, 160], shapes }),
      gravity: GRAVITY,
      modules: [platformModule],
    });
    const walker = world.spawn('walker', { x: 20, y: 144, speed: 80, legs: {} });
    const trip = travel(world, walker, { x: 250, y: 79 });
    expect([trip.status, trip.at, trip.count('jumped')]).toEqual(['arrived', { x: 250, y: 79 }, 1]);
  });
});

describe('a side-view level', () => {
  test('blocks sight under a slope, and not at one-way platforms or ladders', () => {
    const level = levelFromRows(['.-H.', '../.'], { legend });
    expect(raycast(level, { x: 2, y: 4 }, { x: 62, y: 4 })).toBeNull();
    expect(raycast(level, { x: 2, y: 24 }, { x: 62, y: 24 }).x).toBeCloseTo(40, 1);
    expect([level.isSolid(1, 0), level.isSolid(2, 0)]).toEqual([false, false]);
  });

  test('loses a platform whose tile is edited', () => {
    const { world, a, hold } = playerOn(open('a', '-', '.', '#'));
    world.setTile(0, 7, false);
    expect(hold(30, 0, 0).at(-1).y).toBe(a.y + 32);
  });

  test('gains a one-way platform from a lift with no route, which paths use', () => {
    const { world, a, b } = stage(open('....b', '...##', '.....', '.....', '.....', 'a....', '#####'));
    const body = world.spawn('walker', { ...a, legs: { jumpHeight: 48 } });
    expect(travel(world, body, b).status).toBe('unreachable');
    world.spawn('lift', { x: 16, y: a.y - 30 });
    run(world, 2);
    expect(travel(world, body, b)).toMatchObject({ status: 'arrived', at: b });
  });

  test.each([
    ['a one-way platform', ['.b.', '.-.', '...', 'a..', '###'], 1, 7],
    ['a ladder', ['..b', '.H#', '.H.', '.H.', '.H.', 'aH.', '###'], 1, 7],
    ['a slope', ['..b', 'a/#', '###'], 1, 7],
  ])('gets back %s with restoreTile, for paths and the hash too', (name, rows, column, row) => {
    const { world, a, b } = stage(open(...rows));
    const body = world.spawn('walker', { ...a, legs: { jumpHeight: name === 'a one-way platform' ? 48 : 0 } });
    const hash = world.hash();
    const ends = () => platformPathfinderOf(world, body).find(a, b)?.links.at(-1).to.y;
    world.setTile(column, row, false);
    expect(ends()).not.toBe(b.y);
    restoreTile(world, column, row);
    expect([ends(), world.hash()]).toEqual([b.y, hash]);
    expect(travel(world, body, b)).toMatchObject({ status: 'arrived', at: { y: b.y } });
    expect(() => restoreTile(world, 3, 0)).toThrow(/column/);
  });

  test.each([
    [() => createWorld({ gravity: 900 }).spawn('walker', { ...standing(0, 0), legs: {} }), /platformModule/],
    [() => createWorld({ modules: [platformModule] }).spawn('walker', { x: 0, y: 0, legs: {} }), /needs gravity/],
    [() => createWorld({ gravity: -5 }), /"gravity"/],
    [() => stage(['.']).world.spawn('walker', { x: 8, y: 8, legs: { jumpHight: 3 } }), /jumpHeight/],
    [() => stage(['.']).world.spawn('swarmer', { x: 8, y: 8, legs: {} }), /players, walkers and enemies/],
    [() => levelFromRows(['./'], { legend: { '/': { slope: [0, 16] } } }), /column 1, row 0.*from 0 to 1/],
    [() => levelFromRows(['-'], { legend: { '-': { oneWay: true, blocks: 15 } } }), /is solid/],
  ])('refuses a mistake, and names the mend (%#)', (act, message) => expect(act).toThrow(message));
});
