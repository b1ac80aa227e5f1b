import { expect, test } from 'vitest';
import { explain } from '../../src/debug/index.ts';
import * as F from '../../src/index.ts';
import { distance, ofType, placeOf, play, room, stage, statesOf } from './stage.ts';

const keen = { sight: { fov: 360, range: 400 }, memory: { noticeTime: 0 } };
const fight = F.parallel(F.chase(), F.attack());

function withBrain(rows: string[], brain: F.Behaviour, options = {}, seed = 0) {
  const beast = F.defineEnemy('beast', { brain, ...options });
  return stage(rows, { enemies: [beast], seed });
}

function runAt(world: F.World, player: F.Entity, prey: F.Entity) {
  const [from, to] = [placeOf(world, player), placeOf(world, prey)];
  const length = distance(world, player, prey) || 1;
  world.setInput(player, { x: (to.x - from.x) / length, y: (to.y - from.y) / length });
}

test('a wanderer strolls round its post, and pauses', () => {
  const world = withBrain(room(14, 10), F.wander({ radius: 60, pause: 0.5 }));
  const beast = world.spawn('beast', { x: 40, y: 80 });
  const cells = new Set<string>();
  let still = 0;
  play(world, 40, () => {
    const { x, y } = placeOf(world, beast);
    expect(Math.hypot(x - 40, y - 80)).toBeLessThan(63);
    cells.add(`${x >> 4},${y >> 4}`);
    if (world.get(beast, F.Velocity).x === 0) still++;
  });
  expect(cells.size).toBeGreaterThan(15);
  expect(still).toBeGreaterThan(400);
});

test.each([
  [60, 60],
  [90, 40],
  [30, 100],
])('one that flees into a corner from (%i, %i), at three times the speed, takes a way out', (x, y) => {
  const world = withBrain(room(14, 12), F.priority(F.when(F.targetWithin(100), F.flee()), F.watch()), {
    ...keen,
    speed: 90,
  });
  const beast = world.spawn('beast', { x: 30, y: 30 });
  const player = world.spawn('player', { x, y, speed: 30 });
  let [least, total] = [Infinity, 0];
  play(world, 30, () => {
    runAt(world, player, beast);
    least = Math.min(least, distance(world, player, beast));
    total += distance(world, player, beast);
  });
  expect(least).toBeGreaterThan(16);
  expect(total / 1800).toBeGreaterThan(70);
});

test('one that flees leaves a room by its door', () => {
  const rows = [
    '##################',
    '#....#...........#',
    '#....#...........#',
    '#....#...........#',
    '#................#',
    '##################',
  ];
  const world = withBrain(rows, F.flee(), keen);
  const beast = world.spawn('beast', { x: 70, y: 26 });
  world.spawn('player', { x: 26, y: 26 });
  play(world, 5);
  expect(placeOf(world, beast).x).toBeGreaterThan(140);
});

test('a follower keeps near the allied player, and without one leaves a lower branch undisturbed', () => {
  const world = withBrain(room(30, 8), F.priority(F.follow(), F.patrol()), { team: 0 });
  const beast = world.spawn('beast', {
    x: 40,
    y: 60,
    route: [
      [40, 60],
      [100, 60],
    ],
  });
  play(world, 2);
  expect(placeOf(world, beast).x).toBeGreaterThan(60);
  const player = world.spawn('player', { x: 400, y: 60 });
  play(world, 7);
  expect(distance(world, beast, player)).toBeCloseTo(32, -1);
  const other = world.spawn('walker', { x: 100, y: 40, name: 'Mule' });
  world.addComponent(beast, F.Follower({ leader: other }));
  play(world, 7);
  expect(distance(world, beast, other)).toBeCloseTo(32, -1);
  expect(JSON.stringify(explain(world, beast))).toContain('Its leader is Mule.');
});

test('a strafer circles its target facing it, and turns back at a wall', () => {
  for (const [y, laps] of [
    [160, true],
    [40, false],
  ] as const) {
    const world = withBrain(room(20, 20), F.strafe({ direction: 'clockwise' }), keen);
    const beast = world.spawn('beast', { x: 224, y });
    const player = world.spawn('player', { x: 160, y });
    let [turned, travelled, last] = [0, 0, 0];
    play(world, 12, () => {
      const angle = Math.atan2(placeOf(world, beast).y - y, placeOf(world, beast).x - 160);
      const step = Math.asin(Math.sin(angle - last));
      [turned, travelled, last] = [turned + step, travelled + Math.abs(step), angle];
      expect(Math.abs(distance(world, beast, player) - 64)).toBeLessThan(8);
    });
    expect(turned > 2 * Math.PI).toBe(laps);
    expect(travelled).toBeGreaterThan(9);
    expect(world.get(beast, F.Transform).headingX).toBeCloseTo(-Math.cos(last), 1);
  }
});

test('two that keep behind an ally put it between them and their target', () => {
  const world = withBrain(room(20, 14), F.keepBehind(), keen);
  const healers = [60, 150].map((y) => world.spawn('beast', { x: 110, y }));
  world.spawn('walker', { x: 160, y: 100 });
  world.spawn('player', { x: 60, y: 100 });
  play(world, 5);
  for (const healer of healers) {
    expect(placeOf(world, healer).x).toBeGreaterThan(175);
    expect(Math.abs(placeOf(world, healer).y - 100)).toBeLessThan(18);
  }
});

test('shot on its way home, a leashed enemy neither turns back nor is safe, and resets when it gets there', () => {
  const world = withBrain(room(40, 6), F.leash(F.priority(F.when(F.isAlert, fight), F.patrol()), { radius: 100 }));
  const beast = world.spawn('beast', { x: 40, y: 48 });
  const player = world.spawn('player', { x: 500, y: 48 });
  F.tell(world, beast, { entity: player });
  play(world, 1.8);
  expect(world.statusOf(beast).state).toBe('leashed');
  let last = Infinity;
  play(world, 1.3, () => {
    world.damage(beast, 1, player);
    expect(placeOf(world, beast).x).toBeLessThan(last);
    last = placeOf(world, beast).x;
  });
  expect(world.get(beast, F.Health).current).toBe(22);
  const events = play(world, 2);
  expect(ofType(events, 'reset')).toHaveLength(1);
  expect(statesOf(events, beast)).toEqual(['patrol']);
  expect(world.get(beast, F.Health).current).toBe(100);
  expect(F.memoriesOf(world, beast)).toEqual([]);
});

test('one that is shut out of its home fights on unhealed', () => {
  const world = withBrain(room(20, 3), F.leash(fight, { radius: 60 }), { ...keen, melee: {} });
  const beast = world.spawn('beast', { x: 24, y: 24 });
  const player = world.spawn('player', { x: 130, y: 24, health: 1e4 });
  play(world, 0.9);
  world.setTile(3, 1, true);
  world.damage(beast, 30, player);
  const events = play(world, 10);
  expect(ofType(events, 'struck').length).toBeGreaterThan(2);
  expect(world.get(beast, F.Health).current).toBe(70);
});

test('it gives up on a target that it cannot hurt, ignores it for a time, and never gives up while it lands blows', () => {
  const brain = F.priority(F.when(F.isAlert, F.giveUp(fight, { after: 3, ignoreFor: 4 })), F.patrol());
  for (const speed of [0, 60]) {
    const world = withBrain(room(20, 6), brain, { ...keen, melee: {}, speed });
    const beast = world.spawn('beast', { x: 40, y: 48 });
    const player = world.spawn('player', { x: 100, y: 48, health: 1e4 });
    const events = play(world, 6);
    expect(statesOf(events, beast)).toEqual(speed ? ['chase'] : ['chase', 'patrol']);
    if (speed) continue;
    expect(JSON.stringify(explain(world, beast))).toContain('It has given up on');
    expect(statesOf(play(world, 4.5), beast)).toEqual(['chase', 'patrol']);
    world.damage(beast, 1, player);
    expect(statesOf(play(world, 0.1), beast)).toEqual(['chase']);
  }
});

test.each(['noise', 'blow', 'near', 'told'])('a sleeper sees nothing, and wakes at a disturbance: %s', (cause) => {
  const world = withBrain(room(20, 6), F.sequence(F.sleep({ radius: 20 }), F.watch(100)));
  const beast = world.spawn('beast', { x: 40, y: 48 });
  const player = world.spawn('player', { x: 100, y: 48 });
  expect(statesOf(play(world, 2), beast)).toEqual(['sleep']);
  if (cause === 'noise') F.makeNoise(world, { x: 100, y: 48, radius: 100 });
  if (cause === 'blow') world.damage(beast, 1, player);
  if (cause === 'near') world.transform(player).setPosition(58, 48);
  if (cause === 'told') F.tell(world, beast, { entity: player });
  expect(statesOf(play(world, 1), beast)).toEqual(['watch']);
  expect(world.get(beast, F.Sight)).toMatchObject({ range: 160, loseRange: 192, fov: 90, nearRadius: 0 });
  expect(world.seenBy(beast)).toEqual([player]);
});

test('a summoner makes minions on free ground up to its limit, who know its target and die with it if bound', () => {
  const ogre = F.defineEnemy('ogre', { brain: F.watch(), size: [20, 20] });
  const world = withBrain(room(12, 7), F.summon({ kind: ogre, count: 2, max: 3, bound: true }), { ...keen, team: 5 });
  const beast = world.spawn('beast', { x: 24, y: 56 });
  const player = world.spawn('player', { x: 160, y: 56 });
  const events = play(world, 4);
  expect(ofType(events, 'windup')).toHaveLength(2);
  const minions = F.minionsOf(world, beast);
  expect(ofType(events, 'summoned').map(({ target }) => target)).toEqual(minions);
  expect(minions).toHaveLength(3);
  for (const minion of minions) {
    expect(F.fitsAt(world, placeOf(world, minion), { size: [20, 20] })).toBe(true);
    expect([world.statusOf(minion).target, world.get(minion, F.Team).id]).toEqual([player, 5]);
  }
  expect(F.fitsAt(world, { x: 24, y: 56 }, { size: [20, 20] })).toBe(false);
  world.damage(beast, 1000);
  expect(ofType(play(world, 0.3), 'died')).toHaveLength(4);
});

const boss = F.leash(
  F.phases(
    { run: fight },
    { below: 0.6, begin: F.summon({ kind: 'swarmer', count: 2, options: { speed: 0 } }), run: fight },
    { below: 0.3, name: 'enraged', begin: F.wait(0.5), run: F.chase({ pace: 2 }) },
  ),
  { radius: 150 },
);

test('one hit from 98% to 5% begins each phase once and in order, and a reset takes the summons away', () => {
  const world = withBrain(room(30, 10), F.priority(F.when(F.remembersTarget, boss), F.wait(1)), keen);
  const beast = world.spawn('beast', { x: 60, y: 80 });
  const player = world.spawn('player', { x: 100, y: 80, health: 1e5 });
  world.damage(beast, 2, player);
  const events = play(world, 1);
  world.damage(beast, 93, player);
  events.push(...play(world, 3));
  world.set(beast, F.Health, { current: 90 });
  events.push(...play(world, 1));
  expect(ofType(events, 'phase').map(({ detail }) => detail)).toEqual(['phase 1', 'phase 2', 'enraged']);
  expect([F.phaseOf(world, beast), F.phaseOf(world, player)]).toEqual([3, 0]);
  expect(F.minionsOf(world, beast)).toHaveLength(2);
  world.transform(player).setPosition(420, 80);
  const later = play(world, 5);
  expect(ofType(later, 'reset')).toHaveLength(1);
  expect(world.query(F.Swarmer)).toEqual([]);
  expect(ofType(later, 'phase').map(({ value }) => value)).toEqual([1]);
});

test('bad options are refused by name', () => {
  expect(() => F.wander({ raduis: 3 } as never)).toThrow(/radius/);
  expect(() => F.strafe({ direction: 'left' as never })).toThrow(/clockwise/);
  expect(() => F.summon({} as never)).toThrow(/needs a "kind"/);
  expect(() => F.phases({ run: fight }, { run: fight })).toThrow(/Phase 2.*"below"/);
  expect(() => F.phases({ run: fight }, { run: fight, below: 0.3 }, { run: fight, below: 0.6 })).toThrow(/Phase 3/);
  expect(() => F.healthBelow(50)).toThrow(/healthBelow/);
});
