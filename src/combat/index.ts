import type { BuiltInSystem } from '../body/index.ts';

/** Within a phase, systems run in this order. */
export const combatSystems: readonly BuiltInSystem[] = [];
