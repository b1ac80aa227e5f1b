export type { Amount, Behaviour, Condition } from './behaviours/behaviour.ts';
export { checkBehaviour, checkName, measureOf } from './behaviours/behaviour.ts';
export type { CurveOptions, GoalDefinition, GoalsOptions } from './behaviours/goals.ts';
export { curve, goals } from './behaviours/goals.ts';
export type { ActionDefinition } from './behaviours/leaves.ts';
export { and, defineAction, defineCondition, not, onEvent, or } from './behaviours/leaves.ts';
export type { MachineOptions, StateDefinition } from './behaviours/state-machine.ts';
export { stateMachine } from './behaviours/state-machine.ts';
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
export { validate } from './behaviours/validate.ts';
export { Brain } from './brains.ts';
export type { BrainReport, ConditionReport, NodeReport } from './inspect.ts';
export { brainModule, brainsIn, type Enemy, inspectBrain } from './module.ts';
export type { ExitReason, Outcome, StateOf, StateSchema } from './node.ts';
export { Program } from './program.ts';
export { changeProgram, enterState } from './rewiring.ts';
