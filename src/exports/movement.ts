export type { WalkStatus } from '../core/world/index.ts';
export { goTo, journeyOf, stopWalking, type WalkOptions } from '../core/world/index.ts';
export { Flight, type FlightOptions } from '../modules/flight/index.ts';
export { Swarmer } from '../modules/hordes/index.ts';
export { Steering, type SteeringBehaviour, type SteeringOptions } from '../modules/steering/index.ts';
export { setPathBudget, Walker, type WalkerOptions } from '../modules/walkers/index.ts';
