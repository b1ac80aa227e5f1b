export { checkSight, lookFrom, type Observer, type SightTarget } from './check-sight.ts';
export { sightCone } from './cone.ts';
export { Eyes, sightSystem } from './eyes.ts';
export { Look, type SightRay, type SightReason, type SightVerdict } from './look.ts';
export { Sentry, sentrySystem } from './sentry.ts';
export { type SenseOptions, Sight } from './sight.ts';
export { SIGHT_KEYS, type SightOptions } from './sight-options.ts';
