import { checkNumber } from '../../core/math/index.ts';
import { defineModule, type Module, type ModuleHost } from '../../core/world/index.ts';
import { eyesIn, sightModule } from '../sight/index.ts';
import { Visibilities, Visibility } from './visibilities.ts';

declare module '../../core/world/spawn-options.ts' {
  interface ModuleOptions {
    /** It is seen within this share of an observer's range, from 0 to 1. Default 1. */
    visibility?: number;
  }
}

/** The `visibility` option and the `Visibility` component: targets that are seen only from nearer. */
export const visibilityModule: Module = defineModule({
  name: 'foecraft:visibility',
  requires: [sightModule],
  install(builder) {
    const eyes = eyesIn(builder);
    eyes.concealment = new Visibilities(builder.sim, eyes);
    builder.spawnOption('visibility', (share) => [Visibility(checkNumber('"visibility"', share, 0, 1))]);
    return eyes.concealment;
  },
});

export const visibilitiesIn = (host: ModuleHost): Visibilities => host.use(visibilityModule) as Visibilities;
