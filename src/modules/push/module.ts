import { checkNumber, F32_MAX } from '../../core/math/index.ts';
import type { Module, ModuleHost } from '../../core/world/index.ts';
import { defineModule } from '../../core/world/index.ts';
import { Weight } from './components.ts';
import { Pushes } from './pushes.ts';
import { ForceStage } from './stage.ts';

declare module '../../core/world/spawn-options.ts' {
  interface ModuleOptions {
    /** Divides the distance of every push and knockback. With Infinity nothing moves it. Default 1. */
    weight?: number;
  }
}

/** Forced movement: pushes, dashes, leaps and teleports, and the stage that applies statuses to every mover. */
export const pushModule: Module = defineModule({
  name: 'foecraft:push',
  install(builder) {
    const { sim, world } = builder;
    const pushes = new Pushes(sim, world.services);
    const stage = new ForceStage(sim, world.services, pushes);
    builder.spawnOption('weight', (weight) => [
      Weight({ weight: weight === Infinity ? F32_MAX : checkNumber('"weight"', weight, 1e-3) }),
    ]);
    builder.system({ name: 'release', phase: 'steer', run: () => stage.release() });
    builder.system({ name: 'force', phase: 'move', run: () => stage.apply() });
    builder.system({ name: 'finish', phase: 'move', run: () => stage.finish() });
    return pushes;
  },
});

export const pushesIn = (host: ModuleHost): Pushes => host.use(pushModule) as Pushes;
