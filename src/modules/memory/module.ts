import type { Module, ModuleHost } from '../../core/world/index.ts';
import { defineModule } from '../../core/world/index.ts';
import { pathModule } from '../paths/index.ts';
import { eyesIn, sightModule } from '../sight/index.ts';
import { Awareness } from './awareness.ts';
import { TargetChooser } from './choice.ts';
import { Memories } from './memories.ts';
import { painSystem } from './pain.ts';
import { TargetScorer } from './target-score.ts';

/** The parts of the memory module that other code uses. */
export interface Remembering {
  readonly memories: Memories;
  readonly scorer: TargetScorer;
}

/** The `Memory` component: awareness of what is seen and felt, a record of each thing sensed, and the choice of a target. */
export const memoryModule: Module = defineModule({
  name: 'foecraft:memory',
  requires: [sightModule, pathModule],
  install(builder) {
    const { sim, world } = builder;
    const memories = new Memories(sim, eyesIn(builder).sightings);
    const awareness = new Awareness(sim, memories, eyesIn(builder));
    const chooser = new TargetChooser(sim, memories, world.services);
    const scorer = new TargetScorer(world, memories, eyesIn(builder));
    builder.onKinds(() => scorer.readKinds());
    world.services.stimuli = memories;
    builder.system({ name: 'awareness', phase: 'remember', run: () => awareness.run() });
    builder.system({ name: 'score targets', phase: 'think', run: () => scorer.run() });
    builder.system({ name: 'choose targets', phase: 'think', run: () => chooser.run() });
    builder.system({ name: 'pain', phase: 'commit', run: painSystem(sim, memories) });
    return { memories, scorer } satisfies Remembering;
  },
});

export const memoriesIn = (host: ModuleHost): Memories => (host.use(memoryModule) as Remembering).memories;
