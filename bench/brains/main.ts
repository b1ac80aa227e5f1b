import {
  type Behaviour,
  type Condition,
  createWorld,
  defineAction,
  defineComponent,
  defineCondition,
  defineEnemy,
  priority,
  sequence,
  type World,
  when,
} from 'foecraft';
import { race } from '../measure.ts';
import { mistreevousBrains } from '../peers/brains-mistreevous.ts';
import { printNote, printScaling, printTarget, printTimings } from '../report.ts';
import { ACTIONS, type Contender, HEARS, HURT, SEES, stimulate } from './workload.ts';

const AGENTS = 10_000;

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

const thinker = defineEnemy('thinker', {
  bare: true,
  components: () => [Mood()],
  brain: priority(
    when(feels('hurt', HURT), act('flee')),
    when(feels('sees', SEES), sequence(act('aim'), act('fire'))),
    when(feels('hears', HEARS), act('investigate')),
    sequence(act('walk'), act('rest')),
  ),
});

function foecraftBrains(agents: number): Contender & { world: World } {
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

function heapInUse(): number {
  globalThis.gc?.();
  return process.memoryUsage().heapUsed;
}

const ours = foecraftBrains(AGENTS);
const before = heapInUse();
const peer = mistreevousBrains(AGENTS);
const peerBytes = (heapInUse() - before) / AGENTS;

const timings = race({ foecraft: ours.tick, mistreevous: peer.tick }, { rounds: 10, calls: 16, warmUp: 40 });
printTimings(`brains: ${AGENTS} agents, a 12-node tree, a new stimulus every 32 ticks`, timings);
const theirs = peer.tallies();
const differing = ours.tallies().filter((tally, agent) => tally !== theirs[agent]).length;
printNote(`agents whose actions differed after ${ours.world.tick} ticks: ${differing}`);
if (differing > 0) process.exitCode = 1;
printTarget('times as fast as mistreevous', timings.mistreevous.median / timings.foecraft.median, { atLeast: 25 });
printTarget('bytes of state an agent, body included', ours.world.snapshot().length / AGENTS, { atMost: 128 });
printNote(`mistreevous keeps ${Math.round(peerBytes)} bytes an agent`);
for (let i = 0; i < 500; i++) ours.tick();
printScaling(ours.tick, foecraftBrains(10 * AGENTS).tick);
