import { defineComponent } from '../../core/ecs/index.ts';
import { F32_MAX } from '../../core/math/index.ts';

/** The kinds of forced move. Saves hold these numbers, so they never change. */
export const PUSH = 1;
export const DASH = 2;
export const LEAP = 3;
/** A velocity that a brain or a game gave for one tick. */
export const DIRECT = 4;

export const FORCED_MOVES = [undefined, 'push', 'dash', 'leap', undefined] as const;

/** The most ticks that a move or a status can last. */
export const MOST_TICKS = 0x7fffffff;

/** A move under way, at `x` and `y` world units a second. `done` of its `ticks` have run. */
export const ForcedMove = defineComponent(
  'foecraft:ForcedMove',
  { mode: 'u8', x: 'f32', y: 'f32', ticks: 'i32', done: 'i32', bumped: 'bool', lifted: 'bool' },
  { module: 'push', ranges: { mode: [PUSH, DIRECT], ticks: [1, MOST_TICKS], done: [0, MOST_TICKS] } },
);

/**
 * The velocity that a body wanted in the last tick, and the one that it was given instead. It gets the first back before
 * it steers again, so that a slow never compounds and a push leaves no drift.
 */
export const OwnVelocity = defineComponent(
  'foecraft:OwnVelocity',
  { x: 'f32', y: 'f32', givenX: 'f32', givenY: 'f32' },
  { module: 'push' },
);

/** Divides the distance of every push. */
export const Weight = defineComponent(
  'foecraft:Weight',
  { weight: 'f32' },
  { module: 'push', pooled: true, defaults: { weight: 1 }, ranges: { weight: [1e-3, F32_MAX] } },
);
