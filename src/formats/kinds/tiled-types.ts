import type { Kind } from '../../core/world/index.ts';
import { classOfKind } from '../scene/kind-names.ts';
import { optionsOfKind } from './options.ts';

/**
 * Marks a class whose defaults only repeat its kind's. They are ignored when a map is read, so that a change to the
 * kind takes effect before the types are exported again.
 */
export const EXPORTED_MARK = 'foecraft:exported';

/** An object's own shape gives these. */
const DRAWN = ['size', 'route', 'loop', 'goal'];

function memberOf(name: string, value: unknown): object {
  if (typeof value === 'boolean') return { name, type: 'bool', value };
  if (typeof value === 'number' && Math.abs(value) < 1e18) return { name, type: 'float', value };
  const isPair = Array.isArray(value) && value.length === 2 && value.every((item) => typeof item === 'number');
  const text = isPair ? value.join(', ') : typeof value === 'object' ? JSON.stringify(value) : value;
  return { name, type: 'string', value: typeof text === 'string' ? text : '' };
}

/** Kinds as Tiled's custom types: the JSON that its Custom Types Editor imports, with a class for each kind. */
export function tiledTypesOf(kinds: readonly Kind[]): object[] {
  return kinds.map((kind, index) => ({
    id: index + 1,
    name: classOfKind(kind),
    type: 'class',
    useAs: ['object', 'tile'],
    color: '#ffd43d4c',
    drawFill: true,
    members: [
      memberOf(EXPORTED_MARK, true),
      ...optionsOfKind(kind).flatMap(({ key, value }) => (DRAWN.includes(key) ? [] : memberOf(key, value))),
    ],
  }));
}
