import { race } from '../measure.ts';
import { rotWatch } from '../peers/sight-rot.ts';
import { yukaWatch } from '../peers/sight-yuka.ts';
import { printScaling, printTarget, printTimings } from '../report.ts';
import { foecraftWatch, printAgreement } from '../sight.ts';
import { layOut } from './layout.ts';

const layout = layOut(256, 10_000, 4);
const [ours, yuka, rot] = [foecraftWatch(layout), yukaWatch(layout), rotWatch(layout)];
const timings = race({ Foecraft: ours.tick, Yuka: yuka.tick, 'rot-js': rot.tick }, { rounds: 30, warmUp: 100 });
printTimings('sight, near: 10,000 observers within 12 tiles of one of 4 targets, 256×256 rooms', timings);
const faster = Math.min(timings.Yuka.median, timings['rot-js'].median);
printTarget('times faster than the faster peer', faster / timings.Foecraft.median, { atLeast: 4 });
printAgreement('Yuka', ours, yuka, 'it casts one ray, Foecraft up to three');
printAgreement('rot-js', ours, rot, 'it lights whole tiles');
printScaling(ours.tick, foecraftWatch(layOut(810, 100_000, 40)).tick);
