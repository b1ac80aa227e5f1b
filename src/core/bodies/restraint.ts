import { defineComponent } from '../ecs/index.ts';

/** The flags of a Restraint. Saves hold these numbers, so they never change. */
export const RESTRAINT = { stunned: 1, afraid: 2, invulnerable: 4, forced: 8 } as const;

/**
 * What statuses and pushes add up to for one entity. `slow` is the share of its speed that it has lost. The core keeps
 * it so that every mover, brain and weapon can ask without importing the modules that write it.
 */
export const Restraint = defineComponent(
  'foecraft:Restraint',
  { flags: 'u8', slow: 'f32' },
  { ranges: { flags: [0, 15], slow: [0, 1] } },
);
