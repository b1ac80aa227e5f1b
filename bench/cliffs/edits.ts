import { createWorld, levelFromRows } from 'foecraft';
import { type Case, measure, printCliff, printSpread } from './compare.ts';

const level = levelFromRows(Array.from({ length: 512 }, () => '#'.repeat(512)));

/** Digs tiles in a scattered order: so many beforehand, and then one a tick, which the game reads back. */
function digging(before: number): Case {
  return () => {
    const world = createWorld({ level });
    const dig = (index: number): void => {
      const tile = (index * 7919) % (512 * 512);
      world.setTile(tile % 512, tile >> 9, false);
      if (index >= before && world.level.isSolid(tile % 512, tile >> 9)) throw new Error('A dug tile is solid.');
    };
    for (let index = 0; index < before; index++) dig(index);
    world.step();
    return (tick) => {
      dig(before + tick);
      world.step();
    };
  };
}

export async function printEditCliffs(): Promise<void> {
  console.log('\ncliffs: a tick with one tile edit');
  const late = await measure(digging(50_000), 200);
  const plain = await measure(digging(0), 200);
  printSpread('the first edits', plain);
  printCliff('after 50,000 others', late, plain);
}
