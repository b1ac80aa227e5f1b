export { Steerer } from './steer.ts';
export { Steering, type SteeringBehaviour, type SteeringOptions } from './steering.ts';
