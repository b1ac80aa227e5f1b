import type { Module, ModuleHost } from '../../core/world/index.ts';
import { defineModule } from '../../core/world/index.ts';
import { pushesIn, pushModule } from '../push/index.ts';
import { statusesIn, statusModule } from '../statuses/index.ts';
import { Victims } from './blows.ts';
import type { ContactOptions } from './contact.ts';
import { contactOf, contactSystem } from './contact.ts';
import type { DeathOptions } from './death.ts';
import { Deaths, deathOf } from './death.ts';
import { DEFENCES } from './defences.ts';
import { Pipeline } from './pipeline.ts';

/** The damage pipeline, with defences, knockback, contact damage and what happens on death. */
export const damageModule: Module = defineModule({
  name: 'foecraft:damage',
  requires: [pushModule, statusModule],
  install(builder) {
    const { sim, world } = builder;
    const statuses = statusesIn(builder);
    const pipeline = new Pipeline(world, pushesIn(builder), statuses);
    const victims = new Victims(sim);
    const deaths = new Deaths(world, victims);
    sim.pipeline = pipeline;
    for (const [key, toComponent] of Object.entries(DEFENCES))
      builder.spawnOption(key, (value) => [toComponent(value)]);
    builder.spawnOption('contact', (value) => [contactOf(value as ContactOptions, statuses)]);
    builder.spawnOption('death', (value) => deathOf(world, value as DeathOptions, statuses));
    builder.system({ name: 'touch', phase: 'combat', run: contactSystem(sim, victims) });
    builder.system({ name: 'remains', phase: 'commit', run: () => deaths.run() });
    builder.system({ name: 'recover', phase: 'commit', run: () => pipeline.recover() });
    return pipeline;
  },
});

export const pipelineIn = (host: ModuleHost): Pipeline => host.use(damageModule) as Pipeline;
