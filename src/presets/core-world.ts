import type { Module, WorldOptions } from '../core/world/index.ts';
import { World } from '../core/world/index.ts';
import { STATUS_ORDER, TICK } from './order.ts';

/** Makes a world with these modules, besides those that its options bring. */
export function worldWith(modules: readonly Module[], options: WorldOptions): World {
  return new World(options, { modules, tick: TICK, statuses: STATUS_ORDER });
}

/**
 * Makes a lean world: entities, bodies, players, obstacles, events and snapshots. It gains only the features that
 * `modules`, `enemies` and the level bring, so a bundler drops the rest.
 */
export function createCoreWorld(options: WorldOptions = {}): World {
  return worldWith([], options);
}
