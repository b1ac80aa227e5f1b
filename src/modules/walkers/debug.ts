import type { ModuleTools } from '../../core/debug/index.ts';
import { labelOf } from '../../core/debug/index.ts';
import { slotOf } from '../../core/ecs/index.ts';
import { walkerModule, walkingIn } from './module.ts';

export const walkerTools: ModuleTools = {
  module: walkerModule,
  explain(world, { entity }) {
    const leader = walkingIn(world).jams.leaderOf(slotOf(entity));
    if (leader === 0) return [];
    return [
      leader === entity
        ? 'Others have been in its way, so it follows a plan to get past them.'
        : `It is making way for ${labelOf(world, leader)}, who was jammed.`,
    ];
  },
};
