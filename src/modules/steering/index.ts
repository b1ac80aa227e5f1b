export { steeringModule } from './module.ts';
export type { SteeringBehaviour, SteeringOptions } from './steering.ts';
export { Steering } from './steering.ts';
