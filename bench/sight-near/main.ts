import { createRandom } from 'foecraft';
import { race } from '../measure.ts';
import { rotWatch } from '../peers/sight-rot.ts';
import { yukaWatch } from '../peers/sight-yuka.ts';
import { printScaling, printTarget, printTimings } from '../report.ts';
import { freeSpot, roomRows } from '../rooms.ts';
import { foecraftWatch, printAgreement, RANGE, type SightLayout } from '../sight.ts';

function layOut(side: number, observerCount: number, targetCount: number): SightLayout {
  const random = createRandom(3);
  const rows = roomRows(side);
  const targets = Array.from({ length: targetCount }, () => freeSpot(rows, random));
  const observers: SightLayout['observers'] = [];
  while (observers.length < observerCount) {
    const { x, y } = freeSpot(rows, random);
    const near = targets.some((target) => Math.hypot(target.x - x, target.y - y) <= RANGE);
    if (near) observers.push({ x, y, facing: Math.floor(8 * random()) });
  }
  return { rows, observers, targets };
}

const layout = layOut(256, 10_000, 4);
const [ours, yuka, rot] = [foecraftWatch(layout), yukaWatch(layout), rotWatch(layout)];
const timings = race({ Foecraft: ours.tick, Yuka: yuka.tick, 'rot-js': rot.tick }, { rounds: 30, warmUp: 100 });
printTimings('sight, near: 10,000 observers within 12 tiles of one of 4 targets, 256×256 rooms', timings);
const faster = Math.min(timings.Yuka.median, timings['rot-js'].median);
printTarget('times faster than the faster peer', faster / timings.Foecraft.median, { atLeast: 4 });
printAgreement('Yuka', ours, yuka, 'it casts one ray, Foecraft three');
printAgreement('rot-js', ours, rot, 'it lights whole tiles');
printScaling(ours.tick, foecraftWatch(layOut(810, 100_000, 40)).tick);
