import {
  cooldown,
  damageModule,
  defineEnemy,
  flee,
  healAlly,
  isAlert,
  keepBehind,
  priority,
  repeat,
  sequence,
  stateMachine,
  targetWithin,
  wander,
  watch,
} from '../index.ts';

const mend = cooldown(1.5, healAlly({ amount: 20, radius: 128, windUp: 0.6 }));
const backAway = sequence(targetWithin(64), flee({ distance: 112 }));

/** Mends its wounded allies, and keeps behind them. Alone, it runs. It never attacks. */
export const healer = defineEnemy('healer', {
  health: 40,
  speed: 50,
  requires: [damageModule],
  stagger: {},
  sight: { range: 176, fov: 360 },
  memory: { noticeTime: 0.2 },
  brain: stateMachine(
    {
      idle: { run: repeat(priority(mend, wander({ radius: 32, pace: 0.5 }))), to: { support: isAlert } },
      support: { run: repeat(priority(mend, keepBehind({ distance: 40 }), backAway, watch(1))), done: 'idle' },
    },
    { atLeast: 0.3 },
  ),
});
