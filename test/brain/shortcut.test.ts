import * as Foecraft from 'foecraft';
import { expect, test } from 'vitest';

const { createCoreWorld, createRandom, defineAction, defineCondition, defineEnemy, parallel } = Foecraft;

/** A random brain whose actions write all that they are asked into `log`. */
function randomBrain(random, log) {
  const pick = (...options) => options[Math.floor(random() * options.length)];
  let names = 0;
  function condition() {
    const [period, span] = [pick(11, 23, 47), pick(1, 4, 9)];
    return defineCondition(`c${names++}`, ({ world, slot }) => (world.tick + 5 * slot) % period < span);
  }
  function action() {
    const [name, ticks, end] = [`a${names++}`, pick(1, 3, 8, 30), pick('success', 'success', 'failure')];
    const note = (agent, what) => log.push(`${agent.world.tick} ${agent.slot} ${name} ${what}`);
    return defineAction(name, {
      state: { ticks: 'i32' },
      tick(agent, state) {
        note(agent, state.ticks);
        return ++state.ticks < ticks ? 'running' : end;
      },
      exit: (agent, _, reason) => note(agent, reason),
    });
  }
  function node(depth) {
    const below = () => node(depth - 1);
    const state = (to) => ({
      run: below(),
      to: { [to]: condition() },
      done: pick(to, undefined),
      atLeast: pick(0.1, undefined),
    });
    const machine = () => Foecraft.stateMachine({ a: state('b'), b: state('c'), c: state('a') });
    if (depth === 0) return pick(action, action, action, () => Foecraft.wait(0.1))();
    return pick(
      machine,
      machine,
      () => Foecraft.priority(Foecraft.when(condition(), below()), below()),
      () => pick(Foecraft.sequence, Foecraft.selector, parallel, Foecraft.race)(below(), below()),
      () => pick(Foecraft.timeout, Foecraft.cooldown)(0.2, below()),
      () => pick(Foecraft.repeat, Foecraft.invert)(below()),
    )();
  }
  return node(3);
}

test('a brain that skips to its running node does what it does when it is walked from the root', () => {
  for (let seed = 0; seed < 60; seed++) {
    // No shortcut leads through a parallel node.
    const [quick, walked] = [(brain) => brain, parallel].map((wrap) => {
      const log = [];
      const kind = defineEnemy('thinker', { bare: true, brain: wrap(randomBrain(createRandom(seed), log)) });
      const world = createCoreWorld({ capacity: 4, enemies: [kind] });
      for (let i = 0; i < 2; i++) world.spawn(kind, { x: 0, y: 0 });
      for (let i = 0; i < 120; i++) {
        world.step();
        log.push(...world.events.map(({ detail }) => detail));
      }
      return log.join('\n');
    });
    expect(quick).not.toBe('');
    expect(quick).toBe(walked);
  }
});
