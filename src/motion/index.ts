import type { BuiltInSystem } from '../body/index.ts';
import { controlsSystem } from './controls.ts';
import { chaseSystem, kamikazeStrikeSystem } from './kamikaze.ts';
import { moveSystem } from './move.ts';

export { Controls, type PlayerInput } from './controls.ts';
export { AI, AiBehaviour, type AiOptions } from './kamikaze.ts';
export * from './route.ts';

/** Within a phase, systems run in this order. */
export const motionSystems: readonly BuiltInSystem[] = [controlsSystem, chaseSystem, moveSystem, kamikazeStrikeSystem];
