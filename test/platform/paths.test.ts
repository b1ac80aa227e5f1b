import {
  addPlatformLink,
  applyStatus,
  createPlatformPathfinder,
  createRandom,
  goTo,
  journeyOf,
  Legs,
  Obstacle,
  platformPathfinderOf,
  push,
  removePlatformLink,
  stopWalking,
} from 'foecraft';
import { explain } from 'foecraft/debug';
import { describe, expect, test } from 'vitest';
import { positionOf, run } from '../support/worlds.ts';
import { GRAVITY, randomLevel, stage, travel } from './stage.ts';

function trip(rows, legs = {}, prepare = () => {}) {
  const set = stage(rows);
  const walker = set.world.spawn('walker', { ...set.a, speed: 80, legs });
  prepare(set, walker);
  const plan = platformPathfinderOf(set.world, walker).find(set.a, set.b);
  const kinds = plan?.links.map(({ kind }) => kind).filter((kind) => kind !== 'walk');
  return { ...set, walker, plan, kinds, ...travel(set.world, walker, set.b) };
}
const whyOf = ({ world, walker }) => explain(world, walker).sentences.join(' ');

const LEDGE = ['........', '......b.', '.....###', '.....###', '.....###', 'a....###', '########'];
const PIT = ['...........', '...........', '...........', '...........', 'a.........b', '##^^^^^^^##', '###########'];

describe('every planned link lands', () => {
  test.each([
    ['a steep jump', ['.....', '...b.', '...##', '...##', 'a..##', '#####'], ['jump']],
    ['a downward jump', ['........', '........', '........', 'a.......', '##......', '##.....b', '##^^^^##'], ['jump']],
    ['a jump under a low ceiling', ['########', '........', 'a......b', '###^^###'], ['jump']],
    ['a jump from the very lip', ['........', '........', '........', '........', 'a......b', '##^^^^##'], ['jump']],
    ['a jump round an overhang', ['......', '..b...', '.###..', '......', '..a...', '######'], ['jump']],
    ['a drop through a platform', ['.a.', '---', '...', '.b.', '###'], ['drop']],
    ['a drop into a slot in the wall', ['a...', '###.', '###.', 'b...', '###.', '###.', '###^'], ['drop']],
  ])('%s', (_, rows, kinds) => {
    const done = trip(rows);
    expect([done.status, done.at, done.kinds]).toEqual(['arrived', done.b, kinds]);
    const landings = done.events.filter(({ type }) => type === 'landed').map(({ x, y }) => ({ x, y }));
    expect(landings).toEqual(done.plan.links.filter(({ kind }) => kind !== 'walk').map(({ to }) => to));
    expect([done.count('hazard'), done.count('arrived')]).toEqual([0, 1]);
  });

  test('a long jump that must stay just under the ceiling', () => {
    const { level, a, b } = stage(['########', '........', '........', '......b.', 'a.....##', '##^^^^##']);
    expect(
      createPlatformPathfinder(level, { gravity: GRAVITY, speed: 85, legs: { jumpHeight: 52 } }).canReach(a, b),
    ).toBe(true);
  });

  test('a double jump', () => {
    const done = trip(LEDGE, { jumpHeight: 40, airJumps: 1 });
    expect([done.status, done.count('jumped'), done.count('landed')]).toEqual(['arrived', 2, 1]);
  });

  test('even when the body is slowed, or its order is withdrawn in mid-jump', () => {
    const rows = ['........', '........', '........', '........', 'a......b', '##^^^^##'];
    expect(
      trip(rows, {}, ({ world }, walker) => applyStatus(world, walker, 'slow', { seconds: 60, strength: 0.6 })).count(
        'hazard',
      ),
    ).toBe(0);
    const { world, a, b } = stage(rows);
    const walker = world.spawn('walker', { ...a, speed: 80, legs: {}, goal: [b.x, b.y] });
    while (!run(world, 1).some(({ type }) => type === 'jumped'));
    stopWalking(world, walker);
    expect(run(world, 90).map(({ type }) => type)).toEqual(['landed']);
    expect(positionOf(world, walker).x).toBeGreaterThan(90);
  });
});

describe('ladders', () => {
  const tower = (top, side) => [
    `..${top}..`,
    '##H##',
    '..H..',
    `..H.${side}`,
    '..H##',
    '..H..',
    '..H..',
    'a.H..',
    '#####',
  ];

  test.each([
    ['the top', tower('b', '.')],
    ['an exit halfway up', tower('.', 'b')],
  ])('it lets go at %s, and only with footing', (_, rows) => {
    const done = trip(rows, { jumpHeight: 0 });
    expect([done.status, done.at]).toEqual(['arrived', done.b]);
    expect(done.world.get(done.walker, Legs)).toMatchObject({ grounded: true, onLadder: false });
    expect([done.count('jumped'), done.count('landed')]).toEqual([0, 0]);
  });

  test('one that hangs is caught in a jump, and one who does not climb stays below', () => {
    const rows = ['b....', '##H##', '..H..', '..H..', '.....', '.....', 'a....', '#####'];
    expect(trip(rows).status).toBe('arrived');
    expect(trip(rows, { climbs: false }).status).toBe('unreachable');
  });
});

describe('a goal out of reach', () => {
  test.each([
    [LEDGE, { jumpHeight: 52 }, /ledge at .* is 64 up, and it jumps 52/],
    [PIT, {}, /gap to .* is 11\d wide, and it jumps 6\d across/],
    [['a..', '##.', '...', '...', '...', '.b.', '###'], { maxDrop: 40 }, /is 80 down, and it drops 40/],
    [['a.#.b', '#####'], {}, /walls or a shut door/],
  ])('is reported once, without a jump, and why says what is missing (%#)', (rows, legs, reason) => {
    const done = trip(rows, legs);
    const events = [...done.events, ...run(done.world, 120)];
    expect(events.map(({ type, detail }) => `${type} ${detail}`)).toEqual(['stuck unreachable']);
    expect(whyOf(done)).toMatch(reason);
  });

  test('is set out for again when an edit or a door opens a way', () => {
    const ledge = trip(LEDGE);
    ledge.world.setTile(4, 4, true);
    run(ledge.world, 240);
    expect(positionOf(ledge.world, ledge.walker)).toEqual(ledge.b);
    const door = trip(['a...b', '#####'], {}, ({ world }) =>
      world.spawn('door', { x: 40, y: 8, size: [4, 16], name: 'door' }),
    );
    expect(door.status).toBe('unreachable');
    door.world.set(door.world.findEntity('door'), Obstacle, { open: true });
    run(door.world, 90);
    expect(journeyOf(door.world, door.walker).status).toBe('arrived');
  });
});

describe('other links', () => {
  test('a spring and a teleporter count from when they are added until they are removed', () => {
    for (const [kind, linkOf] of [
      ['spring', ({ a }) => ({ from: { x: 60, y: a.y }, height: 70 })],
      ['teleport', ({ a, b }) => ({ from: a, to: b })],
    ]) {
      const done = trip(LEDGE, {}, (set) => addPlatformLink(set.world, linkOf(set)));
      expect([done.status, done.kinds]).toEqual(['arrived', [kind]]);
      removePlatformLink(done.world, linkOf(done));
      expect(platformPathfinderOf(done.world, done.walker).canReach(done.a, done.b)).toBe(false);
    }
  });

  test.each([
    ['across a pit', PIT, { x: 52, y: 76, route: [[124, 76]] }],
    ['without a pause', PIT, { x: 124, y: 76, route: [[52, 76]], pause: 0 }],
    [
      'up a cliff',
      [...Array(4).fill('........'), '......b.', ...Array(7).fill('.....###'), 'a....###', '########'],
      { x: 56, y: 84, route: [[56, 200]] },
    ],
    [
      'up to a ledge that overhangs its side',
      [...Array(4).fill('........'), '......b.', '.....###', ...Array(6).fill('........'), 'a.......', '########'],
      { x: 64, y: 124, size: [32, 8], route: [[64, 200]] },
    ],
  ])('it waits for a lift, and rides it %s', (_, rows, lift) => {
    const done = trip(rows, {}, ({ world }) => world.spawn('lift', lift));
    expect([done.status, done.at, done.kinds]).toEqual(['arrived', done.b, ['ride', 'ride']]);
    expect([done.count('jumped'), done.count('hazard'), done.count('stuck')]).toEqual([2, 0, 0]);
  });
});

test('a walker in a pit of spikes jumps out', () => {
  const { world, b } = stage(['......', '......', '......', '.....b', '#^^###', '######']);
  expect(travel(world, world.spawn('walker', { x: 24, y: 74, legs: {} }), b).status).toBe('arrived');
});

test('a walker that looks for its way afresh in every tick still leaves a ladder only with footing', () => {
  const { world, a, b } = stage(['..H..', '..H.b', '..H##', '..H..', 'a.H..', '#####']);
  world.spawn('walker', { ...a, legs: { jumpHeight: 0 }, goal: [b.x, b.y] });
  const events = Array.from({ length: 200 }, (_, tick) => {
    world.setTile(0, 0, tick % 2 === 0);
    return run(world, 1);
  });
  expect(events.flat().map(({ type }) => type)).toEqual(['arrived']);
});

test('a walker that is knocked off its way finds another', () => {
  const { world, a, b } = stage(['........', '........', '..a....b', '..######', '........', '########']);
  const walker = world.spawn('walker', { ...a, legs: {} });
  goTo(world, walker, b);
  run(world, 5);
  push(world, walker, { x: -35, y: 0 });
  run(world, 45);
  expect(positionOf(world, walker).y).toBeGreaterThan(a.y);
  run(world, 300);
  expect(positionOf(world, walker)).toEqual(b);
});

test('a graph that was mended after edits and moved crates is the one that would be built afresh', async () => {
  const linksOf = (finder) =>
    finder.links().map(({ kind, from, to, launch }) => [kind, from.x, from.y, to.x, to.y, launch].join());
  for (let seed = 0; seed < Number(process.env.FOECRAFT_RUNS ?? 4); seed++) {
    const { world } = stage(randomLevel(seed, 40, 16));
    const random = createRandom(seed);
    const options = { gravity: GRAVITY, speed: 90, size: [8 + 7 * (seed % 3), 12 + 4 * (seed % 4)] };
    const mended = createPlatformPathfinder(world.level, options);
    const crate = world.spawn('obstacle', { x: 0, y: 0, size: [20, 14] });
    await mended.warmUp();
    for (let edit = 0; edit < 12; edit++) {
      world.setTile(Math.floor(40 * random()), Math.floor(16 * random()), random() < 0.5);
      if (edit % 3 === 0) world.transform(crate).setPosition(640 * random(), 256 * random());
      await mended.warmUp();
    }
    const fresh = createPlatformPathfinder(world.level, options);
    expect(mended.surfaces()).toEqual(fresh.surfaces());
    expect(linksOf(mended)).toEqual(linksOf(fresh));
  }
});

test('a warm-up reports its progress, and bears edits between its slices', async () => {
  const { world } = stage(randomLevel(1));
  const [warmed, fresh] = [0, 1].map(() => createPlatformPathfinder(world.level, { gravity: GRAVITY }));
  const shares = [];
  await warmed.warmUp({ onProgress: (share) => world.setTile(shares.push(share), 6, true) });
  expect(shares.length).toBeGreaterThan(10);
  expect([shares, shares.at(-1)]).toEqual([[...shares].sort((a, b) => a - b), 1]);
  expect(JSON.stringify(warmed.links())).toBe(JSON.stringify(fresh.links()));
});
