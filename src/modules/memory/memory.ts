import { NOT_NEGATIVE } from '../../core/bodies/index.ts';
import { defineComponentWith, type Entity } from '../../core/ecs/index.ts';
import { checkChoice, checkKeys } from '../../core/math/index.ts';

/** The senses, by name. A game that uses `defineSense` may add its own by augmenting this interface. */
export interface Senses {
  sight: unknown;
  sound: unknown;
  damage: unknown;
  shout: unknown;
}

/** How something was sensed. */
export type Sense = keyof Senses;

/** The built-in senses, by the code that a record holds. Higher codes are those of `defineSense`. */
export const SENSES: readonly Sense[] = ['sight', 'sound', 'damage', 'shout'];
export const [SIGHT, SOUND, DAMAGE, SHOUT] = [0, 1, 2, 3];

/** How a target is picked among several. `'weakest'` and `'strongest'` go by health, `'threat'` by its threat table, and `'score'` by a `defineTargetScore` system. */
export type TargetChoice = 'nearest' | 'path' | 'weakest' | 'score' | 'strongest' | 'threat';
export const CHOICES: readonly TargetChoice[] = ['nearest', 'path', 'weakest', 'score', 'strongest', 'threat'];

/** The most things that one agent remembers. */
export const RECORDS = 4;

export interface MemoryOptions {
  /** Seconds of sight that fill awareness at best: up close, straight ahead and in full view. Default 0.4. */
  noticeTime?: number;
  /** The outer share of the cone that is peripheral, from 0 to 1. Default 0.4. */
  periphery?: number;
  /** How fast awareness fills there, as a share of the usual rate. Default 0.7. */
  peripheryRate?: number;
  /** Seconds out of sight in which full awareness drains. Default 8. */
  calmTime?: number;
  /** Seconds after which something no longer sensed is forgotten. Default 15. */
  duration?: number;
  /** Multiplies how far noises and shouts carry to it, from 0 (deaf) to 4. Default 1. */
  hearing?: number;
  /** The awareness to which a noise raises it, from 0 to 1. Default 0.5. */
  noiseAwareness?: number;
  /** Default 'nearest'. */
  choose?: TargetChoice;
  /** By what share another target must be better to replace the chosen one, from 0 to 1. Default 0.25. */
  stickiness?: number;
  /** Seconds that a target is kept against an equally urgent one, and after going out of sight. Default 1. */
  holdTime?: number;
}

/** What an agent knows of one thing. */
export interface MemoryRecord {
  /** 0 for a noise or a blow from nobody it knows. */
  entity: Entity;
  /** Where it was last sensed, in world units. */
  x: number;
  y: number;
  /** Its velocity then, or zero if it was not seen. */
  vx: number;
  vy: number;
  /** Seconds since then. */
  age: number;
  sense: Sense;
  /** From 0 to 1. */
  awareness: number;
  /** Whether the agent saw it at its last look. */
  seen: boolean;
  /** Whether awareness has been full and has not yet drained away. */
  alert: boolean;
  /** Whether it is the agent's target. */
  chosen: boolean;
}

const SETTINGS = {
  noticeTime: 0.4,
  periphery: 0.4,
  peripheryRate: 0.7,
  calmTime: 8,
  duration: 15,
  hearing: 1,
  noiseAwareness: 0.5,
  stickiness: 0.25,
  holdTime: 1,
};
const SHARE = [0, 1] as const;
const FLOATS = ['f32', RECORDS] as const;
const BYTES = ['u8', RECORDS] as const;

/** Lets an entity hear, feel blows, grow aware of what its Sight shows, remember it all and choose a target. Fields after `choose` are working state, and deprecated: read them with `memoriesOf`. */
export const Memory = defineComponentWith(
  'Memory',
  {
    noticeTime: 'f32',
    periphery: 'f32',
    peripheryRate: 'f32',
    calmTime: 'f32',
    duration: 'f32',
    hearing: 'f32',
    noiseAwareness: 'f32',
    stickiness: 'f32',
    holdTime: 'f32',
    choose: 'u8',
    // The first `count` records are in use, and the first of all is the target.
    count: 'u8',
    chosenTick: 'f64',
    feltTick: 'f64',
    shout: 'f32',
    entity: ['entity', RECORDS],
    x: FLOATS,
    y: FLOATS,
    vx: FLOATS,
    vy: FLOATS,
    health: FLOATS,
    score: FLOATS,
    awareness: FLOATS,
    ticksAgo: ['u32', RECORDS],
    sense: BYTES,
    seen: BYTES,
    alert: BYTES,
  },
  {
    module: 'memory',
    pooled: true,
    defaults: SETTINGS,
    ranges: {
      noticeTime: NOT_NEGATIVE,
      periphery: SHARE,
      peripheryRate: SHARE,
      calmTime: NOT_NEGATIVE,
      duration: NOT_NEGATIVE,
      hearing: [0, 4],
      noiseAwareness: SHARE,
      stickiness: SHARE,
      holdTime: NOT_NEGATIVE,
      choose: [0, CHOICES.length - 1],
      count: [0, RECORDS],
      shout: NOT_NEGATIVE,
      awareness: SHARE,
      sense: [0, 255],
    },
  },
  (options: MemoryOptions = {}) => {
    checkKeys('"memory"', options, [...Object.keys(SETTINGS), 'choose']);
    const choice = checkChoice('Memory\'s "choose"', options.choose ?? 'nearest', CHOICES);
    return { ...options, choose: CHOICES.indexOf(choice) };
  },
);
