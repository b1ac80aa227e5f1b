import type { Module, World, WorldOptions } from '../core/world/index.ts';
import { guardModule } from '../enemies/guard.ts';
import { flightModule } from '../modules/flight/index.ts';
import { hordeModule } from '../modules/hordes/index.ts';
import { kamikazeModule } from '../modules/kamikaze/index.ts';
import { statusModule } from '../modules/statuses/index.ts';
import { steeringModule } from '../modules/steering/index.ts';
import { visibilityModule } from '../modules/visibility/index.ts';
import { worldWith } from './core-world.ts';

/** What `createWorld` has, with all that these require. */
export const STANDARD_MODULES: readonly Module[] = [
  guardModule,
  kamikazeModule,
  hordeModule,
  flightModule,
  steeringModule,
  statusModule,
  visibilityModule,
];

/** Makes a world that knows the built-in kinds, the stock enemies and the game's own definitions. */
export function createWorld(options: WorldOptions = {}): World {
  return worldWith(STANDARD_MODULES, options);
}
