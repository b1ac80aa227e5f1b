import { damageModule, defineEnemy, walkAndTurn } from '../index.ts';

/** Walks its ledge from end to end, heeds nobody, and hurts to touch. For a side view. */
export const pacer = defineEnemy('pacer', {
  health: 20,
  speed: 30,
  legs: { jumpHeight: 0, climbs: false },
  sight: { range: 0 },
  requires: [damageModule],
  contact: { damage: 10, knockback: 24 },
  brain: walkAndTurn(),
});
