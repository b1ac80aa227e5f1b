import { expect, test } from 'vitest';
import type { Agent } from '../../src/core/world/agent.ts';
import { defineSystem } from '../../src/core/world/system.ts';
import { createWorld } from '../../src/index.ts';
import { curve, goals } from '../../src/modules/brains/behaviours/goals.ts';
import { onEvent } from '../../src/modules/brains/behaviours/leaves.ts';
import { stateMachine } from '../../src/modules/brains/behaviours/state-machine.ts';
import { priority, sequence, when } from '../../src/modules/brains/behaviours/tree.ts';
import { defineEnemy } from '../../src/modules/enemy/define-enemy.ts';
import { script } from './scripted.ts';

test('a machine starts in its first state and takes one transition a tick', () => {
  const { act, flag, flags, start } = script();
  const { run, state } = start(
    stateMachine({ a: { run: act('a'), to: { b: flag('go') } }, b: { run: act('b'), to: { a: flag('go') } } }),
  );
  expect([run(2), state()]).toEqual([['+a'], 'a']);
  flags.add('go');
  expect([run(), state()]).toEqual([['-a interrupted', '+b'], 'b']);
  expect(run()).toEqual(['-b interrupted', '+a']);
});

test('done and failed lead on, and a state without them ends the machine', () => {
  const { act, start } = script();
  const machine = stateMachine({
    a: { run: act('a', 1, 'failure'), done: 'b', failed: 'c' },
    b: { run: act('b') },
    c: { run: act('c', 2) },
  });
  expect(start(sequence(machine, act('after'))).run(2)).toEqual(['+a', '-a failure', '+c', '-c success', '+after']);
});

test('states that end at once in a ring are capped, and go on from there in the next tick', () => {
  const { act, start } = script();
  const { run } = start(
    stateMachine({
      a: { run: act('a', 1), done: 'b' },
      b: { run: act('b', 1), done: 'c' },
      c: { run: act('c', 1), done: 'a' },
    }),
  );
  const entered = () =>
    run()
      .filter((line) => line[0] === '+')
      .join('');
  expect([entered(), entered()]).toEqual(['+a+b+c+a+b+c+a+b', '+c+a+b+c+a+b+c+a']);
});

test('atLeast holds a state against transitions and against its own end', () => {
  const { act, flag, flags, start } = script();
  const { run, state } = start(
    stateMachine(
      { a: { run: act('a'), to: { b: flag('go') } }, b: { run: act('b', 1), done: 'c' }, c: { run: act('c') } },
      { atLeast: 0.25 },
    ),
  );
  const states = Array.from({ length: 31 }, () => {
    run();
    flags.add('go');
    return state();
  });
  expect(states.join('')).toBe(`${'a'.repeat(15)}${'b'.repeat(15)}c`);
});

test("a machine's own transitions apply in every state, and a nested machine starts afresh", () => {
  const { act, flag, flags, start } = script();
  const inner = stateMachine({ one: { run: act('one', 2), done: 'two' }, two: { run: act('two') } });
  const { run, state } = start(
    stateMachine({ calm: { run: inner }, hurt: { run: act('hurt', 2), done: 'calm' } }, { to: { hurt: flag('ouch') } }),
  );
  run(3);
  expect(state()).toBe('two');
  flags.add('ouch');
  expect(run()).toEqual(['-two interrupted', '+hurt']);
  expect(run()).toEqual(['-hurt success', '+one']);
});

test('an event reaches only the party named, once', () => {
  const { act, start } = script();
  const { run, world, entity } = start(
    stateMachine({
      a: { run: act('a'), to: { b: onEvent('poke') } },
      b: { run: act('b'), to: { a: onEvent('poke') } },
    }),
  );
  run();
  world.emit('poke', { source: entity });
  expect(run(2)).toEqual([]);
  world.emit('poke', { target: entity });
  expect(run(3)).toEqual(['-a interrupted', '+b']);
});

test('an event raised late in a tick survives a snapshot and is heard in the next', () => {
  const { act, log } = script();
  const kind = defineEnemy('subject', { brain: priority(when(onEvent('poke', 'source'), act('b', 1)), act('a')) });
  const poke = defineSystem({
    name: 'poke',
    phase: 'commit',
    run: (world) => void (world.tick === 2 && world.emit('poke', { source: world.query()[0]! })),
  });
  const [world, other] = [0, 1].map(() => createWorld({ enemies: [kind], systems: [poke] }));
  world!.spawn(kind, { x: 0, y: 0 });
  world!.step();
  world!.step();
  other!.restore(world!.snapshot());
  expect(log.splice(0)).toEqual(['+a']);
  other!.step();
  expect(log).toEqual(['-a interrupted', '+b', '-b success']);
});

test('the best goal runs, and a rival must beat its bonus', () => {
  const { act, start } = script();
  let rival = 0.4;
  const { run, state } = start(
    goals({ eat: { score: 0.5, run: act('a') }, flee: { score: [() => rival, 1], run: act('b') } }),
  );
  expect([run(), state()]).toEqual([['+a'], 'eat']);
  rival = 0.6;
  expect(run()).toEqual([]);
  rival = 0.7;
  expect([run(), state()]).toEqual([['-a interrupted', '+b'], 'flee']);
  rival = 0.45;
  expect(run()).toEqual([]);
});

test('a goal that fails yields to the next best, and with no score above 0 the goals fail', () => {
  const { act, flag, start } = script();
  let wish = 1;
  const choice = goals({
    best: { score: () => 2 * wish, run: when(flag('never'), act('a')) },
    next: { score: () => wish, run: act('b') },
    broken: { score: () => NaN, run: act('c') },
  });
  const { run } = start(priority(choice, act('idle')));
  expect(run(5)).toEqual(['+b']);
  wish = 0;
  expect(run(5)).toEqual(['-b interrupted', '+idle']);
});

test('curves clamp, bend and run backwards', () => {
  const at = (x: number, options: Parameters<typeof curve>[1]) => curve(() => x, options)({} as Agent);
  expect([-5, 25, 500].map((x) => at(x, { from: 0, to: 100 }))).toEqual([0, 0.25, 1]);
  expect(at(25, { from: 100, to: 0 })).toBe(0.75);
  const shapes = ['quadratic', 'root', 'smooth', 'bell'] as const;
  expect(shapes.map((shape) => at(1, { from: 0, to: 4, shape }))).toEqual([0.0625, 0.5, 0.15625, 0.5625]);
});
