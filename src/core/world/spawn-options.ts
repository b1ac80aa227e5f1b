import type { ComponentData } from '../ecs/index.ts';
import { FoecraftError, show } from '../math/index.ts';
import type { Kind, SpawnOptions } from './kind.ts';
import { refuseMissing } from './services/services.ts';

/**
 * The keys that modules add to every kind, with the types of their values. A module augments this interface. A kind's
 * own key of the same name wins.
 */
export interface ModuleOptions {
  /** Whether swarmers, kamikazes and homing flyers that are hostile to it go for it as for a player. Default false. */
  prey?: boolean;
}

/**
 * Turns the value of a module's key into components, or throws a FoecraftError if the value or the entity doesn't suit.
 * It gets the components so far and all of the entity's options. What it returns replaces those of the same type.
 */
export type SpawnOption = (
  value: unknown,
  entity: {
    readonly kind: Kind;
    readonly components: readonly ComponentData[];
    readonly options: Readonly<SpawnOptions>;
  },
) => readonly ComponentData[];

/** The module of each built-in key. Definitions and scenes take these keys, and a world that lacks the module names it. */
export const MODULE_KEYS: Readonly<Record<string, string>> = {
  attacks: 'attack',
  prey: 'core',
  legs: 'platform',
  steps: 'step',
  squad: 'squad',
  openFor: 'door',
  visibility: 'visibility',
  crouching: 'stealth',
  clue: 'clue',
  weight: 'push',
  immune: 'status',
  armour: 'damage',
  resist: 'damage',
  shield: 'damage',
  invulnerability: 'damage',
  stagger: 'damage',
  contact: 'damage',
  death: 'damage',
  outline: 'shape',
};

/** Whether a value is a group of options. A kind, a module or a behaviour is one value, though it is an object. */
export const isOptionGroup = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' &&
  value !== null &&
  !Array.isArray(value) &&
  !['build', 'install', 'test'].some((key) => typeof (value as Record<string, unknown>)[key] === 'function') &&
  Object.getOwnPropertySymbols(value).length === 0;

/** `over` laid on `base`: nested objects are merged, anything else is replaced, and undefined changes nothing. */
export function mergeOptions(base: unknown, over: unknown): unknown {
  if (!isOptionGroup(base) || !isOptionGroup(over)) return over === undefined ? base : over;
  const keys = new Set([...Object.keys(base), ...Object.keys(over)]);
  const own = (record: Record<string, unknown>, key: string): unknown =>
    Object.hasOwn(record, key) ? record[key] : undefined;
  return Object.fromEntries([...keys].map((key) => [key, mergeOptions(own(base, key), own(over, key))]));
}

/** Parts options into those that the kind builds from, and those of modules' keys that aren't among `ownKeys`. */
export function splitOptions<T extends object>(
  options: T,
  ownKeys: readonly string[],
  isModuleKey: (key: string) => boolean = (key) => Object.hasOwn(MODULE_KEYS, key),
): [own: T, ofModules: Record<string, unknown> | undefined] {
  let own = options as Record<string, unknown>;
  let ofModules: Record<string, unknown> | undefined;
  for (const key in options) {
    if (!isModuleKey(key) || ownKeys.includes(key)) continue;
    const { [key]: value, ...rest } = own;
    own = rest;
    if (value !== undefined) ofModules = { ...ofModules, [key]: value };
  }
  return [own as T, ofModules];
}

/** The keys that one world's modules have added. */
export class SpawnOptionSet {
  readonly #byKey = new Map<string, SpawnOption>();
  readonly #isModuleKey = (key: string): boolean => this.#byKey.has(key) || Object.hasOwn(MODULE_KEYS, key);

  get keys(): string[] {
    return [...this.#byKey.keys()].sort();
  }

  add(key: string, option: SpawnOption): void {
    if (this.#byKey.has(key)) throw new FoecraftError(`Two modules add the spawn option ${show(key)}. Rename one.`);
    this.#byKey.set(key, option);
  }

  /** An entity's components: its kind's, then those of each module's key in alphabetical order. */
  build(kind: Kind, given: SpawnOptions): ComponentData[] {
    const [own, spawned] = splitOptions(given, kind.keys, this.#isModuleKey);
    const components = kind.build(own);
    const values = mergeOptions(kind.moduleOptions, spawned) as Record<string, unknown> | undefined;
    if (!values) return components;
    const options = { ...kind.defaults, ...own, ...values };
    for (const key of Object.keys(values).sort()) {
      const option = this.#byKey.get(key) ?? refuseMissing(show(key), MODULE_KEYS[key]!);
      components.push(...option(values[key], { kind, components, options }));
    }
    return components;
  }
}
