import { checkValue, MAX_CAPACITY, slotOf } from '../../core/ecs/index.ts';
import type { Cursor, StateSchema } from './node.ts';

/** How many words a field takes. A handle outgrows one. */
export const wordsOf = (type: StateSchema[string]): number => (type === 'entity' ? 2 : 1);

/** The quick half of `checkValue`, which needs no message to be made first. */
function holds(type: StateSchema[string], value: unknown): boolean {
  if (typeof value !== 'number') return type === 'bool' && typeof value === 'boolean';
  if (type === 'f32') return Math.abs(value) < 1e38;
  return type === 'i32' ? (value | 0) === value : type === 'entity' && value >= 0 && Number.isSafeInteger(value);
}

/** Makes a class whose properties are a node's numbers, wherever its cursor stands. It refuses what a field cannot hold. */
export function viewOf(schema: StateSchema): new (cursor: Cursor) => object {
  class View {
    // Not a private field: each class would have its own, and the accessors that they share would look it up slowly.
    declare readonly 'foecraft:cursor': Cursor;

    constructor(cursor: Cursor) {
      Object.defineProperty(this, 'foecraft:cursor', { value: cursor });
    }

    static {
      let words = 0;
      for (const [field, type] of Object.entries(schema)) {
        const offset = words;
        words += wordsOf(type);
        // Not on the instances: accessors that differ between objects of one shape make them slow.
        Object.defineProperty(View.prototype, field, {
          enumerable: true,
          get(this: View): number | boolean {
            const { ints, floats, at } = this['foecraft:cursor'];
            if (type === 'f32') return floats[at + offset]!;
            const word = ints[at + offset]!;
            if (type === 'entity') return word + ints[at + offset + 1]! * MAX_CAPACITY;
            return type === 'bool' ? word !== 0 : word;
          },
          set(this: View, value: number): void {
            const { ints, floats, at } = this['foecraft:cursor'];
            if (!holds(type, value))
              checkValue(`The state "${field}" of the action "${this['foecraft:cursor'].owner}"`, type, value);
            if (type === 'f32') floats[at + offset] = value + 0;
            else ints[at + offset] = type === 'entity' ? slotOf(value) : +value;
            if (type === 'entity') ints[at + offset + 1] = value / MAX_CAPACITY;
          },
        });
      }
    }
  }
  return View;
}
