import type { Point } from '../../core/math/index.ts';
import type { PositionQuery } from '../../core/world/index.ts';
import type { Positions } from './positions.ts';
import type { Rejection } from './survey.ts';

/** One spot of a position query. */
export interface SpotVerdict extends Point {
  /** Its score, if it passed every test. */
  score?: number;
  /** The first test that it failed. */
  rejected?: Rejection | 'custom';
  /** With 'custom', which of the query's own `tests` that was. */
  test?: string;
  /** Whether the query picks it. */
  best: boolean;
}

/** Judges every spot of a query in full. It changes no state and spends no budget. */
export function explainSpots(
  { survey }: Positions,
  slot: number,
  query: PositionQuery,
  about: Point,
  facing: Point = { x: 0, y: 0 },
): SpotVerdict[] {
  Object.assign(survey, { aboutX: about.x, aboutY: about.y, facingX: facing.x, facingY: facing.y });
  const spots: SpotVerdict[] = [];
  let best: SpotVerdict | undefined;
  for (let i = 0, count = survey.begin(slot, query); i < count; i++) {
    if (!survey.place(query, i)) continue;
    const rejected = survey.judge(query) as SpotVerdict['rejected'];
    const failure = rejected === 'custom' ? { rejected, test: survey.failedTest } : { rejected };
    const spot = { x: survey.x, y: survey.y, ...(rejected ? failure : { score: survey.score }), best: false };
    if (!rejected && survey.score > (best?.score ?? -Infinity)) best = spot;
    spots.push(spot);
  }
  if (best) best.best = true;
  return spots;
}
