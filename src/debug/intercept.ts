import { FoecraftError } from '../core/math/index.ts';
import { Interpolation, type World } from '../core/world/index.ts';

/** What decides over a world's ticks while it is watched. */
export interface Interceptor {
  /** How many ticks the host's next `step` or `update` may run: 0, 1, or Infinity for as many as are due. */
  allowance(): number;
  /** What the host's seconds are multiplied by. */
  speed(): number;
  /** Stands in for each tick, which it runs by calling `tick`. */
  around(tick: () => void): void;
  /** Told when the whole state has been replaced. */
  restored(): void;
}

export interface Interception {
  /** Runs a tick without the interceptor. */
  tick(): void;
  undo(): void;
}

/**
 * Comes between a host and its world, so that a game can be recorded and paused without a change to its
 * loop. It touches that one world only.
 */
export function intercept(world: World, interceptor: Interceptor): Interception {
  const { schedule, sim, step, update } = world;
  const { tick } = schedule;
  if (Object.hasOwn(schedule, 'tick')) {
    throw new FoecraftError('This world already has a timeline. Use that one, or call its detach() first.');
  }
  const runTick = tick.bind(schedule);
  const stand = (seconds: number, beforeTick?: () => void): number => {
    const ticks = update.call(world, seconds, beforeTick);
    sim.shared(Interpolation).forgetAll();
    return ticks;
  };
  schedule.tick = () => interceptor.around(runTick);
  world.step = () => (interceptor.allowance() > 0 ? step.call(world) : void stand(0));
  world.update = (seconds, beforeTick) => {
    const allowance = interceptor.allowance();
    if (allowance > 1) return update.call(world, seconds * interceptor.speed(), beforeTick);
    return stand(allowance / world.tickRate, beforeTick);
  };
  sim.ecs.onRestore.push(interceptor.restored);
  const undo = (): void => {
    Reflect.deleteProperty(schedule, 'tick');
    Reflect.deleteProperty(world, 'step');
    Reflect.deleteProperty(world, 'update');
    sim.ecs.onRestore.splice(sim.ecs.onRestore.indexOf(interceptor.restored), 1);
  };
  return { tick: runTick, undo };
}
