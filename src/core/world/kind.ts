import { Collider, Health, Team, Transform } from '../bodies/index.ts';
import type { ComponentData } from '../ecs/index.ts';
import {
  checkKeys,
  checkNumber,
  checkPair,
  checkPositive,
  FoecraftError,
  hashText,
  lengthOf,
  show,
} from '../math/index.ts';
import type { Module } from './module.ts';
import { checkModules } from './module.ts';
import type { ModuleOptions } from './spawn-options.ts';
import { MODULE_KEYS, splitOptions } from './spawn-options.ts';
import type { World } from './world.ts';

/** What every kind takes. */
export interface SpawnOptions {
  /** The centre of its box, in world units. */
  x: number;
  y: number;
  name?: string;
  /** The width and height of its box. */
  size?: readonly [number, number];
  /** The way it faces, as a vector. Default [1, 0]. */
  heading?: readonly [number, number];
  /** World units a second. */
  speed?: number;
  health?: number;
  /** Its side, from 0 to 31. */
  team?: number;
}

export type KindOptions<Own> = SpawnOptions & Own & Omit<ModuleOptions, keyof Own>;

export interface KindDefinition<Own extends object> {
  /** The options it takes besides those of every kind. */
  keys?: readonly (keyof Own & string)[];
  /** The values of options that are left out. Without a `size` it has no collider, and without `health` it can't be hurt. */
  defaults?: Partial<KindOptions<NoInfer<Own>>>;
  /** The modules that its components need. A world that knows the kind installs them. */
  requires?: readonly Module[];
  /** Its components besides Transform, Collider, Health and Team. It gets the options with the defaults filled in. */
  components?(options: KindOptions<Own>): readonly ComponentData[];
}

/** A named recipe for an entity, for `world.spawn`, scenes and levels. */
export interface Kind<Own extends object = object> {
  readonly name: string;
  /** Every option that it takes. */
  readonly keys: readonly string[];
  readonly defaults: Readonly<Partial<SpawnOptions>>;
  /** The modules that it brings into a world. */
  readonly requires?: readonly Module[];
  /** The kind that it extends, if any. */
  readonly parent?: Kind;
  /** Checks options and turns them into components. */
  build(options: KindOptions<Own>): ComponentData[];
  /** @internal What the Identity component stores. */
  readonly id: number;
  /** @internal The defaults that it gives to modules' keys, if any. */
  readonly moduleOptions?: Readonly<Record<string, unknown>>;
  /** @internal What `defineEnemy` made it from, with all that it inherits. */
  readonly definition?: object;
  /** @internal Makes it again from another parent. */
  readonly rebase?: (parent: Kind) => Kind;
  /** @internal Whether it is an enemy with a brain and no default body. */
  readonly bare?: boolean;
  /** @internal Gives a world code that holds no state, and so can come with a reloaded kind, as a module can't. */
  equip?(world: World): void;
}

/** What most kinds start from. */
export const BODY = { size: [12, 12], speed: 60, health: 100 } as const;

const COMMON_KEYS = ['x', 'y', 'name', 'size', 'heading', 'speed', 'health', 'team'];

function bodyOf({ x, y, size, heading = [1, 0], speed, health, team }: SpawnOptions): ComponentData[] {
  const { type, values } = Transform(checkNumber('"x"', x), checkNumber('"y"', y));
  const [headingX, headingY] = checkPair('"heading"', heading);
  const length = lengthOf(headingX, headingY);
  const facing = length > 0 ? { headingX: headingX / length + 0, headingY: headingY / length + 0 } : {};
  const body: ComponentData[] = [{ type, values: { ...values, ...facing } }];
  if (speed !== undefined) checkNumber('"speed"', speed, 0);
  if (size !== undefined) body.push(Collider(...checkPair('"size"', size, 0)));
  if (health !== undefined) body.push(Health(checkPositive('"health"', health)));
  if (team !== undefined) body.push(Team(team));
  return body;
}

/** Returns `kind` if it is one. */
export function checkKind(what: string, kind: Kind): Kind {
  if (typeof kind?.build === 'function') return kind;
  throw new FoecraftError(`${what} holds ${show(kind)}. Use defineEnemy or defineKind.`);
}

/** Defines a kind of entity from components. Name it in `createWorld({ enemies })`. */
export function defineKind<Own extends object = object>(name: string, definition: KindDefinition<Own> = {}): Kind<Own> {
  if (typeof name !== 'string' || name === '') throw new FoecraftError(`A kind needs a name, but got ${show(name)}.`);
  checkKeys(`The definition of ${show(name)}`, definition, ['keys', 'defaults', 'requires', 'components']);
  const keys = [...COMMON_KEYS, ...(definition.keys ?? [])];
  checkKeys(`The defaults of ${show(name)}`, definition.defaults ?? {}, [...keys, ...Object.keys(MODULE_KEYS)]);
  const [defaults, moduleOptions] = splitOptions(definition.defaults ?? {}, keys);
  bodyOf({ x: 0, y: 0, ...defaults });
  return {
    name,
    keys,
    defaults,
    moduleOptions,
    requires: checkModules(`"requires" of the kind ${show(name)}`, definition.requires),
    id: hashText(name) || 1,
    build(given) {
      checkKeys(`The kind ${show(name)}`, given, keys);
      const options: typeof given = { ...defaults, ...given };
      for (const key in defaults) (options as Record<string, unknown>)[key] ??= defaults[key as keyof typeof defaults];
      return [...bodyOf(options), ...(definition.components?.(options) ?? [])];
    },
  };
}

/** Makes a kind that a module adds bring that module along, so that it can be extended in a lean world. */
export function setModuleOf(kind: Kind, module: Module): void {
  Object.assign(kind, { requires: [module] });
}
