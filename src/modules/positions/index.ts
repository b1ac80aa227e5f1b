export type { SpotVerdict } from './explain.ts';
export { explainSpots } from './explain.ts';
export type { PositionTarget } from './functions.ts';
export { explainPositions, findPosition, setPositionBudget } from './functions.ts';
export { positionModule } from './module.ts';
export { definePositionQuery } from './position-query.ts';
export { Positions } from './positions.ts';
