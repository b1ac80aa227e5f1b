import {
  and,
  canUseAttack,
  chase,
  defineEnemy,
  hunt,
  not,
  onGround,
  priority,
  seesTarget,
  sequence,
  targetWithin,
  useAttack,
  watch,
  when,
} from '../index.ts';

/** Lobs stones in an arc, wherever the ceiling lets it, and comes nearer when its target is out of range. For a side view. */
export const thrower = defineEnemy('thrower', {
  health: 30,
  speed: 45,
  legs: { jumpHeight: 36, maxDrop: 64 },
  sight: { range: 192, fov: 360 },
  memory: { noticeTime: 0.2 },
  attacks: {
    lob: {
      shape: 'projectiles',
      range: 144,
      windUp: 0.6,
      cooldown: 1.2,
      damage: 10,
      knockback: 16,
      projectile: { speed: 300, gravity: 500, radius: 3 },
    },
  },
  brain: hunt(
    priority(
      sequence(and(onGround, canUseAttack('lob')), useAttack('lob')),
      when(not(and(onGround, seesTarget, targetWithin(96))), chase()),
      watch(1),
    ),
  ),
});
