import { createRandom, createWorld, levelFromRows, type World, warmUp } from 'foecraft';
import { freeSpot, roomRows } from '../rooms.ts';
import { type Case, measure, printCliff, printSpread } from './compare.ts';

const TICKS = 120;
const FAR = 60_000;

/** 5,000 swarmers in large rooms, after a player who runs to and fro along a wall. */
function inHalls(addOne?: (world: World) => void): Case {
  const rows = roomRows(128, { room: 32, walls: 0.08 });
  const level = levelFromRows(rows);
  return async () => {
    const world = createWorld({ level, capacity: 8192 });
    const player = world.spawn('player', { x: 24, y: 24, speed: 120, health: 1e9 });
    const random = createRandom(3);
    for (let i = 0; i < 5000; i++) world.spawn('swarmer', freeSpot(rows, random));
    addOne?.(world);
    await warmUp(world);
    return (tick) => {
      world.setInput(player, { x: 0, y: tick % 80 < 40 ? 1 : -1 });
      world.step();
    };
  };
}

/** Two blocks of 2,500 swarmers in open space, each with a player. */
function twoHordes(apart: number): Case {
  return () => {
    const world = createWorld({ capacity: 8192 });
    for (const origin of [0, apart]) {
      world.spawn('player', { x: origin + 400, y: origin - 40, health: 1e9 });
      for (let i = 0; i < 2500; i++)
        world.spawn('swarmer', { x: origin + 16 * (i % 50), y: origin + 16 * Math.floor(i / 50) });
    }
    return () => world.step();
  };
}

export async function printHordeCliffs(): Promise<void> {
  console.log('\ncliffs: a tick with 5,000 swarmers');
  const plain = await measure(inHalls(), TICKS);
  printSpread('all alike, in halls', plain);
  const giant = inHalls((world) => world.spawn('swarmer', { x: 264, y: 264, size: [120, 120] }));
  printCliff('and one ten times as wide', await measure(giant, TICKS), plain);
  const stray = inHalls((world) => world.spawn('swarmer', { x: FAR, y: FAR }));
  printCliff('and one 60,000 units away', await measure(stray, TICKS), plain);
  const near = await measure(twoHordes(900), TICKS);
  printSpread('two hordes side by side, in open space', near);
  printCliff('60,000 units apart', await measure(twoHordes(FAR), TICKS), near);
}
