import { checkInteger } from '../../../core/math/index.ts';
import type { NodeType } from '../node.ts';
import {
  type Amount,
  type Behaviour,
  type Condition,
  checkBehaviour,
  checkCondition,
  checkName,
  checkSome,
  made,
  measureOf,
} from './behaviour.ts';

export const TICKS = { ticks: 'i32' } as const;

function branch(type: NodeType, children: readonly Behaviour[], rest?: object): Behaviour {
  const checked = checkSome(`${type}()`, children).map((child) => checkBehaviour(`${type}()`, child));
  return made({ type, name: type, children: checked, ...rest });
}

const timed = (type: NodeType, seconds: Amount): object => ({
  state: TICKS,
  amount: measureOf(`The seconds of ${type}()`, seconds),
});

function counted(type: NodeType, behaviour: Behaviour, times: number): Behaviour {
  if (times === Infinity) return branch(type, [behaviour]);
  checkInteger(`The times of ${type}()`, times, 1, 0x7fffffff);
  return branch(type, [behaviour], { state: { count: 'i32' }, amount: () => times });
}

/** Runs its children in turn, and fails as soon as one fails. */
export const sequence = (...children: Behaviour[]): Behaviour => branch('sequence', children);

/** Tries its children in turn until one succeeds. It stays with a running child; `priority` doesn't. */
export const selector = (...children: Behaviour[]): Behaviour => branch('selector', children);

/** Runs the first child that doesn't fail, asking again in every tick, so that a higher one interrupts a lower one. */
export const priority = (...children: Behaviour[]): Behaviour => branch('priority', children);

/** Runs all its children. It succeeds when all have, and fails as soon as one fails. */
export const parallel = (...children: Behaviour[]): Behaviour => branch('parallel', children);

/** Runs all its children, and ends as the first to end does. */
export const race = (...children: Behaviour[]): Behaviour => branch('race', children);

/** Runs one child, drawn in proportion to its weight. It fails if no weight is above 0. */
export function weightedRandom(...choices: (readonly [weight: Amount, behaviour: Behaviour])[]): Behaviour {
  const scores = choices.map((choice) => measureOf('Each weight of weightedRandom([weight, behaviour])', choice?.[0]));
  return branch(
    'weightedRandom',
    choices.map((choice) => choice[1]),
    { scores },
  );
}

/** Runs a behaviour while a condition holds. Once it doesn't, the behaviour is interrupted and this fails. */
export function when(condition: Condition, behaviour: Behaviour): Behaviour {
  const { name, test } = checkCondition('when()', condition);
  return branch('when', [behaviour], { name: `when ${name}`, test, asks: [condition] });
}

/** Swaps a behaviour's success and failure. */
export const invert = (behaviour: Behaviour): Behaviour => branch('invert', [behaviour]);

/** Starts a behaviour again in the tick after each success, until it has succeeded `times` times or fails. */
export const repeat = (behaviour: Behaviour, times = Infinity): Behaviour => counted('repeat', behaviour, times);

/** Starts a behaviour again in the tick after each failure, until it has failed `times` times or succeeds. */
export const retry = (behaviour: Behaviour, times = Infinity): Behaviour => counted('retry', behaviour, times);

/** Fails for some seconds after its behaviour has succeeded or been interrupted. */
export const cooldown = (seconds: Amount, behaviour: Behaviour): Behaviour =>
  branch('cooldown', [behaviour], timed('cooldown', seconds));

/** Ends a behaviour that has run for some seconds, and fails. */
export const timeout = (seconds: Amount, behaviour: Behaviour): Behaviour =>
  branch('timeout', [behaviour], timed('timeout', seconds));

/** Succeeds after some seconds, counting the tick in which it starts. */
export const wait = (seconds: Amount): Behaviour =>
  made({ type: 'wait', name: 'wait', children: [], ...timed('wait', seconds) });

/** Names a subtree. While it runs, that is the agent's state in `statusOf` and in `state` events. */
export const named = (name: string, behaviour: Behaviour): Behaviour =>
  branch('state', [behaviour], { name: checkName('named()', name) });
