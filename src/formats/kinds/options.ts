import type { ComponentType } from '../../core/ecs/index.ts';
import { FoecraftError } from '../../core/math/index.ts';
import type { Kind, World } from '../../core/world/index.ts';
import { defineKind, isOptionGroup, mergeOptions } from '../../core/world/index.ts';
import { checkAttacks } from '../../modules/attacks/index.ts';
import { optionAt, type Recipe, sameValue, tryRecipe, withOption } from '../../modules/enemy/index.ts';
import { sampleWorld } from './build.ts';

/** One option of a kind, by the name that definitions, `spawn`, levels, the editor and the debugger share. */
export interface KindOption {
  /** Nested options are joined by dots, as in 'sight.range'. */
  readonly key: string;
  /** What an entity gets when it isn't given, if that is known. */
  readonly value?: unknown;
  /** @internal The component's field that holds it as it is given, if any. */
  readonly field?: readonly [type: ComponentType, field: string];
}

type Options = Record<string, unknown>;

/** Fields whose options go by other names than theirs or their component's. */
const RENAMED: Readonly<Record<string, string>> = { 'Health.max': 'health', 'Turning.rate': 'turnRate' };
/** Options that no field holds as they are given, with their defaults. */
const TRANSLATED: Options = { 'sight.spread': 'fan', 'memory.choose': 'nearest', 'weapon.band': [80, 140] };
/** The options that belong to one entity, and so to no kind. */
const PLACEMENT = ['x', 'y', 'name'];

const known = new WeakMap<Kind, readonly KindOption[]>();

const isPlain = (value: unknown): boolean =>
  Array.isArray(value) || isOptionGroup(value)
    ? Object.values(value).every(isPlain)
    : value === null || ['number', 'string', 'boolean', 'undefined'].includes(typeof value);

/** Each value that JSON could hold, by its dotted key. */
function leavesOf(options: Options, above = ''): [string, unknown][] {
  return Object.entries(options).flatMap(([key, value]): [string, unknown][] => {
    if (isOptionGroup(value)) return leavesOf(value, `${above}${key}.`);
    return isPlain(value) && value !== undefined && value !== null ? [[above + key, value]] : [];
  });
}

const definedOptionsOf = (kind: Kind): Options => ({ ...kind.defaults, ...kind.moduleOptions });

/** Options with dotted keys, as nested ones. */
export const nested = (options: Readonly<Options>): Options =>
  Object.entries(options).reduce<Options>((all, [key, value]) => withOption(all, key.split('.'), value), {});

/** A kind's recipe with some options changed, or why they are refused. */
export function recipeWith(world: World, kind: Kind, changes: Readonly<Options>): Recipe | Error {
  const defined = definedOptionsOf(kind);
  const whole = Object.entries(nested(changes)).map(([key, value]) => [key, mergeOptions(defined[key], value)]);
  return tryRecipe(world, kind, { ...Object.fromEntries(whole), x: 0, y: 0 });
}

/** Finds which option sets each field by trying the likely ones, so that no table of them can go stale. */
function fieldOptionsOf(world: World, kind: Kind, leaves: readonly [string, unknown][]): KindOption[] {
  const recipe = recipeWith(world, kind, {});
  if (recipe instanceof Error) return [];
  const keys = [...kind.keys, ...Object.keys(kind.moduleOptions ?? {})].filter((key) => !PLACEMENT.includes(key));
  return [...recipe].flatMap(([type, values]) =>
    Object.entries(values).flatMap(([field, value]): KindOption[] => {
      if (typeof value !== 'number' && typeof value !== 'boolean') return [];
      const group = type.componentName.replace(/^foecraft:/, '').replace(/^./, (first) => first.toLowerCase());
      const equal = leaves.filter(([, given]) => given === value).map(([key]) => key);
      const likely = [RENAMED[`${type.componentName}.${field}`] ?? `${group}.${field}`, field, group, ...equal];
      const probes = typeof value === 'boolean' ? [!value] : [value + 1, value / 2 || 0.5, value + 2, 1];
      const sets = (key: string): boolean =>
        probes.some((probe) => {
          const changed = probe === value ? undefined : recipeWith(world, kind, { [key]: probe });
          return changed instanceof Map && sameValue(type.schema[field]!, changed.get(type)?.[field], probe);
        });
      const key = likely.filter((it) => keys.includes(it.split('.')[0]!)).find(sets);
      return key ? [{ key, value, field: [type, field] }] : [];
    }),
  );
}

/** Every option that suits each of some attacks, with its default where the attack leaves it out. */
function attackOptionsOf(definitions: unknown): KindOption[] {
  const resolve = (given: unknown): ReturnType<typeof checkAttacks>['attacks'] => {
    try {
      return checkAttacks(given).attacks;
    } catch (error) {
      if (error instanceof FoecraftError) return [];
      throw error;
    }
  };
  return resolve(definitions).flatMap(({ name, ...attack }) =>
    leavesOf(attack)
      .filter(([key, value]) => resolve(withOption(definitions, [name, ...key.split('.')], value)).length > 0)
      .map(([key, value]) => ({ key: `attacks.${name}.${key}`, value })),
  );
}

/** `optionsOfKind` for a kind that may need what only this world has. */
export function optionsIn(world: World, kind: Kind): readonly KindOption[] {
  if (known.has(kind)) return known.get(kind)!;
  const defined = definedOptionsOf(kind);
  const leaves = leavesOf(defined);
  const options = new Map<string, KindOption>(leaves.map(([key, value]) => [key, { key, value }]));
  for (const option of fieldOptionsOf(world, kind, leaves)) options.set(option.key, option);
  for (const option of attackOptionsOf(kind.moduleOptions?.attacks)) options.set(option.key, option);
  const hasGroup = (group: string): boolean => [...options.keys()].some((key) => key.startsWith(`${group}.`));
  for (const [key, value] of Object.entries(TRANSLATED)) {
    if (!options.has(key) && hasGroup(key.split('.')[0]!)) options.set(key, { key, value });
  }
  const shorthands = Object.keys(shorthandsOf(kind)).map((key) => key.split('.')[0]);
  for (const key of kind.keys) {
    const listed = options.has(key) || hasGroup(key) || shorthands.includes(key) || PLACEMENT.includes(key);
    if (!listed && isPlain(optionAt(defined, [key]))) options.set(key, { key });
  }
  known.set(kind, [...options.values()]);
  return known.get(kind)!;
}

/** A kind's short names for nested options. */
export const shorthandsOf = ({ definition }: Kind): Readonly<Record<string, string>> =>
  (definition as { shorthands?: Record<string, string> } | undefined)?.shorthands ?? {};

/** The options of a kind with their values, for a form. Those that any kind may take are listed only if it has them. */
export function optionsOfKind(kind: Kind): readonly KindOption[] {
  const world = sampleWorld();
  // Its options may name kinds that only its own game has.
  const texts = JSON.stringify(leavesOf(kind.moduleOptions ?? {})).match(/(?<=")[^"]+(?=")/g) ?? [];
  const named = known.has(kind) ? [] : texts.map((name) => defineKind(name));
  return world.lookup.supposing(named, () => optionsIn(world, kind));
}
