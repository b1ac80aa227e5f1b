// 100,000 swarmers after 4 moving players in 572×572 rooms, on today's package and on the first release in turns.
import * as Foecraft from 'foecraft';
import { countOverlaps } from '../crowd/blocks.ts';
import { allocatedBytes, race } from '../measure.ts';
import { loadRelease } from '../release.ts';
import { printNote, printScaling, printTarget, printTimings } from '../report.ts';
import { hordeAmongShapes, hordeWorld } from './chase.ts';

function overlapsIn(world: Foecraft.World, { Swarmer }: typeof Foecraft): number {
  const points = world.query(Swarmer).map((swarmer) => world.transform(swarmer).getPosition());
  return countOverlaps(points, 0.25);
}

const release = await loadRelease();
const ours = hordeWorld(100_000, 572);
const first = hordeWorld(100_000, 572, release);
const timings = race(
  { Foecraft: () => ours.step(), 'the first release': () => first.step() },
  { warmUp: 120, rounds: 10 },
);
printTimings('horde: 100,000 swarmers, ticks 121 to 220', timings);
printTarget('times as fast as the first release', timings['the first release'].median / timings.Foecraft.median, {
  atLeast: 3,
});
const hunting = ours.query(Foecraft.Swarmer).filter((swarmer) => ours.statusOf(swarmer).state === 'chase').length;
printNote(
  `${hunting} are hunting; the two releases end with ${ours.hash() === first.hash() ? 'the same hash' : 'different hashes'}`,
);
printTarget("pairs that overlap by over a quarter, against the release's", overlapsIn(ours, Foecraft), {
  atMost: overlapsIn(first, release),
});

// Code that runs once a tick is compiled late, and allocates until then, so a long chase comes first.
const rehearsal = hordeWorld(2000, 81);
for (let i = 0; i < 3000; i++) rehearsal.step();
const small = hordeWorld(2000, 81);
const large = hordeWorld(20_000, 256);
console.log('\nhorde: 2,000 swarmers, and 20,000 at equal density');
printScaling(
  () => small.step(),
  () => large.step(),
  { warmUp: 120, rounds: 6 },
);

const shaped = hordeAmongShapes(2000);
printTimings('horde: 2,000 swarmers among 64 polygons', race({ Foecraft: () => shaped.step() }, { warmUp: 400 }));
printTarget(
  'bytes allocated a tick',
  allocatedBytes(() => shaped.step(), 4),
  { atMost: 16384 },
);
