import * as foecraft from 'foecraft';
import { race } from '../measure.ts';
import { loadRelease } from '../release.ts';
import { printNote, printScaling, printTarget, printTimings } from '../report.ts';
import { createBullets } from './bullets.ts';

const ours = createBullets(foecraft);
const first = createBullets(await loadRelease());
const timings = race({ foecraft: ours.tick, 'the first release': first.tick }, { calls: 20, warmUp: 300 });
if (ours.world.hash() !== first.world.hash()) throw new Error('The two releases computed different worlds.');

const { fired, damage } = ours.totals();
printTimings('bullets: 20,000 projectiles among 500 moving bodies, 128×128 halls, whole ticks', timings);
printNote(
  `${ours.world.query(foecraft.Projectile).length} in the world; ${fired} fired in ${ours.world.tick} ticks, for ${damage} damage`,
);
printNote('both releases end with the same hash');
printTarget('times as fast as the first release', timings['the first release'].median / timings.foecraft.median, {
  atLeast: 3,
});

// A tenth of the bodies and projectiles, on a tenth of the area.
const small = createBullets(foecraft, { side: 41, bodies: 50, projectiles: 2000 });
while (small.world.tick < ours.world.tick) small.tick();
printScaling(small.tick, ours.tick, { rounds: 8, warmUp: 0 });
