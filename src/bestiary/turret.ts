import {
  and,
  defineEnemy,
  isAlert,
  lostTarget,
  priority,
  repeat,
  seesTarget,
  stateMachine,
  useAttack,
  wait,
  watch,
} from '../index.ts';

/** Never moves. It takes aim, holds it for a moment, and fires three shots down that line. */
export const turret = defineEnemy('turret', {
  health: 60,
  speed: 0,
  size: [14, 14],
  weight: Infinity,
  immune: ['fear', 'poison'],
  sight: { range: 192, fov: 360 },
  memory: { noticeTime: 0.2 },
  attacks: {
    volley: {
      shape: 'projectiles',
      range: 192,
      aim: 'track',
      windUp: 0.8,
      lockTime: 0.35,
      volleys: 3,
      interval: 0.15,
      cooldown: 1.2,
      damage: 8,
      projectile: { speed: 160 },
    },
  },
  brain: stateMachine(
    {
      idle: { run: repeat(wait(1)), to: { fight: and(isAlert, seesTarget) } },
      fight: { run: repeat(priority(useAttack('volley'), watch(1))), to: { idle: lostTarget(2) }, done: 'idle' },
    },
    { atLeast: 0.3 },
  ),
});
