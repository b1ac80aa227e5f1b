import { PHASES, type Phase } from '../bodies/index.ts';
import type { ComponentType } from '../ecs/index.ts';
import { checkChoice, checkKeys, FoecraftError, show } from '../math/index.ts';
import type { World } from './world.ts';

/** A game's own work in each tick. Keep its state in components, or snapshots and saves will miss it. */
export interface System {
  readonly name: string;
  /** It runs after the modules' systems of this phase, in the order of `createWorld({ systems })`. */
  readonly phase: Phase;
  /** It runs only while some entity has all of these components. Default: every tick, with no slots. */
  readonly query?: readonly ComponentType[];
  /** Components that rule an entity out of the query. */
  readonly without?: readonly ComponentType[];
  /** `slots` lists the matches in ascending order, as indices into `world.columns`. It is good for this call only. */
  run(world: World, slots: Int32Array): void;
}

/** Checks a system. Name it in `createWorld({ systems })`. */
export function defineSystem(system: System): System {
  checkKeys('A system', system, ['name', 'phase', 'query', 'without', 'run']);
  if (typeof system.name !== 'string' || typeof system.run !== 'function') {
    throw new FoecraftError(`The system ${show(system.name)} needs a "name" and a "run" function.`);
  }
  checkChoice(`The phase of the system ${show(system.name)}`, system.phase, PHASES);
  return system;
}
