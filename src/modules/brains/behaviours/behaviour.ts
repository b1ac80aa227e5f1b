import { checkNumber, FoecraftError, show } from '../../../core/math/index.ts';
import type { Agent } from '../../../core/world/index.ts';
import type { Measure, Node } from '../node.ts';

/** A piece of a brain. It holds no state, so one may be used many times, in many brains. */
export interface Behaviour {
  readonly type: string;
  readonly name: string;
}

/** A named question about an agent. As a behaviour it succeeds when it holds, and fails otherwise. */
export interface Condition extends Behaviour {
  readonly type: 'condition';
  readonly test: (agent: Agent) => boolean;
}

/** A number, or a function that gives each agent its own. The function must change nothing. */
export type Amount = number | ((agent: Agent) => number);

/** Marks what this library made, and copies of it. It is the same symbol in every copy of the library. */
const MADE = Symbol.for('foecraft.behaviour');

export const made = (node: Node<Agent>): Behaviour => ({ ...node, [MADE]: true }) as Behaviour;

/** `Condition` is a public shape, so a game may write one out. */
const isCondition = (value: Behaviour | undefined): boolean =>
  value?.type === 'condition' && typeof value.name === 'string' && typeof (value as Condition).test === 'function';

export function checkName(what: string, name: unknown): string {
  if (typeof name === 'string' && name !== '') return name;
  throw new FoecraftError(`${what} needs a name, but got ${show(name)}.`);
}

export function checkFunction<F>(what: string, value: F): F {
  if (typeof value === 'function') return value;
  throw new FoecraftError(`${what} must be a function, but is ${show(value)}.`);
}

export function checkBehaviour(what: string, value: Behaviour): Node<Agent> {
  if ((value as { [MADE]?: true } | undefined)?.[MADE] || isCondition(value)) return value as Node<Agent>;
  const mend = typeof value === 'function' ? 'Call it, or wrap it' : 'Make one';
  throw new FoecraftError(`${what} needs a behaviour, but got ${show(value)}. ${mend} with defineAction.`);
}

export function checkCondition(what: string, value: Condition): Node<Agent> {
  if (isCondition(value)) return value;
  throw new FoecraftError(`${what} needs a condition, but got ${show(value)}. Make one with defineCondition.`);
}

/** Checks that there are from 1 to `most` of something. */
export function checkSome<T>(what: string, items: readonly T[], most = 4096): readonly T[] {
  if (items.length > 0 && items.length <= most) return items;
  throw new FoecraftError(`${what} needs from 1 to ${most} entries, but got ${items.length}.`);
}

export function measureOf(what: string, amount: Amount): Measure<Agent> {
  if (typeof amount === 'function') return amount;
  checkNumber(what, amount, 0);
  return () => amount;
}
