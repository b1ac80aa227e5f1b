import { expect, test } from 'vitest';
import { goals } from '../../src/modules/brains/behaviours/goals.ts';
import { and } from '../../src/modules/brains/behaviours/leaves.ts';
import { stateMachine } from '../../src/modules/brains/behaviours/state-machine.ts';
import { cooldown, priority, sequence, wait, when } from '../../src/modules/brains/behaviours/tree.ts';
import { inspectBrain } from '../../src/modules/brains/module.ts';
import { script } from './scripted.ts';

test('a report gives the active branch and why each higher one failed', () => {
  const { act, flag, flags, start } = script();
  flags.add('near');
  const { world, entity, run } = start(
    priority(
      when(and(flag('near'), flag('armed')), act('attack')),
      cooldown(2, act('dash', 1)),
      sequence(flag('near'), act('open', 1, 'failure')),
      sequence(wait(1), act('stroll')),
    ),
  );
  run(31);
  const report = inspectBrain(world, entity)!;
  expect(report.active.map(({ path }) => path)).toEqual([
    'priority',
    'priority/sequence#2',
    'priority/sequence#2/wait',
  ]);
  expect(report.passedOver.map(({ reason }) => reason)).toEqual([
    'armed is false',
    'it rests for another 1.5 s',
    'open failed',
  ]);
  expect(report.root.children[0]?.condition?.parts.map(({ holds }) => holds)).toEqual([true, false]);
});

test('a report gives goal scores, and the transitions not taken', () => {
  const { act, flag, start } = script();
  const machine = stateMachine({ graze: { run: act('a'), to: { bolt: flag('scared') } }, bolt: { run: act('b') } });
  const { world, entity, run } = start(
    goals({ sleep: { score: 0.2, run: act('c') }, live: { score: 0.4, run: machine } }),
  );
  run();
  const { root, passedOver, state } = inspectBrain(world, entity)!;
  expect([state, root.children.map(({ score }) => score)]).toEqual(['graze', [0.2, 0.5]]);
  expect(passedOver.map(({ name, reason }) => `${name}: ${reason}`)).toEqual([
    'sleep: it scores 0.2 against 0.5',
    'bolt: scared is false',
  ]);
});

test('an entity without a brain has no report', () => {
  const { world } = script().start(wait(1));
  expect(inspectBrain(world, world.createEntity())).toBeUndefined();
});
