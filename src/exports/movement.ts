export { goTo, journeyOf, setPathBudget, stopWalking, type WalkOptions } from '../core/world/index.ts';
export { Flight, type FlightOptions } from '../modules/flight/index.ts';
export { Swarmer } from '../modules/hordes/index.ts';
export { Steering, type SteeringBehaviour, type SteeringOptions } from '../modules/steering/index.ts';
export { Walker, type WalkerOptions, type WalkStatus } from '../modules/walkers/index.ts';
