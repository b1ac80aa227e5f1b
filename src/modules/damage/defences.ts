import { NOT_NEGATIVE } from '../../core/bodies/index.ts';
import type { ComponentData } from '../../core/ecs/index.ts';
import { defineComponent } from '../../core/ecs/index.ts';
import { checkKeys, checkNumber, FoecraftError, show } from '../../core/math/index.ts';
import { MOST_TICKS } from '../push/index.ts';

export interface ShieldOptions {
  /** The full width of what it covers, round the way its bearer faces, in degrees. Default 120. */
  arc?: number;
  /** The share of a hit that it stops. At 1 it blocks the hit, with its knockback and status. Default 1. */
  reduction?: number;
}

export interface StaggerOptions {
  /** The least health that one hit must take to stagger it. Default 0: any. */
  threshold?: number;
  /** How long it is stunned. Default 0.3. */
  seconds?: number;
  /** Seconds after that in which it can't be staggered again. Default 1. */
  grace?: number;
}

declare module '../../core/world/spawn-options.ts' {
  interface ModuleOptions {
    /** Damage taken off every hit, down to none. Default 0. */
    armour?: number;
    /** The share of each type of damage that it is spared, as in `{ fire: 0.5 }`. Below 0 it takes more. Default none. */
    resist?: Readonly<Record<string, number>>;
    /** Stops hits from the front, unless it is stunned. Default none. */
    shield?: ShieldOptions;
    /** Seconds after a hit in which no other lands. Default 0. */
    invulnerability?: number;
    /** Makes hits stun it briefly. Default: they don't. */
    stagger?: StaggerOptions;
  }
}

const SHARE = [0, 1] as const;
const TICKS = [0, MOST_TICKS] as const;

export const Armour = defineComponent(
  'foecraft:Armour',
  { amount: 'f32' },
  { module: 'damage', pooled: true, ranges: { amount: NOT_NEGATIVE } },
);

/** `types` holds a type of damage on each line, and `shares` how much of each is spared. */
export const Resistances = defineComponent(
  'foecraft:Resistances',
  { types: 'text', shares: 'list' },
  { module: 'damage', pooled: true, ranges: { shares: [-1e6, 1] } },
);

/** Stops the share `reduction` of hits that come from within `arc` degrees round the heading. An arc of 0 lowers it. */
export const Shield = defineComponent(
  'foecraft:Shield',
  { arc: 'f32', reduction: 'f32' },
  { module: 'damage', pooled: true, defaults: { arc: 120, reduction: 1 }, ranges: { arc: [0, 360], reduction: SHARE } },
);

/** Invulnerability frames. `wait` is the ticks until a hit can land again. */
export const Invulnerability = defineComponent(
  'foecraft:Invulnerability',
  { seconds: 'f32', wait: 'i32' },
  { module: 'damage', pooled: true, ranges: { seconds: NOT_NEGATIVE, wait: TICKS } },
);

/** `wait` is the ticks until it can be staggered again. */
export const Stagger = defineComponent(
  'foecraft:Stagger',
  { threshold: 'f32', seconds: 'f32', grace: 'f32', wait: 'i32' },
  {
    module: 'damage',
    pooled: true,
    defaults: { seconds: 0.3, grace: 1 },
    ranges: { threshold: NOT_NEGATIVE, seconds: NOT_NEGATIVE, grace: NOT_NEGATIVE, wait: TICKS },
  },
);

/** Returns `value` if it is an object of numbers that have these keys and are at least zero. */
function numbersOf<Key extends string>(what: string, value: unknown, keys: readonly Key[]): { [K in Key]?: number } {
  checkKeys(what, value as object, keys);
  for (const [key, each] of Object.entries(value as object)) checkNumber(`${what}'s "${key}"`, each ?? 0, 0);
  return value as object;
}

function resistancesOf(value: unknown): ComponentData {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw new FoecraftError(`"resist" must be an object such as { fire: 0.5 }, but is ${show(value)}.`);
  }
  const types = Object.keys(value).sort();
  const shares = types.map((type) => {
    if (type.includes('\n')) throw new FoecraftError(`The type ${show(type)} in "resist" must be one line.`);
    return checkNumber(`The share of ${show(type)} in "resist"`, (value as Record<string, unknown>)[type], -1e6, 1);
  });
  return Resistances({ types: types.join('\n'), shares });
}

/** The spawn options that give an entity defences. */
export const DEFENCES: Readonly<Record<string, (value: unknown) => ComponentData>> = {
  armour: (amount) => Armour({ amount: checkNumber('"armour"', amount, 0) }),
  resist: resistancesOf,
  shield: (options) => Shield(numbersOf('"shield"', options, ['arc', 'reduction'])),
  invulnerability: (seconds) => Invulnerability({ seconds: checkNumber('"invulnerability"', seconds, 0) }),
  stagger: (options) => Stagger(numbersOf('"stagger"', options, ['threshold', 'seconds', 'grace'])),
};
