import type { Entity } from '../../core/ecs/index.ts';
import type { Kind, Module, ModuleHost, World } from '../../core/world/index.ts';
import { Agent, defineModule } from '../../core/world/index.ts';
import { Brains } from './brains.ts';
import type { BrainReport } from './inspect.ts';
import { reportBrain } from './inspect.ts';
import type { Program } from './program.ts';

/** A kind that has a brain. */
export type Enemy = Kind & { program?: Program<Agent> };

/** Runs the behavior trees, state machines and utility goals of a world's kinds. */
export const brainModule: Module = defineModule({
  name: 'foecraft:brain',
  install(builder) {
    const { sim, world } = builder;
    const agent = new Agent(world);
    const brains = new Brains(sim, agent);
    agent.hasEvent = (key) => brains.runner.hasMail(key);
    builder.onKinds(() => {
      brains.clearPrograms();
      for (const { id, program } of world.kinds as readonly Enemy[]) if (program) brains.addProgram(id, program);
    });
    builder.status((slot) => brains.status(slot));
    builder.system({ name: 'think', phase: 'think', run: () => brains.think() });
    builder.system({ name: 'exit hooks', phase: 'commit', run: () => brains.finish() });
    return brains;
  },
});

export const brainsIn = (host: ModuleHost): Brains<Agent> => host.use(brainModule) as Brains<Agent>;

/** An entity's brain as data: every node, the active branch and why others were passed over. Undefined if it has none. */
export function inspectBrain(world: World, entity: Entity): BrainReport | undefined {
  const slot = world.slotOf(entity);
  return world.installation.has(brainModule) ? reportBrain(brainsIn(world), slot) : undefined;
}
