// The workloads that the first release could run too, on it and on today's package in turns.
import * as Foecraft from 'foecraft';
import { layOut } from '../chase/layout.ts';
import { foecraftChase } from '../chase/own.ts';
import { facingBlocks, foecraftCrowd } from '../crowd/blocks.ts';
import { createGarrison } from '../garrison/garrison.ts';
import { hordeWorld } from '../horde/chase.ts';
import { race } from '../measure.ts';
import { loadRelease } from '../release.ts';
import { printTarget, printTimings } from '../report.ts';
import { foecraftWatch } from '../sight.ts';
import { layOut as layOutObservers } from '../sight-near/layout.ts';

type Tick = () => void;
const stepOf =
  (world: Foecraft.World): Tick =>
  () =>
    world.step();

/** Each workload's title, the least speed-up that is wanted, and its tick on a library. */
const WORKLOADS: readonly [string, number, (library: typeof Foecraft) => Tick][] = [
  ['chase: 100,000 kamikazes', 1, (library) => foecraftChase(layOut(100_000, 4), 'simd', library).tick],
  ['sight: 10,000 observers', 1, (library) => foecraftWatch(layOutObservers(256, 10_000, 4), library).tick],
  ['crowd: 5,000 walkers', 1, (library) => foecraftCrowd(facingBlocks(5000), library).tick],
  ['horde: 100,000 swarmers', 3, (library) => stepOf(hordeWorld(100_000, 572, library))],
  [
    'garrison: 10,000 guards and archers',
    2,
    (library) => stepOf(createGarrison({ side: 256, enemies: 10_000, archerEvery: 4 }, library)),
  ],
];

const release = await loadRelease();
for (const [title, atLeast, tickOf] of WORKLOADS) {
  const timings = race(
    { Foecraft: tickOf(Foecraft), 'the first release': tickOf(release) },
    { warmUp: 120, rounds: 10 },
  );
  printTimings(`${title}, ticks 121 to 220`, timings);
  printTarget('times as fast as the first release', timings['the first release'].median / timings.Foecraft.median, {
    atLeast,
  });
}
