import type { Brains, Thinker } from './brains.ts';
import { FAILURE, type Node, type NodeType, RUNNING, STATUSES } from './node.ts';
import type { Step } from './program.ts';

/** A condition as it stands now. */
export interface ConditionReport {
  name: string;
  holds: boolean;
  /** The conditions that `and`, `or` or `not` joined. */
  parts: ConditionReport[];
}

/** One node of an agent's brain. */
export interface NodeReport {
  type: NodeType;
  name: string;
  path: string;
  /** 'running', or how it last ended, which may be long ago. 'idle' if it never ran or was interrupted. */
  status: (typeof STATUSES)[number];
  /** The numbers that it keeps. */
  state: Record<string, number | boolean>;
  /** For an action that has failed, why, if it says. */
  reason?: string;
  /** For a condition or a `when`. */
  condition?: ConditionReport;
  /** For a running wait or timeout, a resting cooldown, and a state that must last longer. */
  secondsLeft?: number;
  /** For a goal, with the bonus if it is current; for a child of `weightedRandom`, its weight. */
  score?: number;
  /** For a state of a machine: its ways out, in the order tried. */
  transitions?: { to: string; condition: ConditionReport }[];
  children: NodeReport[];
}

/** A branch that would have come before the running one. */
export interface PassedOver {
  path: string;
  name: string;
  /** A plain clause, such as "seesTarget is false". */
  reason: string;
}

export interface BrainReport {
  /** As `world.statusOf` gives it. */
  state: string;
  root: NodeReport;
  /** The running nodes, parents first. */
  active: NodeReport[];
  /** The higher branches, rival goals and transitions that were not taken, outermost first. */
  passedOver: PassedOver[];
}

const rounded = (value: number): number => Math.round(value * 100) / 100;

/** Names the simple conditions that decide one: the false parts of a false `and`, the true parts of a true `or`. */
function verdictOf({ name, holds, parts }: ConditionReport): string {
  const deciding = parts.length > 1 ? parts.filter((part) => part.holds === holds) : parts;
  return deciding.length > 0 ? deciding.map(verdictOf).join(' and ') : `${name} is ${holds}`;
}

function whyFailed(node: NodeReport): string {
  if (node.reason) return node.reason;
  if (node.condition && !node.condition.holds) return verdictOf(node.condition);
  if (node.type === 'cooldown' && node.secondsLeft) return `it rests for another ${rounded(node.secondsLeft)} s`;
  if (node.type === 'invert') return `${node.children[0]!.name} succeeded`;
  const failed = node.children.filter(({ status }) => status === 'failure');
  const causes = node.type === 'priority' || node.type === 'selector' ? failed : failed.slice(0, 1);
  if (causes.length > 0) return causes.map(whyFailed).join(', and ');
  if (node.condition) return `${node.condition.name} was false when it last thought`;
  if (node.type === 'goals') return 'no goal scores above 0';
  return node.type === 'timeout' ? 'its time ran out' : `${node.name} failed`;
}

const nodesIn = (node: NodeReport): NodeReport[] => [node, ...node.children.flatMap(nodesIn)];

function passedOverIn(node: NodeReport): PassedOver[] {
  const index = node.children.findIndex(({ status }) => status === 'running');
  const current = node.children[index];
  // A `when` is named after its condition, which the reason gives anyway.
  const because = ({ type, path, name, children }: NodeReport, reason: string): PassedOver => ({
    path,
    name: type === 'when' ? children[0]!.name : name,
    reason,
  });
  if (node.type === 'priority' || node.type === 'selector') {
    return node.children.slice(0, current && index).map((child) => because(child, whyFailed(child)));
  }
  if (node.type === 'goals') {
    const lead = current?.score ?? 0;
    const reasonFor = (goal: NodeReport): string => {
      if (goal.score! > lead && goal.status === 'failure') return whyFailed(goal);
      return `it scores ${rounded(goal.score!)}${current ? ` against ${rounded(lead)}` : ''}`;
    };
    return node.children.filter((goal) => goal !== current).map((goal) => because(goal, reasonFor(goal)));
  }
  return (current?.transitions ?? []).map(({ to, condition }) => {
    const delay = current!.secondsLeft
      ? `${current!.name} lasts another ${rounded(current!.secondsLeft)} s`
      : `${condition.name} has only just become true`;
    const state = node.children.find(({ name }) => name === to)!;
    return because(state, condition.holds ? delay : verdictOf(condition));
  });
}

/**
 * An entity's brain as data, or undefined if it has none. It asks conditions and scores afresh, so it changes
 * nothing as long as they don't, and it shows them as they are now, not as they were in the last tick.
 */
export function reportBrain<A extends Thinker>(brains: Brains<A>, slot: number): BrainReport | undefined {
  const { runner, agent, sim } = brains;
  const ask = (condition: Node<A>): ConditionReport => ({
    name: condition.name,
    holds: Boolean(condition.test!(agent)),
    parts: (condition.asks ?? []).map(ask),
  });

  const secondsLeftOf = (step: Step<A>): number => {
    const { type } = step.node;
    const ticks = runner.ints[runner.numbers + step.start]!;
    const running = runner.statusOf(step) === RUNNING;
    if (type === 'cooldown') return running || ticks === 0 ? 0 : runner.ticksLeft(step, runner.tick - ticks);
    const timed = type === 'wait' || type === 'timeout' || type === 'state';
    return timed && running && step.amount ? runner.ticksLeft(step, ticks) : 0;
  };

  const describe = (step: Step<A>, parent?: Step<A>): NodeReport => {
    const { node, path } = step;
    const { type, name, state: schema = {} } = node;
    const view = new step.View(runner) as NodeReport['state'];
    runner.at = runner.numbers + step.start;
    const state = Object.fromEntries(Object.keys(schema).map((key) => [key, view[key]!]));
    const children = step.children.map((child) => describe(child, step));
    const report: NodeReport = { type, name, path, status: STATUSES[runner.statusOf(step)]!, state, children };
    if (node.test) report.condition = ask(type === 'when' ? node.asks![0]! : node);
    const reason = runner.statusOf(step) === FAILURE ? node.hooks?.whyFailed?.(agent) : undefined;
    if (reason) report.reason = reason;
    if (secondsLeftOf(step) > 0) report.secondsLeft = secondsLeftOf(step) / sim.tickRate;
    if (parent?.node.scores) {
      const index = parent.children.indexOf(step);
      report.score = parent.amount ? runner.scoreOf(parent, index) : parent.node.scores[index]!(agent);
    }
    if (node.transitions) {
      const names = parent!.node.children!.map((sibling) => sibling.name);
      report.transitions = node.transitions.map((way) => ({ to: names[way.to]!, condition: ask(way.condition) }));
    }
    return report;
  };

  const activeIn = (node: NodeReport): NodeReport[] =>
    node.status === 'running' ? [node, ...node.children.flatMap(activeIn)] : [];

  return brains.visit(slot, () => {
    const root = describe(runner.program.steps[0]!);
    const active = activeIn(root);
    const failed = root.status === STATUSES[FAILURE];
    const passedOver = failed
      ? [{ path: root.path, name: root.name, reason: whyFailed(root) }]
      : active.flatMap(passedOverIn);
    for (const { path, name, reason } of nodesIn(root)) {
      if (reason && !passedOver.some((branch) => branch.reason.includes(reason)))
        passedOver.push({ path, name, reason });
    }
    return { state: runner.stateName, root, active, passedOver };
  });
}
