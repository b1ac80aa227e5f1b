export type { Agent, NumberField } from '../core/world/index.ts';
export { inBand, isAlert, lostTarget, remembersTarget, seesTarget, targetWithin } from '../enemies/conditions.ts';
export { type AttackBehaviourOptions, attack, chase, keepRange, shout } from '../enemies/fighting.ts';
export { type ArcherOptions, Guard, type GuardOptions } from '../enemies/guard.ts';
export { type PaceOptions, type PatrolOptions, patrol, returnToPost } from '../enemies/patrolling.ts';
export { forget, goToLastKnown, type SearchOptions, search, watch } from '../enemies/searching.ts';
export type { ExitReason, Outcome, StateOf, StateSchema } from '../modules/brains/index.ts';
export {
  type ActionDefinition,
  type Amount,
  and,
  type Behaviour,
  type Condition,
  type CurveOptions,
  cooldown,
  curve,
  defineAction,
  defineCondition,
  type GoalDefinition,
  type GoalsOptions,
  goals,
  invert,
  type MachineOptions,
  named,
  not,
  onEvent,
  or,
  parallel,
  priority,
  race,
  repeat,
  retry,
  type StateDefinition,
  selector,
  sequence,
  stateMachine,
  timeout,
  wait,
  weightedRandom,
  when,
} from '../modules/brains/index.ts';
export { defineEnemy, type EnemyDefinition, type EnemyOptions, Post } from '../modules/enemy/index.ts';
