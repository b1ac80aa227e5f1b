import type { World } from '../core/world/index.ts';
import { nested, shorthandsOf } from '../formats/kinds/options.ts';
import { type Edits, isOptionKey } from './edits.ts';

/** An option that has been tuned in the debugger. */
export interface TunedOption {
  readonly kind: string;
  /** Nested options are joined by dots, as in 'sight.range'. */
  readonly key: string;
  readonly value: number;
  /** The kind's short names for the same option, which a file may have used. */
  readonly shorthands: readonly string[];
}

export function tunedOptionsOf(world: World, edits: Edits): TunedOption[] {
  return world.kinds.flatMap((kind) => {
    const short = shorthandsOf(kind);
    return Object.entries(edits.get(kind.name) ?? {})
      .filter(([key]) => isOptionKey(key))
      .map(([key, value]) => ({
        kind: kind.name,
        key,
        value,
        shorthands: Object.keys(short).filter((it) => short[it] === key),
      }));
  });
}

/** A file of kinds, each of which extends the kind of its own name with what was tuned. */
export function kindsFileOf(tuned: readonly TunedOption[]): string {
  const kinds = [...new Set(tuned.map(({ kind }) => kind))].map((name) => {
    const options = tuned.filter(({ kind }) => kind === name).map(({ key, value }) => [key, value]);
    return [name, { extends: name, ...nested(Object.fromEntries(options)) }];
  });
  return `${JSON.stringify({ kinds: Object.fromEntries(kinds) }, null, 2)}\n`;
}
