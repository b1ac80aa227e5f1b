import { FoecraftError, show } from '../../core/math/index.ts';
import type { Module, ModuleHost } from '../../core/world/index.ts';
import { defineModule } from '../../core/world/index.ts';
import { pushesIn, pushModule } from '../push/index.ts';
import { Immunities } from './components.ts';
import type { StatusDefinition } from './rules.ts';
import { BUILT_IN_STATUSES, ruleOf } from './rules.ts';
import { StatusList } from './status-list.ts';
import { StatusSystems } from './systems.ts';

declare module '../../core/world/spawn-options.ts' {
  interface ModuleOptions {
    /** The names of statuses that don't take hold on it. Default none. */
    immune?: readonly string[];
  }
}

/** Statuses: stun, slow, root, poison, fear, charm and invulnerability, and those of `defineStatus`. */
export const statusModule: Module = defineModule({
  name: 'foecraft:status',
  requires: [pushModule],
  install(builder) {
    const { sim, world } = builder;
    const list = new StatusList(sim, world.services);
    const systems = new StatusSystems(world, list);
    for (const [name, definition] of Object.entries(BUILT_IN_STATUSES)) list.define(ruleOf(name, definition));
    pushesIn(builder).fleeing = (slot, way) => systems.wayToFlee(slot, way);
    builder.spawnOption('immune', (names) => {
      if (!Array.isArray(names)) {
        throw new FoecraftError(`"immune" must be a list of statuses, such as ["stun"], but is ${show(names)}.`);
      }
      return [Immunities({ names: names.map((name) => list.rule(name).name).join('\n') })];
    });
    builder.system({ name: 'note headings', phase: 'input', run: () => systems.noteHeadings() });
    builder.system({ name: 'hold headings', phase: 'move', run: () => systems.holdHeadings() });
    builder.system({ name: 'age', phase: 'commit', run: () => systems.age() });
    return list;
  },
});

export const statusesIn = (host: ModuleHost): StatusList => host.use(statusModule) as StatusList;

/**
 * Defines a status of your own, or a built-in one anew. It is a module: name it in the world's `modules`, or in the
 * `requires` of a kind that deals it.
 */
export function defineStatus(name: string, definition: StatusDefinition = {}): Module {
  const rule = ruleOf(name, definition);
  return defineModule({
    name: `status ${name}`,
    requires: [statusModule],
    install: (builder) => statusesIn(builder).define(rule),
  });
}
