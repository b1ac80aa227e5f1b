import { createWorld, levelFromRows, warmUp } from 'foecraft';
import { roomRows } from '../rooms.ts';
import { type Case, measure, printCliff, printSpread } from './compare.ts';

/** A player who runs to and fro along a wall, with a swarmer in the same room. */
function oneSwarmer(side: number): Case {
  const level = levelFromRows(roomRows(side));
  return async () => {
    const world = createWorld({ level });
    const player = world.spawn('player', { x: 24, y: 24, speed: 240, health: 1e9 });
    world.spawn('swarmer', { x: 104, y: 24 });
    await warmUp(world);
    return (tick) => {
      world.setInput(player, { x: 0, y: tick % 80 < 40 ? 1 : -1 });
      world.step();
    };
  };
}

export async function printFieldCliffs(): Promise<void> {
  console.log('\ncliffs: a tick with one swarmer near a running player');
  const plain = await measure(oneSwarmer(256), 400, 5);
  printSpread('256×256 tiles', plain);
  printCliff('2,048×2,048 tiles', await measure(oneSwarmer(2048), 400), plain);
}
