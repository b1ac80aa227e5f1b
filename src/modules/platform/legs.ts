import { FARTHEST } from '../../core/bodies/index.ts';
import { defineComponent, defineComponentWith } from '../../core/ecs/index.ts';
import { checkKeys, F32_MAX } from '../../core/math/index.ts';
import { IDLE, UNREACHABLE } from '../../core/world/index.ts';

/** How a body moves in a side view. */
export interface LegsOptions {
  /** How far a full jump lifts it, in world units. With 0 it never jumps. Default 48. */
  jumpHeight?: number;
  /** The farthest below its takeoff that its paths may land, in world units. Default: unlimited. */
  maxDrop?: number;
  /** Whether it uses ladders. Default true. */
  climbs?: boolean;
  /** How many more times it can jump before it lands: 1 is a double jump. Default 0. */
  airJumps?: number;
  /** Its top falling speed, in world units a second. Default 600. */
  maxFall?: number;
  /** For players: the seconds after leaving a ledge in which a jump still works. Default 0.1. */
  coyoteTime?: number;
  /** For players: the seconds before landing in which a press of jump is kept. Default 0.1. */
  jumpBuffer?: number;
  /** For players: the bit of the input's `buttons` that jumps. Default 0: up jumps, away from ladders. */
  jumpButton?: number;
}

export const LEGS_KEYS = [
  'jumpHeight',
  'maxDrop',
  'climbs',
  'airJumps',
  'maxFall',
  'coyoteTime',
  'jumpBuffer',
  'jumpButton',
] as const;

/** The highest jump and the fastest fall. They keep every product of the integrator finite. */
export const MOST = 1e6;

/**
 * Makes a body with Velocity and a Collider fall, run, jump and climb, and find its way by those. `speed` is for
 * running, climbing and steering in the air. `grounded` and `onLadder` are results.
 */
export const Legs = defineComponentWith(
  'foecraft:Legs',
  {
    speed: 'f32',
    jumpHeight: 'f32',
    maxDrop: 'f32',
    climbs: 'bool',
    airJumps: 'u8',
    maxFall: 'f32',
    coyoteTime: 'f32',
    jumpBuffer: 'f32',
    jumpButton: 'u32',
    grounded: 'bool',
    onLadder: 'bool',
  },
  {
    module: 'platform',
    pooled: true,
    defaults: {
      speed: 60,
      jumpHeight: 48,
      maxDrop: F32_MAX,
      climbs: true,
      maxFall: 600,
      coyoteTime: 0.1,
      jumpBuffer: 0.1,
    },
    ranges: {
      speed: [0, MOST],
      jumpHeight: [0, MOST],
      maxDrop: [0, F32_MAX],
      airJumps: [0, 8],
      maxFall: [1, MOST],
      coyoteTime: [0, 10],
      jumpBuffer: [0, 10],
    },
  },
  (options: LegsOptions & { speed?: number } = {}) => {
    checkKeys('Legs', options, [...LEGS_KEYS, 'speed']);
    return options.maxDrop === Infinity ? { ...options, maxDrop: F32_MAX } : options;
  },
);

/** What a journey asks of the planner: nothing, to look at a goal that has moved, or to search afresh. */
export const [PLANNED, GOAL_MOVED, SEARCH] = [0, 1, 2];

const PLACE = [-FARTHEST, FARTHEST] as const;
const COUNT = [0, 0x7fffffff] as const;

/** The working state of a body with legs. */
export const LegState = defineComponent(
  'foecraft:LegState',
  {
    // Its own velocity. `drift` is what it keeps going at across, in a flight that nothing steers.
    vy: 'f32',
    drift: 'f32',
    grips: 'bool',
    dropping: 'bool',
    jumpsLeft: 'u8',
    inHazard: 'bool',
    // Where its last step left it, and the level's stamp then. While both hold, it is in no wall.
    settled: 'bool',
    x: 'f32',
    y: 'f32',
    stamp: 'i32',
    // The entity that it stands on, and where that was.
    support: 'entity',
    supportX: 'f32',
    supportY: 'f32',
    // A player's jump: whether the button is down, whether letting go cuts this jump short, and two windows in ticks.
    jumpHeld: 'bool',
    cuttable: 'bool',
    coyote: 'i32',
    buffered: 'i32',
    // The order that it has.
    status: 'u8',
    goalX: 'f32',
    goalY: 'f32',
    stopWithin: 'f32',
    pace: 'f32',
    announce: 'bool',
    facesAhead: 'bool',
    request: 'u8',
    // The way: its moves, the place of the next, the ticks that it has been in that one, and where it ends.
    moves: 'list',
    next: 'i32',
    flown: 'i32',
    endX: 'f32',
    endY: 'f32',
    hasPath: 'bool',
    partial: 'bool',
    // The goal and the level's stamp that the way is good for, and the ticks for which it has got nowhere.
    plannedX: 'f32',
    plannedY: 'f32',
    plannedStamp: 'i32',
    stalled: 'i32',
  },
  {
    module: 'platform',
    pooled: true,
    defaults: { pace: 1, facesAhead: true },
    ranges: {
      vy: PLACE,
      drift: PLACE,
      status: [IDLE, UNREACHABLE],
      request: [PLANNED, SEARCH],
      goalX: PLACE,
      goalY: PLACE,
      endX: PLACE,
      endY: PLACE,
      pace: [0, F32_MAX],
      next: COUNT,
      flown: COUNT,
    },
  },
);
