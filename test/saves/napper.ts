import { loadWorld, saveWorld } from '../../src/formats/index.ts';
import { createWorld } from '../../src/index.ts';
import { defineAction } from '../../src/modules/brains/behaviours/leaves.ts';
import { repeat, sequence, wait } from '../../src/modules/brains/behaviours/tree.ts';
import { defineEnemy } from '../../src/modules/enemy/define-enemy.ts';

const wake = defineAction('wake', {
  state: { times: 'i32' },
  tick(agent, state) {
    state.times++;
    agent.goTo(100 * agent.random(), 100 * agent.random());
    return 'success';
  },
});
const napper = defineEnemy('napper', { brain: repeat(sequence(wait(1), wake)) });

/** Runs a small game to a tick, from its start or from a save. */
export function nap(tick, save?) {
  const world = createWorld({ enemies: [napper], seed: 4 });
  const resets = save ? loadWorld(world, save).resets : [];
  if (!save) world.spawn(napper, { name: 'napper', x: 0, y: 0 });
  let woke = 0;
  while (world.tick < tick) {
    world.step();
    if (world.transform(world.findEntity('napper')).getPosition().x !== 0) woke ||= world.tick;
  }
  return { save: saveWorld(world), hash: world.hash(), woke, resets };
}
