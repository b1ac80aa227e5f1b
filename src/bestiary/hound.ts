import { chase, defineEnemy, hunt, Nose, priority, scentModule, sequence, shout, useAttack } from '../index.ts';

/** Follows a trail by its nose, in the dark and into hiding places. It barks for the guards, and bites. */
export const hound = defineEnemy<{ smellRange?: number }>('hound', {
  health: 40,
  speed: 80,
  size: [10, 10],
  sight: { range: 96, fov: 120, nearRadius: 24 },
  memory: { noticeTime: 0.2, hearing: 1.5 },
  attacks: {
    bite: {
      range: 20,
      arc: 100,
      maxRange: 14,
      aim: 'track',
      lockTime: 0.1,
      windUp: 0.35,
      recovery: 0.3,
      cooldown: 0.6,
      damage: 10,
    },
  },
  keys: ['smellRange'],
  requires: [scentModule],
  components: ({ smellRange }) => [Nose({ range: smellRange })],
  brain: hunt(sequence(shout(200), priority(useAttack('bite'), chase())), { searchTime: 20 }),
});
