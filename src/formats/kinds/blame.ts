import { FoecraftError } from '../../core/math/index.ts';
import { isOptionGroup } from '../../core/world/index.ts';
import type { JsonPath } from '../jsonc.ts';
import { Fault } from './source.ts';

/** How often a refused value is tried again with a key left out. */
const MOST_TRIES = 80;

type Key = JsonPath[number];
type Container = Record<Key, unknown>;

function keysOf(value: unknown): Key[] {
  if (!Array.isArray(value)) return isOptionGroup(value) ? Object.keys(value) : [];
  return [...value.keys()].filter((index) => isOptionGroup(value[index]) || Array.isArray(value[index]));
}

function without(value: unknown, [key, ...rest]: JsonPath): unknown {
  const inner = rest.length > 0 ? [without((value as Container)[key!], rest)] : [];
  if (Array.isArray(value)) return value.flatMap((item, index) => (index === key ? inner : [item]));
  const entries = Object.entries(value as Container);
  return Object.fromEntries(entries.flatMap((entry) => (entry[0] === key ? inner.map((it) => [key, it]) : [entry])));
}

/**
 * Returns `make(value)`. If that refuses, it throws a Fault with the path of the key to blame: the innermost without
 * which the refusal is gone or is another. So the checks that TypeScript gets serve JSON too, and need know no paths.
 */
export function blaming<Value, Result>(value: Value, make: (value: Value) => Result): Result {
  let message: string;
  try {
    return make(value);
  } catch (error) {
    if (!(error instanceof FoecraftError)) throw error;
    message = error.message;
  }
  let tries = 0;
  const refusalWithout = (path: JsonPath): string => {
    if (++tries > MOST_TRIES) return message;
    try {
      make(without(value, path) as Value);
      return '';
    } catch (error) {
      return error instanceof Error ? error.message : message;
    }
  };
  const complaint = message.split('Did you mean')[0]!.toLowerCase();
  const isNamed = (key: Key): boolean => typeof key === 'string' && complaint.includes(key.toLowerCase());
  const path: Key[] = [];
  for (let inner: unknown = value; ; inner = (inner as Container)[path.at(-1)!]) {
    const keys = keysOf(inner).sort((a, b) => +isNamed(b) - +isNamed(a));
    const suspects = keys.map((key) => ({ key, refusal: refusalWithout([...path, key]) }));
    const culprit =
      suspects.find(({ refusal }) => refusal === '') ?? suspects.find(({ refusal }) => refusal !== message);
    if (!culprit) throw new Fault(path, message);
    path.push(culprit.key);
  }
}
