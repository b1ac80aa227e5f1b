export { inBand, isAlert, lostTarget, remembersTarget, seesTarget, targetWithin } from '../enemies/conditions.ts';
export { type AttackBehaviourOptions, attack, chase, keepRange, shout } from '../enemies/fighting.ts';
export { type ArcherOptions, Guard, type GuardOptions, guardModule } from '../enemies/guard.ts';
export { type PaceOptions, type PatrolOptions, patrol, returnToPost } from '../enemies/patrolling.ts';
export { forget, goToLastKnown, type SearchOptions, search, watch } from '../enemies/searching.ts';
export { createCoreWorld } from '../presets/core-world.ts';
export { createWorld } from '../presets/standard-world.ts';
