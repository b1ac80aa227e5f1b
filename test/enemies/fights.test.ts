import { expect, test } from 'vitest';
import { explain } from '../../src/debug/index.ts';
import { loadWorld, saveWorld } from '../../src/formats/index.ts';
import * as F from '../../src/index.ts';
import { distance, ofType, placeOf, play, room, stage } from './stage.ts';

const targetOf = (world: F.World, entity: F.Entity) => world.statusOf(entity).target;
const victims = (events: F.WorldEvent[]) => [...new Set(ofType(events, 'struck').map(({ target }) => target))];

function moated() {
  const rows = room(24, 16).map((row) => (row[12] === '.' ? `${row.slice(0, 12)}~${row.slice(13)}` : row));
  return F.createWorld({ level: F.levelFromRows(rows, { legend: { '~': { blocks: F.Blocks.Movement } } }) });
}

test('two players taunt in turn, one from behind: each takes the target at once, and threat is matched, never summed', () => {
  const world = stage(room(24, 12));
  const guard = world.spawn('guard', { x: 180, y: 96, health: 1e4, memory: { choose: 'threat' } });
  const [front, behind] = [230, 120].map((x) => world.spawn('player', { x, y: 96, health: 1e4 })) as [
    F.Entity,
    F.Entity,
  ];
  world.damage(guard, 50, front);
  play(world, 1);
  for (const taunter of [behind, front, behind]) {
    F.setTarget(world, guard, taunter, { seconds: 5 });
    expect(targetOf(world, guard)).toBe(taunter);
    expect(JSON.stringify(explain(world, guard))).toContain('It is taunted');
    expect(victims(play(world, 4))).toContain(taunter);
    expect(F.threatsOf(world, guard).map(({ threat }) => threat)).toEqual([50, 50]);
  }
  world.damage(guard, 40, front);
  play(world, 0.9);
  expect(targetOf(world, guard)).toBe(behind);
  world.damage(guard, 40, front);
  play(world, 0.2);
  world.damage(guard, 40, front);
  play(world, 1.5);
  expect(targetOf(world, guard)).toBe(front);
});

test('a guard turns on one who taunts or hits it from right behind its back', () => {
  for (const provoke of ['taunt', 'hit']) {
    const world = stage(room(24, 12));
    const guard = world.spawn('guard', { x: 180, y: 96 });
    const player = world.spawn('player', { x: 166, y: 96 });
    if (provoke === 'taunt') F.setTarget(world, guard, player, { seconds: 3 });
    else world.damage(guard, 1, player);
    expect(victims(play(world, 2))).toEqual([player]);
  }
});

test('a taunt tracks through walls until it ends, and survives a save', () => {
  const rows = ['#########', '#...#...#', '#...#...#', '#########'];
  const world = stage(rows);
  const guard = world.spawn('guard', { x: 24, y: 24 });
  const player = world.spawn('player', { x: 90, y: 24, speed: 10 });
  world.setInput(player, { x: 1, y: 0 });
  F.setTarget(world, guard, player, { seconds: 1 });
  F.addThreat(world, guard, player, 5);
  play(world, 0.5);
  const other = stage(rows);
  loadWorld(other, saveWorld(world));
  for (const each of [world, other]) play(each, 1.5);
  expect(F.memoriesOf(world, guard)).toMatchObject([
    { entity: player, x: expect.closeTo(100, 0), seen: false, alert: true },
  ]);
  expect(other.hash()).toBe(world.hash());
});

test('what it is told is remembered, alert, even with four foes in sight', () => {
  const world = stage(room(24, 12));
  const guard = world.spawn('guard', { x: 100, y: 96, speed: 0 });
  for (let i = 0; i < 5; i++) world.spawn('player', { x: 160, y: 66 + 15 * i });
  const hidden = world.spawn('player', { x: 30, y: 30 });
  play(world, 0.1);
  F.tell(world, guard, { entity: hidden, x: 40, y: 50 });
  expect(F.memoriesOf(world, guard)).toContainEqual(
    expect.objectContaining({ entity: hidden, x: 40, y: 50, alert: true }),
  );
  play(world, 0.05);
  expect(targetOf(world, guard)).toBe(hidden);
});

test.each(['strongest', 'weakest', 'score'] as const)('"%s" among ten in sight is that of the ten', (choose) => {
  const targetScore: F.TargetScore = (world, _agent, { entity }) => world.get(entity, F.Health).current;
  const judge = F.defineEnemy('judge', {
    brain: F.watch(100),
    ...(choose === 'score' ? { targetScore } : { memory: { choose } }),
  });
  const heir = F.defineEnemy('heir', { extends: judge, sight: { fov: 200 } });
  for (let best = 0; best < 10; best += 3) {
    const world = stage(room(24, 12), { enemies: [heir] });
    const agent = world.spawn(heir, { x: 40, y: 96 });
    const health = (i: number) => (i !== best ? 100 + i : choose === 'weakest' ? 99 : 110);
    const players = Array.from({ length: 10 }, (_, i) =>
      world.spawn('player', { x: 60 + 13 * i, y: 96 + (i % 2) * 14, health: health(i) }),
    );
    play(world, 2, () => expect(targetOf(world, agent)).toBe(players[best]));
  }
});

test('with its target across a moat, a guard is stuck, and fights another that it can reach or that hits it', () => {
  for (const from of [
    [150, 180],
    [150, 100],
  ] as const) {
    const world = moated();
    world.spawn('player', { x: 216, y: 100 });
    const guard = world.spawn('guard', { x: 140, y: 100, sight: { fov: from[1] > 100 ? 360 : 90 } });
    expect(ofType(play(world, 3), 'stuck').map(({ detail }) => detail)).toEqual(['unreachable']);
    const other = world.spawn('player', { x: from[0], y: from[1] });
    if (from[1] === 100) world.damage(guard, 1, other);
    expect(victims(play(world, 4))).toEqual([other]);
  }
});

test('an archer keeps shooting across a moat at the nearer player', () => {
  const world = moated();
  const near = world.spawn('player', { x: 240, y: 100, health: 1e4 });
  world.spawn('player', { x: 30, y: 200 });
  const archer = world.spawn('archer', { x: 140, y: 100, sight: { fov: 360 } });
  play(world, 4);
  expect(targetOf(world, archer)).toBe(near);
});

test.each([
  ['guard', 'arrow'],
  ['guard', 'blow'],
  ['archer', 'arrow'],
] as const)('a %s that is hurt by %s every 4 s from 440 away closes in until it finds the shooter', (kind, by) => {
  const world = stage(room(40, 14));
  const guard = world.spawn(kind, { x: 60, y: 110, heading: [-1, 0], speed: 40 });
  const sniper = world.spawn('player', { x: 500, y: 110, health: 1e4 });
  world.addComponent(sniper, F.Weapon({ speed: 2000, range: 600, windUp: 0, reaction: 0, damage: 5 }));
  const events: F.WorldEvent[] = [];
  for (let shot = 0; shot < 4; shot++) {
    if (by === 'arrow') F.orderAttack(world, sniper, placeOf(world, guard));
    else world.damage(guard, 5, sniper);
    events.push(...play(world, 4));
  }
  expect(ofType(events, 'spotted', guard)).not.toEqual([]);
  expect(ofType(events, 'state', guard).map(({ detail }) => detail)).not.toContain('return');
});

test('moving a player whom nobody senses changes nothing that guards and archers do', () => {
  const run = (place: (lead: F.Point, tick: number) => F.Point) => {
    const world = stage(room(60, 12));
    const route = [
      [100, 90],
      [900, 90],
    ] as const;
    const patrol = [0, 1, 2, 3].map((i) =>
      world.spawn(i % 2 ? 'archer' : 'guard', {
        x: 100 + 13 * i,
        y: 90 + i,
        route,
        speed: 40 - 3 * i,
        sight: { range: 8 },
      }),
    );
    const player = world.spawn('player', { x: 24, y: 24 });
    const trace: unknown[] = [];
    play(world, 4, () => {
      const lead = patrol.map((each) => placeOf(world, each)).sort((a, b) => a.x - b.x)[0]!;
      const { x, y } = place(lead, world.tick);
      world.transform(player).setPosition(x, y);
      world.setInput(player, { x: 1, y: 0 });
      trace.push(patrol.map((each) => [world.get(each, F.Transform), F.memoriesOf(world, each)]));
    });
    return trace;
  };
  expect(run(({ x, y }, tick) => ({ x: x - 15, y: y + (tick % 7) - 3 }))).toEqual(run(() => ({ x: 24, y: 24 })));
});

test('a guard that senses nothing of a player is not turned aside while another guard sees that player', () => {
  const world = stage(room(60, 12));
  const guard = world.spawn('guard', {
    x: 100,
    y: 90,
    speed: 40,
    route: [
      [100, 90],
      [900, 90],
    ],
  });
  world.spawn('guard', { x: 30, y: 150, speed: 0, shoutRadius: 0, sight: { range: 900, fov: 360 } });
  const player = world.spawn('player', { x: 60, y: 91, speed: 90 });
  play(world, 4, () => {
    world.setInput(player, { x: distance(world, guard, player) > 15 ? 1 : 0, y: 0 });
    expect(placeOf(world, guard).y).toBe(90);
  });
});

test('a homing flyer reaches a target anywhere inside its turning circle', () => {
  for (const [x, y] of [
    [0, 60],
    [20, 30],
    [-30, -80],
    [5, 150],
    [0, 20],
  ] as const) {
    const world = F.createWorld({ capacity: 8 });
    const player = world.spawn('player', { x, y });
    const flyer = world.spawn('flyer', { x: 0, y: 0, speed: 120, homing: 90 });
    let least = Infinity;
    play(world, 8, () => {
      least = Math.min(least, distance(world, flyer, player));
    });
    expect(least).toBeLessThan(4);
  }
});

test('a body that fills a narrow cone is seen with any rays, unless a wall hides that part', () => {
  for (const rays of [1, 3, 5] as const) {
    for (const aside of [0, 3, -4]) {
      const world = stage(room(12, 12));
      const sentry = world.spawn('guard', { x: 60, y: 97, speed: 0, sight: { fov: 4, rays, minRays: rays } });
      const player = world.spawn('player', { x: 84, y: 97 + aside });
      expect(world.checkSight(sentry, player).reason).toBe('seen');
      world.step();
      expect(world.seenBy(sentry)).toEqual([player]);
    }
  }
  const level = F.levelFromRows(['.....', '..#..', '.....']);
  const eye = { x: 8, y: 17, heading: { x: 1, y: 0 }, fov: 1 };
  expect(F.checkSight(level, eye, { x: 60, y: 13, radius: 6 }).reason).toBe('blocked');
  expect(F.checkSight(level, { ...eye, y: 4 }, { x: 60, y: 11, radius: 6 }).reason).toBe('outside-cone');
});

test('kamikazes go only for foes, and for others than players when asked, alike in both kernels', () => {
  const hashes = (['simd', 'scalar'] as const).map((kernels) => {
    const world = F.createWorld({ kernels, capacity: 64 });
    const red = world.spawn('player', { x: 0, y: 0 });
    const blue = world.spawn('player', { x: 300, y: 0, team: 2 });
    const mule = world.spawn('walker', { x: 0, y: 300, team: 0, prey: true });
    const hut = world.spawn('obstacle', { x: 300, y: 300, team: 0, health: 100 });
    const spawn = (x: number, y: number, team?: number) => world.spawn('kamikaze', { x, y, team, speed: 200 });
    const fliers = [spawn(40, 0), spawn(40, 0, 0), spawn(260, 0, 2), spawn(20, 250), spawn(20, 20), spawn(20, 20, 3)];
    F.setTarget(world, fliers[4]!, hut);
    for (const team of [0, 2]) world.setHostile(3, team, false);
    const events = play(world, 3);
    expect(fliers.map((flier) => ofType(events, 'struck', flier)[0]?.target)).toEqual([
      red,
      blue,
      red,
      mule,
      hut,
      undefined,
    ]);
    expect(JSON.stringify(explain(world, fliers[5]!))).toContain('no hostile player');
    return world.hash();
  });
  expect(hashes[0]).toBe(hashes[1]);
});

test('an allied guard sees and fights a swarmer that has no Team, and leaves a crate alone', () => {
  const world = stage(room(20, 12));
  world.spawn('obstacle', { x: 90, y: 70, health: 10 });
  const guard = world.spawn('guard', { x: 60, y: 96, team: 0 });
  const swarmer = world.spawn('swarmer', { x: 150, y: 96 });
  expect(victims(play(world, 4))).toEqual([swarmer]);
  expect(world.seenBy(guard)).toEqual([swarmer]);
});

test.each([
  ['obstacle', 48, 'setTarget'],
  ['obstacle', 16, 'prey'],
  ['walker', 12, 'prey'],
  ['walker', 12, 'setTarget'],
] as const)('swarmers go round a wall to a %s of size %i when asked by %s, and not before', (kind, size, how) => {
  const world = stage(room(24, 14).map((row, y) => (y > 3 ? `${row.slice(0, 10)}#${row.slice(11)}` : row)));
  const base = world.spawn(kind, { x: 290, y: 170, size: [size, size], team: 0, health: 300 });
  const swarm = Array.from({ length: 8 }, (_, i) => world.spawn('swarmer', { x: 30 + 14 * i, y: 180 }));
  expect(victims(play(world, 1))).toEqual([]);
  expect(swarm.map((each) => targetOf(world, each))).toEqual(swarm.map(() => 0));
  if (how === 'prey') world.addComponent(base, F.Prey());
  else for (const each of swarm) F.setTarget(world, each, base);
  play(world, 20);
  expect(world.isAlive(base)).toBe(false);
});

test('swarmers that are set on different targets part, and go back to the players afterwards', () => {
  const world = stage(room(24, 14));
  const player = world.spawn('player', { x: 190, y: 30, health: 1e4 });
  const swarm = [0, 1, 2].map((i) => world.spawn('swarmer', { x: 170 + 20 * i, y: 110 }));
  for (let round = 0; round < 2; round++) {
    const mules = [130, 250].map((x) => world.spawn('walker', { x, y: 110, team: 0, health: 10 }));
    for (const i of [0, 1]) F.setTarget(world, swarm[i]!, mules[i]!);
    world.step();
    expect(swarm.map((each) => targetOf(world, each))).toEqual([...mules, player]);
    play(world, 3);
    expect(swarm.map((each) => targetOf(world, each))).toEqual([player, player, player]);
  }
});

test("a change of Sight's range takes loseRange along, unless that is given too", () => {
  const world = stage(room(20, 12));
  const guard = world.spawn('guard', { x: 40, y: 96, speed: 0, sight: { loseRange: 240 } });
  world.spawn('player', { x: 150, y: 96 });
  world.step();
  world.set(guard, F.Sight, { range: 40 });
  expect(world.get(guard, F.Sight).loseRange).toBe(60);
  expect(ofType(play(world, 0.1), 'lost')).toHaveLength(1);
  world.set(guard, F.Sight, { loseRange: 70, range: 20 });
  expect(world.get(guard, F.Sight).loseRange).toBe(70);
  world.tune('guard', F.Sight, { range: 50 });
  expect(world.get(world.spawn('guard', { x: 40, y: 40 }), F.Sight).loseRange).toBe(60);
  world.tune('archer', F.Sight, { loseRange: 90, range: 50 });
  expect(world.get(world.spawn('archer', { x: 40, y: 40 }), F.Sight).loseRange).toBe(90);
});
