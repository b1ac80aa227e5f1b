import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as foe from '../../src/index.ts';
import { inspectBrain } from '../../src/modules/brains/module.ts';
import { script } from './scripted.ts';

const { createWorld, defineAction, defineCondition, defineEnemy, defineSystem, parallel, sequence, wait } = foe;

test('exit runs once when the entity is destroyed, dies, or is removed by the last system of a tick', () => {
  const { act, log } = script();
  const kind = defineEnemy('subject', { brain: parallel(act('a'), act('b')) });
  const reaper = defineSystem({ name: 'reaper', phase: 'commit', run: (w) => w.destroyEntity(w.findEntity('late')) });
  const world = createWorld({ enemies: [kind], systems: [reaper] });
  const gone = ['-a removed', '-b removed'];
  const [first, second] = [0, 50].map((x) => world.spawn(kind, { x, y: 0 }));
  world.step();
  log.length = 0;
  world.destroyEntity(first!);
  expect(log.splice(0)).toEqual(gone);
  world.damage(second!, 1000);
  world.step();
  expect(log.splice(0)).toEqual(gone);
  world.spawn(kind, { x: 0, y: 0, name: 'late' });
  world.step();
  expect([log, world.entityCount]).toEqual([['+a', '+b', ...gone], 0]);
});

test.each(['between ticks', 'in a tick'])('an exit may spawn, and remove itself and others, %s', (timing) => {
  let exits = 0;
  const kind = defineEnemy('subject', {
    brain: defineAction('last words', {
      tick: () => 'running',
      exit({ world }) {
        exits++;
        world.spawn('exit', { x: 0, y: 0 });
        for (const entity of world.query()) if (world.kindOf(entity) === 'subject') world.destroyEntity(entity);
      },
    }),
  });
  const world = createWorld({ enemies: [kind] });
  const entities = [0, 50, 100].map((x) => world.spawn(kind, { x, y: 0 }));
  world.step();
  if (timing === 'in a tick') {
    world.damage(entities[1]!, 1000);
    world.step();
  } else world.destroyEntity(entities[1]!);
  expect([exits, world.query().map((entity) => world.kindOf(entity))]).toEqual([3, ['exit', 'exit', 'exit']]);
  expect(entities.some((entity) => world.isAlive(entity))).toBe(false);
});

test('restoring runs no hooks', () => {
  const { act, start } = script();
  const { world, run } = start(sequence(act('a', 3), act('b')));
  run();
  const snapshot = world.snapshot();
  run(5);
  world.restore(snapshot);
  expect(run(0)).toEqual([]);
  expect(run(2)).toEqual(['-a success', '+b']);
});

test('a snapshot is refused by a world whose brain has another shape', () => {
  const { act, start } = script();
  const snapshot = start(sequence(act('a'), act('b'))).world.snapshot();
  expect(() => start(sequence(act('b'), act('a'))).world.restore(snapshot)).toThrow(/definitions/);
});

test('state holds each type exactly, starts at zero every time, and refuses what it cannot hold', () => {
  const seen: unknown[] = [];
  const handle = 5 * 2 ** 40 + 77;
  const keep = defineAction('keep', {
    state: { who: 'entity', half: 'f32', whole: 'i32', flag: 'bool' },
    tick(_, state) {
      seen.push([state.who, state.half, state.whole, state.flag]);
      if (state.flag) return 'success';
      Object.assign(state, { who: handle, half: 0.5, whole: -7, flag: true });
      for (const bad of [{ half: NaN }, { half: 1e39 }, { whole: 0.5 }, { who: -1 }, { flag: 1 }]) {
        expect(() => Object.assign(state, bad)).toThrow(/of the action "keep"/);
      }
      return 'running';
    },
  });
  script().start(keep).run(3);
  expect(seen).toEqual([
    [0, 0, 0, false],
    [handle, 0.5, -7, true],
    [0, 0, 0, false],
  ]);
});

test("asking after another agent inside an action leaves the asker's own state in place", () => {
  const nosy = defineAction('nosy', {
    state: { sum: 'i32' },
    tick(agent, state) {
      for (const other of agent.world.query()) inspectBrain(agent.world, other);
      state.sum += agent.slot + 1;
      return 'running';
    },
  });
  const { world, entity, kind, run } = script().start(sequence(wait(0), nosy));
  const other = world.spawn(kind, { x: 50, y: 0 });
  run(3);
  expect([entity, other].map((who) => inspectBrain(world, who)?.active[1]?.state)).toEqual([{ sum: 3 }, { sum: 6 }]);
});

const idle = wait(1);
test.each<[() => unknown, RegExp]>([
  [() => sequence(), /sequence\(\) needs from 1/],
  [() => sequence(idle, undefined as never), /sequence\(\) needs a behaviour, but got undefined/],
  [() => foe.priority(wait as never), /Call it/],
  [() => foe.when((() => true) as never, idle), /defineCondition/],
  [() => foe.when(idle as never, idle), /needs a condition/],
  [() => wait(-1), /seconds of wait/],
  [() => foe.repeat(idle, 0), /times of repeat/],
  [() => foe.weightedRandom(idle as never), /weight/],
  [() => defineAction('a', { tik: () => 'running' } as never), /tick/],
  [() => defineAction('a', { state: { n: 0 }, tick: () => 'running' } as never), /type of "n"/],
  [() => defineCondition('', () => true), /needs a name/],
  [() => foe.stateMachine({ chase: { run: idle, done: 'chaze' as never } }), /"chaze".*"chase"/],
  [() => foe.stateMachine({ a: { run: idle, to: { a: true as never } } }), /state "a" needs a condition/],
  [() => foe.goals({ eat: { run: idle } as never }), /goal "eat"'s "score"/],
  [() => foe.curve(() => 0, { from: 1, to: 1 }), /Make them differ/],
  [() => defineEnemy('x', {} as never), /brain/],
  [
    () =>
      defineEnemy('x', {
        brain: Array(40)
          .fill(0)
          .reduce((twice) => sequence(twice, twice), idle),
      }),
    /4096 nodes/,
  ],
  [
    () =>
      script()
        .start(defineAction('mute', { tick: () => undefined as never }))
        .run(),
    /"mute" returned undefined/,
  ],
])('a mistake is refused with its mend: %#', (mistake, message) => {
  expect(mistake).toThrow(foe.FoecraftError);
  expect(mistake).toThrow(message);
});

/** A random brain of every type of node, whose leaves report to `note`. */
function randomBrain(
  random: () => number,
  note: (id: number, entering: boolean, reason?: string) => void,
  plain = false,
): foe.Behaviour {
  let ids = 0;
  const below = (n: number) => Math.floor(random() * n);
  const beat = (period: number) => (agent: foe.Agent) => Math.floor(agent.world.tick / period) % 3;
  const condition = () => {
    const phase = beat(1 + below(9));
    return defineCondition('beat', (agent) => phase(agent) > 0);
  };
  const make = (depth: number): foe.Behaviour => {
    const one = () => make(depth - 1);
    const some = () => Array.from({ length: 1 + below(3) }, one);
    const id = ids++;
    const leaves = [
      () => wait(below(5) / 60),
      condition,
      ...Array(3).fill(() =>
        defineAction('act', {
          enter: () => note(id, true),
          tick: (agent) => (agent.random() < 0.7 ? 'running' : agent.random() < 0.5 ? 'success' : 'failure'),
          exit: (_, __, reason) => note(id, false, reason),
        }),
      ),
    ];
    const branches = [
      ...[sequence, foe.selector, foe.priority, parallel, foe.race].map((join) => () => join(...some())),
      () => foe.when(condition(), one()),
      () => foe.invert(one()),
      () => foe.repeat(one(), 2),
      () => foe.retry(one(), 2),
      () => foe.cooldown(0.1, one()),
      () => foe.timeout(0.1, one()),
      () => foe.weightedRandom([1, one()], [2, one()]),
      () => foe.goals({ a: { score: beat(3), run: one() }, b: { score: beat(7), run: one() } }),
      () =>
        foe.stateMachine({
          a: { run: one(), to: { b: condition() }, done: 'b', atLeast: below(2) / 20 },
          b: { run: one(), to: { a: condition() }, failed: 'a' },
        }),
    ];
    const guarded = () => foe.priority(foe.when(condition(), one()), foe.when(condition(), one()), one());
    const choices = depth === 0 ? leaves : plain && random() < 0.4 ? [guarded] : branches;
    return choices[below(choices.length)]!();
  };
  return make(4);
}

test('in any brain, enter and exit alternate, just the entered actions are running, and inspection changes nothing', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const entered = new Set<number>();
      const brain = randomBrain(foe.createRandom(seed), (id, entering) => {
        if (entered.has(id) === entering) throw new Error(`Action ${id} ${entering ? 'entered' : 'left'} twice.`);
        entered[entering ? 'add' : 'delete'](id);
      });
      const { world, entity } = script().start(brain, seed);
      for (let tick = 0; tick < 40; tick++) {
        world.step();
        const hash = world.hash();
        expect(inspectBrain(world, entity)?.active.filter(({ type }) => type === 'action').length).toBe(entered.size);
        expect(world.hash()).toBe(hash);
      }
      world.destroyEntity(entity);
      expect(entered.size).toBe(0);
    }),
    { numRuns: 80 },
  );
});

test('skipping the walk down to a running action never changes what a brain does', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      // Under `parallel` every tick takes the whole walk.
      const [short, long] = [sequence, parallel].map((wrap) => {
        const log: unknown[] = [];
        const brain = randomBrain(foe.createRandom(seed), (...entry) => log.push(entry.join()), true);
        const { run, state } = script().start(wrap(brain), seed);
        for (let tick = 0; tick < 100; tick++) log.push(run().length, state());
        return log;
      });
      expect(short).toEqual(long);
    }),
    { numRuns: 80 },
  );
});
