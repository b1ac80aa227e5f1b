import { chase, defineEnemy, hunt, priority, useAttack } from '../index.ts';

/** Paws the ground, then rushes in a straight line. Step aside, and a wall stuns it. */
export const charger = defineEnemy('charger', {
  health: 60,
  speed: 45,
  size: [14, 14],
  weight: 2,
  sight: { range: 176, fov: 360 },
  memory: { noticeTime: 0.2 },
  attacks: {
    charge: {
      shape: 'dash',
      range: 200,
      maxRange: 128,
      aim: 'track',
      windUp: 0.7,
      lockTime: 0.4,
      active: 0.8,
      recovery: 0.5,
      cooldown: 1,
      damage: 15,
      knockback: 32,
      wallStun: 1.5,
    },
  },
  brain: hunt(priority(useAttack('charge'), chase())),
});
