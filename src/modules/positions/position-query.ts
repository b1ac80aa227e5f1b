import {
  checkBoolean,
  checkChoice,
  checkInteger,
  checkKeys,
  checkNumber,
  checkPositive,
  FoecraftError,
} from '../../core/math/index.ts';
import type { PositionQuery, PositionQueryOptions, PositionWeights } from '../../core/world/index.ts';
import { checkBand } from '../combat/index.ts';
import { checkCriteria } from './custom-criteria.ts';

const MOST_SPOTS = 1024;

/** Describes how to choose a place to stand, for `findPosition`. */
export function definePositionQuery(options: PositionQueryOptions): PositionQuery {
  // They start as floats (-0 is one), so that V8 gives all queries one shape.
  const prefer = { band: -0, flank: -0, room: -0, cover: -0, clearShot: -0, path: -0 };
  const keys = ['spots', 'rings', 'count', 'radius', 'spacing', 'band', 'flank', 'room', 'cover', 'clearShot'];
  checkKeys('A position query', options, [...keys, 'maxPath', 'prefer', 'tests', 'scores']);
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
    ...(options.tests !== undefined && { tests: checkCriteria('tests', options.tests) }),
    ...(options.scores !== undefined && { scores: checkCriteria('scores', options.scores) }),
  };
  const steps = radius / query.spacing;
  const total = spots === 'ring' ? query.rings * query.count : Math.round(Math.PI * steps * steps);
  if (total > MOST_SPOTS) {
    const mend = spots === 'ring' ? 'Lower "rings" or "count"' : 'Raise "spacing" or lower "radius"';
    throw new FoecraftError(`A position query may have ${MOST_SPOTS} spots, but this has about ${total}. ${mend}.`);
  }
  return query;
}
