import { census } from '../garrison/garrison.ts';
import { race, summarise } from '../measure.ts';
import { printNote, printTarget, printTimings } from '../report.ts';
import { createMatch, TICKS } from './match.ts';

const WARM_UP = 30;

function timed(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

// Both sides run the same ticks, since different ticks hold different amounts of work. Only one pays for the restore.
const [plain, rolled] = [createMatch(1000, 81), createMatch(1000, 81)];
const { world } = rolled;
const rounds = Array.from({ length: WARM_UP + 120 }, () => {
  const snapshot = world.snapshot();
  rolled.predict();
  return {
    straight: timed(plain.play),
    replayed: timed(() => {
      world.restore(snapshot);
      rolled.play();
    }),
  };
}).slice(WARM_UP);

const straight = summarise(rounds.map((round) => round.straight));
const replayed = summarise(rounds.map((round) => round.replayed));
const agree = plain.world.hash() === world.hash();
const snapshot = world.snapshot();
printTimings(`rollback: 1000 guards, ${TICKS} ticks with a changed input and a door that opens or shuts`, {
  'plain ticks': straight,
  'restore, then the same ticks': replayed,
  ...race({ 'a snapshot alone': () => world.snapshot(), 'a restore alone': () => world.restore(snapshot) }),
});
printNote(`a snapshot is ${snapshot.length} bytes; at tick ${world.tick}: ${census(world)}`);
printNote(`the two worlds ${agree ? 'have the same hash' : 'DIFFER'}`);
if (!agree) process.exitCode = 1;
printTarget('cost against plain ticks', replayed.median / straight.median, { atMost: 1.25 });
