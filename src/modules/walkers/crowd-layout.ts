// What avoidance shares with kernels/walkers, which repeats these numbers. Each file takes those that it needs into
// constants of its own: V8 folds these into its loops, but reads an imported one at every use.
import type { Kernels } from '../../core/ecs/index.ts';

export type WalkerKernels = Kernels<'findNearest' | 'surveyEncounters' | 'solveVelocities'>;

export const TUNING = {
  MAX_NEIGHBOURS: 7,
  /** A list of neighbours has one place more, so that it always ends with its own entry. */
  LIST_SIZE: 8,
  /** How many seconds ahead a walker sees a collision coming. */
  TIME_HORIZON: 0.75,
  /** Walkers plan to pass this many times their summed radii apart. */
  MARGIN: 1.05,
  /** A walker makes room for those within this many times their summed radii: while standing, and under way. */
  YIELD_RADIUS: 2,
  MOVING_YIELD_RADIUS: 1.3,
} as const;

/** The places of an entry's numbers in `Crowd.bodies`. */
export const FIELD = {
  X: 0,
  Y: 1,
  VX: 2,
  VY: 3,
  RADIUS: 4,
  /** Its top speed; 0 for a player or a sentry, which gives no way. */
  SPEED: 5,
  PRIORITY: 6,
  /** The lower has the right of way: by priority, then those under way, then the nearer to its goal. A player has none. */
  RANK: 7,
  /** The rank that it acts on, which it may have inherited from one it yields to, and the velocity that others should make room for. */
  EFFECTIVE_RANK: 8,
  PUSH_X: 9,
  PUSH_Y: 10,
  /** Through how many yielding walkers that rank was inherited. */
  CHAIN_LENGTH: 11,
  /** The velocity that it wants, within its acceleration. */
  WANT_X: 12,
  WANT_Y: 13,
  /** How much of its way is left, and the ticks since that shrank. */
  LEFT: 14,
  STALLED: 15,
  SIZE: 16,
} as const;

/** The bits that tell what a walker's neighbours mean to it. */
export const ENCOUNTER = {
  /** Where two sets of places in its list start: those within its yield radius, and those of them who outrank it and come at it. */
  NEAR: 0,
  PUSHING: 8,
  /** The mask of such a set. */
  EACH: 0x7f,
  /** One is close, or will be within the horizon if the walker goes as it wants. */
  THREATENED: 0x1_0000,
  /** One won't do all the dodging for it. */
  VEERS: 0x2_0000,
  /** Such a one is straight ahead, and not going its way. */
  MEETS: 0x4_0000,
  OVERLAPS: 0x8_0000,
} as const;
