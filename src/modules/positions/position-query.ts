import {
  checkBoolean,
  checkChoice,
  checkInteger,
  checkKeys,
  checkNumber,
  checkPositive,
  FoecraftError,
} from '../../core/math/index.ts';
import { checkBand } from '../combat/index.ts';

/** How much each quality of a spot counts. Each is worth from 0 to 1, and a negative weight seeks its opposite. */
export interface PositionWeights {
  /** 1 in the middle of the band, and 0 at its edges. */
  band?: number;
  /** 0 in front of the target, and 1 at its side or behind it. */
  flank?: number;
  /** 1 with no ally within three tiles, or within twice `room` if that is more. */
  room?: number;
  /** 1 where a wall or an obstacle would stop a shot from the target. */
  cover?: number;
  /** 1 where the agent has a clear shot. */
  clearShot?: number;
  /** 1 where the agent stands, and 0 a walk of `maxPath` away. */
  path?: number;
}

export interface PositionQueryOptions {
  /** Rings across the band round the target, a grid round the target, or a grid of what the agent can walk to. */
  spots: 'ring' | 'grid' | 'reachable';
  /** How many rings. Default 3. */
  rings?: number;
  /** Spots on each ring. Default 16. */
  count?: number;
  /** How far a grid extends, or the walk to a reachable spot, in world units. Default 96. */
  radius?: number;
  /** The distance between the spots of a grid, in world units. Default 16. */
  spacing?: number;
  /** Keeps spots at these distances from the target. Default: the band of the agent's Weapon for rings, else any. */
  band?: readonly [number, number] | 'weapon';
  /** Keeps spots at least this many degrees round from the target's front. Default 0. */
  flank?: number;
  /** Keeps spots at least this far from every ally, centre to centre, in world units. Default 0. */
  room?: number;
  /** Keeps spots in cover from the target. Default false. */
  cover?: boolean;
  /** Keeps spots with a clear shot at the target. Default false. */
  clearShot?: boolean;
  /** Keeps spots within this walk of the agent, in world units. Default 320, or `radius` for 'reachable'. */
  maxPath?: number;
  /** Default { path: 1 }: the nearest spot that passes. */
  prefer?: PositionWeights;
}

/** A checked question about where to stand. It holds no state, so worlds and agents can share it. */
export interface PositionQuery extends Readonly<Required<Omit<PositionQueryOptions, 'band' | 'prefer'>>> {
  readonly band: PositionQueryOptions['band'];
  readonly prefer: Readonly<Required<PositionWeights>>;
}

const MOST_SPOTS = 1024;

/** Describes how to choose a place to stand, for `findPosition`. */
export function definePositionQuery(options: PositionQueryOptions): PositionQuery {
  const prefer = { band: 0, flank: 0, room: 0, cover: 0, clearShot: 0, path: 0 };
  const keys = ['spots', 'rings', 'count', 'radius', 'spacing', 'band', 'flank', 'room', 'cover', 'clearShot'];
  checkKeys('A position query', options, [...keys, 'maxPath', 'prefer']);
  const weights = options.prefer ?? { path: 1 };
  checkKeys('"prefer"', weights, Object.keys(prefer));
  for (const key of Object.keys(prefer) as (keyof PositionWeights)[]) {
    prefer[key] = checkNumber(`"prefer.${key}"`, weights[key] ?? 0);
  }
  const spots = checkChoice('"spots"', options.spots, ['ring', 'grid', 'reachable'] as const);
  const radius = checkPositive('"radius"', options.radius ?? 96);
  const band = options.band ?? (spots === 'ring' ? 'weapon' : undefined);
  const query: PositionQuery = {
    spots,
    rings: checkInteger('"rings"', options.rings ?? 3, 1, MOST_SPOTS),
    count: checkInteger('"count"', options.count ?? 16, 1, MOST_SPOTS),
    radius,
    spacing: checkPositive('"spacing"', options.spacing ?? 16),
    band: band === undefined || band === 'weapon' ? band : checkBand(band),
    flank: checkNumber('"flank"', options.flank ?? 0, 0, 180),
    room: checkNumber('"room"', options.room ?? 0, 0),
    cover: checkBoolean('"cover"', options.cover ?? false),
    clearShot: checkBoolean('"clearShot"', options.clearShot ?? false),
    maxPath: checkPositive('"maxPath"', options.maxPath ?? (spots === 'reachable' ? radius : 320)),
    prefer,
  };
  const steps = radius / query.spacing;
  const total = spots === 'ring' ? query.rings * query.count : Math.round(Math.PI * steps * steps);
  if (total > MOST_SPOTS) {
    const mend = spots === 'ring' ? 'Lower "rings" or "count"' : 'Raise "spacing" or lower "radius"';
    throw new FoecraftError(`A position query may have ${MOST_SPOTS} spots, but this has about ${total}. ${mend}.`);
  }
  return query;
}
