import {
  cooldown,
  defineEnemy,
  flee,
  healAlly,
  keepBehind,
  priority,
  sequence,
  targetWithin,
  wander,
} from '../index.ts';

/** Mends its wounded allies, and keeps behind them. Alone, it runs. It never attacks. */
export const healer = defineEnemy('healer', {
  health: 40,
  speed: 50,
  stagger: {},
  sight: { range: 176, fov: 360 },
  memory: { noticeTime: 0.2 },
  brain: priority(
    cooldown(1.5, healAlly({ amount: 20, radius: 128, windup: 0.6 })),
    keepBehind({ distance: 40 }),
    sequence(targetWithin(64), flee({ distance: 112 })),
    wander({ radius: 32, pace: 0.5 }),
  ),
});
