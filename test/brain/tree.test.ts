import { expect, test } from 'vitest';
import { and, not, or } from '../../src/modules/brains/behaviours/leaves.ts';
import {
  cooldown,
  invert,
  named,
  parallel,
  priority,
  race,
  repeat,
  retry,
  selector,
  sequence,
  timeout,
  wait,
  weightedRandom,
  when,
} from '../../src/modules/brains/behaviours/tree.ts';
import { script } from './scripted.ts';

test('an action whose condition turns false is aborted once, before the next branch enters', () => {
  const { act, flag, flags, start } = script();
  const { run } = start(priority(when(flag('on'), act('a')), act('b')));
  flags.add('on');
  expect(run(3)).toEqual(['+a']);
  flags.clear();
  expect(run(3)).toEqual(['-a interrupted', '+b']);
});

test('a condition that turns false before the first tick of its action leaves one exit for each enter', () => {
  const { act, flag, flags, start } = script();
  const { run } = start(priority(when(flag('on'), sequence(wait(2 / 60), act('a'))), act('b')));
  flags.add('on');
  expect(run()).toEqual([]);
  flags.clear();
  expect(run()).toEqual(['+b']);
  flags.add('on');
  expect(run(2)).toEqual(['-b interrupted', '+a']);
  flags.clear();
  expect(run(2)).toEqual(['-a interrupted', '+b']);
});

test('a higher branch ends the lower one before it enters, however deep both are', () => {
  const { act, flag, flags, start } = script();
  const high = selector(flag('never'), sequence(flag('on'), act('high')));
  const { run } = start(priority(high, parallel(act('a'), sequence(act('b')))));
  expect(run(2)).toEqual(['+a', '+b']);
  flags.add('on');
  expect(run()).toEqual(['-a interrupted', '-b interrupted', '+high']);
});

test('a higher branch that fails without acting leaves the lower one alone', () => {
  const { act, flag, start } = script();
  const { run } = start(priority(sequence(not(flag('x')), flag('y'), act('high')), act('low')));
  expect(run(10)).toEqual(['+low']);
});

test('a sequence goes on in the same tick and stops at a failure', () => {
  const { act, start } = script();
  const { run } = start(sequence(act('a', 2), act('b', 1, 'failure'), act('c')));
  expect(run()).toEqual(['+a']);
  expect(run()).toEqual(['-a success', '+b', '-b failure']);
  expect(run()).toEqual(['+a']);
});

test('a selector stays with its running child', () => {
  const { act, flag, flags, start } = script();
  const { run } = start(selector(when(flag('on'), act('a')), act('b', 3)));
  expect(run()).toEqual(['+b']);
  flags.add('on');
  expect(run(3)).toEqual(['-b success', '+a']);
});

test('parallel waits for all and runs each once; a failure ends the rest', () => {
  const { act, start } = script();
  expect(start(sequence(parallel(act('a', 1), act('b', 3)), act('c'))).run(3)).toEqual([
    '+a',
    '-a success',
    '+b',
    '-b success',
    '+c',
  ]);
  expect(start(parallel(act('a'), act('b', 2, 'failure'))).run(2)).toEqual([
    '+a',
    '+b',
    '-b failure',
    '-a interrupted',
  ]);
});

test('a race ends as its first child to end does', () => {
  const { act, start } = script();
  const { run } = start(selector(race(act('a'), act('b', 2, 'failure')), act('c')));
  expect(run(2)).toEqual(['+a', '+b', '-b failure', '-a interrupted', '+c']);
});

test('invert, repeat and retry count as they say', () => {
  const { act, start } = script();
  const entered = (log: string[]) => log.filter((line) => line[0] === '+').join('');
  expect(entered(start(sequence(invert(act('a', 1, 'failure')), act('b'))).run(5))).toBe('+a+b');
  expect(entered(start(sequence(repeat(act('a', 1), 3), act('b'))).run(9))).toBe('+a+a+a+b');
  expect(entered(start(selector(retry(act('a', 1, 'failure'), 2), act('b'))).run(9))).toBe('+a+a+b');
  expect(entered(start(repeat(act('a', 1))).run(4))).toBe('+a+a+a+a');
});

test.each([1, 0.5, 0.1, Math.fround(0.1), 0.35])('a wait of %f s ends in the tick that completes it', (seconds) => {
  const { act, start } = script();
  const { run } = start(sequence(wait(seconds), act('a')));
  expect(run(Math.round(seconds * 60) - 1)).toEqual([]);
  expect(run()).toEqual(['+a']);
});

test('a timeout lets its child run for exactly that long, and says why it ended', () => {
  const { act, start } = script();
  const { run } = start(selector(timeout(0.5, act('a')), act('b')));
  expect(run(30)).toEqual(['+a']);
  expect(run()).toEqual(['-a timeout', '+b']);
});

test('a cooldown keeps counting while other branches run, and a failure does not start it', () => {
  const { act, flag, flags, start } = script();
  const { run } = start(priority(cooldown(0.5, when(flag('on'), act('a', 1))), act('b')));
  expect(run(5)).toEqual(['+b']);
  flags.add('on');
  expect(run()).toEqual(['-b interrupted', '+a', '-a success']);
  expect(run(29)).toEqual(['+b']);
  expect(run()).toEqual(['-b interrupted', '+a', '-a success']);
});

test('weightedRandom draws in proportion, never a zero weight, and the same for the same seed', () => {
  const { act, start } = script();
  const brain = weightedRandom([3, act('a', 1)], [0, act('b', 1)], [() => 1, act('c', 1)]);
  const log = start(brain, 1).run(2000);
  expect(log).not.toContain('+b');
  expect(log.filter((line) => line === '+a').length / 2000).toBeCloseTo(0.75, 1);
  expect(start(brain, 1).run(2000)).toEqual(log);
  expect(start(brain, 2).run(2000)).not.toEqual(log);
});

test('and, or and not follow their truth tables', () => {
  for (const [a, b] of [
    [false, false],
    [false, true],
    [true, false],
    [true, true],
  ]) {
    const { act, flag, flags, start } = script();
    if (a) flags.add('a');
    if (b) flags.add('b');
    const holds = (condition: ReturnType<typeof flag>) => start(when(condition, act('x'))).run().length > 0;
    expect([and(flag('a'), flag('b')), or(flag('a'), flag('b')), not(flag('a'))].map(holds)).toEqual([
      a && b,
      a || b,
      !a,
    ]);
  }
});

test('the state is the innermost name, or else the running action, and each change raises one event', () => {
  const { act, start } = script();
  const brain = sequence(act('a', 2), named('outer', sequence(act('b', 2), named('inner', act('c', 3)), act('d'))));
  const { world, entity, state } = start(brain);
  const seen = Array.from({ length: 6 }, () => {
    world.step();
    return [state(), ...world.events.filter((e) => e.type === 'state' && e.source === entity).map((e) => e.detail)];
  });
  expect(seen).toEqual([['a', 'a'], ['outer', 'outer'], ['inner', 'inner'], ['inner'], ['outer', 'outer'], ['outer']]);
});

test('one subtree used twice keeps separate state for each occurrence', () => {
  const { act, start } = script();
  const twice = act('a', 4);
  const { run } = start(parallel(twice, sequence(wait(3 / 60), twice)));
  expect(run(4)).toEqual(['+a', '+a', '-a success']);
  expect(run()).toEqual([]);
  expect(run()).toEqual(['-a success']);
});
