import type { Module, ModuleHost, World } from '../../core/world/index.ts';
import { defineModule } from '../../core/world/index.ts';
import { pathModule } from '../paths/index.ts';
import { eyesIn, sightModule } from '../sight/index.ts';
import { Awareness } from './awareness.ts';
import { TargetChooser } from './choice.ts';
import { Memories } from './memories.ts';
import { painSystem } from './pain.ts';
import { TargetScorer } from './target-score.ts';

/** The parts of the memory module that other code uses. */
interface Remembering {
  readonly memories: Memories;
  /** It is made by `scorerIn`, so that a game with no target scores ships none. */
  scorer: TargetScorer | undefined;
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
    const parts: Remembering = { memories, scorer: undefined };
    builder.onKinds(() => parts.scorer?.readKinds());
    world.services.stimuli = memories;
    builder.system({ name: 'awareness', phase: 'remember', run: () => awareness.run() });
    builder.system({ name: 'score targets', phase: 'think', run: () => parts.scorer?.run() });
    builder.system({ name: 'choose targets', phase: 'think', run: () => chooser.run() });
    builder.system({ name: 'pain', phase: 'commit', run: painSystem(sim, memories) });
    return parts;
  },
});

export const memoriesIn = (host: ModuleHost): Memories => (host.use(memoryModule) as Remembering).memories;

export function scorerIn(world: World): TargetScorer {
  const parts = world.use(memoryModule) as Remembering;
  parts.scorer ??= new TargetScorer(world, parts.memories, eyesIn(world));
  return parts.scorer;
}
