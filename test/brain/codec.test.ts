import { expect, test } from 'vitest';
import { FoecraftError } from '../../src/core/math/error.ts';
import type { Behaviour } from '../../src/modules/brains/behaviours/behaviour.ts';
import { defineAction } from '../../src/modules/brains/behaviours/leaves.ts';
import { priority, sequence, wait, when } from '../../src/modules/brains/behaviours/tree.ts';
import { Brain } from '../../src/modules/brains/brains.ts';
import { script } from './scripted.ts';

const { act, flag, start } = script();

/** Runs `before` for 30 ticks, then moves its brain through JSON into a world with `after`. */
function carry(before: Behaviour, after: Behaviour) {
  const [from, to] = [start(before), start(after)];
  from.run(30);
  to.run(30);
  const data = JSON.parse(JSON.stringify(from.world.sim.codecs.get(Brain)!.save(0)));
  const resets: string[] = [];
  to.world.sim.codecs.get(Brain)!.load(0, data, (reset) => resets.push(reset));
  return { from, to, resets };
}

test('a wait that is saved halfway ends on time, in a brain that has gained branches', () => {
  const { to, resets } = carry(
    priority(sequence(wait(1), act('after'))),
    priority(when(flag('never'), act('new')), sequence(act('first', 1), wait(1), act('after'))),
  );
  expect(resets).toEqual([]);
  expect(to.run(29)).toEqual([]);
  expect(to.run()).toEqual(['+after']);
});

test('a running node that is gone is reported, and its parent starts over', () => {
  const { to, resets } = carry(sequence(act('a', 2), act('old')), sequence(act('a', 2), act('new')));
  expect(resets).toEqual(['its brain no longer has sequence/old']);
  expect(to.run(2)).toEqual(['+a', '-a success', '+new']);
});

test('a field that is gone or has changed type is reported', () => {
  const old = defineAction('a', {
    state: { gone: 'i32', changed: 'f32', kept: 'f32' },
    enter: (_, state) => void Object.assign(state, { gone: 1, changed: 0.5, kept: 0.25 }),
    tick: () => 'running',
  });
  const { to, resets } = carry(
    old,
    defineAction('a', { state: { kept: 'f32', changed: 'i32' }, tick: () => 'running' }),
  );
  expect(resets).toEqual([
    'a in its brain no longer keeps "gone" as 1',
    'a in its brain no longer keeps "changed" as 0.5',
  ]);
  expect(to.world.sim.codecs.get(Brain)!.save(0)).toMatchObject({
    nodes: [['a', 'running', { kept: 0.25, changed: 0 }]],
  });
});

test.each([null, 7, {}, { events: [], nodes: [3] }, { events: [], nodes: [['wait', 'sleeping']] }])(
  'damaged data is refused: %j',
  (data) => {
    expect(() =>
      start(wait(1))
        .world.sim.codecs.get(Brain)!
        .load(0, data, () => {}),
    ).toThrow(FoecraftError);
  },
);
