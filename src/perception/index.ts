import type { BuiltInSystem } from '../body/index.ts';
import { sentrySystem } from './sentry.ts';
import { sightSystem } from './sight.ts';

export { checkSight, type Observer, type SightTarget } from './check-sight.ts';
export { sightCone } from './cone.ts';
export type { SightRay, SightReason, SightVerdict } from './look.ts';
export { Sentry } from './sentry.ts';
export { Eyes, type SenseOptions, Sight } from './sight.ts';
export type { SightOptions } from './sight-options.ts';

/** Within a phase, systems run in this order. */
export const perceptionSystems: readonly BuiltInSystem[] = [sightSystem, sentrySystem];
