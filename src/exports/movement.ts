export {
  Flight,
  type FlightOptions,
  Steering,
  type SteeringBehaviour,
  type SteeringOptions,
  Swarmer,
  Walker,
  type WalkerOptions,
  type WalkStatus,
} from '../motion/index.ts';
export { goTo, journeyOf, setPathBudget, stopWalking, type WalkOptions } from '../world/movement.ts';
