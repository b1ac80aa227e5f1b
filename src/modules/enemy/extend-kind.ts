import type { ComponentData } from '../../core/ecs/index.ts';
import { checkKeys, FoecraftError, show } from '../../core/math/index.ts';
import type { Kind, KindOptions, SpawnOptions } from '../../core/world/index.ts';
import { checkModules, defineKind, isOptionGroup, MODULE_KEYS, mergeOptions } from '../../core/world/index.ts';
import type { EnemyDefinition } from './define-enemy.ts';
import { expandShorthands } from './option-paths.ts';

/** Options as a child gives them: any part of a nested one may be left to the parent. */
type Changes<T> = T extends readonly unknown[] | ((...values: never[]) => unknown) | { readonly name: string }
  ? T
  : { [Key in keyof T]?: Changes<T[Key]> };

/** A kind as a change to another. It takes every option of its parent. */
export type ExtendedDefinition<Base extends object, Own extends object = object> = {
  /** The parent: a stock kind such as `guard`, one of the bestiary, or your own. */
  extends: Kind<Base>;
  /** More components, after the parent's. */
  components?(options: KindOptions<NoInfer<Base> & Own>): readonly ComponentData[];
} & Changes<NoInfer<Base>> &
  Changes<Omit<EnemyDefinition<Own>, 'components' | 'bare' | keyof NoInfer<Base>>>;

type Options = Record<string, unknown>;
type Definition = EnemyDefinition<Options>;
export type Extension = Partial<Definition> & { extends: Kind };

/** The options that belong to one entity, and so to no definition. */
const PLACEMENT = ['x', 'y', 'name'];

/** A kind's parent, then that one's, and so on. */
export const ancestorsOf = ({ parent }: Kind): Kind[] => (parent ? [parent, ...ancestorsOf(parent)] : []);

function checkParent(what: string, parent: Kind): void {
  if (typeof parent?.build === 'function') return;
  const mend = "Give the kind itself, as in `import { guard } from 'foecraft'`. Only JSON names its parent";
  throw new FoecraftError(`${what} extends ${show(parent)}, which is no kind. ${mend}.`);
}

/** The parent's definition with the child's laid over it. */
function mergeDefinitions(base: Partial<Definition>, child: Partial<Definition>, what: string): Definition {
  const { keys = [], defaults = {}, requires, components, shorthands, ...given } = child;
  if (!Array.isArray(keys) || !isOptionGroup(defaults) || (components && typeof components !== 'function')) {
    throw new FoecraftError(`${what} needs a list as "keys", an object as "defaults" and a function as "components".`);
  }
  const ownKeys = [...new Set([...(base.keys ?? []), ...keys])];
  const allShorthands = { ...base.shorthands, ...shorthands };
  const changes = Object.entries(expandShorthands({ ...given, ...defaults }, allShorthands));
  const isDefault = (key: string): boolean => ownKeys.includes(key) || Object.hasOwn(base.defaults ?? {}, key);
  const merged = mergeOptions(base, {
    ...Object.fromEntries(changes.filter(([key]) => !isDefault(key))),
    defaults: Object.fromEntries(changes.filter(([key]) => isDefault(key))),
  }) as Definition;
  const inherited = base.components;
  return {
    ...merged,
    keys: ownKeys,
    shorthands: allShorthands,
    requires: [...new Set([...(base.requires ?? []), ...checkModules(`${what}'s "requires"`, requires)])],
    components:
      inherited && components
        ? (options) => [...inherited(options), ...components(options)]
        : (inherited ?? components),
  };
}

/** A kind from `defineKind`, such as the kamikaze, as the definition of an enemy with no body of its own. */
function definitionOf(kind: Kind): Partial<Definition> {
  const ownOptions = (options: object): SpawnOptions =>
    Object.fromEntries(Object.entries(options).filter(([key]) => kind.keys.includes(key))) as unknown as SpawnOptions;
  return {
    bare: true,
    keys: kind.keys.filter((key) => !PLACEMENT.includes(key)),
    defaults: { ...kind.defaults, ...kind.moduleOptions },
    requires: kind.requires,
    components: (options) => kind.build(ownOptions(options)),
  };
}

function brainless(name: string, definition: Definition): Kind {
  const { bare: _, keys, defaults, requires, components, shorthands, ...given } = definition;
  const kind = defineKind<Options>(name, {
    keys,
    defaults: { ...given, ...defaults },
    requires,
    components: (options) => components!(expandShorthands(options, shorthands)),
  });
  return { ...kind, definition };
}

function errorOf(kind: Kind): unknown {
  try {
    kind.build({ x: 0, y: 0 });
    return undefined;
  } catch (error) {
    return error;
  }
}

/** Makes a kind from another. `define` is `defineEnemy` for a definition that extends nothing. */
export function extendKind(
  name: string,
  extension: Extension,
  define: (name: string, definition: Definition) => Kind,
): Kind {
  const what = `The definition of ${show(name)}`;
  const { extends: parent, ...child } = extension;
  checkParent(what, parent);
  const base: Partial<Definition> = parent.definition ?? definitionOf(parent);
  const { keys: _keys, defaults: _defaults, shorthands: _shorthands, requires: _requires, ...given } = child;
  const definition = mergeDefinitions(base, child, what);
  const options = [...parent.keys, ...definition.keys!, ...Object.keys(MODULE_KEYS)];
  const known = [...new Set(['brain', 'components', ...options])].filter((key) => !PLACEMENT.includes(key));
  // `define` knows further keys that only definitions take, so only its refusal is put in the parent's terms.
  const make = (): Kind => (definition.brain ? define(name, definition) : brainless(name, definition));
  let kind: Kind;
  try {
    kind = make();
  } catch (error) {
    const unknown = Object.keys(given).find((key) => String(error).includes(`no key ${show(key)}`));
    if (unknown) checkKeys(what, { [unknown]: 0 }, known);
    throw error;
  }
  // Its numbers are checked now, unless it may have an option that each spawn must give.
  const fault = child.keys ? undefined : errorOf(kind);
  if (fault && String(fault) !== String(errorOf(parent))) throw fault;
  const defaults: Options = kind.defaults;
  const groups = Object.keys(defaults).filter((key) => isOptionGroup(defaults[key]));
  const { build } = kind;
  return Object.assign(kind, {
    keys: [...new Set(kind.keys)],
    build(spawned: SpawnOptions & Options): ComponentData[] {
      const merged = groups
        .filter((key) => spawned?.[key])
        .map((key) => [key, mergeOptions(defaults[key], spawned[key])]);
      return build(merged.length > 0 ? { ...spawned, ...Object.fromEntries(merged) } : spawned);
    },
    parent,
    rebase: (other: Kind) => extendKind(name, { ...extension, extends: other }, define),
  });
}
