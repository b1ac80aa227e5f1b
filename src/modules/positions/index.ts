import type { BuiltInSystem } from '../../core/bodies/index.ts';
import { positionsSystem } from './positions.ts';

export * from './explain.ts';
export * from './position-query.ts';
export { Positions } from './positions.ts';
export type { Rejection } from './survey.ts';

/** Within a phase, systems run in this order. */
export const tacticsSystems: readonly BuiltInSystem[] = [positionsSystem];
export { explainPositions, findPosition, type PositionTarget, setPositionBudget } from './functions.ts';
