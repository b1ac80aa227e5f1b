import { defineModule, type Module, type ModuleHost } from '../../core/world/index.ts';
import { memoriesIn, memoryModule } from '../memory/index.ts';
import { visibilitiesIn, visibilityModule } from '../visibility/index.ts';
import { SCENT_SENSE, Scents } from './scent.ts';

/** The `Nose` component: tracking players by the trails that they leave. */
export const scentModule: Module = defineModule({
  name: 'foecraft:scent',
  requires: [memoryModule, visibilityModule],
  install(builder) {
    const memories = memoriesIn(builder);
    const scents = new Scents(builder.sim, memories, visibilitiesIn(builder));
    memories.senses.define(SCENT_SENSE, 'smelled');
    builder.system({ name: 'leave marks', phase: 'sense', run: () => scents.leaveMarks() });
    builder.system({ name: 'sniff', phase: 'remember', run: () => scents.sniff() });
    return scents;
  },
});

export const scentsIn = (host: ModuleHost): Scents => host.use(scentModule) as Scents;
