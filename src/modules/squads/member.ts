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
}

const SECONDS = [0, 1e6] as const;

/** The side of the square of tiles that a search covers, about the place where the target was last sensed. */
export const SIDE = 64;

/** A tick long before the first. */
export const NEVER = -1e9;

/** Makes an entity with Memory one of a squad. */
export const Member = defineComponentWith(
  'foecraft:SquadMember',
  {
    name: 'text',
    radioDelay: 'f32',
    alertTime: 'f32',
    cautionTime: 'f32',
    /** The hash of the name. */
    squad: 'i32',
    /** Ticks that its call has lasted, or 0 if it isn't calling. */
    calling: 'u32',
    /** When it sensed what it last reported. */
    reportedTick: 'f64',
    /** The cell of the search that it is going to check, or -1. */
    goal: 'i32',
    // When it last did each of these.
    searchTick: 'f64',
    surroundTick: 'f64',
    blockedTick: 'f64',
    barkTick: 'f64',
  },
  {
    module: 'squad',
    pooled: true,
    defaults: {
      radioDelay: 1,
      alertTime: 15,
      cautionTime: 30,
      goal: -1,
      reportedTick: NEVER,
      searchTick: NEVER,
      surroundTick: NEVER,
      blockedTick: NEVER,
      barkTick: NEVER,
    },
    ranges: { radioDelay: SECONDS, alertTime: SECONDS, cautionTime: SECONDS, goal: [-1, SIDE * SIDE - 1] },
  },
  (squad: string | SquadOptions) => {
    const options = typeof squad === 'string' ? { name: squad } : squad;
    if (typeof options?.name !== 'string' || options.name === '')
      throw new FoecraftError(`"squad" must be a name such as "cellar", or have a "name", but is ${show(squad)}.`);
    checkKeys('"squad"', options, ['name', 'radioDelay', 'alertTime', 'cautionTime']);
    return { ...options, squad: hashText(options.name) | 0 };
  },
);
