import type { World } from 'foecraft';
import { census, createGarrison } from '../garrison/garrison.ts';
import { race } from '../measure.ts';
import { printNote, printScaling, printTarget, printTimings } from '../report.ts';

const TICKS = 8;

function guards(enemies: number, side: number): World {
  const world = createGarrison({ side, enemies, archerEvery: 0 });
  for (let i = 0; i < 180; i++) world.step();
  return world;
}

function stepOn(world: World): void {
  for (let i = 0; i < TICKS; i++) world.step();
}

// Both sides run the same ticks, since different ticks hold different amounts of work. Only one pays for the restore.
const plain = guards(1000, 81);
const rolled = guards(1000, 81);
let snapshot = rolled.snapshot();
const times = { 'plain ticks': [] as number[], 'restore, then ticks': [] as number[] };
function timed(samples: number[], work: () => void): void {
  const start = performance.now();
  work();
  samples.push(performance.now() - start);
}
for (let round = 0; round < 150; round++) {
  snapshot = rolled.snapshot();
  // The ticks that turn out to have been predicted wrongly.
  stepOn(rolled);
  timed(times['plain ticks'], () => stepOn(plain));
  timed(times['restore, then ticks'], () => {
    rolled.restore(snapshot);
    stepOn(rolled);
  });
}

const summary = (samples: number[]): { median: number; p99: number } => {
  const sorted = samples.slice(30).sort((a, b) => a - b);
  return { median: sorted[sorted.length >> 1]!, p99: sorted[Math.ceil(0.99 * sorted.length) - 1]! };
};
const [straight, replayed] = [summary(times['plain ticks']), summary(times['restore, then ticks'])];
const agree = plain.hash() === rolled.hash();
snapshot = rolled.snapshot();
printTimings(`rollback: 1000 guards, ${TICKS} ticks`, {
  'plain ticks': straight,
  'restore, then the same ticks': replayed,
  ...race({ 'a snapshot alone': () => rolled.snapshot(), 'a restore alone': () => rolled.restore(snapshot) }),
});
printNote(`a snapshot is ${snapshot.length} bytes; at tick ${rolled.tick}: ${census(rolled)}`);
printNote(`the two worlds ${agree ? 'have the same hash' : 'DIFFER'}`);
if (!agree) process.exitCode = 1;
printTarget('cost against plain ticks', replayed.median / straight.median, { atMost: 1.25 });
const tenfold = guards(10_000, 256);
printScaling(
  () => plain.step(),
  () => tenfold.step(),
  { rounds: 6, warmUp: 0 },
);
