import { allocatedBytes, race } from '../measure.ts';
import { loadRelease } from '../release.ts';
import { printNote, printScaling, printTarget, printTimings } from '../report.ts';
import { census, createGarrison } from './garrison.ts';

const ENEMIES = 10_000;
const GARRISON = { side: 256, enemies: ENEMIES, archerEvery: 4 };

const world = createGarrison(GARRISON);
const detailed = createGarrison({ ...GARRISON, levelOfDetail: { radius: 480 } });
const old = createGarrison(GARRISON, await loadRelease());
const tick = (): void => world.step();

// Long enough for every first path to be found, and for fights to begin.
const timings = race(
  { Foecraft: tick, 'with a level of detail of 480': () => detailed.step(), 'the first release': () => old.step() },
  { warmUp: 180, rounds: 10, calls: 10 },
);
const { Foecraft, 'with a level of detail of 480': withDetail, 'the first release': release } = timings;
printTimings(`garrison: ${ENEMIES} guards and archers, 4 players, 256×256 rooms, ticks 181 to ${world.tick}`, timings);
printNote(`at the end: ${census(world)}`);
printNote(`with the level of detail: ${census(detailed)}`);
printNote(`in the first release: ${census(old)}`);
printTarget('times as fast as the first release', release.median / Foecraft.median, { atLeast: 2 });
printTarget('the same with the level of detail', release.median / withDetail.median, { atLeast: 5 });
printTarget('p99 over the median', Foecraft.p99 / Foecraft.median, { atMost: 3 });
printTarget('the same with the level of detail', withDetail.p99 / withDetail.median, { atMost: 3 });

// A tenth of the enemies, on a tenth of the area.
const small = createGarrison({ side: 81, enemies: ENEMIES / 10, archerEvery: 4 });
// Code for the rarer turns of a fight is compiled late, and allocates until then, so a long one comes first.
const rehearsal = createGarrison({ side: 81, enemies: ENEMIES / 10, archerEvery: 4 });
while (rehearsal.tick < 2000) rehearsal.step();
while (small.tick < world.tick) small.step();
printScaling(() => small.step(), tick, { rounds: 4, warmUp: 0 });
printTarget(`bytes allocated a tick by all ${ENEMIES}`, allocatedBytes(tick, 8), { atMost: 16384 });
