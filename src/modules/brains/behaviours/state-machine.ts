import { checkKeys, FoecraftError, show, suggest } from '../../../core/math/index.ts';
import type { Agent } from '../../../core/world/index.ts';
import type { Node } from '../node.ts';
import {
  type Amount,
  type Behaviour,
  type Condition,
  checkBehaviour,
  checkCondition,
  checkSome,
  made,
  measureOf,
} from './behaviour.ts';
import { TICKS } from './tree.ts';

/** Conditions by the state that each leads to, tried in the order written. */
export type Transitions<Name extends string> = { readonly [To in Name]?: Condition };

export interface StateDefinition<Name extends string> {
  /** What the agent does in this state. It may be another machine. */
  run: Behaviour;
  /** Ways out that interrupt `run`. At most one is taken in a tick. */
  to?: Transitions<Name>;
  /** The state that follows when `run` succeeds. Default: the machine succeeds. */
  done?: Name;
  /** The state that follows when `run` fails. Default: the same as `done`, or the machine fails. */
  failed?: Name;
  /** Seconds before the machine may leave this state. Default: the machine's `atLeast`. */
  atLeast?: Amount;
}

export interface MachineOptions<Name extends string> {
  /** Ways into a state from every other one, tried before the state's own. */
  to?: Transitions<Name>;
  /** Seconds before the machine may leave any state. Default 0. */
  atLeast?: Amount;
}

/** A machine that is in one of some named states, beginning with the first. */
export function stateMachine<Name extends string>(
  states: Readonly<Record<Name, StateDefinition<NoInfer<Name>>>>,
  options: MachineOptions<NoInfer<Name>> = {},
): Behaviour {
  const names = checkSome('stateMachine()', Object.keys(states ?? {}));
  checkKeys('The options of stateMachine()', options, ['to', 'atLeast']);
  const children = names.map((name): Node<Agent> => {
    const what = `The state ${show(name)}`;
    checkKeys(what, states[name as Name], ['run', 'to', 'done', 'failed', 'atLeast']);
    const { run, to, done, failed = done, atLeast = options.atLeast } = states[name as Name];
    const indexOf = (next: string | undefined): number => {
      if (next === undefined || names.includes(next)) return names.indexOf(next!);
      throw new FoecraftError(`${what} leads to ${show(next)}, which is no state. ${suggest(String(next), names)}`);
    };
    const shared = Object.entries(options.to ?? {}).filter(([next]) => next !== name);
    const transitions = [...shared, ...Object.entries(to ?? {})].map(([next, condition]) => ({
      to: indexOf(next),
      condition: checkCondition(what, condition as Condition),
    }));
    return {
      type: 'state',
      name,
      children: [checkBehaviour(`${what}'s "run"`, run)],
      transitions,
      next: [indexOf(done), indexOf(failed)],
      state: atLeast === undefined ? undefined : TICKS,
      amount: atLeast === undefined ? undefined : measureOf(`${what}'s "atLeast"`, atLeast),
    };
  });
  return made({ type: 'stateMachine', name: 'stateMachine', children });
}
