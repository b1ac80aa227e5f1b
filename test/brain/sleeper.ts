import { loadWorld, saveWorld } from '../../src/formats/storage.ts';
import { createWorld } from '../../src/index.ts';
import { defineAction } from '../../src/modules/brains/behaviours/leaves.ts';
import { repeat, sequence, wait } from '../../src/modules/brains/behaviours/tree.ts';
import { defineEnemy } from '../../src/modules/enemy/define-enemy.ts';

const stroll = defineAction('stroll', {
  state: { steps: 'i32' },
  enter: (agent) => agent.goTo(200 * agent.random(), 200 * agent.random()),
  tick: (_, state) => (++state.steps < 45 ? 'running' : 'success'),
});
const sleeper = defineEnemy('sleeper', { brain: repeat(sequence(wait(1), stroll)) });

/** Runs up to a tick, from the start or from a save. */
export function runUntil(tick: number, save?: string) {
  const world = createWorld({ enemies: [sleeper] });
  if (save) loadWorld(world, save);
  else world.spawn(sleeper, { x: 0, y: 0 });
  const woke: number[] = [];
  while (world.tick < tick) {
    world.step();
    if (world.events.some(({ detail }) => detail === 'stroll')) woke.push(world.tick);
  }
  return { save: saveWorld(world), hash: world.hash(), woke };
}
