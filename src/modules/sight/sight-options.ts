import { checkChoice, checkInteger, checkNumber, checkReach, F32_MAX } from '../../core/math/index.ts';

export interface SightOptions {
  /** How far the observer sees, in world units. Default 160. */
  range?: number;
  /** The full width of the cone, in degrees up to 360. Default 90. */
  fov?: number;
  /** How many points across the target are tried. Default 3. */
  rays?: 1 | 3 | 5;
  /** How many of them must be seen. Default 1. */
  minRays?: number;
  /** Within this many world units it senses all round, though not through walls. Default 0. */
  nearRadius?: number;
  /** How far it keeps a target that it already sees, in world units. Default 1.2 times the range. */
  loseRange?: number;
  /** Whether side rays fan out from the eye, or start beside it and so peek round corners. Default 'fan'. */
  spread?: 'fan' | 'parallel';
}

/** The default `loseRange`, as a multiple of the range. */
export const LOSE_RATIO = 1.2;

export const SIGHT_KEYS = ['range', 'fov', 'rays', 'minRays', 'nearRadius', 'loseRange', 'spread'] as const;

/** Sight options as the Sight component stores them. */
export interface SightValues {
  range: number;
  fov: number;
  rays: number;
  minRays: number;
  nearRadius: number;
  loseRange: number;
  parallel: boolean;
}

/** Checks sight options and fills in the defaults. */
export function readSightOptions(options: SightOptions): SightValues {
  const range = checkReach('Sight\'s "range"', options.range ?? 160);
  const rays = checkChoice('Sight\'s "rays"', options.rays ?? 3, [1, 3, 5]);
  const loseRange = checkReach('Sight\'s "loseRange"', options.loseRange ?? Math.min(LOSE_RATIO * range, F32_MAX));
  return {
    range,
    fov: checkNumber('Sight\'s "fov"', options.fov ?? 90, 0, 360),
    rays,
    minRays: checkInteger('Sight\'s "minRays"', options.minRays ?? 1, 1, rays),
    nearRadius: checkReach('Sight\'s "nearRadius"', options.nearRadius ?? 0),
    loseRange: checkNumber('Sight\'s "loseRange"', loseRange, range),
    parallel: checkChoice('Sight\'s "spread"', options.spread ?? 'fan', ['fan', 'parallel']) === 'parallel',
  };
}
