import { createTimeline, overlayOf } from 'foecraft/debug';
import { loadWorld, saveWorld } from 'foecraft/formats';
import { race } from '../measure.ts';
import { printNote, printTimings } from '../report.ts';
import { ticker, VIEW, WORLDS } from './worlds.ts';

const mebibytes = (bytes: number): string => `${(bytes / (1 << 20)).toFixed(2)} MiB`;

for (const [title, make] of WORLDS) {
  const [plain, watched] = [make(), make()];
  const timeline = createTimeline(watched);
  const ticks = race({ tick: ticker(plain), 'tick, recorded': ticker(watched) }, { calls: 50 });
  if (plain.hash() !== watched.hash()) throw new Error('Recording changed the world.');
  const save = saveWorld(plain);
  const others = race(
    {
      saveWorld: () => saveWorld(plain),
      loadWorld: () => loadWorld(plain, save),
      'overlay of a 480 by 270 view': () => overlayOf(plain, { view: VIEW }),
      'seek one tick back': () => timeline.seek(watched.tick - 1),
    },
    { rounds: 3, calls: 3, warmUp: 2 },
  );
  timeline.seek(timeline.lastTick);
  if (plain.hash() !== watched.hash()) throw new Error('Loading or seeking changed the world.');
  printTimings(`storage: ${title}, with new input in every tick`, { ...ticks, ...others });
  printNote(`The save takes ${mebibytes(save.length)}.`);
  printNote(`The history holds ${timeline.lastTick - timeline.firstTick} ticks in ${mebibytes(timeline.bytes)}.`);
}
