import type { ComponentOptions, Table, Values } from '../ecs/index.ts';
import { checkValue } from '../ecs/index.ts';
import { checkKeys, show } from '../math/index.ts';
import type { Module } from './module.ts';
import { defineModule } from './module.ts';
import type { NumberSchema } from './state-table.ts';
import { numberRecord } from './state-table.ts';

/**
 * Defines a blackboard: values that the whole world shares, such as an alarm level. It is a module, and
 * `world.use(board)` gives an object whose properties read and write them at once. They are snapshotted and saved.
 */
export function defineBlackboard<const S extends NumberSchema>(
  name: string,
  schema: S,
  options: Pick<ComponentOptions<NoInfer<S>>, 'defaults' | 'ranges'> = {},
): Module<Values<S>> {
  checkKeys(`The options of the blackboard ${show(name)}`, options, ['defaults', 'ranges']);
  numberRecord<S>(name, schema, options);
  return defineModule({
    name,
    install({ sim }) {
      const { fields }: Table = sim.ecs.table<S>(name, schema, { ...options, rows: 1 });
      const board = {};
      for (const [field, type] of Object.entries(schema)) {
        const what = `${name}'s ${field}`;
        Object.defineProperty(board, field, {
          enumerable: true,
          get: (): number | boolean => (type === 'bool' ? fields[field]![0] !== 0 : fields[field]![0]!),
          set(value: unknown): void {
            fields[field]![0] = +checkValue(what, type, value, options.ranges?.[field]);
          },
        });
      }
      return Object.freeze(board) as Values<S>;
    },
  });
}
