import type { BuiltInSystem } from '../body/index.ts';
import { awarenessSystem } from './awareness.ts';
import { choiceSystem } from './choice.ts';
import { sightSystem } from './eyes.ts';
import { hearingSystem } from './hearing.ts';
import { painSystem } from './pain.ts';
import { sentrySystem } from './sentry.ts';

export { checkSight, type Observer, type SightTarget } from './check-sight.ts';
export { sightCone } from './cone.ts';
export { Eyes } from './eyes.ts';
export { Flood } from './flood.ts';
export { Footsteps, Hearing } from './hearing.ts';
export type { SightRay, SightReason, SightVerdict } from './look.ts';
export { Memories } from './memories.ts';
export {
  CHOICES,
  Memory,
  type MemoryOptions,
  type MemoryRecord,
  RECORDS,
  type Sense,
  type TargetChoice,
} from './memory.ts';
export { Sentry } from './sentry.ts';
export { type SenseOptions, Sight } from './sight.ts';
export type { SightOptions } from './sight-options.ts';

/** Within a phase, systems run in this order. */
export const perceptionSystems: readonly BuiltInSystem[] = [
  sightSystem,
  awarenessSystem,
  hearingSystem,
  choiceSystem,
  sentrySystem,
  painSystem,
];
