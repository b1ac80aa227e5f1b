import { NOT_NEGATIVE } from '../../core/bodies/index.ts';
import { defineComponentWith } from '../../core/ecs/index.ts';
import { checkInteger, checkKeys } from '../../core/math/index.ts';
import { LOSE_RATIO, readSightOptions, SIGHT_KEYS, type SightOptions } from './sight-options.ts';

export interface SenseOptions extends SightOptions {
  /** It looks once in this many ticks, staggered by slot, and keeps what it saw in between. Default 1. */
  every?: number;
}

/** Makes an entity look for hostile players, team members and living bodies, and raise `spotted` and `lost`. */
export const Sight = defineComponentWith(
  'Sight',
  {
    range: 'f32',
    loseRange: 'f32',
    fov: 'f32',
    nearRadius: 'f32',
    rays: 'u8',
    minRays: 'u8',
    parallel: 'bool',
    every: 'u8',
  },
  {
    module: 'sight',
    // So that the margin between the two stays what it was.
    linked: { range: { field: 'loseRange', ratio: LOSE_RATIO } },
    ranges: {
      range: NOT_NEGATIVE,
      loseRange: NOT_NEGATIVE,
      fov: [0, 360],
      nearRadius: NOT_NEGATIVE,
      rays: [1, 5],
      minRays: [1, 5],
      every: [1, 255],
    },
  },
  (options: SenseOptions = {}) => {
    checkKeys('"sight"', options, [...SIGHT_KEYS, 'every']);
    return { ...readSightOptions(options), every: checkInteger('Sight\'s "every"', options.every ?? 1, 1, 255) };
  },
);
