export type { Blow, StatusEffect } from '../core/bodies/index.ts';
export type { Force } from '../core/world/index.ts';
export {
  type BlastOptions,
  type ContactOptions,
  Corpse,
  type DamageHookDefinition,
  type DeathOptions,
  type DropOptions,
  damageModule,
  defineDamageHook,
  type HarmOptions,
  type Hit,
  heal,
  Shield,
  type ShieldOptions,
  type StaggerOptions,
} from '../modules/damage/index.ts';
export {
  dash,
  forcedMoveOf,
  leap,
  type MoveOptions,
  push,
  pushModule,
  setVelocity,
  stopDash,
  type TeleportOptions,
  teleport,
} from '../modules/push/index.ts';
export {
  type ActiveStatus,
  applyStatus,
  defineStatus,
  hasStatus,
  removeStatus,
  type Stacking,
  type StatusDefinition,
  type StatusOptions,
  statusesOf,
  statusModule,
} from '../modules/statuses/index.ts';
