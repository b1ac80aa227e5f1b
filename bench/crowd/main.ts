// 5,000 agents in two blocks that walk through each other. Timing starts once the fronts have met.
import { race } from '../measure.ts';
import { navcatCrowd } from '../peers/crowd-navcat.ts';
import { recastCrowd } from '../peers/crowd-recast.ts';
import { printNote, printScaling, printTarget, printTimings } from '../report.ts';
import { type CrowdRun, countOverlaps, facingBlocks, foecraftCrowd } from './blocks.ts';

const blocks = facingBlocks(5000);
const runs = { foecraft: foecraftCrowd(blocks), recast: recastCrowd(blocks) };

function describe(name: string, run: CrowdRun): number {
  const points = run.positions();
  const gains = blocks.agents.map(
    ({ from, to }, i) => Math.abs(to.x - from.x) - Math.hypot(to.x - points[i]!.x, to.y - points[i]!.y),
  );
  const headway = gains.reduce((sum, gain) => sum + gain) / gains.length;
  const overlaps = countOverlaps(points, 0.05);
  printNote(`${name}: ${overlaps} pairs overlap by over 5%; agents came ${headway.toFixed(0)} nearer on average`);
  return overlaps;
}

const timings = race({ foecraft: runs.foecraft.tick, recast: runs.recast.tick }, { warmUp: 120, rounds: 12 });
printTimings('crowd: 5,000 agents, ticks 121 to 240', timings);
printTarget('times as fast as recast', timings.recast.median / timings.foecraft.median, { atLeast: 3 });
const overlaps = describe('foecraft', runs.foecraft);
printTarget('overlapping pairs', overlaps, { atMost: describe('recast', runs.recast) });

// navcat is too slow for as many ticks, so it gets a shorter race of its own.
const short = { foecraft: foecraftCrowd(blocks), navcat: navcatCrowd(blocks) };
const early = race({ foecraft: short.foecraft.tick, navcat: short.navcat.tick }, { warmUp: 20, rounds: 4, calls: 5 });
printTimings('crowd: the same, ticks 21 to 40', early);
describe('foecraft', short.foecraft);
describe('navcat', short.navcat);

// Code for the rarer turns of a crossing is compiled late, and allocates until then, so whole crossings come first.
for (let crossing = 0; crossing < 3; crossing++) {
  const { tick } = foecraftCrowd(facingBlocks(500));
  for (let i = 0; i < 900; i++) tick();
}
printScaling(foecraftCrowd(facingBlocks(500)).tick, foecraftCrowd(blocks).tick, { warmUp: 120 });
