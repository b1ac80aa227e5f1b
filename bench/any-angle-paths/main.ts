// The queries of grid-paths at any angle, for a body of no size.
import { createPathfinder, levelFromRows } from 'foecraft';
import { ownFinders, printAgainstRelease } from '../grid-paths/own.ts';
import { excess, type Finder, queries, raceQueries, rows } from '../grid-paths/queries.ts';
import { race } from '../measure.ts';
import { recastFinder } from '../peers/paths-recast.ts';
import { printNote, printTarget, printTimings } from '../report.ts';
import { exactSolver } from './shortest.ts';

const level = levelFromRows(rows);
const finders = {} as Record<'Foecraft' | 'recast-navigation', Finder>;

// Foecraft builds as it is asked, so each side's build runs up to its first answer.
const builds = race(
  {
    Foecraft: () => {
      const pathfinder = createPathfinder(level);
      finders.Foecraft = (from, to) => pathfinder.find(from, to)!.points;
      finders.Foecraft(...queries[0]!);
    },
    'recast-navigation': () => {
      finders['recast-navigation'] = recastFinder(rows);
      finders['recast-navigation'](...queries[0]!);
    },
  },
  { rounds: 3, calls: 1, warmUp: 0 },
);
const { timings, lengths } = raceQueries<string>({ ...finders, ...(await ownFinders('any-angle')) });
const solve = exactSolver(rows);
const shortest = queries.map(([from, to]) => solve(from, to));
const ours = excess(lengths.Foecraft!, shortest);
const theirs = excess(lengths['recast-navigation']!, shortest);
if (ours.least < -1e-6) throw new Error('A path is shorter than the shortest.');

printTimings('any-angle paths: the build and the first answer with no warm-up call, 512×512 rooms', builds);
printTarget('times as fast as recast', builds['recast-navigation'].median / builds.Foecraft.median, { atLeast: 20 });
printTimings('any-angle paths: one query of 300, each over 256 tiles long', timings);
printTarget('times as fast as recast', timings['recast-navigation']!.median / timings.Foecraft!.median, { atLeast: 1 });
printAgainstRelease(timings);
printTarget('percent longer than the shortest, on average', ours.mean, { atMost: 1 });
printNote(`Foecraft's worst is ${ours.most.toFixed(2)}% longer.`);
printNote(
  `Recast's are ${theirs.least.toFixed(2)}% to ${theirs.most.toFixed(2)}% longer, ${theirs.mean.toFixed(2)}% on average.`,
);
