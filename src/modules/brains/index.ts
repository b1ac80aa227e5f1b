export { type Amount, type Behaviour, type Condition, checkBehaviour, measureOf } from './behaviours/behaviour.ts';
export { type CurveOptions, curve, type GoalDefinition, type GoalsOptions, goals } from './behaviours/goals.ts';
export { type ActionDefinition, and, defineAction, defineCondition, not, onEvent, or } from './behaviours/leaves.ts';
export { type MachineOptions, type StateDefinition, stateMachine } from './behaviours/state-machine.ts';
export {
  cooldown,
  invert,
  named,
  parallel,
  priority,
  race,
  repeat,
  retry,
  selector,
  sequence,
  timeout,
  wait,
  weightedRandom,
  when,
} from './behaviours/tree.ts';
export * from './brains.ts';
export * from './inspect.ts';
export { inspectBrain, thinkingSystems } from './module.ts';
export * from './node.ts';
export * from './program.ts';
export * from './state-view.ts';
