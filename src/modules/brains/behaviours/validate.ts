import { checkInteger, checkKeys, checkNumber } from '../../../core/math/index.ts';
import type { Agent } from '../../../core/world/index.ts';
import type { Amount } from './behaviour.ts';
import { measureOf } from './behaviour.ts';

/** The checks of options that the stock actions use. Each throws a FoecraftError that begins with `what`. */
export const validate: {
  /** Refuses anything but an object whose keys are all in `known`, and suggests the nearest. */
  keys(what: string, options: unknown, known: readonly string[]): void;
  /** Returns `value` if it is a finite number from `min` to `max`. */
  number(what: string, value: unknown, min?: number, max?: number): number;
  /** Returns `value` if it is a whole number from `min` to `max`. */
  integer(what: string, value: unknown, min: number, max: number): number;
  /** Returns the function that gives an Amount for an agent. A plain number must be at least 0. */
  amount(what: string, amount: Amount): (agent: Agent) => number;
} = { keys: checkKeys, number: checkNumber, integer: checkInteger, amount: measureOf };
