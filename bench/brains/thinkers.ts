import type { Behaviour, Condition, World } from 'foecraft';
import * as Foecraft from 'foecraft';
import { ACTIONS, CALM, type Contender, HEARS, HURT, SEES, stimulate } from './workload.ts';

/** The workload's agents, whose brain is its tree or the state machine that acts in the same way. */
export function foecraftBrains(
  agents: number,
  shape: 'tree' | 'machine',
  library = Foecraft,
): Contender & { world: World } {
  const { createWorld, defineAction, defineComponent, defineCondition, defineEnemy } = library;
  const { priority, repeat, sequence, stateMachine, when } = library;
  const Mood = defineComponent('Mood', { stimulus: 'u8', tally: 'i32' });

  const feels = (name: string, stimulus: number): Condition =>
    defineCondition(name, (agent) => agent.columns(Mood).stimulus[agent.slot] === stimulus);

  function act(name: keyof typeof ACTIONS): Behaviour {
    const { mark, ticks } = ACTIONS[name];
    return defineAction(name, {
      state: { elapsed: 'i32' },
      tick(agent, state) {
        agent.columns(Mood).tally[agent.slot]! += mark;
        return ++state.elapsed < ticks ? 'running' : 'success';
      },
    });
  }

  const to = {
    flee: feels('hurt', HURT),
    fight: feels('sees', SEES),
    investigate: feels('hears', HEARS),
    patrol: feels('calm', CALM),
  };
  const [flee, investigate] = [act('flee'), act('investigate')];
  const [fight, patrol] = [sequence(act('aim'), act('fire')), sequence(act('walk'), act('rest'))];
  const brain =
    shape === 'tree'
      ? priority(when(to.flee, flee), when(to.fight, fight), when(to.investigate, investigate), patrol)
      : stateMachine(
          {
            patrol: { run: repeat(patrol) },
            flee: { run: repeat(flee) },
            fight: { run: repeat(fight) },
            investigate: { run: repeat(investigate) },
          },
          { to },
        );
  const thinker = defineEnemy('thinker', { bare: true, components: () => [Mood()], brain });
  const world = createWorld({ capacity: agents, components: [Mood], enemies: [thinker] });
  for (let i = 0; i < agents; i++) world.spawn(thinker, { x: 32 * (i % 500), y: 32 * Math.floor(i / 500) });
  const set = (slot: number, stimulus: number): void => {
    world.columns(Mood).stimulus[slot] = stimulus;
  };
  return {
    world,
    tick(): void {
      stimulate(agents, world.tick, set);
      world.step();
    },
    tallies: () => Array.from(world.columns(Mood).tally.subarray(0, agents)),
  };
}
