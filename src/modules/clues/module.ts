import { Obstacle } from '../../core/bodies/index.ts';
import { checkChoice, F32_MAX, FoecraftError } from '../../core/math/index.ts';
import { defineModule, type Module, type ModuleHost, type SpawnOption } from '../../core/world/index.ts';
import { type DeathOptions, damageModule, Remains } from '../damage/index.ts';
import { memoriesIn, memoryModule } from '../memory/index.ts';
import { eyesIn } from '../sight/index.ts';
import { visibilitiesIn, visibilityModule } from '../visibility/index.ts';
import { CLUE_TYPES, Clue, Clues, type ClueType } from './clues.ts';
import { CLUE_SENSE, Noticing } from './noticing.ts';

declare module '../../core/world/spawn-options.ts' {
  interface ModuleOptions {
    /** What about it guards notice and look into. Default nothing. */
    clue?: ClueType;
  }
}

const clueOption: SpawnOption = (value, { components, options }) => {
  const type = checkChoice('"clue"', value as ClueType, CLUE_TYPES);
  const clue = Clue({ type: CLUE_TYPES.indexOf(type) });
  const { death } = options as { death?: DeathOptions };
  if (type === 'open' && !components.some((component) => component.type === Obstacle))
    throw new FoecraftError('The clue "open" is for a door. Put it on one, or choose another clue.');
  if (type !== 'body') return [clue];
  if (death && !death.corpse) throw new FoecraftError('The clue "body" needs a corpse. Add "corpse": true to "death".');
  return death ? [clue] : [clue, Remains({ corpse: F32_MAX })];
};

interface ClueParts {
  readonly clues: Clues;
  readonly noticing: Noticing;
}

/** The `clue` option: bodies, open doors, missing things and footprints that guards notice, and the wariness that follows. */
export const clueModule: Module = defineModule({
  name: 'foecraft:clue',
  requires: [visibilityModule, memoryModule, damageModule],
  install(builder) {
    const memories = memoriesIn(builder);
    const clues = new Clues(builder.sim);
    const noticing = new Noticing(builder.sim, clues, eyesIn(builder), memories, visibilitiesIn(builder));
    memories.senses.define(CLUE_SENSE, 'noticed');
    builder.spawnOption('clue', clueOption);
    builder.system({ name: 'notice', phase: 'remember', run: () => noticing.run() });
    return { clues, noticing } satisfies ClueParts;
  },
});

export const cluesIn = (host: ModuleHost): ClueParts => host.use(clueModule) as ClueParts;
