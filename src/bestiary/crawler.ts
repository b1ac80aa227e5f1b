import { crawl, damageModule, defineEnemy } from '../index.ts';

/** Creeps round its block or its room, over floors, walls and ceilings alike, and hurts to touch. For a side view. */
export const crawler = defineEnemy('crawler', {
  health: 30,
  speed: 30,
  size: [10, 10],
  turnRate: 1080,
  sight: { range: 0 },
  requires: [damageModule],
  contact: { damage: 10, knockback: 24 },
  brain: crawl(),
});
