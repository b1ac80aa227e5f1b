import { and, canUseAttack, chase, defineEnemy, hunt, onGround, priority, sequence, useAttack } from '../index.ts';

/** Follows its prey across platforms, up ladders and down drops, and slashes once it has caught up. For a side view. */
export const leaper = defineEnemy('leaper', {
  health: 40,
  speed: 85,
  legs: { jumpHeight: 52 },
  sight: { range: 224, fov: 360 },
  memory: { noticeTime: 0.2 },
  attacks: {
    slash: { range: 22, arc: 120, maxRange: 16, windUp: 0.35, recovery: 0.3, cooldown: 0.5, damage: 12, knockback: 24 },
  },
  brain: hunt(priority(sequence(and(onGround, canUseAttack('slash')), useAttack('slash')), chase()), { loseTime: 6 }),
});
