import {
  applyStatus,
  damageModule,
  defineStatus,
  hasStatus,
  memoriesOf,
  removeStatus,
  statusesOf,
  Team,
  Transform,
} from 'foecraft';
import { describe, expect, test } from 'vitest';
import { positionOf, run } from '../support/worlds.ts';
import { arena, healthOf, MOVERS, only, play, travel, underWay } from './stage.ts';

describe.each(Object.keys(MOVERS))('a %s', (name) => {
  test('feels the stronger of two slows, then the weaker, then exactly its base speed', () => {
    const { world, mover } = underWay(name);
    const base = travel(world, mover, 10).x;
    applyStatus(world, mover, 'slow', { seconds: 0.5, strength: 0.75 });
    applyStatus(world, mover, 'slow', { seconds: 1, strength: 0.25 });
    const shares = [30, 30, 10].map((ticks) => (travel(world, mover, ticks).x / ticks / base) * 10);
    expect(base).toBeLessThan(-5);
    for (const [i, share] of [0.25, 0.75, 1].entries()) expect(shares[i]).toBeCloseTo(share, 3);
  });

  test('neither walks nor turns while it is stunned, is never stuck, and then goes on', () => {
    const { world, hero, mover } = underWay(name);
    const before = world.get(mover, Transform);
    applyStatus(world, mover, 'stun', { seconds: 3 });
    world.set(hero, Transform, { y: 40 });
    expect(only(play(world, 180), 'stuck')).toEqual([]);
    expect(world.get(mover, Transform)).toEqual(before);
    expect(travel(world, mover, 30).x).toBeLessThan(-10);
  });

  test('runs from what it fears', () => {
    const { world, hero, mover } = underWay(name);
    applyStatus(world, mover, 'fear', { seconds: 1, source: hero });
    expect(travel(world, mover, 60).x).toBeCloseTo(60, 0);
    // A flyer needs two seconds to turn round.
    play(world, 120);
    expect(travel(world, mover, 10).x).toBeLessThan(-5);
  });
});

test.each([
  ['guard', 14, 'struck'],
  ['archer', 100, 'fired'],
])("a stun stops a %s's wind-up and its thinking", (kind, gap, release) => {
  const start = () => {
    const world = arena();
    world.spawn('player', { x: 100, y: 100, health: 1e6 });
    return { world, foe: world.spawn(kind, { x: 100 + gap, y: 100, heading: [-1, 0] }) };
  };
  const { tick } = only(run(start().world, 300), release)[0];
  const { world, foe } = start();
  run(world, tick - 2);
  applyStatus(world, foe, 'stun', { seconds: 1 });
  expect(run(world, 62).filter(({ source }) => source === foe)).toEqual([]);
  expect(only(run(world, 200), release)).not.toEqual([]);
});

test.each(['swarmer', 'kamikaze'])('a stunned %s does not strike, but a rooted one does', (kind) => {
  const blows = (status) => {
    const world = arena();
    world.spawn('player', { x: 100, y: 100 });
    applyStatus(world, world.spawn(kind, { x: 106, y: 100 }), status, { seconds: 1 });
    return only(run(world, 30), 'struck').length;
  };
  expect([blows('stun'), blows('root')]).toEqual([0, 1]);
});

test('poison takes its strength a second through armour, alarms nobody, and credits its source with a kill', () => {
  const world = arena({ modules: [damageModule] });
  const hero = world.spawn('player', { x: 400, y: 100 });
  const guard = world.spawn('guard', { x: 100, y: 100, armour: 50, invulnerability: 1 });
  applyStatus(world, guard, 'poison', { seconds: 2.1, strength: 10, source: hero });
  applyStatus(world, guard, 'poison', { seconds: 1, strength: 4 });
  run(world, 60);
  expect(healthOf(world, guard)).toBe(90);
  expect(only(run(world, 200), 'damaged').at(-1)).toMatchObject({ source: hero, target: guard, detail: 'poison' });
  expect([healthOf(world, guard), memoriesOf(world, guard), statusesOf(world, guard)]).toEqual([79, [], []]);
  applyStatus(world, guard, 'poison', { seconds: 9, strength: 100, source: hero });
  expect(only(run(world, 60), 'died')).toMatchObject([{ source: guard, other: hero }]);
});

test('poison that is renewed in every tick deals no more and no less', () => {
  const world = arena();
  const victim = world.spawn('walker', { x: 100, y: 100 });
  for (let tick = 0; tick < 120; tick++) {
    applyStatus(world, victim, 'poison', { seconds: 1, strength: 10 });
    world.step();
  }
  expect(healthOf(world, victim)).toBe(80);
});

test('a charmed guard fights its friends, and then goes back to its team', () => {
  const world = arena();
  const hero = world.spawn('player', { x: 100, y: 100, health: 1e6 });
  const guard = world.spawn('guard', { x: 130, y: 100, heading: [-1, 0], team: 3, sight: { fov: 360 } });
  const friend = world.spawn('walker', { x: 130, y: 140, team: 3, health: 1e6 });
  const victims = (ticks) => [...new Set(only(run(world, ticks), 'struck').map(({ target }) => target))];
  expect(victims(120)).toEqual([hero]);
  applyStatus(world, guard, 'charm', { seconds: 4, source: hero });
  expect(victims(240)).toEqual([friend]);
  expect([world.get(guard, Team).id, victims(240)]).toEqual([3, [hero]]);
});

test.each([
  ['strongest', { seconds: 2, strength: 3 }],
  ['add', { seconds: 2, strength: 5 }],
  ['extend', { seconds: 3.5, strength: 3 }],
  ['replace', { seconds: 1, strength: 2 }],
])('a status of your own stacks by %s', (stacking, expected) => {
  const seen = [];
  const tick = (_, entity, strength) => seen.push([entity, strength]);
  const world = arena({ modules: [defineStatus('burn', { stacking, maxStacks: 2, tick })] });
  const body = world.spawn('walker', { x: 100, y: 100 });
  for (const [seconds, strength] of [
    [0.5, 1],
    [2, 3],
    [1, 2],
  ])
    applyStatus(world, body, 'burn', { seconds, strength });
  expect(statusesOf(world, body)).toMatchObject([expected]);
  expect(run(world, 1)).toMatchObject([{ type: 'status', target: body, detail: 'burn' }]);
  expect(seen).toEqual([[body, expected.strength]]);
});

test('the immune are spared, and removeStatus ends a status that would last for ever', () => {
  const world = arena();
  const body = world.spawn('walker', { x: 100, y: 100, goal: [200, 100], immune: ['stun'] });
  for (const name of ['stun', 'root']) applyStatus(world, body, name, { seconds: Infinity });
  run(world, 30);
  expect([hasStatus(world, body, 'stun'), hasStatus(world, body, 'root'), positionOf(world, body).x]).toEqual([
    false,
    true,
    100,
  ]);
  removeStatus(world, body, 'root');
  expect(travel(world, body, 30).x).toBeCloseTo(30, 2);
});

test('misuse names the mend', () => {
  const world = arena();
  const body = world.spawn('walker', { x: 100, y: 100 });
  expect(() => applyStatus(world, body, 'stunn', { seconds: 1 })).toThrow(/no status "stunn".*"stun"/);
  expect(() => applyStatus(world, body, 'stun', {})).toThrow(/seconds of the status "stun"/);
  expect(() => applyStatus(world, body, 'slow', { seconds: 1, strength: 50 })).toThrow(/from 0 to 1, but is 50/);
  expect(() => world.spawn('walker', { x: 0, y: 0, immune: 'stun' })).toThrow(/must be a list/);
  expect(() => defineStatus('burn', { stacking: 'sum' })).toThrow(/"stacking" of the status "burn"/);
});

test.each([[[]], [[damageModule]]])(
  'poison is unfelt and invulnerability blocks, with or without defences',
  (modules) => {
    const world = arena({ modules });
    const hero = world.spawn('player', { x: 400, y: 100 });
    const guard = world.spawn('guard', { x: 100, y: 100 });
    applyStatus(world, guard, 'poison', { seconds: 1, strength: 10, source: hero });
    applyStatus(world, hero, 'invulnerable', { seconds: 1 });
    world.damage(hero, 30, guard);
    expect(only(run(world, 70), 'blocked')).toMatchObject([
      { source: guard, target: hero, value: 30, detail: 'invulnerable' },
    ]);
    expect([healthOf(world, hero), healthOf(world, guard), memoriesOf(world, guard)]).toEqual([100, 90, []]);
  },
);
