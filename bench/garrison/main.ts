import { allocatedBytes, race } from '../measure.ts';
import { printNote, printScaling, printTarget, printTimings } from '../report.ts';
import { census, createGarrison } from './garrison.ts';

const ENEMIES = 10_000;

const world = createGarrison({ side: 256, enemies: ENEMIES, archerEvery: 4 });
const tick = (): void => world.step();
// Long enough for every first path to be found, and for fights to begin.
for (let i = 0; i < 180; i++) tick();

const timings = race({ foecraft: tick }, { calls: 20, warmUp: 20 });
const { foecraft } = timings;
printTimings(`garrison: ${ENEMIES} guards and archers, 4 players, 256×256 rooms, whole ticks`, timings);
printNote(`at tick ${world.tick}: ${census(world)}`);
printTarget('p99 over the median', foecraft.p99 / foecraft.median, { atMost: 3 });

// Code for the rarer turns of a fight is compiled late, and allocates until then, so a long one comes first.
while (world.tick < 2000) tick();

// A tenth of the enemies, on a tenth of the area.
const small = createGarrison({ side: 81, enemies: ENEMIES / 10, archerEvery: 4 });
while (small.tick < world.tick) small.step();
printScaling(() => small.step(), tick, { rounds: 8, warmUp: 0 });
printTarget(`bytes allocated a tick by all ${ENEMIES}`, allocatedBytes(tick), { atMost: 16384 });
