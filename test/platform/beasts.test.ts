import {
  createCoreWorld,
  defineEnemy,
  Health,
  Legs,
  ledgeAhead,
  levelFromRows,
  push,
  repeat,
  stateMachine,
  Transform,
  wait,
  wallAhead,
} from 'foecraft';
import { bat, crawler, hopper, leaper, pacer, thrower } from 'foecraft/bestiary';
import { describe, expect, test } from 'vitest';
import { positionOf, run, typesOf } from '../support/worlds.ts';
import { GRAVITY, stage, standing } from './stage.ts';

const enemies = [pacer, hopper, leaper, bat, crawler, thrower];
const sky = (...rows) => [...Array(5).fill('.'.repeat(rows[0].length)), ...rows];

/** A beast at a, and a player at b if there is one. */
function meet(kind, rows, options = {}) {
  const set = stage(rows, { enemies });
  const beast = set.world.spawn(kind, { ...set.a, ...options });
  const hero = set.b && set.world.spawn('player', { ...set.b, legs: {}, health: 1000, weight: Infinity });
  const watch = (ticks) =>
    Array.from({ length: ticks }, () => {
      const events = typesOf(run(set.world, 1));
      const legs = set.world.hasComponent(beast, Legs) ? set.world.get(beast, Legs) : {};
      return { ...set.world.get(beast, Transform), grounded: legs.grounded, events };
    });
  return { ...set, beast, hero, watch, harm: () => 1000 - set.world.get(hero, Health).current };
}
const turnsOf = (trail) => trail.filter(({ headingX }, i) => i > 0 && headingX !== trail[i - 1].headingX).length;
const spanOf = (trail, axis) =>
  [Math.min, Math.max].map((end) => Math.floor(0.25 + end(...trail.map((at) => at[axis]))));

describe('a pacer', () => {
  test('turns once at each ledge, wall and hazard', () => {
    const ledge = meet('pacer', sky('..a..#', '.#####', '......')).watch(600);
    expect([spanOf(ledge, 'x'), turnsOf(ledge)]).toEqual([[22, 74], 6]);
    expect(spanOf(meet('pacer', sky('.^a..^', '######')).watch(400), 'x')).toEqual([38, 74]);
  });

  test('takes a slope for neither a wall nor a ledge, and stays on the ground going down', () => {
    const trail = meet('pacer', sky('.../#`....', 'a./###`...', '##########')).watch(650);
    expect([spanOf(trail, 'x'), turnsOf(trail)]).toEqual([[6, 154], 2]);
    expect(trail.every(({ grounded }) => grounded)).toBe(true);
  });

  test('that lands on a slope walks on', () => {
    const trail = meet('pacer', sky('..a.......', '.../#`....', '../###`...', '##########')).watch(240);
    expect([turnsOf(trail), trail.at(-1).x > 130]).toEqual([0, true]);
  });

  test('stands on a ledge one tile wide, without flipping', () => {
    const trail = meet('pacer', sky('.a.', '.#.', '...')).watch(200);
    expect([turnsOf(trail), new Set(trail.slice(20).map(({ x }) => x)).size]).toEqual([0, 1]);
  });
});

test('ledgeAhead and wallAhead tell the two apart', () => {
  const idle = repeat(wait(1));
  const brain = stateMachine({
    look: { run: idle, to: { ledge: ledgeAhead(8), wall: wallAhead(8) } },
    ledge: { run: idle },
    wall: { run: idle },
  });
  const looker = defineEnemy('looker', { brain, legs: {} });
  const { world } = stage(['.....#', '.#####', '......'], { enemies: [looker] });
  const lookers = [
    [1, -1],
    [2, -1],
    [4, 1],
  ].map(([column, way]) => world.spawn(looker, { ...standing(column, 0), heading: [way, 0] }));
  run(world, 30);
  expect(lookers.map((one) => world.statusOf(one).state)).toEqual(['ledge', 'look', 'wall']);
});

test('a hopper keeps to its ledge alone, and hops onto a player', () => {
  const alone = meet('hopper', sky('...a.....', '.#######.', '.........')).watch(1200);
  expect(alone.filter(({ events }) => events.includes('jumped')).length).toBeGreaterThan(10);
  expect([spanOf(alone, 'y')[1], turnsOf(alone) > 1]).toEqual([91, true]);
  const fight = meet('hopper', sky('.b.....a.', '#########'));
  fight.watch(400);
  expect(fight.harm()).toBeGreaterThan(0);
});

test('a leaper crosses a gap and climbs the platforms, and slashes only from the ground', () => {
  const { watch, harm } = meet(
    'leaper',
    sky(
      '...........b.',
      '..........---',
      '.............',
      '.............',
      'a.....----...',
      '###..........',
      '###^^^^^^^^^^',
    ),
  );
  const trail = watch(500);
  expect([harm() > 0, trail.some(({ events }) => events.includes('hazard'))]).toEqual([true, false]);
  expect(trail.filter(({ events }) => events.includes('windup')).every(({ grounded }) => grounded)).toBe(true);
});

test('a bat sleeps until a player comes near, then swoops and flies back up', () => {
  const { world, watch, hero, harm, a } = meet('bat', [
    '.........a..',
    '............',
    '............',
    '............',
    'b...........',
    '############',
  ]);
  expect(watch(120).at(-1)).toMatchObject(a);
  world.transform(hero).setPosition(120, 74);
  const trail = watch(300);
  const lowest = trail.findIndex(({ y }) => y > 60);
  expect([harm() > 0, spanOf(trail.slice(lowest), 'y')[0] < 35]).toEqual([true, true]);
});

describe('a crawler', () => {
  test.each([1, -1])('goes right round a block, facing %i at first', (way) => {
    const trail = meet('crawler', sky('..a...', '..##..', '..##..', '......', '......'), { heading: [way, 0] }).watch(
      400,
    );
    expect([spanOf(trail, 'x'), spanOf(trail.slice(5), 'y')]).toEqual([
      [27, 69],
      [91, 133],
    ]);
    expect(Math.sign(trail[15].x - 40)).toBe(way);
  });

  test('goes round the inside of a room with slopes, and holds on again after a knock', () => {
    const { world, beast, watch } = meet('crawler', ['.......', '.......', 'a./#`..', '#######']);
    const trail = watch(700);
    expect([spanOf(trail, 'x'), spanOf(trail, 'y')]).toEqual([
      [5, 107],
      [5, 43],
    ]);
    const { x, y } = positionOf(world, beast);
    push(world, beast, { x: 24 - x, y: 22 - y });
    expect(spanOf(watch(800).slice(100), 'x')).toEqual([5, 107]);
  });
});

describe('a thrower', () => {
  test('hits a player on a ledge with a stone that flies in an arc', () => {
    const { watch, harm } = meet(
      'thrower',
      sky('......b.', '......--', '........', '........', 'a.......', '########'),
    );
    watch(300);
    expect(harm()).toBeGreaterThan(0);
  });

  test('throws nothing that a low ceiling would stop', () => {
    const { world, harm } = meet('thrower', ['##########', 'a........b', '##########']);
    const events = typesOf(run(world, 600));
    const count = (type) => events.filter((other) => other === type).length;
    expect(harm()).toBeGreaterThan(0);
    expect(count('fired') - count('hit')).toBeLessThanOrEqual(
      +(events.lastIndexOf('fired') > events.lastIndexOf('hit')),
    );
  });
});

test.each(enemies)('a $name brings all that it needs to a core world', (kind) => {
  const world = createCoreWorld({ level: levelFromRows(sky('......', '######')), gravity: GRAVITY, enemies: [kind] });
  world.spawn(kind, standing(1, 5));
  const hero = world.spawn('player', standing(3, 5));
  run(world, 300);
  expect(world.get(hero, Health).current).toBeLessThan(100);
});
