import { defineComponentWith } from '../../core/ecs/index.ts';
import { checkKeys, FoecraftError, hashText, show } from '../../core/math/index.ts';

export interface SquadOptions {
  name: string;
  /** Seconds that it takes to radio the others. Default 1. */
  radioDelay?: number;
  /** Seconds for which its report keeps the alarm at 'alert'. Default 15. */
  alertTime?: number;
  /** Seconds for which the alarm then stays at 'caution'. Default 30. */
  cautionTime?: number;
  /** It holds its attack while this many of its mates attack the same target. Default 1. */
  attackers?: number;
  /** How far it goes out of its way to open a hiding place in a search, in world units; 0 to open none. Default 48. */
  openRange?: number;
}

const SECONDS = [0, 1e6] as const;

/** The side of the square of tiles that a search covers, about the place where the target was last sensed. */
export const SIDE = 64;

/** A tick long before the first. */
export const NEVER = -1e9;

/** A searcher's `duty`: it searches, guards the way out, or searches because it could not get there. */
export const [SEARCHING, POSTED, CUT_OFF] = [0, 1, 2];

/** Makes an entity with Memory one of a squad. */
export const Member = defineComponentWith(
  'foecraft:SquadMember',
  {
    name: 'text',
    radioDelay: 'f32',
    alertTime: 'f32',
    cautionTime: 'f32',
    attackers: 'u16',
    openRange: 'f32',
    /** The hash of the name. */
    squad: 'i32',
    /** Ticks that its call has lasted, or 0 if it isn't calling. */
    calling: 'u32',
    /** When it sensed what it last reported. */
    reportedTick: 'f64',
    /** The cell of the search that it is going to check, or -1. */
    goal: 'i32',
    /** The hiding place that it is going to open, or 0. */
    opening: 'entity',
    /** Its part in guarding the way out: SEARCHING, POSTED or CUT_OFF. */
    duty: 'u8',
    /** Whom it was attacking as the tick began, or 0. */
    striking: 'entity',
    /** While it flanks, the bearing from its target that it makes for, in degrees, and how far out. Else the radius is 0. */
    flankBearing: 'f32',
    flankRadius: 'f32',
    /** When it last set out to flank. */
    flankTick: 'f64',
    // When it last did each of these.
    fightTick: 'f64',
    searchTick: 'f64',
    surroundTick: 'f64',
    blockedTick: 'f64',
    barredTick: 'f64',
    barkTick: 'f64',
  },
  {
    module: 'squad',
    pooled: true,
    defaults: {
      radioDelay: 1,
      alertTime: 15,
      cautionTime: 30,
      attackers: 1,
      openRange: 48,
      flankTick: NEVER,
      fightTick: NEVER,
      goal: -1,
      reportedTick: NEVER,
      searchTick: NEVER,
      surroundTick: NEVER,
      blockedTick: NEVER,
      barredTick: NEVER,
      barkTick: NEVER,
    },
    ranges: {
      radioDelay: SECONDS,
      alertTime: SECONDS,
      cautionTime: SECONDS,
      attackers: [1, 0xffff],
      openRange: [0, 1e6],
      duty: [SEARCHING, CUT_OFF],
      goal: [-1, SIDE * SIDE - 1],
    },
  },
  (squad: string | SquadOptions) => {
    const options = typeof squad === 'string' ? { name: squad } : squad;
    if (typeof options?.name !== 'string' || options.name === '')
      throw new FoecraftError(`"squad" must be a name such as "cellar", or have a "name", but is ${show(squad)}.`);
    checkKeys('"squad"', options, ['name', 'radioDelay', 'alertTime', 'cautionTime', 'attackers', 'openRange']);
    return { ...options, squad: hashText(options.name) | 0 };
  },
);
