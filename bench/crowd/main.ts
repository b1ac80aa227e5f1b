// 5,000 agents in two blocks that walk through each other. Timing starts once the fronts have met.
// Neither side has a limit on acceleration that binds.
import { allocatedBytes, race } from '../measure.ts';
import { navcatCrowd } from '../peers/crowd-navcat.ts';
import { recastCrowd } from '../peers/crowd-recast.ts';
import { printNote, printScaling, printTarget, printTimings } from '../report.ts';
import { type Blocks, type CrowdRun, countOverlaps, facingBlocks, foecraftCrowd } from './blocks.ts';

/** Prints what a crowd has done, and returns how many pairs overlap at all. */
function describe(name: string, run: CrowdRun, { agents }: Blocks): number {
  const points = run.positions();
  const gains = agents.map(
    ({ from, to }, i) => Math.abs(to.x - from.x) - Math.hypot(to.x - points[i]!.x, to.y - points[i]!.y),
  );
  const headway = gains.reduce((sum, gain) => sum + gain) / gains.length;
  const [overlaps, deep] = [countOverlaps(points, 0), countOverlaps(points, 0.05)];
  printNote(
    `${name}: ${overlaps} pairs overlap, ${deep} by over 5%; agents came ${headway.toFixed(0)} nearer on average`,
  );
  return overlaps;
}

for (const walls of [false, true]) {
  const blocks = facingBlocks(5000, { walls });
  const runs = { foecraft: foecraftCrowd(blocks), recast: recastCrowd(blocks) };
  const timings = race({ foecraft: runs.foecraft.tick, recast: runs.recast.tick }, { warmUp: 120, rounds: 8 });
  printTimings(
    `crowd: 5,000 agents ${walls ? 'among walls' : 'in the open'}, no limit on acceleration, ticks 121 to 200`,
    timings,
  );
  printTarget('times as fast as recast', timings.recast.median / timings.foecraft.median, { atLeast: 8 });
  describe('recast', runs.recast, blocks);
  printTarget('overlapping pairs', describe('foecraft', runs.foecraft, blocks), { atMost: 0 });
}

const blocks = facingBlocks(5000);

// navcat is too slow for as many ticks, so it gets a shorter race of its own.
const short = { foecraft: foecraftCrowd(blocks), navcat: navcatCrowd(blocks) };
const early = race({ foecraft: short.foecraft.tick, navcat: short.navcat.tick }, { warmUp: 20, rounds: 4, calls: 5 });
printTimings('crowd: in the open, ticks 21 to 40', early);
describe('foecraft', short.foecraft, blocks);
describe('navcat', short.navcat, blocks);

// A walker ten times as wide takes the place of those round the middle of the front.
const giant = { from: { x: 676, y: 1264 }, to: { x: 200, y: 1264 }, side: 120 };
const others = blocks.agents.filter(({ from }) => Math.hypot(from.x - giant.from.x, from.y - giant.from.y) > 70);
const cliff = race(
  { plain: foecraftCrowd(blocks).tick, giant: foecraftCrowd({ ...blocks, agents: [...others, giant] }).tick },
  { warmUp: 60, rounds: 6 },
);
printTimings('crowd: with one giant', cliff);
printTarget('cost of the giant', cliff.giant.median / cliff.plain.median, { atMost: 3 });
printTarget('cost of the giant in the worst tick', cliff.giant.p99 / cliff.plain.p99, { atMost: 3 });

// Code for the rarer turns of a crossing is compiled late, and allocates until then, so whole crossings come first.
for (let crossing = 0; crossing < 3; crossing++) {
  const small = foecraftCrowd(facingBlocks(500));
  for (let i = 0; i < 900; i++) small.tick();
}
const { tick } = foecraftCrowd(blocks);
printScaling(foecraftCrowd(facingBlocks(500)).tick, tick, { warmUp: 120 });
printTarget('bytes allocated a tick by all 5,000', allocatedBytes(tick), { atMost: 16384 });
