export {
  type AttackOptions,
  type AttackPhase,
  AttackTokens,
  type HoldReason,
  Melee,
  type MeleeOptions,
  Projectile,
  Weapon,
  type WeaponOptions,
} from '../combat/index.ts';
export {
  Footsteps,
  Memory,
  type MemoryOptions,
  type MemoryRecord,
  type Sense,
  type TargetChoice,
} from '../perception/index.ts';
export {
  definePositionQuery,
  type PositionQuery,
  type PositionQueryOptions,
  type PositionWeights,
  type SpotVerdict,
} from '../tactics/index.ts';
export {
  type AttackStatus,
  type AttackTarget,
  attackOf,
  cancelAttack,
  checkShot,
  orderAttack,
  type ShotVerdict,
} from '../world/combat.ts';
export { explainPositions, findPosition, type PositionTarget, setPositionBudget } from '../world/positions.ts';
export {
  alertAllies,
  defineTargetScore,
  forgetTarget,
  makeNoise,
  memoriesOf,
  type Noise,
  type NoiseOptions,
  recentNoises,
} from '../world/senses.ts';
