import { chase, chooseAttack, defineEnemy, hunt, priority, sleep } from '../index.ts';

/** Lies still as a chest until somebody comes near, makes a noise or hits it. Left alone, it goes back to sleep. */
export const mimic = defineEnemy('mimic', {
  health: 80,
  speed: 55,
  size: [14, 14],
  weight: 2,
  sight: { range: 176, fov: 360 },
  memory: { noticeTime: 0.2 },
  attacks: {
    bite: { range: 24, arc: 100, maxRange: 18, windUp: 0.45, recovery: 0.5, cooldown: 0.6, damage: 20 },
    pounce: {
      shape: 'dash',
      range: 64,
      minRange: 24,
      maxRange: 56,
      windUp: 0.55,
      active: 0.3,
      cooldown: 2.5,
      damage: 12,
    },
  },
  brain: hunt(priority(chooseAttack(), chase()), { idle: sleep({ radius: 32 }) }),
});
