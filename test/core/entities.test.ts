import {
  Collider,
  createWorld,
  defineComponent,
  defineKind,
  defineSystem,
  FoecraftError,
  Health,
  Playable,
  Sight,
  Transform,
  Velocity,
} from 'foecraft';
import { expect, test } from 'vitest';
import { add, addKamikaze, addPlayer, positionOf, run, typesOf } from '../support/worlds.ts';

const Loot = defineComponent(
  'Loot',
  { gold: 'u16', rare: 'bool', label: 'text', marks: 'list', owner: 'entity', tint: ['u8', 3] },
  { defaults: { gold: 5 }, pooled: true },
);
const everyTick = (run, phase = 'think') => defineSystem({ name: 'test', phase, run });

test('destroying twice, or by a stale handle, touches no other entity', () => {
  const world = createWorld();
  const old = add(world, Transform(1, 1));
  world.destroyEntity(old);
  const heir = add(world, Transform(2, 2));
  world.destroyEntity(old);
  expect(world.slotOf(heir)).toBe(0);
  expect([world.isAlive(old), world.isAlive(heir), world.isAlive(0)]).toEqual([false, true, false]);
  expect(() => world.transform(old)).toThrow(/stale.*isAlive/);
  expect(() => world.addComponent(old, Playable())).toThrow(/stale/);
  expect(world.hasComponent(heir, Playable)).toBe(false);
});

test('a handle stays stale however often its slot is reused', () => {
  const world = createWorld({ capacity: 1 });
  const handles = Array.from({ length: 5000 }, () => {
    const entity = world.createEntity();
    world.destroyEntity(entity);
    return entity;
  });
  const last = add(world, Transform(3, 4));
  expect(handles.filter((entity) => world.isAlive(entity))).toEqual([]);
  expect(positionOf(world, last)).toEqual({ x: 3, y: 4 });
});

test("destroying while iterating visits everyone once, and the dead are nobody's neighbour", () => {
  const world = createWorld();
  const players = [10, 20, 30, 40].map((x) => addPlayer(world, x, 0));
  const [enemy, eye] = [addKamikaze(world, 0, 0), add(world, Transform(0, 0), Sight())];
  world.step();
  const visited = [];
  for (const player of world.query(Playable)) {
    visited.push(player);
    if (world.query(Playable).length > 1) world.destroyEntity(player);
  }
  expect(visited).toEqual(players);
  expect(world.seenBy(eye)).toEqual([players[3]]);
  expect(typesOf(run(world, 1))).toEqual(['lost', 'lost', 'lost']);
  expect(world.statusOf(enemy).target).toBe(players[3]);
});

test('spawns and removals made in a tick apply at its end', () => {
  const seen = [];
  const churn = everyTick((world) => {
    for (const entity of world.query(Transform)) world.destroyEntity(entity);
    world.spawn('exit', { x: world.tick, y: 0, name: `exit ${world.tick}` });
    seen.push(world.query(Transform).map((entity) => world.nameOf(entity)));
  });
  const world = createWorld({ systems: [churn] });
  run(world, 3);
  expect(seen).toEqual([[], ['exit 1'], ['exit 2']]);
  expect(world.query().map((entity) => world.nameOf(entity))).toEqual(['exit 3']);
});

test('a full world refuses between ticks, raises overflow inside one, and grows on request', () => {
  const world = createWorld({ capacity: 2, systems: [everyTick((world) => add(world, Transform(0, 0)))] });
  const first = add(world, Transform(7, 8));
  expect(typesOf(run(world, 2))).toEqual(['overflow']);
  const hash = world.hash();
  expect(() => world.createEntity('late')).toThrow(/full \(2 entities\).*"capacity".*reserve/);
  expect(world.hash()).toBe(hash);
  world.reserve(50_000);
  expect([run(world, 1), world.entityCount, positionOf(world, first)]).toEqual([[], 3, { x: 7, y: 8 }]);
});

test.each(['simd', 'scalar'])(
  'every type of field keeps its value while %s pools and texts grow and churn',
  (kernels) => {
    const world = createWorld({ components: [Loot], kernels, capacity: 600 });
    const valuesOf = (i) => ({
      gold: i,
      rare: i % 2 === 0,
      label: `é🗡${'x'.repeat(i)}`,
      marks: Array(i).fill(0.5),
      owner: 2 ** 40 + i,
      tint: [1, 2, i % 256],
    });
    const entities = Array.from({ length: 600 }, (_, i) => add(world, Loot(valuesOf(i))));
    for (let i = 0; i < 600; i += 3) world.removeComponent(entities[i], Loot);
    for (let round = 0; round < 20; round++) for (let i = 1; i < 600; i += 3) world.set(entities[i], Loot, valuesOf(i));
    expect(world.query(Loot).map((entity) => world.get(entity, Loot))).toEqual(
      entities.flatMap((_, i) => (i % 3 ? [valuesOf(i)] : [])),
    );
    world.addComponent(entities[0], Loot());
    expect(world.get(entities[0], Loot)).toEqual({
      gold: 5,
      rare: false,
      label: '',
      marks: [],
      owner: 0,
      tint: [0, 0, 0],
    });
  },
);

test('names are freed with their entity, but events can still name the dead', () => {
  const world = createWorld();
  world.spawn('player', { x: 0, y: 0, name: 'hero', health: 1e9 });
  for (let i = 0; i < 3000; i++) {
    world.spawn('kamikaze', { x: 1, y: 0, name: `a rather long name, number ${i}` });
    world.step();
  }
  const [{ source, target }] = world.events;
  expect([world.nameOf(source), world.kindOf(source), world.findEntity('hero')]).toEqual([
    'a rather long name, number 2999',
    'kamikaze',
    target,
  ]);
  expect(world.snapshot().length).toBeLessThan(16_000);
});

test('systems run in phase order over their query, and columns stay good while they spawn and emit', () => {
  const order = [];
  const drift = defineSystem({
    name: 'drift',
    phase: 'steer',
    query: [Velocity],
    without: [Playable],
    run(world, slots) {
      const { x } = world.columns(Velocity);
      for (let i = 0; i < 2000; i++) world.addComponent(world.createEntity('n'.repeat(999)), Loot());
      for (let i = 0; i < 2000; i++) world.emit('noise');
      for (const slot of slots) x[slot] = 120;
      order.push('steer');
    },
  });
  const systems = [
    everyTick(() => order.push('commit'), 'commit'),
    drift,
    everyTick(() => order.push('input'), 'input'),
  ];
  const world = createWorld({ systems, components: [Loot] });
  const [body, hero] = [add(world, Transform(0, 0), Velocity()), addPlayer(world, 0, 0, Velocity())];
  world.step();
  expect(order).toEqual(['input', 'steer', 'commit']);
  expect([positionOf(world, body).x, positionOf(world, hero).x, world.events.length]).toEqual([2, 0, 2000]);
});

test('a system that throws leaves the world between ticks', () => {
  const world = createWorld({ systems: [everyTick((world) => world.tick === 1 && world.step())] });
  expect(() => world.step()).toThrow(/step\(\) cannot run inside a tick/);
  world.step();
  expect(world.tick).toBe(2);
});

test("a kind of the game's own spawns with defaults, and tuning reaches living and later ones", () => {
  const chest = defineKind('chest', {
    keys: ['gold'],
    defaults: { gold: 9, health: 3 },
    components: ({ gold }) => [Loot({ gold })],
  });
  const world = createWorld({ enemies: [chest], components: [Loot] });
  const early = world.spawn(chest, { x: 0, y: 0, gold: undefined });
  expect([world.get(early, Loot).gold, world.get(early, Health).current]).toEqual([9, 3]);
  const snapshot = world.snapshot();
  world.tune('chest', Loot, { gold: 50 });
  expect([early, world.spawn('chest', { x: 0, y: 0 })].map((entity) => world.get(entity, Loot).gold)).toEqual([50, 50]);
  world.restore(snapshot);
  expect(world.get(world.spawn(chest, { x: 0, y: 0 }), Loot).gold).toBe(9);
});

test.each([
  [(world, hero) => world.transform(hero).setPosition(1, NaN), /position's y must be a finite number.*NaN/],
  [(world, hero) => world.transform(hero).setHeading(Infinity, 0), /heading's x/],
  [(world, hero) => world.set(hero, Transform, { x: 5, y: 1e39 }), /Transform's y.*overflows/],
  [(world, hero) => world.set(hero, Transform, { headingX: 0 }), /setHeading/],
  [(world, hero) => world.set(hero, Transform, { z: 0 }), /no key "z"/],
  [(world, hero) => world.get(hero, Velocity), /no Velocity on entity "Hero".*addComponent/],
  [(world, hero) => world.addComponent(hero, Loot()), /doesn't know the component Loot.*createWorld/],
  [(world, hero) => world.addComponent(hero, Playable), /Call the component.*Playable\(\)/],
  [(world, hero) => world.addComponent(hero, Collider(-1)), /Collider's width/],
  [(world, hero) => world.addComponent(hero, Transform(1)), /Transform's y/],
  [(world) => world.transform(12.5), /12.5 is not an entity/],
  [(world) => world.spawn('sentri', { x: 0, y: 0 }), /no kind "sentri". Did you mean "sentry"/],
  [(world) => world.spawn('sentry', { x: 0, y: 0, sight: { rnage: 1 } }), /Did you mean "range"/],
  [(world) => world.spawn(defineKind('elf'), { x: 0, y: 0 }), /createWorld\({ enemies }\)/],
  [(world) => world.update(-1), /seconds passed to update/],
  [(world) => world.setScaleFactor(NaN), /scale factor/],
  [(world) => world.reserve(1e9), /"capacity" must be a whole number from 1 to 2097152/],
  [() => createWorld({ capcity: 5 }), /Did you mean "capacity"/],
  [() => createWorld({ level: Promise.resolve() }), /await readLevel/],
  [() => createWorld({ components: [defineComponent('Health', {})] }), /Two components are named "Health"/],
  [() => defineComponent('Bad', { a: 'float' }), /type of Bad's field "a" must be one of/],
  [() => defineSystem({ name: 'late', phase: 'later', run() {} }), /phase of the system "late"/],
])('bad input %# gets a clear error and changes nothing', (misuse, message) => {
  const world = createWorld();
  const hero = world.createEntity('Hero');
  world.addComponent(hero, Transform(0, 0));
  const hash = world.hash();
  expect(() => misuse(world, hero)).toThrow(FoecraftError);
  expect(() => misuse(world, hero)).toThrow(message);
  expect(world.hash()).toBe(hash);
});
