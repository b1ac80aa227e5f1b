// The workloads that the first release could run too, on it and on today's package in turns. Those that are meant to be
// several times faster than it make that comparison themselves.
import * as Foecraft from 'foecraft';
import * as Debug from 'foecraft/debug';
import * as Formats from 'foecraft/formats';
import { guardBrains } from '../brains/guards.ts';
import { foecraftBrains } from '../brains/thinkers.ts';
import { layOut } from '../chase/layout.ts';
import { foecraftChase } from '../chase/own.ts';
import { facingBlocks, foecraftCrowd } from '../crowd/blocks.ts';
import { type RaceOptions, race } from '../measure.ts';
import { loadRelease } from '../release.ts';
import { printTarget, printTimings } from '../report.ts';
import { createMatch } from '../rollback/match.ts';
import { foecraftWatch } from '../sight.ts';
import { layOut as layOutObservers } from '../sight-near/layout.ts';
import { layOut as layOutTeams } from '../sight-teams/layout.ts';
import { ticker, VIEW, WORLDS } from '../storage/worlds.ts';

const today = { library: Foecraft, debug: Debug, formats: Formats };
const release: typeof today = {
  library: await loadRelease(),
  debug: await loadRelease('debug'),
  formats: await loadRelease('formats'),
};

/** Prints how much faster a job is today. By default it may take up to a tenth longer. */
function compare(
  title: string,
  jobOf: (version: typeof today) => () => void,
  { atLeast = 0.91, ...options }: RaceOptions & { atLeast?: number } = {},
): void {
  const timings = race({ Foecraft: jobOf(today), 'the first release': jobOf(release) }, { warmUp: 120, ...options });
  printTimings(title, timings);
  const ratio = timings['the first release'].median / timings.Foecraft.median;
  printTarget('times as fast as the first release', ratio, { atLeast });
}

const NO_SLOWER = { atLeast: 1, rounds: 60, warmUp: 300 };
compare(
  'chase: 100,000 kamikazes',
  ({ library }) => foecraftChase(layOut(100_000, 4), 'simd', library).tick,
  NO_SLOWER,
);
compare(
  'sight: 10,000 observers',
  ({ library }) => foecraftWatch(layOutObservers(256, 10_000, 4), library).tick,
  NO_SLOWER,
);
compare('sight: 2,000 against 2,000', ({ library }) => foecraftWatch(layOutTeams(256, 2000), library).tick, NO_SLOWER);

compare('brains: 10,000 behavior trees', ({ library }) => foecraftBrains(10_000, 'tree', library).tick);
compare('brains: 10,000 state machines', ({ library }) => foecraftBrains(10_000, 'machine', library).tick);
compare('brains: 10,000 stock guards that neither see nor move', ({ library }) => guardBrains(10_000, library).tick);

compare('crowd: 5,000 walkers', ({ library }) => foecraftCrowd(facingBlocks(5000), library).tick);

compare(
  'rollback: 1,000 guards, a snapshot, 8 mispredicted ticks, a restore and those ticks again',
  ({ library }) => {
    const { world, predict, play } = createMatch(1000, 81, library);
    return () => {
      const snapshot = world.snapshot();
      predict();
      world.restore(snapshot);
      play();
    };
  },
  { warmUp: 10, rounds: 10, calls: 3 },
);

for (const [title, make] of WORLDS) {
  // The worlds of one job are those of the next, so that there is a history to seek in.
  const [ours, old] = [today, release].map(({ library, debug }) => {
    const [plain, watched] = [make(library), make(library)];
    return { plain, watched, timeline: debug.createTimeline(watched) };
  });
  const of = (version: typeof today): typeof ours & object => (version === today ? ours! : old!);
  const few = { rounds: title.includes('guards') ? 15 : 3, calls: 2, warmUp: 2 };
  compare(`storage: ${title}, a tick`, (version) => ticker(of(version).plain));
  compare(`storage: ${title}, a recorded tick`, (version) => ticker(of(version).watched));
  compare(`storage: ${title}, saveWorld`, (version) => () => version.formats.saveWorld(of(version).plain), few);
  compare(
    `storage: ${title}, loadWorld`,
    (version) => {
      const save = version.formats.saveWorld(of(version).plain);
      return () => version.formats.loadWorld(of(version).plain, save);
    },
    few,
  );
  compare(
    `storage: ${title}, an overlay`,
    (version) => () => version.debug.overlayOf(of(version).plain, { view: VIEW }),
    few,
  );
  compare(
    `storage: ${title}, one tick back`,
    (version) => () => of(version).timeline.seek(of(version).watched.tick - 1),
    few,
  );
}
