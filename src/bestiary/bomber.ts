import { chase, defineEnemy, hunt, priority, useAttack } from '../index.ts';

/** Runs up, lights its fuse and blows up, with any ally that stands near. Killed in time, it does no harm. */
export const bomber = defineEnemy('bomber', {
  health: 20,
  speed: 65,
  size: [10, 10],
  weight: 0.5,
  sight: { range: 176, fov: 360 },
  memory: { noticeTime: 0.2 },
  attacks: {
    detonate: {
      shape: 'circle',
      radius: 40,
      maxRange: 18,
      windUp: 1,
      damage: 30,
      type: 'blast',
      knockback: 48,
      friendlyFire: true,
      selfDestruct: true,
    },
  },
  brain: hunt(priority(useAttack('detonate'), chase())),
});
