import fc from 'fast-check';
import {
  createRandom,
  createWorld,
  defineComponent,
  defineSystem,
  Health,
  levelFromRows,
  Obstacle,
  Transform,
} from 'foecraft';
import { afterEach, expect, test, vi } from 'vitest';
import { add, randomRows, run } from '../support/worlds.ts';

const Note = defineComponent('Note', { text: 'text' }, { pooled: true });
const Paint = defineComponent('Paint', { shade: 'u8' }, { cosmetic: true });

/** Spawns, names, edits and opens things at random, from the world's own seed. */
const meddle = defineSystem({
  name: 'meddle',
  phase: 'think',
  run(world) {
    const [x, y] = [world.random() * 128, world.random() * 128];
    const entities = world.query(Transform);
    const someone = entities[Math.floor(world.random() * entities.length)];
    const acts = [
      () => world.spawn('kamikaze', { x, y, size: [6, 6], speed: 200, name: `k${world.tick}` }),
      () => world.spawn('sentry', { x, y, sight: { fov: 200, every: 3 } }),
      () =>
        world.spawn('player', {
          x,
          y,
          health: 20,
          route: [
            [y, x],
            [x, y],
          ],
          loop: true,
        }),
      () => world.spawn('door', { x, y }),
      () => world.setTile(x >> 4, y >> 4, { blocks: world.tick & 15, cost: 1 + (world.tick % 3) }),
      () => someone && world.addComponent(someone, Note({ text: `${world.random(someone)}` })),
      () => someone && world.hasComponent(someone, Obstacle) && world.set(someone, Obstacle, { open: x > 64 }),
      () => world.destroyEntity(someone),
    ];
    acts[Math.floor(world.random() * acts.length)]();
  },
});

afterEach(() => vi.unstubAllGlobals());

test('a snapshot resumes exactly in a fresh world of any capacity and kernels, and in one that ran on', () => {
  fc.assert(
    fc.property(randomRows(8), fc.nat(), fc.nat(120), (rows, seed, ticks) => {
      const make = (options) =>
        createWorld({ level: levelFromRows(rows), components: [Note], systems: [meddle], ...options });
      const world = make({ seed });
      run(world, ticks);
      world.emit('pending', { detail: 'kept' });
      const [snapshot, hash] = [world.snapshot(), world.hash()];
      const future = { events: run(world, 60), hash: world.hash() };
      for (const other of [world, make({ capacity: 200, kernels: 'scalar' })]) {
        other.restore(snapshot);
        expect(other.hash()).toBe(hash);
        expect({ events: run(other, 60), hash: other.hash() }).toEqual(future);
      }
    }),
    { numRuns: 40 },
  );
});

test('the hash ignores capacity, pool rows, dead bytes, art and unused definitions, and nothing else', () => {
  const build = (options, dead, order) => {
    const world = createWorld({ components: [Note, Paint], ...options });
    const entities = [1, 2, 3].map((x) => add(world, Transform(x, 0)));
    world.destroyEntity(add(world, Transform(dead, dead), Note({ text: `${dead}` }), Health(dead)));
    for (const i of order) world.addComponent(entities[i], Note({ text: `note ${i}` }));
    world.addComponent(entities[0], Paint({ shade: dead }));
    return world;
  };
  const world = build({}, 5, [0, 1, 2]);
  const hashes = [world.hash()];
  expect(
    build({ capacity: 9, components: [defineComponent('Spare', { a: 'f32' }), Paint, Note] }, 77, [2, 0, 1]).hash(),
  ).toBe(hashes[0]);
  const [first] = world.query();
  for (const change of [
    () => world.set(first, Note, { text: 'note 9' }),
    () => world.set(first, Transform, { y: 1e-30 }),
    () => world.removeComponent(first, Note),
    () => world.setHostile(3, 4, false),
    () => world.random(),
    () => world.emit('later'),
    () => world.step(),
  ]) {
    change();
    hashes.push(world.hash());
  }
  expect(new Set(hashes).size).toBe(hashes.length);
});

test('a foreign, cut or made-up snapshot is refused, and the world is as it was', () => {
  const world = createWorld({ level: levelFromRows(['..']) });
  add(world, Transform(1, 2));
  const [own, hash] = [world.snapshot(), world.hash()];
  for (const [snapshot, message] of [
    [createWorld({ level: levelFromRows(['.#']) }).snapshot(), /another level/],
    [createWorld({ level: levelFromRows(['..']), components: [Note] }).snapshot(), /definitions/],
    [createWorld({ level: levelFromRows(['..']), tickRate: 30 }).snapshot(), /tick rate/],
    [own.subarray(0, own.length - 1), /cut short/],
    [own.map((byte, i) => (i === 40 ? byte ^ 1 : byte)), /damaged/],
    [new Uint8Array(3), /not a snapshot/],
    ['text', /not a snapshot/],
  ]) {
    expect(() => world.restore(snapshot)).toThrow(message);
    expect(world.hash()).toBe(hash);
  }
});

test("one more draw by one entity changes nobody else's", () => {
  const draws = (extra) => {
    const world = createWorld({ seed: 4 });
    const [a, b] = [world.createEntity(), world.createEntity()];
    if (extra) world.random(a);
    return [world.random(b), world.random(b), world.random()];
  };
  expect(draws(true)).toEqual(draws(false));
  expect(new Set(draws(true)).size).toBe(3);
});

test('tile edits belong to one world, and undoing them restores the hash', () => {
  const level = levelFromRows(['.#']);
  const [world, other] = [createWorld({ level }), createWorld({ level })];
  world.setTile(1, 0, false);
  world.setTile(0, 0, { cost: 3 });
  expect([world.level.isSolid(1, 0), world.level.costAt(0, 0)]).toEqual([false, 3]);
  expect([other.level.isSolid(1, 0), level.isSolid(1, 0), level.costAt(0, 0)]).toEqual([true, true, 1]);
  world.setTile(0, 0, { cost: 1 });
  world.setTile(1, 0, true);
  expect(world.hash()).toBe(other.hash());
});

test('without WebAssembly, or once its memories run out, a world falls back to scalar kernels', () => {
  const random = createRandom(1);
  const seed = Math.floor(random() * 1000);
  const play = () => {
    const world = createWorld({
      level: levelFromRows(Array(8).fill('........')),
      components: [Note],
      systems: [meddle],
      seed,
    });
    run(world, 50);
    return [world.kernels, world.hash()];
  };
  const [kernels, hash] = play();
  const Memory = vi.fn(
    class {
      constructor() {
        throw new RangeError('could not allocate memory');
      }
    },
  );
  vi.stubGlobal('WebAssembly', Object.create(WebAssembly, { Memory: { value: Memory } }));
  expect([kernels, play(), Memory.mock.calls.length]).toEqual(['simd', ['scalar', hash], 1]);
  vi.stubGlobal('WebAssembly', undefined);
  expect(play()).toEqual(['scalar', hash]);
});
