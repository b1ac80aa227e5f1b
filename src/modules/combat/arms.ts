import { FARTHEST, NOT_NEGATIVE } from '../../core/bodies/index.ts';
import { defineComponentWith } from '../../core/ecs/index.ts';
import { checkKeys, checkNumber, checkPair } from '../../core/math/index.ts';

/** What weapons of both sorts take. */
export interface AttackOptions {
  /** Default 10. */
  damage?: number;
  /** Seconds from the first order against a target until it acts. Default 0.2, or 0 for Melee. */
  reaction?: number;
  /** Seconds from starting an attack until it is let go. Default 0.3, or 0.25 for Melee. */
  windUp?: number;
  /** Seconds from one attack until the next may start. Default 1, or 0.75 for Melee. */
  cooldown?: number;
}

export interface WeaponOptions extends AttackOptions {
  /** The projectile's speed, in world units a second. Default 240. */
  speed?: number;
  /** Half its width, in world units. Default 2. */
  radius?: number;
  /** How far it flies, in world units. Default 480. */
  range?: number;
  /** Seconds that it stays lodged in a wall. Default 3. */
  linger?: number;
  /** The distances from which it likes to shoot, for position queries. Default [80, 140]. */
  band?: readonly [number, number];
  /** The full angle within which a shot strays at random, in degrees. Default 0. */
  spread?: number;
  /** Shots in one attack, up to 255. Default 1. */
  burst?: number;
  /** Seconds between them. Default 0.1. */
  burstGap?: number;
  /** Projectiles in one shot, up to 255, spaced evenly over `arc`. Default 1. */
  ring?: number;
  /** In degrees: 360 for a ring, less for a fan. Default 360. */
  arc?: number;
  /** Whether its projectiles hit allies instead of passing them. Default false. */
  friendlyFire?: boolean;
  /** With false it only raises `fired`, for games with projectiles of their own. Default true. */
  projectiles?: boolean;
}

export interface MeleeOptions extends AttackOptions {
  /** The widest gap between the two bodies that it strikes across, in world units. With 0 it strikes what it touches. Default 8. */
  reach?: number;
}

/** The defaults of a projectile. */
export const ARROW = { speed: 240, radius: 2, damage: 10, range: 480, linger: 3 } as const;

export const DISTANCE = [0, FARTHEST] as const;
const SECONDS = [0, 3600] as const;
const ATTACK = { damage: 'f32', reaction: 'f32', windUp: 'f32', cooldown: 'f32' } as const;
const ATTACK_RANGES = { damage: NOT_NEGATIVE, reaction: SECONDS, windUp: SECONDS, cooldown: SECONDS };

const WEAPON = {
  ...ARROW,
  reaction: 0.2,
  windUp: 0.3,
  cooldown: 1,
  spread: 0,
  burst: 1,
  burstGap: 0.1,
  ring: 1,
  arc: 360,
  friendlyFire: false,
  projectiles: true,
};

/** Lets an entity shoot when it is told to attack. */
export const Weapon = defineComponentWith(
  'Weapon',
  {
    ...ATTACK,
    speed: 'f32',
    radius: 'f32',
    range: 'f32',
    linger: 'f32',
    bandMin: 'f32',
    bandMax: 'f32',
    spread: 'f32',
    burst: 'u8',
    burstGap: 'f32',
    ring: 'u8',
    arc: 'f32',
    friendlyFire: 'bool',
    projectiles: 'bool',
  },
  {
    module: 'combat',
    pooled: true,
    defaults: WEAPON,
    ranges: {
      ...ATTACK_RANGES,
      speed: [1e-3, FARTHEST],
      radius: DISTANCE,
      range: DISTANCE,
      linger: SECONDS,
      bandMin: DISTANCE,
      bandMax: DISTANCE,
      spread: [0, 360],
      burst: [1, 255],
      burstGap: SECONDS,
      ring: [1, 255],
      arc: [0, 360],
    },
  },
  (options: WeaponOptions = {}) => {
    checkKeys('"weapon"', options, [...Object.keys(WEAPON), 'band']);
    const { band = [80, 140], ...rest } = options;
    const [bandMin, bandMax] = checkBand(band);
    return { ...rest, bandMin, bandMax };
  },
);

/** Returns `band` if it is a least and a greatest distance. */
export function checkBand(band: unknown): readonly [number, number] {
  const [min, max] = checkPair('"band"', band, 0);
  return [min, checkNumber('"band"[1]', max, min)];
}

/** Lets an entity strike at arm's length when it is told to attack. With a Weapon too, it strikes whom it can reach. */
export const Melee = defineComponentWith(
  'Melee',
  { ...ATTACK, reach: 'f32' },
  {
    module: 'combat',
    pooled: true,
    defaults: { damage: 10, windUp: 0.25, cooldown: 0.75, reach: 8 },
    ranges: { ...ATTACK_RANGES, reach: DISTANCE },
  },
  (options: MeleeOptions = {}) => options,
);

/** Limits how many may wind up and strike at this entity at once. The one that has waited longest goes next. */
export const AttackTokens = defineComponentWith(
  'AttackTokens',
  { count: 'u8' },
  { module: 'combat' },
  (count: number = 1) => ({
    count,
  }),
);
