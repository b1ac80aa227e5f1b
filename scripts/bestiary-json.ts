// Writes the bestiary's TypeScript as JSON, by running it against a library that notes each call. So the playground's
// copies can't go stale.
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { isOptionGroup } from '../src/core/world/index.ts';
import { STOCK_NODES } from '../src/formats/kinds/nodes.ts';
import * as library from '../src/index.ts';

const ENTRY = fileURLToPath(new URL('../src/bestiary/index.ts', import.meta.url));

type Json = Record<string, unknown>;

/** Thrown at a value that only code can hold. */
class NeedsCode extends Error {}

/** Runs the bestiary, and returns its exports. */
function runWith(api: object): Record<string, library.Kind> {
  const { outputFiles } = buildSync({
    entryPoints: [ENTRY],
    bundle: true,
    format: 'cjs',
    write: false,
    external: ['../index.ts'],
  });
  const module = { exports: {} };
  new Function('module', 'require', outputFiles[0]!.text)(module, () => api);
  return module.exports;
}

/**
 * Each beast's definition. One that needs no code stands alone, brain and all. Any other extends its namesake, with
 * the options that JSON can hold.
 */
export function bestiaryAsJson(): Record<string, Json> {
  const calls = new Map<unknown, [name: string, values: unknown[]]>();
  const definitions = new Map<unknown, Json>();
  const api: Json = { ...library };
  for (const name of Object.keys(STOCK_NODES)) {
    const node = api[name];
    if (typeof node !== 'function') calls.set(node, [name, []]);
    else {
      api[name] = (...values: unknown[]) => {
        const made = node(...values);
        calls.set(made, [name, values]);
        return made;
      };
    }
  }
  api.defineEnemy = (name: string, definition: library.EnemyDefinition<object>) => {
    const kind = library.defineEnemy(name, definition);
    definitions.set(kind, { ...definition });
    return kind;
  };

  function toJson(value: unknown): unknown {
    const [name, values = []] = calls.get(value) ?? [];
    if (name)
      return values.length === 0
        ? name
        : { [name]: toJson(values.length > 1 || Array.isArray(values[0]) ? values : values[0]) };
    if (Array.isArray(value)) return value.map(toJson);
    if (isOptionGroup(value))
      return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, toJson(inner)]));
    if (typeof (value as library.Kind | undefined)?.build === 'function') return (value as library.Kind).name;
    if (value === Infinity || (value && ['object', 'function'].includes(typeof value))) throw new NeedsCode();
    return value;
  }

  const entries = Object.entries(runWith(api)).map(([name, kind]) => {
    // A scene's world has every module that a beast requires.
    const {
      requires: _,
      keys,
      components,
      defaults,
      shorthands,
      ...given
    } = definitions.get(kind) ?? { components: true };
    let standsAlone = !keys && !components && !shorthands;
    const json = Object.entries({ ...given, ...(defaults as Json) }).flatMap(([key, value]) => {
      try {
        return [[key, toJson(value)]];
      } catch (error) {
        if (!(error instanceof NeedsCode)) throw error;
        standsAlone = false;
        return [];
      }
    });
    return [
      name,
      standsAlone
        ? Object.fromEntries(json)
        : { extends: name, ...Object.fromEntries(json.filter(([key]) => key !== 'extends' && key !== 'bare')) },
    ];
  });
  return Object.fromEntries(entries);
}
