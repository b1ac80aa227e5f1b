import { chase, defineEnemy, hunt, priority, useAttack } from '../index.ts';

/** Its shield blocks every hit from the front, but it turns slowly. Get behind it, or stun it. */
export const knight = defineEnemy('knight', {
  health: 70,
  speed: 40,
  turnRate: 120,
  weight: 2,
  shield: { arc: 140 },
  stagger: { seconds: 0.4, grace: 1.5 },
  sight: { range: 176, fov: 360 },
  memory: { noticeTime: 0.2 },
  attacks: {
    slash: {
      shape: 'arc',
      range: 26,
      arc: 110,
      maxRange: 20,
      windUp: 0.55,
      recovery: 0.7,
      cooldown: 0.6,
      damage: 15,
      knockback: 16,
    },
  },
  brain: hunt(priority(useAttack('slash'), chase())),
});
