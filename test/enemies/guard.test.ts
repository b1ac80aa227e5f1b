import { expect, test } from 'vitest';
import { HostDriven, Velocity } from '../../src/core/bodies/components.ts';
import { goTo } from '../../src/core/world/movement.ts';
import { findHiddenState } from '../../src/debug/hidden-state.ts';
import { chase, forget, Guard, goToLastKnown, patrol, remembersTarget, search, seesTarget } from '../../src/index.ts';
import { priority, sequence, wait, when } from '../../src/modules/brains/behaviours/tree.ts';
import { defineEnemy } from '../../src/modules/enemy/define-enemy.ts';
import { makeNoise } from '../../src/modules/hearing/noises.ts';
import { distance, durationsOf, ofType, placeOf, play, room, stage, statesOf } from './stage.ts';

/** A hall, and on the right a cell that nobody can see into. */
const HALL = [
  '########################',
  '#..................#...#',
  '#..................#...#',
  '#..................#####',
  '#.......###............#',
  '#.......###............#',
  '#......................#',
  '#......................#',
  '########################',
];
const CELL = [344, 32] as const;
const ROUTE = [
  [40, 40],
  [136, 40],
  [200, 104],
] as const;

test.each([
  [false, [0, 1, 2, 1, 0, 1, 2]],
  [true, [0, 1, 2, 0, 1, 2, 0]],
])('with loop %s a patrol visits its points in the order %j', (loop, order) => {
  const world = stage(HALL);
  const guard = world.spawn('guard', { x: 40, y: 40, route: ROUTE, loop });
  const visits: number[] = [];
  const events = play(world, 20, () => {
    const { x, y } = placeOf(world, guard);
    const at = ROUTE.findIndex((point) => Math.hypot(point[0] - x, point[1] - y) < 0.1);
    if (at >= 0 && at !== visits.at(-1)) visits.push(at);
  });
  expect([visits.slice(0, 7), statesOf(events, guard)]).toEqual([order, ['patrol']]);
});

test('an undisturbed patrol repeats exactly', () => {
  const world = stage(HALL);
  const guard = world.spawn('guard', { x: 40, y: 40, route: ROUTE, loop: true });
  const poses: string[] = [];
  play(world, 100, () => poses.push(JSON.stringify([placeOf(world, guard), world.transform(guard).getHeading()])));
  const settled = poses.slice(1500);
  const repeats = (period: number) => settled.every((pose, i) => i < period || pose === settled[i - period]);
  expect(Array.from({ length: 1800 }, (_, i) => i + 200).some(repeats)).toBe(true);
});

test('a guard without a route keeps its post and heading', () => {
  const world = stage(HALL);
  const guard = world.spawn('guard', { x: 41, y: 43, heading: [0, 2] });
  play(world, 5, () => {
    expect([placeOf(world, guard), world.transform(guard).getHeading()]).toEqual([
      { x: 41, y: 43 },
      { x: 0, y: 1 },
    ]);
  });
});

test('a patrol passes over a point that it cannot reach', () => {
  const world = stage(HALL);
  const guard = world.spawn('guard', { x: 40, y: 40, route: [[40, 40], CELL, [40, 104]], loop: true });
  let nearest = Infinity;
  play(world, 14, () => {
    const { x, y } = placeOf(world, guard);
    nearest = Math.min(nearest, Math.hypot(x - 40, y - 104));
  });
  expect(nearest).toBeLessThan(0.1);
});

test.each([
  [20, 0],
  [159, 0],
  [112, 111],
  [113, -111],
])('steady sight of a player at %i, %i alerts within 1.5 s', (dx, dy) => {
  const world = stage(room(30, 30));
  const guard = world.spawn('guard', { x: 200, y: 200 });
  const hero = world.spawn('player', { x: 200 + dx, y: 200 + dy });
  expect(statesOf(play(world, 1.5), guard)).toEqual(['suspicious', 'chase']);
  expect(world.statusOf(guard)).toEqual({ state: 'chase', target: hero });
});

test("it strikes at arm's length for its damage, and goes back once the player is dead", () => {
  const world = stage(HALL);
  const guard = world.spawn('guard', { x: 40, y: 40, damage: 25 });
  const hero = world.spawn('player', { x: 140, y: 40 });
  const gaps: number[] = [];
  const events = play(world, 12, () => {
    if (world.isAlive(hero) && ofType([...world.events], 'struck').length > 0) gaps.push(distance(world, guard, hero));
  });
  expect(ofType(events, 'struck').map(({ value }) => value)).toEqual([25, 25, 25, 25]);
  expect(gaps.every((gap) => gap >= 12 && gap <= 20)).toBe(true);
  expect(statesOf(events, guard)).toEqual(['suspicious', 'chase', 'return', 'patrol']);
});

/** Shows a player for a second, whisks it away to `hideout`, and follows the guard. */
function vanish(hideout: readonly [number, number]) {
  const world = stage(HALL);
  const guard = world.spawn('guard', { x: 40, y: 40 });
  const hero = world.spawn('player', { x: 190, y: 40 });
  const shown = play(world, 1);
  world.transform(hero).setPosition(...hideout);
  const track: { x: number; y: number }[] = [];
  return { world, guard, hero, track, events: [...shown, ...play(world, 22, () => track.push(placeOf(world, guard)))] };
}

test('it searches from the last known position, gives up within 15 s, returns, and can be alerted again', () => {
  const { world, guard, hero, track, events } = vanish(CELL);
  expect(statesOf(events, guard)).toEqual(['suspicious', 'chase', 'search', 'return', 'patrol']);
  expect(durationsOf(events, guard)[2]).toBeGreaterThan(5 * 60);
  expect(durationsOf(events, guard)[2]).toBeLessThan(15 * 60);
  expect(Math.min(...track.map(({ x, y }) => Math.hypot(x - 190, y - 40)))).toBeLessThan(16);
  expect(placeOf(world, guard).x).toBeCloseTo(40, 1);
  expect(world.transform(guard).getHeading()).toEqual({ x: 1, y: 0 });
  world.transform(hero).setPosition(190, 40);
  expect(statesOf(play(world, 1.5), guard)).toEqual(['suspicious', 'chase']);
});

test('where an unseen player hides makes no difference to it', () => {
  expect(vanish([360, 24]).track).toEqual(vanish(CELL).track);
});

test('no state lasts under 0.25 s while a player flits past pillars', () => {
  const rows = room(20, 12);
  rows[5] = '#.#.#.#.#.#.#.#.#.##';
  for (const speed of [40, 120, 400]) {
    const world = stage(rows);
    const guard = world.spawn('guard', { x: 152, y: 168, heading: [0, -1], speed: 10 });
    world.spawn('player', {
      x: 24,
      y: 56,
      speed,
      route: [
        [296, 56],
        [24, 56],
      ],
      loop: true,
      health: 1e6,
    });
    const events = play(world, 30);
    expect(ofType(events, 'lost').length).toBeGreaterThan(3);
    expect(Math.min(...durationsOf(events, guard))).toBeGreaterThanOrEqual(15);
  }
});

test('a glimpse makes it stare and no more, and a noise makes it go and look', () => {
  const world = stage(HALL);
  const guard = world.spawn('guard', { x: 40, y: 40 });
  const hero = world.spawn('player', { x: 190, y: 40 });
  play(world, 0.05);
  world.transform(hero).setPosition(...CELL);
  const still = () => expect(placeOf(world, guard)).toEqual({ x: 40, y: 40 });
  expect(statesOf(play(world, 3, still), guard)).toEqual(['return', 'patrol']);
  makeNoise(world, { x: 40, y: 110, radius: 100 });
  let lowest = 0;
  const events = play(world, 8, () => {
    lowest = Math.max(lowest, placeOf(world, guard).y);
  });
  expect(statesOf(events, guard)).toEqual(['suspicious', 'return', 'patrol']);
  expect(lowest).toBeGreaterThan(90);
});

test('its shout brings an ally that saw nothing, unless the shout is tuned away', () => {
  const allyStates = (shoutRadius: number) => {
    const world = stage(HALL);
    world.tune('guard', Guard, { shoutRadius });
    world.spawn('guard', { x: 60, y: 40 });
    const ally = world.spawn('guard', { x: 40, y: 110, heading: [-1, 0] });
    world.spawn('player', { x: 190, y: 40, health: 1e6 });
    return statesOf(play(world, 4), ally);
  };
  expect([allyStates(160), allyStates(0)]).toEqual([['patrol', 'search', 'chase'], ['patrol']]);
});

test('a blow from behind turns it round', () => {
  const world = stage(HALL);
  const guard = world.spawn('guard', { x: 140, y: 40 });
  const hero = world.spawn('player', { x: 40, y: 40 });
  play(world, 1);
  world.damage(guard, 5, hero);
  play(world, 1);
  expect(world.statusOf(guard).state).toBe('chase');
});

test("a guard that the host's physics moves still catches the player", () => {
  const world = stage(HALL);
  const guard = world.spawn('guard', { x: 40, y: 40 });
  world.addComponent(guard, HostDriven());
  world.spawn('player', { x: 140, y: 50 });
  const events = play(world, 4, () => {
    const [{ x, y }, velocity] = [placeOf(world, guard), world.get(guard, Velocity)];
    world.transform(guard).setPosition(x + velocity.x / 60, y + velocity.y / 60);
  });
  expect(ofType(events, 'struck').length).toBeGreaterThan(0);
});

test('guards and archers keep nothing outside the world', () => {
  const world = stage(HALL);
  world.spawn('guard', { x: 40, y: 40, route: ROUTE });
  world.spawn('archer', { x: 40, y: 104 });
  world.spawn('player', {
    x: 180,
    y: 40,
    speed: 110,
    route: [
      [280, 100],
      [100, 110],
      [100, 40],
    ],
    loop: true,
  });
  expect(findHiddenState(world, { ticks: 400 })).toBeUndefined();
});

test('a guard of three branches patrols, chases, searches and forgets', () => {
  const guard = defineEnemy('guard', {
    size: [12, 12],
    speed: 70,
    turnRate: 360,
    sight: { range: 160, fov: 90 },
    brain: priority(
      when(seesTarget, chase()),
      when(remembersTarget, sequence(goToLastKnown(), search({ spots: 3 }), forget())),
      patrol({ pause: 0.5 }),
    ),
  });
  const world = stage(HALL, { enemies: [guard] });
  const entity = world.spawn(guard, { x: 40, y: 40, route: ROUTE });
  const hero = world.spawn('player', { x: 240, y: 40 });
  const before = play(world, 2);
  world.transform(hero).setPosition(...CELL);
  const events = [...before, ...play(world, 16)];
  expect(statesOf(events, entity)).toEqual(['patrol', 'chase', 'goToLastKnown', 'search', 'patrol']);
});

test('one that was held up behind an ally steps up and strikes once the ally has gone', () => {
  const world = stage(room(24, 3));
  world.spawn('player', { x: 200, y: 24, health: 1e6 });
  const [front, back] = [150, 130].map((x) => world.spawn('guard', { x, y: 24 }));
  expect(ofType(play(world, 5), 'struck', back)).toEqual([]);
  world.destroyEntity(front!);
  expect(ofType(play(world, 1.5), 'struck', back)).not.toEqual([]);
});

test('two that come out of one passage both get to strike', () => {
  const world = stage(['##########', '#######..#', '#........#', '#######..#', '##########']);
  world.spawn('player', { x: 135, y: 40, health: 1e6 });
  const guards = [60, 40].map((x) => world.spawn('guard', { x, y: 40 }));
  play(world, 6);
  const events = play(world, 2);
  expect(guards.map((guard) => ofType(events, 'struck', guard).length)).toEqual([2, 2]);
});

test.each([1, 2])('with a reach of %i it comes near enough to strike', (reach) => {
  const world = stage(room(24, 16));
  world.spawn('player', { x: 200, y: 120 });
  world.spawn('guard', { x: 150, y: 110, melee: { reach } });
  expect(ofType(play(world, 4), 'struck')).not.toEqual([]);
});

test('chase() drops a walk that was ordered before it', () => {
  const hound = defineEnemy('hound', { melee: {}, brain: priority(when(seesTarget, chase()), wait(9)) });
  const world = stage(room(30, 10), { enemies: [hound] });
  const hero = world.spawn('player', { x: 300, y: 80 });
  const dog = world.spawn(hound, { x: 200, y: 80 });
  goTo(world, dog, { x: 24, y: 80 });
  play(world, 2);
  expect(distance(world, dog, hero)).toBeLessThan(20);
});
