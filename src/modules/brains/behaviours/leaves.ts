import type { EventType } from '../../../core/ecs/index.ts';
import { checkChoice, checkKeys, show } from '../../../core/math/index.ts';
import type { Agent, Module } from '../../../core/world/index.ts';
import { checkModules } from '../../../core/world/index.ts';
import { type ExitReason, eventKey, type Outcome, type StateOf, type StateSchema } from '../node.ts';
import {
  type Behaviour,
  type Condition,
  checkCondition,
  checkFunction,
  checkName,
  checkSome,
  made,
} from './behaviour.ts';

export interface ActionDefinition<S extends StateSchema> {
  /** The numbers that it keeps while it runs. They start at zero, and are snapshotted and saved. Default none. */
  state?: S;
  /** Runs just before the first `tick`. */
  enter?(agent: Agent, state: StateOf<S>): void;
  /** Runs once a tick, for as long as it answers 'running'. */
  tick(agent: Agent, state: StateOf<S>): Outcome;
  /** Runs exactly once for each start, before any other branch enters. */
  exit?(agent: Agent, state: StateOf<S>, reason: ExitReason): void;
  /** For explanations: a clause that says why it fails as things stand, such as 'it has no Weapon'. It must change nothing. */
  whyFailed?(agent: Agent): string | undefined;
  /** The modules that it needs. A world with an enemy that uses it installs them. */
  requires?: readonly Module[];
}

/** Defines something that an agent does. Keep whatever must outlast a tick in `state` or in components, never in a closure. */
export function defineAction<const S extends StateSchema = Record<never, never>>(
  name: string,
  definition: ActionDefinition<S>,
): Behaviour {
  const what = `action ${show(checkName('An action', name))}`;
  checkKeys(`The ${what}`, definition, ['state', 'enter', 'tick', 'exit', 'whyFailed', 'requires']);
  const { enter, tick, exit, whyFailed } = definition;
  const state: StateSchema = { ...definition.state };
  checkFunction(`The "tick" of the ${what}`, tick);
  for (const hook of [enter, exit, whyFailed]) checkFunction(`Each hook of the ${what}`, hook ?? tick);
  for (const key in state) checkChoice(`The type of ${show(key)} in the ${what}`, state[key], FIELD_TYPES);
  const requires = checkModules(`"requires" of the ${what}`, definition.requires);
  return made({ type: 'action', name, state, requires, hooks: { enter, tick, exit, whyFailed } });
}

const FIELD_TYPES = ['f32', 'i32', 'bool', 'entity'];

/** Defines a question about an agent. Explanations ask it too, so `test` must change nothing and draw no random number. */
export function defineCondition(
  name: string,
  test: (agent: Agent) => boolean,
  options: { requires?: readonly Module[] } = {},
): Condition {
  checkFunction(`The test of the condition ${show(checkName('A condition', name))}`, test);
  checkKeys(`The options of the condition ${show(name)}`, options, ['requires']);
  const requires = checkModules(`"requires" of the condition ${show(name)}`, options.requires);
  return made({ type: 'condition', name, test, requires }) as Condition;
}

function joined(name: string, parts: readonly Condition[], decisive: boolean, answer: boolean): Condition {
  const asks = checkSome(`${name}()`, parts).map((part) => checkCondition(`${name}()`, part));
  const test = (agent: Agent): boolean => {
    for (let i = 0; i < asks.length; i++) if (!asks[i]!.test!(agent) !== decisive) return answer;
    return !answer;
  };
  return made({
    type: 'condition',
    name: `${name}(${asks.map((part) => part.name).join(', ')})`,
    test,
    asks,
    premise: decisive ? undefined : asks[0]!.test,
  }) as Condition;
}

/** Holds when the condition doesn't. */
export const not = (condition: Condition): Condition => joined('not', [condition], true, false);

/** Holds when all the conditions do. */
export const and = (...conditions: Condition[]): Condition => joined('and', conditions, false, false);

/** Holds when any of the conditions does. */
export const or = (...conditions: Condition[]): Condition => joined('or', conditions, true, true);

/** Holds for one tick: the first in which the agent thinks after being the target, or the source, of such an event. */
export function onEvent(type: EventType, role: 'source' | 'target' = 'target'): Condition {
  const event = eventKey(checkName('onEvent()', type), checkChoice("onEvent's role", role, ['source', 'target']));
  return made({ ...defineCondition(event, (agent) => agent.hasEvent(event)), event }) as Condition;
}
