import { census } from '../garrison/garrison.ts';
import { race } from '../measure.ts';
import { loadRelease } from '../release.ts';
import { printNote, printTarget, printTimings } from '../report.ts';
import { createBattle } from './battle.ts';

const EACH = 1000;

const [ours, old] = [createBattle(EACH), createBattle(EACH, await loadRelease())];
// The first three seconds bring everybody into the fight.
const timings = race(
  { Foecraft: () => ours.step(), 'the first release': () => old.step() },
  { warmUp: 180, rounds: 15, calls: 20 },
);
const { Foecraft, 'the first release': release } = timings;
printTimings(`battle: ${EACH} against ${EACH} guards and archers, in rooms, ticks 181 to ${ours.tick}`, timings);
printNote(`Foecraft ends with ${census(ours)}; the first release with ${census(old)}`);
printTarget('times as fast as the first release', release.median / Foecraft.median, { atLeast: 2 });
printTarget('p99 over the median', Foecraft.p99 / Foecraft.median, { atMost: 3 });
