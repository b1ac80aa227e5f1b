import type { Module, World, WorldOptions } from '../core/world/index.ts';
import { encounterModule } from '../enemies/encounters.ts';
import { attackModule } from '../modules/attacks/index.ts';
import { platformModule } from '../modules/platform/index.ts';
import { shapeModule } from '../modules/shapes/index.ts';
import { spawnerModule } from '../modules/spawners/index.ts';
import { stepModule } from '../modules/steps/index.ts';
import { worldWith } from './core-world.ts';
import { STANDARD_MODULES } from './standard-world.ts';

/** Every built-in module. Each is idle, and changes no hash, until something uses it. */
const ALL_MODULES: readonly Module[] = [
  ...STANDARD_MODULES,
  attackModule,
  platformModule,
  stepModule,
  encounterModule,
  spawnerModule,
  shapeModule,
];

/** Makes the world of scenes, replays and tools, whose files may use any feature. */
export function createFullWorld(options: WorldOptions = {}): World {
  return worldWith(ALL_MODULES, options);
}
