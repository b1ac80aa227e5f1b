import { census } from '../garrison/garrison.ts';
import { race } from '../measure.ts';
import { mistreevousBrains } from '../peers/brains-mistreevous.ts';
import { printNote, printScaling, printTarget, printTimings } from '../report.ts';
import { guardBrains } from './guards.ts';
import { foecraftBrains } from './thinkers.ts';

const AGENTS = 10_000;

function heapInUse(): number {
  globalThis.gc?.();
  return process.memoryUsage().heapUsed;
}

const [tree, machine] = [foecraftBrains(AGENTS, 'tree'), foecraftBrains(AGENTS, 'machine')];
const before = heapInUse();
const peer = mistreevousBrains(AGENTS);
const peerBytes = (heapInUse() - before) / AGENTS;

const timings = race(
  { 'behavior tree': tree.tick, 'state machine': machine.tick, mistreevous: peer.tick },
  { rounds: 10, calls: 16, warmUp: 40 },
);
printTimings(`brains: ${AGENTS} agents, 12 nodes or 4 states, a new stimulus every 32 ticks`, timings);
const theirs = peer.tallies();
for (const [name, ours] of [
  ['behavior tree', tree],
  ['state machine', machine],
] as const) {
  const differing = ours.tallies().filter((tally, agent) => tally !== theirs[agent]).length;
  printNote(`agents whose ${name} acted otherwise than mistreevous in ${ours.world.tick} ticks: ${differing}`);
  if (differing > 0) process.exitCode = 1;
  printTarget(`${name}, times as fast as mistreevous`, timings.mistreevous.median / timings[name].median, {
    atLeast: 40,
  });
}
printTarget('bytes of state an agent, body included', tree.world.snapshot().length / AGENTS, { atMost: 128 });
printNote(`mistreevous keeps ${Math.round(peerBytes)} bytes an agent`);
for (let i = 0; i < 500; i++) tree.tick();
printScaling(tree.tick, foecraftBrains(10 * AGENTS, 'tree').tick);

// Last, since its many actions and conditions teach the engine that any may be called. No peer has such a brain.
const guards = guardBrains(AGENTS);
printTimings(
  `brains: ${AGENTS} stock guards that think and remember, but neither see nor move`,
  race({ "the guard's state machine": guards.tick }, { warmUp: 120 }),
);
printNote(`at tick ${guards.world.tick}: ${census(guards.world)}`);
