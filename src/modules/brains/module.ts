import type { BuiltInSystem } from '../../core/bodies/index.ts';
import type { Entity } from '../../core/ecs/index.ts';
import type { World } from '../../core/world/index.ts';
import { Agent } from '../../core/world/index.ts';
import { Post } from '../enemy/index.ts';
import { type BrainReport, reportBrain } from './inspect.ts';

/** The systems that run the brains of a world's kinds. */
export function thinkingSystems(world: World): BuiltInSystem[] {
  const { brains } = Object.assign(world.sim.shared(Agent), { world });
  world.sim.ecs.store(Post);
  return [
    { name: 'brains', phase: 'think', create: () => () => brains.think() },
    { name: 'farewells', phase: 'commit', create: () => () => brains.finish() },
  ];
}

/** An entity's brain as data: every node, the active branch and why others were passed over. Undefined if it has none. */
export function inspectBrain(world: World, entity: Entity): BrainReport | undefined {
  return reportBrain(world.sim.shared(Agent).brains, world.slotOf(entity));
}
