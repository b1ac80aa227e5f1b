// 300 grid paths of over 256 tiles through 512×512 rooms.
import { createPathfinder, levelFromRows } from 'foecraft';
import { easyStarFinder } from '../peers/paths-easystar.ts';
import { jumpPointFinder } from '../peers/paths-pathfinding.ts';
import { printNote, printTarget, printTimings } from '../report.ts';
import { excess, raceQueries, rows } from './queries.ts';

const pathfinder = createPathfinder(levelFromRows(rows));
const { timings, totals, lengths } = raceQueries({
  Foecraft: (from, to) => pathfinder.find(from, to, { mode: 'grid' })!.points,
  'PathFinding.js': jumpPointFinder(rows),
  EasyStar: easyStarFinder(rows),
});

printTimings('grid paths: one query of 300, each over 256 tiles long, in 512×512 rooms', timings);
const shortest = lengths['PathFinding.js'];
printTarget('times as fast as PathFinding.js', timings['PathFinding.js'].median / timings.Foecraft.median, {
  atLeast: 60,
});
const overall = totals['PathFinding.js'] / totals.Foecraft;
printNote(
  `By the total, which includes the links and landmarks that Foecraft builds as it goes: ${overall.toFixed(1)}.`,
);
const differing = lengths.Foecraft.filter((length, i) => Math.abs(length - shortest[i]!) > 1e-6);
printTarget('lengths that differ from those of PathFinding.js', differing.length, { atMost: 0 });
printNote(`EasyStar's paths are ${excess(lengths.EasyStar, shortest).mean.toFixed(1)}% longer on average.`);
printNote('PathFinding.js uses jump points, and resets the nodes it touched instead of cloning its grid.');
