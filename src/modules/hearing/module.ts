import type { Module, ModuleHost } from '../../core/world/index.ts';
import { defineModule } from '../../core/world/index.ts';
import { memoriesIn, memoryModule } from '../memory/index.ts';
import { Hearing } from './hearing.ts';

/** Carries noises, footsteps and shouts round walls to those with Memory. */
export const hearingModule: Module = defineModule({
  name: 'foecraft:hearing',
  requires: [memoryModule],
  install(builder) {
    const hearing = new Hearing(builder.sim, memoriesIn(builder));
    builder.system({ name: 'listen', phase: 'remember', run: () => hearing.run() });
    return hearing;
  },
});

export const hearingIn = (host: ModuleHost): Hearing => host.use(hearingModule) as Hearing;
