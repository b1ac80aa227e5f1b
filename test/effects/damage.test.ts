import {
  applyStatus,
  Corpse,
  copyEntities,
  createCoreWorld,
  damageModule,
  dash,
  defineDamageHook,
  defineKind,
  Health,
  hasStatus,
  heal,
  memoriesOf,
  push,
} from 'foecraft';
import { createTimeline, explain, overlayOf } from 'foecraft/debug';
import { loadWorld, openReplay, playReplay, saveWorld } from 'foecraft/formats';
import { expect, test } from 'vitest';
import { isInWall } from '../motion/stage.ts';
import { positionOf, run } from '../support/worlds.ts';
import { healthOf, only, arena as plainArena, travel } from './stage.ts';

const arena = (options = {}) => plainArena({ modules: [damageModule], ...options });
const at = (x, y = 100, more = {}) => ({ x, y, ...more });

test.each([
  ['guard', 14, {}],
  ['archer', 100, {}],
  ['swarmer', 14, {}],
  ['kamikaze', 14, {}],
  ['exit', 12, { contact: {} }],
])("a %s's harm passes the hooks with its direction, and raises damaged", (kind, gap, options) => {
  const hits = [];
  const halve = defineDamageHook('halve', {
    run(hit) {
      hits.push([hit.attacker, Math.round(hit.direction.x), hit.type]);
      hit.amount = 3;
    },
  });
  const world = arena({ modules: [halve] });
  const hero = world.spawn('player', at(100));
  const foe = world.spawn(kind, at(100 + gap, 100, { heading: [-1, 0], ...options }));
  const events = only(run(world, 180), 'damaged');
  expect([hits[0], events.length]).toEqual([[foe, -1, 'physical'], hits.length]);
  expect(events[0]).toMatchObject({ source: foe, target: hero, value: 3, x: 100 });
  expect(healthOf(world, hero)).toBe(100 - 3 * hits.length);
});

test('two lethal hits in one tick raise one died, and damaged tells only the health lost, in a core world too', () => {
  for (const world of [arena(), plainArena(), createCoreWorld()]) {
    const hero = world.spawn('player', at(100));
    world.damage(hero, 500);
    world.damage(hero, 500);
    expect(heal(world, hero, 50)).toBe(0);
    expect(run(world, 2)).toMatchObject([{ type: 'damaged', source: 0, value: 100 }, { type: 'died' }]);
  }
});

test("a foe's hit is remembered though an ally's follows in the same tick", () => {
  const world = arena();
  const [hero, guard, ally] = ['player', 'guard', 'walker'].map((kind, i) => world.spawn(kind, at(60 + 40 * i)));
  world.damage(guard, 1, hero);
  world.damage(guard, 1, ally);
  world.step();
  expect(memoriesOf(world, guard)).toMatchObject([{ entity: hero, alert: true }]);
});

test('three attackers that stagger a guard in turn leave it time to strike', () => {
  const world = arena();
  const heroes = [0, 1, 2].map((i) => world.spawn('player', at(86, 86 + 14 * i, { health: 1e6 })));
  const guard = world.spawn('guard', at(100, 100, { health: 1e6, stagger: { seconds: 0.5 } }));
  let [stunned, blows] = [0, 0];
  for (let tick = 0; tick < 900; tick++) {
    if (tick % 10 === 0) world.damage(guard, 1, heroes[(tick / 10) % 3]);
    stunned += +hasStatus(world, guard, 'stun');
    blows += only(run(world, 1), 'struck').length;
  }
  expect(stunned).toBe(300);
  expect(blows).toBeGreaterThan(4);
});

test('damage resumes as soon as invulnerability ends on a hazard', () => {
  const world = arena();
  const hero = world.spawn('player', at(100, 100, { invulnerability: 1 }));
  for (const x of [95, 105]) world.spawn('exit', at(x, 100, { contact: { damage: 5, cooldown: 0.1 } }));
  expect(only(run(world, 130), 'damaged').map(({ tick }) => tick)).toEqual([1, 61, 121]);
  applyStatus(world, hero, 'invulnerable', { seconds: 2 });
  expect(only(run(world, 130), 'damaged').map(({ tick }) => tick)).toEqual([251]);
});

test('a shield cancels a blow that would have killed, but not from behind or while stunned', () => {
  const world = arena();
  const [front, behind] = [140, 60].map((x) => world.spawn('player', at(x)));
  const knight = world.spawn('walker', at(100, 100, { shield: { arc: 90 } }));
  const before = world.get(knight, Health);
  world.damage(knight, 1e6, front, { knockback: 50, status: { name: 'stun', seconds: 1 } });
  expect(run(world, 20)).toMatchObject([{ type: 'blocked', source: front, target: knight, detail: 'shield' }]);
  expect([world.get(knight, Health), positionOf(world, knight).x]).toEqual([before, 100]);
  world.damage(knight, 1, behind);
  world.damage(knight, 2, front, { direction: { x: -1, y: 1.1 } });
  world.damage(knight, 50, behind, { direction: { x: -1, y: 0.9 } });
  applyStatus(world, knight, 'stun', { seconds: 1 });
  world.damage(knight, 4, front);
  expect(healthOf(world, knight)).toBe(93);
});

test('resistance comes before armour, and a hit carries knockback and a status', () => {
  const world = arena();
  const hero = world.spawn('player', at(60));
  const body = world.spawn('walker', at(100, 100, { armour: 2, resist: { fire: 0.5, ice: -1 } }));
  for (const type of ['fire', 'ice', 'physical']) world.damage(body, 10, hero, { type });
  world.damage(body, 1, hero, { knockback: 24, status: { name: 'slow', seconds: 1 } });
  expect(only(run(world, 1), 'damaged').map(({ value }) => value)).toEqual([3, 18, 8]);
  run(world, 20);
  expect([Math.round(positionOf(world, body).x), hasStatus(world, body, 'slow')]).toEqual([124, true]);
  expect([heal(world, body, 9), heal(world, body, 1e9), healthOf(world, body)]).toEqual([9, 20, 100]);
});

test('hooks keep to their kind, run by name, may cancel, and may answer with a hit', () => {
  const modules = [
    defineDamageHook('b: double', { kind: 'walker', run: (hit) => (hit.amount *= 2) }),
    defineDamageHook('a: add', { kind: 'walker', run: (hit) => (hit.amount += 1) }),
    defineDamageHook('c: ward', { run: (hit) => (hit.cancelled = hit.type === 'fire') }),
    defineDamageHook('d: thorns', { kind: 'walker', run: (hit, world) => world.damage(hit.attacker, 1, hit.victim) }),
  ];
  const world = arena({ modules });
  const [hero, body, twin] = ['player', 'walker', 'walker'].map((kind, i) => world.spawn(kind, at(60 + 40 * i)));
  world.damage(body, 4, hero);
  world.damage(body, 50, hero, { type: 'fire' });
  expect([healthOf(world, body), healthOf(world, hero)]).toEqual([90, 99]);
  world.damage(body, 0, twin);
  expect(healthOf(world, twin)).toBeGreaterThan(50);
});

test('a hook that spoils a hit is named, and health is untouched', () => {
  const world = arena({ modules: [defineDamageHook('oops', { run: (hit) => (hit.amount = NaN) })] });
  const hero = world.spawn('player', at(100));
  expect(() => world.damage(hero, 1)).toThrow(/hook "oops", the hit's "amount"/);
  world.spawn('swarmer', at(110));
  expect(() => run(world, 30)).toThrow(/"oops"/);
  expect(healthOf(world, hero)).toBe(100);
});

test('a death leaves a corpse for its time, and drops on its own side of a wall', () => {
  const coin = defineKind('coin');
  const world = arena({ enemies: [coin] });
  const drops = [
    { kind: 'swarmer', count: 8, spread: 60, options: { health: 7 } },
    { kind: 'coin', count: 200, chance: 0.25 },
  ];
  const guard = world.spawn('guard', at(314, 22, { death: { corpse: 1, drops } }));
  world.damage(guard, 100);
  const dropped = only(run(world, 1), 'dropped');
  const [corpses, swarmers, coins] = ['corpse', 'swarmer', 'coin'].map((kind) =>
    dropped.filter(({ detail }) => detail === kind).map(({ other }) => other),
  );
  expect([world.isAlive(guard), positionOf(world, corpses[0])]).toEqual([false, { x: 314, y: 22 }]);
  expect(world.get(corpses[0], Corpse)).toMatchObject({ entity: guard, kind: 'guard', team: 1 });
  expect(
    swarmers.map((each) => [healthOf(world, each), isInWall(world, each), positionOf(world, each).x < 320]),
  ).toEqual(Array(8).fill([7, false, true]));
  expect(Math.abs(coins.length - 50)).toBeLessThan(25);
  run(world, 60);
  expect(world.query(Corpse)).toEqual([]);
});

test('blasts set each other off in one tick, throw their victims, and spare those behind a wall', () => {
  const world = arena();
  const death = { blast: { radius: 40, damage: 30, knockback: 20, friendlyFire: true } };
  const barrels = [310, 280, 250].map((x) => world.spawn('obstacle', at(x, 100, { health: 5, death })));
  const [near, sheltered] = [220, 345].map((x) => world.spawn('player', at(x)));
  world.damage(barrels[0], 5);
  expect(only(run(world, 1), 'exploded').map(({ source }) => source)).toEqual(barrels);
  expect([healthOf(world, near), healthOf(world, sheltered)]).toEqual([70, 100]);
  expect(travel(world, near, 30).x).toBeCloseTo(-20, 2);
});

function brawl() {
  const world = arena({ seed: 5 });
  const hero = world.spawn(
    'player',
    at(100, 100, { health: 500, invulnerability: 0.3, armour: 1, resist: { poison: 0.5 } }),
  );
  const contact = { knockback: 20, status: { name: 'poison', seconds: 1, strength: 3 } };
  const death = { corpse: 1, drops: [{ kind: 'swarmer', count: 2, options: { contact } }], blast: { radius: 60 } };
  const guards = [130, 160, 190].map((x) =>
    world.spawn('guard', at(x, 110, { contact, death, shield: {}, stagger: {}, immune: ['root'] })),
  );
  applyStatus(world, guards[0], 'poison', { seconds: 9, strength: 90, source: hero });
  applyStatus(world, guards[1], 'charm', { seconds: 1 });
  applyStatus(world, guards[2], 'fear', { seconds: 0.5 });
  applyStatus(world, hero, 'slow', { seconds: 1.5 });
  push(world, guards[1], { x: 300, y: 9, seconds: 0.7 });
  dash(world, hero, { x: 30, y: 9, seconds: 0.4 });
  world.damage(guards[2], 5, hero);
  return { world, hero, guards };
}

test('a save or a snapshot from any tick of a brawl resumes to the same hash', () => {
  const { world } = brawl();
  const stored = [];
  for (let tick = 0; tick < 150; tick++) {
    if (tick % 7 === 0) stored.push([tick, JSON.stringify(saveWorld(world)), world.snapshot()]);
    world.step();
  }
  const other = arena();
  for (const [tick, save, snapshot] of stored) {
    for (const resume of [() => loadWorld(other, JSON.parse(save)), () => other.restore(snapshot)]) {
      resume();
      run(other, 150 - tick);
      expect(other.hash()).toBe(world.hash());
    }
  }
});

test('verbs that a game calls between ticks replay', () => {
  const { world, hero, guards } = brawl();
  const timeline = createTimeline(world);
  run(world, 10);
  push(world, hero, { x: 9, y: 30 });
  applyStatus(world, guards[2], 'slow', { seconds: 1 });
  heal(world, guards[0], 5);
  run(world, 90);
  expect(playReplay(openReplay(timeline.exportReplay())).runTo().world.hash()).toBe(world.hash());
});

test('statuses and defences go along to another world, and end on time there', () => {
  const [world, next] = [arena(), arena()];
  const hero = world.spawn('player', at(100, 100, { armour: 3 }));
  run(world, 500);
  applyStatus(world, hero, 'root', { seconds: 1 });
  applyStatus(world, hero, 'poison', { seconds: 1, strength: 8 });
  run(world, 30);
  copyEntities(world, next, [hero]);
  const [copy] = next.query();
  next.setInput(copy, { x: 1, y: 0 });
  next.damage(copy, 5);
  expect([Math.round(travel(next, copy, 60).x), healthOf(next, copy)]).toEqual([30, 90]);
});

test('explanations and the overlay tell of statuses, pushes and defences', () => {
  const { world, guards } = brawl();
  world.step();
  const said = guards.flatMap((guard) => explain(world, guard).sentences).join('\n');
  for (const words of [
    '"poison" from',
    '90 damage a second',
    'changed sides',
    'being pushed',
    'shield is down',
    'shield stops 100%',
    'immune to root',
    "can't be staggered",
  ]) {
    expect(said).toContain(words);
  }
  expect(overlayOf(world).shapes.map(({ text }) => text)).toEqual(
    expect.arrayContaining(['poison', 'charm', 'fear, stun']),
  );
});

test('misuse names the mend', () => {
  const world = arena();
  const hero = world.spawn('player', at(100));
  const spawning = (options) => () => world.spawn('walker', at(0, 0, options));
  expect(() => world.damage(hero, 1, 0, { knockBack: 3 })).toThrow(/"knockback"/);
  expect(() => world.damage(hero, 1, 0, { status: { name: 'burn', seconds: 1 } })).toThrow(/no status "burn"/);
  expect(() => heal(world, hero, -1)).toThrow(/at least 0/);
  expect(spawning({ shield: { ark: 9 } })).toThrow(/"arc"/);
  expect(spawning({ resist: { fire: 50 } })).toThrow(/"fire" in "resist"/);
  expect(spawning({ death: { drops: [{ kind: 'gaurd' }] } })).toThrow(/"guard"/);
  expect(spawning({ death: { blast: {} } })).toThrow(/"radius"/);
  expect([healthOf(world, hero), world.entityCount]).toEqual([100, 1]);
});
