// 300 grid paths of over 256 tiles through 512×512 rooms.
import { easyStarFinder } from '../peers/paths-easystar.ts';
import { jumpPointFinder } from '../peers/paths-pathfinding.ts';
import { printNote, printTarget, printTimings } from '../report.ts';
import { ownFinders, printAgainstRelease } from './own.ts';
import { excess, raceQueries, rows } from './queries.ts';

const { timings, lengths } = raceQueries<string>({
  ...(await ownFinders('grid')),
  EasyStar: easyStarFinder(rows),
  'PathFinding.js': jumpPointFinder(rows),
});

printTimings('grid paths: one query of 300, each over 256 tiles long, in 512×512 rooms', timings);
printAgainstRelease(timings);
const shortest = lengths['PathFinding.js']!;
const peers = ['EasyStar', 'PathFinding.js'].sort((a, b) => timings[a]!.median - timings[b]!.median);
for (const [rank, peer] of peers.entries()) {
  const ratio = (timings[peer]!.median / timings.Foecraft!.median).toFixed(1);
  const longer = excess(lengths[peer]!, shortest).mean.toFixed(1);
  printNote(
    `${ratio} times as fast as ${peer}, the ${rank ? 'slower' : 'faster'} peer, whose paths are ${longer}% over the shortest.`,
  );
}
const differing = lengths.Foecraft!.filter((length, i) => Math.abs(length - shortest[i]!) > 1e-6);
printTarget('lengths that differ from those of PathFinding.js', differing.length, { atMost: 0 });
printNote('Neither peer prepares anything, and Foecraft keeps a graph and landmarks between queries.');
printNote('PathFinding.js uses jump points, and resets the nodes it touched instead of cloning its grid.');
