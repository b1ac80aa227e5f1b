import type { Module } from '../../core/world/index.ts';
import { defineModule } from '../../core/world/index.ts';
import { walkerModule, walkingIn } from '../walkers/index.ts';
import { Steerer } from './steer.ts';

/** The `Steering` component: seek, flee, flocking and the other steering behaviours. */
export const steeringModule: Module = defineModule({
  name: 'foecraft:steering',
  requires: [walkerModule],
  install(builder) {
    const { walkers, follower } = walkingIn(builder);
    const steerer = new Steerer(builder.sim, walkers, follower);
    builder.system({ name: 'steer', phase: 'steer', run: () => steerer.steer() });
  },
});
