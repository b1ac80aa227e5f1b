import { damageModule, defineEnemy, hop, repeat, sequence, wait } from '../index.ts';

/** Rests, then hops: toward whoever it has noticed, or else up and down its ledge. It hurts to touch. For a side view. */
export const hopper = defineEnemy('hopper', {
  health: 20,
  speed: 80,
  size: [12, 10],
  legs: { jumpHeight: 36, climbs: false },
  sight: { range: 112, fov: 360 },
  memory: { noticeTime: 0.2 },
  requires: [damageModule],
  contact: { damage: 10, knockback: 24 },
  brain: repeat(sequence(wait(0.8), hop({ distance: 44 }))),
});
