import { Obstacle } from '../../core/bodies/index.ts';
import { FoecraftError } from '../../core/math/index.ts';
import { defineModule, type Module, type ModuleHost } from '../../core/world/index.ts';
import { walkerModule, walkingIn } from '../walkers/index.ts';
import { Doors } from './doors.ts';
import { OpenFor, type OpenForOptions } from './open-for.ts';

declare module '../../core/world/spawn-options.ts' {
  interface ModuleOptions {
    /** For a door: the teams whose walkers open it to pass and shut it behind them, or more options. Default none. */
    openFor?: number | readonly number[] | OpenForOptions;
  }
}

/** The `openFor` option: doors that some walkers plan through, open and shut. */
export const doorModule: Module = defineModule({
  name: 'foecraft:door',
  requires: [walkerModule],
  install(builder) {
    const { walkers, queue } = walkingIn(builder);
    const doors = new Doors(builder.world, walkers);
    queue.keys = doors;
    builder.spawnOption('openFor', (who, { components }) => {
      if (components.some(({ type }) => type === Obstacle)) return [OpenFor(who as OpenForOptions)];
      throw new FoecraftError('"openFor" is for a door. Put it on one, and list the teams that may open it.');
    });
    builder.system({ name: 'open doors', phase: 'navigate', run: () => doors.run() });
    return doors;
  },
});

export const doorsIn = (host: ModuleHost): Doors => host.use(doorModule) as Doors;
