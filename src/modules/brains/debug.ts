import type { ModuleTools } from '../../core/debug/index.ts';
import { round } from '../../core/debug/index.ts';
import { slotOf } from '../../core/ecs/index.ts';
import type { BrainReport, NodeReport } from './inspect.ts';
import { brainModule, inspectBrain } from './module.ts';

declare module '../../core/debug/tools.ts' {
  interface Explanation {
    /** Its tree with every node's status, the running branch, and why others were passed over. */
    brain?: BrainReport;
  }
}

function ofBrain({ active, passedOver }: BrainReport): string[] {
  const timed = ({ type, name, secondsLeft }: NodeReport): string =>
    secondsLeft && type !== 'state' ? `${name} (${round(secondsLeft)} s left)` : name;
  const branch = (node: NodeReport): string => {
    const running = node.children.filter(({ status }) => status === 'running').map(branch);
    const below = running.length > 1 ? [`(${running.join(', ')})`] : running;
    return [timed(node), ...below].join(' > ');
  };
  const scores = active
    .filter(({ type }) => type === 'goals')
    .map(
      ({ children }) =>
        `Its goals score: ${children.map(({ name, score = 0 }) => `${name} ${Math.round(100 * score) / 100}`).join(', ')}.`,
    );
  return [
    active[0] ? `It is running ${branch(active[0])}.` : 'No branch of its brain is running.',
    ...scores,
    ...passedOver.map(({ name, reason }) => `Not ${name}, because ${reason}.`),
  ];
}

export const brainTools: ModuleTools = {
  module: brainModule,
  explain(world, explanation) {
    const brain = inspectBrain(world, explanation.entity);
    if (!brain) return [];
    explanation.brain = brain;
    const { sim, services } = world;
    const slot = slotOf(explanation.entity);
    const rooted =
      sim.velocities.has(slot) &&
      !services.locomotions.of(slot) &&
      sim.velocities.fields.x[slot] === 0 &&
      sim.velocities.fields.y[slot] === 0;
    return [
      ...ofBrain(brain),
      ...(rooted ? ["It can't go anywhere, because it has no Walker or other way of moving."] : []),
    ];
  },
};
