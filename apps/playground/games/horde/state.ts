import { defineComponent } from 'foecraft';

export const MOST_SWARMERS = 100_000;

/**
 * `size` is how many swarmers there should be, and `count` how many there are. `reload` and `recharge` count ticks
 * down to the next fireball and shockwave.
 */
export const Hunt = defineComponent(
  'Hunt',
  { hero: 'entity', size: 'u32', count: 'u32', gems: 'u8', slain: 'u32', reload: 'u16', recharge: 'u16' },
  { pooled: true },
);
