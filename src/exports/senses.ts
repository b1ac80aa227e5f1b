export { Footsteps } from '../core/bodies/index.ts';
export type { AttackPhase, PositionQuery, PositionQueryOptions, PositionWeights } from '../core/world/index.ts';
export { setTarget } from '../core/world/index.ts';
export {
  type AttackOptions,
  type AttackStatus,
  type AttackTarget,
  AttackTokens,
  attackOf,
  cancelAttack,
  checkShot,
  type HoldReason,
  Melee,
  type MeleeOptions,
  orderAttack,
  Projectile,
  type ShotVerdict,
  Weapon,
  type WeaponOptions,
} from '../modules/combat/index.ts';
export { alertAllies, makeNoise, type Noise, type NoiseOptions, recentNoises } from '../modules/hearing/index.ts';
export {
  addThreat,
  defineTargetScore,
  type ForgetOptions,
  forgetTarget,
  Memory,
  type MemoryOptions,
  type MemoryRecord,
  memoriesOf,
  type Sense,
  type TargetChoice,
  type TargetScore,
  type ThreatEntry,
  tell,
  threatsOf,
} from '../modules/memory/index.ts';
export {
  definePositionQuery,
  explainPositions,
  findPosition,
  type PositionTarget,
  type SpotVerdict,
  setPositionBudget,
} from '../modules/positions/index.ts';
