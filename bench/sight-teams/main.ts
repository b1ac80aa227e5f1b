import { createRandom } from 'foecraft';
import { race } from '../measure.ts';
import { rotWatch } from '../peers/sight-rot.ts';
import { printScaling, printTarget, printTimings } from '../report.ts';
import { freeSpot, roomRows } from '../rooms.ts';
import { foecraftWatch, printAgreement, type SightLayout } from '../sight.ts';

function layOut(side: number, length: number): SightLayout {
  const random = createRandom(5);
  const rows = roomRows(side);
  const observers = Array.from({ length }, () => ({ ...freeSpot(rows, random), facing: Math.floor(8 * random()) }));
  return { rows, observers, targets: Array.from({ length }, () => freeSpot(rows, random)) };
}

const layout = layOut(256, 2000);
const [ours, rot] = [foecraftWatch(layout), rotWatch(layout)];
const timings = race({ Foecraft: ours.tick, 'rot-js': rot.tick }, { rounds: 30, warmUp: 100 });
printTimings('sight, teams: 2,000 observers against 2,000 targets, 256×256 rooms', timings);
printTarget('times faster than rot-js', timings['rot-js'].median / timings.Foecraft.median, { atLeast: 2 });
printAgreement('rot-js', ours, rot, 'it lights whole tiles');
printScaling(ours.tick, foecraftWatch(layOut(810, 20_000)).tick);
