import {
  chase,
  defineEnemy,
  hunt,
  priority,
  returnToPost,
  selector,
  sequence,
  sleep,
  timeout,
  useAttack,
  wait,
} from '../index.ts';

/** Hangs asleep until somebody comes near. Then it swoops, flaps back toward its roost, and swoops again. For a side view. */
export const bat = defineEnemy('bat', {
  health: 10,
  speed: 70,
  size: [10, 8],
  weight: 0.5,
  turnRate: 1080,
  sight: { range: 160, fov: 360 },
  memory: { noticeTime: 0.1 },
  attacks: {
    swoop: {
      shape: 'dash',
      range: 88,
      maxRange: 64,
      windUp: 0.5,
      active: 0.5,
      recovery: 0.2,
      cooldown: 0.8,
      damage: 8,
      knockback: 16,
    },
  },
  brain: hunt(priority(sequence(useAttack('swoop'), selector(timeout(0.9, returnToPost()), wait(0.1))), chase()), {
    idle: sleep({ radius: 80 }),
  }),
});
