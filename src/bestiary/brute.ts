import { chase, defineEnemy, hunt, priority, useAttack } from '../index.ts';

/** Slow and heavy. It slams the ground all round it, and is open to blows while it recovers. */
export const brute = defineEnemy('brute', {
  health: 150,
  speed: 35,
  size: [14, 14],
  weight: 4,
  armour: 2,
  sight: { range: 176, fov: 360 },
  memory: { noticeTime: 0.2 },
  attacks: {
    slam: {
      shape: 'circle',
      radius: 40,
      maxRange: 24,
      windUp: 0.9,
      recovery: 1,
      cooldown: 0.8,
      damage: 25,
      knockback: 40,
    },
  },
  brain: hunt(priority(useAttack('slam'), chase())),
});
