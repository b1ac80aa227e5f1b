import { createRandom, createWorld, levelFromRows, type World } from 'foecraft';
import { createTimeline, overlayOf } from 'foecraft/debug';
import { loadWorld, saveWorld } from 'foecraft/formats';
import { race } from '../measure.ts';
import { printNote, printTimings } from '../report.ts';
import { freeSpot, roomRows, TILE } from '../rooms.ts';

function horde(): World {
  const random = createRandom(1);
  const world = createWorld({ capacity: 100_001 });
  world.spawn('player', { name: 'hero', x: 0, y: 0 });
  for (let i = 0; i < 100_000; i++) world.spawn('kamikaze', { x: 4000 * random(), y: 4000 * random(), strikeRange: 0 });
  return world;
}

function garrison(): World {
  const [random, rows] = [createRandom(1), roomRows(64)];
  const world = createWorld({ level: levelFromRows(rows, { tileSize: TILE }) });
  world.spawn('player', { name: 'hero', ...freeSpot(rows, random), health: 1e9 });
  for (let i = 0; i < 200; i++) {
    const { x, y } = freeSpot(rows, random);
    world.spawn(i % 4 ? 'guard' : 'archer', { ...freeSpot(rows, random), route: [[x, y]] });
  }
  return world;
}

function ticker(world: World): () => void {
  const hero = world.findEntity('hero');
  return () => {
    world.setInput(hero, { x: Math.sin(world.tick / 30), y: Math.cos(world.tick / 30) });
    world.step();
  };
}

const mebibytes = (bytes: number): string => `${(bytes / (1 << 20)).toFixed(2)} MiB`;

for (const [title, make] of [
  ['200 guards and archers', garrison],
  ['100,000 kamikazes', horde],
] as const) {
  const [plain, watched] = [make(), make()];
  const timeline = createTimeline(watched);
  const ticks = race({ tick: ticker(plain), 'tick, recorded': ticker(watched) }, { calls: 50 });
  if (plain.hash() !== watched.hash()) throw new Error('Recording changed the world.');
  const save = saveWorld(plain);
  const view = { left: 0, top: 0, right: 480, bottom: 270 };
  const others = race(
    {
      saveWorld: () => saveWorld(plain),
      loadWorld: () => loadWorld(plain, save),
      'overlay of a 480 by 270 view': () => overlayOf(plain, { view }),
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
