import { createWorld } from '../../src/index.ts';
import type { Behaviour } from '../../src/modules/brains/behaviours/behaviour.ts';
import { defineAction, defineCondition } from '../../src/modules/brains/behaviours/leaves.ts';
import { defineEnemy } from '../../src/modules/enemy/define-enemy.ts';

/** One agent whose actions write to a log, and whose conditions read flags that the test sets. */
export function script() {
  const log: string[] = [];
  const flags = new Set<string>();
  return {
    log,
    flags,
    flag: (name: string) => defineCondition(name, () => flags.has(name)),
    /** An action that ends in its `ticks`-th tick. */
    act: (name: string, ticks = Infinity, outcome: 'success' | 'failure' = 'success') =>
      defineAction(name, {
        state: { count: 'i32' },
        enter: () => void log.push(`+${name}`),
        tick: (_, state) => (++state.count < ticks ? 'running' : outcome),
        exit: (_, __, reason) => void log.push(`-${name} ${reason}`),
      }),
    start(brain: Behaviour, seed = 0) {
      const kind = defineEnemy('subject', { brain });
      const world = createWorld({ enemies: [kind], capacity: 64, seed });
      const entity = world.spawn(kind, { x: 0, y: 0 });
      /** Steps, and returns what was logged meanwhile. */
      const run = (ticks = 1) => {
        for (let i = 0; i < ticks; i++) world.step();
        return log.splice(0);
      };
      return { world, entity, kind, run, state: () => world.statusOf(entity).state };
    },
  };
}
