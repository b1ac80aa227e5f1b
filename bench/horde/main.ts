// 20,000 swarmers after 4 moving players in 256×256 rooms.
import { Swarmer } from 'foecraft';
import { countOverlaps } from '../crowd/blocks.ts';
import { race } from '../measure.ts';
import { printNote, printScaling, printTimings } from '../report.ts';
import { hordeWorld } from './chase.ts';

const world = hordeWorld(20_000, 256);
const timings = race({ foecraft: () => world.step() }, { warmUp: 120 });
printTimings('horde: 20,000 swarmers, ticks 121 to 240', timings);
const swarmers = world.query(Swarmer);
const hunting = swarmers.filter((swarmer) => world.statusOf(swarmer).state === 'chase').length;
const points = swarmers.map((swarmer) => world.transform(swarmer).getPosition());
printNote(`${hunting} are hunting; ${countOverlaps(points, 0.25)} pairs overlap by over a quarter`);

// Code that runs once a tick is compiled late, and allocates until then, so a long chase comes first.
const rehearsal = hordeWorld(2000, 81);
for (let i = 0; i < 3000; i++) rehearsal.step();
const small = hordeWorld(2000, 81);
const large = hordeWorld(20_000, 256);
printScaling(
  () => small.step(),
  () => large.step(),
  { warmUp: 120, rounds: 6 },
);

const huge = hordeWorld(100_000, 572);
printTimings('horde: 100,000 at equal density', race({ foecraft: () => huge.step() }, { warmUp: 40, rounds: 3 }));
