import type { BuiltInSystem, Phase, Simulation } from '../body/index.ts';
import { Avoidance } from './avoid.ts';
import { controlsSystem } from './controls.ts';
import { Flights } from './flight.ts';
import { Follower } from './follow.ts';
import { Hordes } from './horde.ts';
import { chaseSystem, kamikazeStrikeSystem } from './kamikaze.ts';
import { moveSystem } from './move.ts';
import { PathQueue } from './path-queue.ts';
import { Steerer } from './steer.ts';

export { Controls, type PlayerInput } from './controls.ts';
export { Flight, type FlightOptions } from './flight.ts';
export { Hordes, Swarmer } from './horde.ts';
export { AI, AiBehaviour, type AiOptions } from './kamikaze.ts';
export { PathQueue } from './path-queue.ts';
export * from './route.ts';
export { Steering, type SteeringBehaviour, type SteeringOptions } from './steering.ts';
export { Errand, Walker, type WalkerOptions, Walkers, type WalkStatus } from './walker.ts';

/** The system that calls one method of a world's shared instance of a class. */
function calling<Name extends string>(
  phase: Phase,
  Class: new (sim: Simulation) => Record<NoInfer<Name>, () => void>,
  name: Name,
): BuiltInSystem {
  return {
    name,
    phase,
    create(sim) {
      const instance = sim.shared(Class);
      return () => instance[name]();
    },
  };
}

/** Within a phase, systems run in this order. */
export const motionSystems: readonly BuiltInSystem[] = [
  calling('navigate', PathQueue, 'serve'),
  calling('navigate', Hordes, 'spread'),
  controlsSystem,
  chaseSystem,
  calling('steer', Follower, 'follow'),
  calling('steer', Steerer, 'steer'),
  calling('steer', Flights, 'fly'),
  calling('steer', Hordes, 'hunt'),
  calling('avoid', Avoidance, 'avoid'),
  calling('avoid', Hordes, 'separate'),
  moveSystem,
  kamikazeStrikeSystem,
  calling('combat', Hordes, 'strike'),
];
