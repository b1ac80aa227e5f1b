import { explain } from 'foecraft/debug';
import { createHunt } from './game.ts';

const world = createHunt();
for (let second = 1; second <= 4; second++) {
  for (let tick = 0; tick < 2 * world.tickRate; tick++) world.step();
  console.log(`${explain(world, world.findEntity('sniffer')).sentences.join('\n')}\n`);
}
