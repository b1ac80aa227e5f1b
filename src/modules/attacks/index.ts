export { type ChooseAttackOptions, canUseAttack, chooseAttack, type UseAttackOptions, useAttack } from './actions.ts';
export type { AttackRefusal } from './aim.ts';
export { Attacks } from './components.ts';
export type {
  AttackDefinition,
  AttackDefinitions,
  AttackShape,
  BurstDefinition,
  PatternDefinition,
  ProjectileDefinition,
} from './definition.ts';
export { type CurrentAttack, cooldownOf, currentAttack, inTelegraph, startAttack } from './functions.ts';
export { attackModule } from './module.ts';
export { checkAttacks } from './resolve.ts';
