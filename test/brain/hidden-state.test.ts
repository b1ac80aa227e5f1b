import { expect, test } from 'vitest';
import { Health } from '../../src/core/bodies/components.ts';
import { findHiddenState } from '../../src/debug/hidden-state.ts';
import type { Behaviour } from '../../src/modules/brains/behaviours/behaviour.ts';
import { defineAction } from '../../src/modules/brains/behaviours/leaves.ts';
import { sequence, wait } from '../../src/modules/brains/behaviours/tree.ts';
import { script } from './scripted.ts';

const check = (brain: Behaviour) => findHiddenState(script().start(brain).world, { ticks: 40 });

test('an action that keeps its numbers in its state passes, and the world is put back', () => {
  const { world } = script().start(
    defineAction('drift', {
      state: { total: 'f32' },
      tick(agent, state) {
        state.total += agent.random();
        return 'running';
      },
    }),
  );
  const hash = world.hash();
  expect(findHiddenState(world)).toBeUndefined();
  expect(world.hash()).toBe(hash);
});

test('a counter in a closure is traced to the field that it reaches', () => {
  let count = 0;
  const leak = defineAction('leak', {
    state: { copy: 'i32' },
    tick(_, state) {
      state.copy = ++count;
      return 'running';
    },
  });
  const found = check(sequence(wait(5 / 60), leak));
  expect(found).toMatchObject({ tick: 5, field: 'Brain sequence/leak.copy', first: '1', second: '2' });
  expect(found?.message).toMatch(/^After tick 5, Brain sequence\/leak.copy of subject \d+ was 1 the first time/);
});

test('a variable written long before it is read is found by going all the way back', () => {
  let late = false;
  const leak = defineAction('leak', {
    tick(agent) {
      if (agent.world.tick === 30) late = true;
      if (agent.world.tick === 10 && late) agent.set(Health, 'current', 7);
      return 'running';
    },
  });
  expect(check(leak)).toMatchObject({ tick: 10, field: 'Health.current', first: '100', second: '7' });
});

test('a difference that shows only in events is found', () => {
  let count = 0;
  const shout = defineAction('shout', {
    tick(agent) {
      agent.world.emit('boo', { value: count++ });
      return 'running';
    },
  });
  expect(check(shout)).toMatchObject({ tick: 1, field: 'events[0]' });
});
