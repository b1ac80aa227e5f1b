export {
  type AllyOptions,
  Follower,
  type FollowOptions,
  follow,
  followerModule,
  type KeepBehindOptions,
  keepBehind,
  minionsOf,
} from '../enemies/allies.ts';
export {
  healthBelow,
  inBand,
  isAlert,
  lostTarget,
  remembersTarget,
  seesTarget,
  targetWithin,
} from '../enemies/conditions.ts';
export {
  type BossPhase,
  encounterModule,
  type GiveUpOptions,
  giveUp,
  type LeashOptions,
  leash,
  phaseOf,
  phases,
  type ResetOptions,
  reset,
  type SleepOptions,
  sleep,
} from '../enemies/encounters.ts';
export { type AttackBehaviourOptions, attack, chase, keepRange, shout } from '../enemies/fighting.ts';
export {
  type ArcherOptions,
  archer,
  archerBrain,
  Guard,
  type GuardOptions,
  guard,
  guardBrain,
  guardModule,
} from '../enemies/guard.ts';
export { type HealAllyOptions, healAlly } from '../enemies/healing.ts';
export { type HuntOptions, hunt } from '../enemies/hunting.ts';
export { type PaceOptions, type PatrolOptions, patrol, returnToPost } from '../enemies/patrolling.ts';
export { type FleeOptions, flee, type StrafeOptions, strafe, type WanderOptions, wander } from '../enemies/roaming.ts';
export { forget, goToLastKnown, type SearchOptions, search, watch } from '../enemies/searching.ts';
export {
  type CrawlOptions,
  crawl,
  type HopOptions,
  hop,
  ledgeAhead,
  onGround,
  walkAndTurn,
  wallAhead,
} from '../enemies/side-view.ts';
export { type SummonOptions, summon } from '../enemies/summoning.ts';
export { raiseAlarm, type ScanOptions, Surveillance, scan } from '../enemies/surveillance.ts';
export { flyer } from '../modules/flight/index.ts';
export { swarmer } from '../modules/hordes/index.ts';
export { kamikaze } from '../modules/kamikaze/index.ts';
export { sentry } from '../modules/sight/index.ts';
export { walker } from '../modules/walkers/index.ts';
export { createCoreWorld } from '../presets/core-world.ts';
export { createWorld } from '../presets/standard-world.ts';
