import { FARTHEST, NOT_NEGATIVE } from '../../core/bodies/index.ts';
import { checkValue, defineComponentWith, type Entity } from '../../core/ecs/index.ts';
import {
  checkBoolean,
  checkChoice,
  checkKeys,
  checkNumber,
  FoecraftError,
  type Point,
  show,
} from '../../core/math/index.ts';

/** An entity or a fixed point. Left out, it is the nearest player. Distances are in world units. */
type Aimed = { target?: Entity | Point };

/** One steering behaviour. `weight` (default 1) scales the velocity that it asks for. */
export type SteeringBehaviour = { weight?: number } & (
  | ({ type: 'seek' | 'pursue' } & Aimed)
  /** `distance`: how near the target must be to matter (default any), or for `arrive` how near is enough (0). */
  | ({ type: 'flee' | 'evade' | 'arrive'; distance?: number } & Aimed)
  /** `distance`: the circle's radius (default 64), or how far off it looks for cover (128). */
  | ({ type: 'orbit'; distance?: number; clockwise?: boolean } & Aimed)
  | ({ type: 'hide'; distance?: number } & Aimed)
  /** Stands halfway between the target and `other`. */
  | ({ type: 'interpose'; other: Entity } & Aimed)
  /** Keeps a slot beside the target: `offset.x` ahead of it and `offset.y` to its right. */
  | ({ type: 'formation'; offset: Point } & Aimed)
  /** Both walk the entity's Route. A patrol turns back at the end of one that doesn't loop, and waits `pause` seconds at each point. */
  | { type: 'follow' | 'wander' }
  | { type: 'patrol'; pause?: number }
  /** `distance`: how far off a flockmate counts. Default 24 for separation, else 64. */
  | { type: 'separation' | 'alignment' | 'cohesion'; distance?: number }
);

export interface SteeringOptions {
  /** World units a second. Default 60. */
  speed?: number;
  /** World units a second, each second; 0 for no limit. Default four times the speed. */
  acceleration?: number;
  /** How fast its course may turn, in degrees a second; 0 for no limit. Default 0. */
  turnRate?: number;
  /** `'weight'` adds the behaviours' velocities up. `'priority'` gives each only the speed that earlier ones left. Default `'weight'`. */
  combine?: 'weight' | 'priority';
}

export const MAX_BEHAVIOURS = 6;

/** Each type with its default amount and its keys. A type's code is its place here plus one, and saves hold it. */
const TYPES = {
  seek: [0, 'target'],
  pursue: [0, 'target'],
  flee: [FARTHEST, 'target', 'distance'],
  evade: [FARTHEST, 'target', 'distance'],
  arrive: [0, 'target', 'distance'],
  orbit: [64, 'target', 'distance', 'clockwise'],
  hide: [128, 'target', 'distance'],
  interpose: [0, 'target', 'other'],
  formation: [0, 'target', 'offset'],
  follow: [0],
  patrol: [0, 'pause'],
  wander: [0],
  separation: [24, 'distance'],
  alignment: [64, 'distance'],
  cohesion: [64, 'distance'],
} as const;

export const TYPE_NAMES = Object.keys(TYPES) as readonly SteeringBehaviour['type'][];

const NUMBERS = ['f32', MAX_BEHAVIOURS] as const;
const ENTITIES = ['entity', MAX_BEHAVIOURS] as const;
const BYTES = ['u8', MAX_BEHAVIOURS] as const;

/** `atPoint` says that the target is (`x`, `y`). `u` and `v` are a behaviour's own: an offset, a direction or a timer. */
const EACH = {
  types: BYTES,
  weights: NUMBERS,
  amounts: NUMBERS,
  targets: ENTITIES,
  others: ENTITIES,
  atPoint: BYTES,
  x: NUMBERS,
  y: NUMBERS,
  u: NUMBERS,
  v: NUMBERS,
} as const;

type Row = Partial<Record<keyof typeof EACH, number>>;
type Loose = SteeringBehaviour & Aimed & { distance?: number; pause?: number; other?: Entity; offset?: Point };

function rowOf(behaviour: Loose, index: number): Row {
  const what = `Steering's behaviour ${index}`;
  const type = checkChoice(`The type of ${what}`, behaviour?.type, TYPE_NAMES);
  const [amount, ...keys] = TYPES[type];
  checkKeys(`${what} (${type})`, behaviour, ['type', 'weight', ...keys]);
  const { target = 0, other, offset, weight = 1, distance, pause } = behaviour;
  const number = (key: string, value: unknown, least = -FARTHEST): number =>
    checkNumber(`The ${key} of ${what}`, value, least, FARTHEST);
  const entity = (key: string, value: unknown): number =>
    checkValue(`The ${key} of ${what}`, 'entity', value) as number;
  return {
    types: TYPE_NAMES.indexOf(type) + 1,
    weights: number('weight', weight, 0),
    amounts: number(pause === undefined ? 'distance' : 'pause', pause ?? distance ?? amount, 0),
    ...(typeof target === 'object'
      ? { atPoint: 1, x: number('target.x', target?.x), y: number('target.y', target?.y) }
      : { targets: entity('target', target) }),
    ...(type === 'interpose' && { others: entity('other', other) }),
    ...(type === 'formation' && { u: number('offset.x', offset?.x), v: number('offset.y', offset?.y) }),
    ...(behaviour.type === 'orbit' && { u: checkBoolean('"clockwise"', behaviour.clockwise ?? true) ? 1 : -1 }),
  };
}

/** With Transform and Velocity, moves by up to six behaviours at once. Add it again to change them. Fields after `byPriority` are working state, and deprecated. */
export const Steering = defineComponentWith(
  'Steering',
  { speed: 'f32', acceleration: 'f32', turnRate: 'f32', byPriority: 'bool', ...EACH },
  {
    module: 'steering',
    pooled: true,
    ranges: { speed: [0, FARTHEST], acceleration: NOT_NEGATIVE, turnRate: NOT_NEGATIVE, types: [0, TYPE_NAMES.length] },
  },
  (behaviours: readonly SteeringBehaviour[], options: SteeringOptions = {}) => {
    if (!Array.isArray(behaviours) || behaviours.length > MAX_BEHAVIOURS) {
      throw new FoecraftError(`Steering takes a list of up to 6 behaviours, but got ${show(behaviours)}.`);
    }
    checkKeys("Steering's options", options, ['speed', 'acceleration', 'turnRate', 'combine']);
    const { speed = 60, acceleration = 4 * speed, turnRate, combine = 'weight' } = options;
    const rows = Array.from(behaviours, rowOf);
    const column = (key: string): number[] =>
      Array.from({ length: MAX_BEHAVIOURS }, (_, i) => rows[i]?.[key as keyof Row] ?? 0);
    return {
      speed,
      acceleration,
      turnRate,
      byPriority: checkChoice('"combine"', combine, ['weight', 'priority']) === 'priority',
      ...Object.fromEntries(Object.keys(EACH).map((key) => [key, column(key)])),
    };
  },
);
