import * as foecraft from 'foecraft';
import type { Timing } from '../measure.ts';
import { loadRelease } from '../release.ts';
import { printNote, printTarget } from '../report.ts';
import { type Finder, rows } from './queries.ts';

const COLD = 'Foecraft, with no warm-up call';
const RELEASE = 'the first release';

/**
 * Foecraft after `warmUp`, and without it, when it builds links and landmarks during the timed queries. The first
 * release has no such call, so it always builds as it goes.
 */
export async function ownFinders(mode: 'grid' | 'any-angle'): Promise<Record<string, Finder>> {
  const finderOf =
    (pathfinder: foecraft.Pathfinder): Finder =>
    (from, to) =>
      pathfinder.find(from, to, { mode })!.points;
  const fresh = (library: typeof foecraft): foecraft.Pathfinder =>
    library.createPathfinder(library.levelFromRows(rows));
  const warm = fresh(foecraft);
  const start = performance.now();
  await warm.warmUp({ mode });
  console.log(`\nFoecraft's warm-up call took ${(performance.now() - start).toFixed(0)} ms, and is not timed below.`);
  return {
    Foecraft: finderOf(warm),
    [COLD]: finderOf(fresh(foecraft)),
    [RELEASE]: finderOf(fresh(await loadRelease())),
  };
}

export function printAgainstRelease(timings: Record<string, Timing>): void {
  const [release, warm, cold] = [timings[RELEASE]!, timings.Foecraft!, timings[COLD]!];
  printTarget('times as fast as the first release, in the median', release.median / warm.median, { atLeast: 2 });
  printTarget('the same in p99', release.p99 / warm.p99, { atLeast: 2 });
  const ratios = [release.median / cold.median, release.p99 / cold.p99].map((ratio) => ratio.toFixed(2));
  printNote(`Like for like, with no warm-up call on either side: ${ratios[0]} in the median, ${ratios[1]} in p99.`);
}
