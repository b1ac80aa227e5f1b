import { race } from '../measure.ts';
import { rotWatch } from '../peers/sight-rot.ts';
import { printScaling, printTarget, printTimings } from '../report.ts';
import { foecraftWatch, printAgreement } from '../sight.ts';
import { layOut } from './layout.ts';

const layout = layOut(256, 2000);
const [ours, rot] = [foecraftWatch(layout), rotWatch(layout)];
const timings = race({ Foecraft: ours.tick, 'rot-js': rot.tick }, { rounds: 30, warmUp: 100 });
printTimings('sight, teams: 2,000 observers against 2,000 targets, 256×256 rooms', timings);
printTarget('times faster than rot-js', timings['rot-js'].median / timings.Foecraft.median, { atLeast: 2 });
printAgreement('rot-js', ours, rot, 'it lights whole tiles');
printScaling(ours.tick, foecraftWatch(layOut(810, 20_000)).tick);
