import { defineEnemy, flee, forget, sequence, stateMachine, targetWithin, wait, wander } from '../index.ts';

/** Harmless wildlife. It grazes, and bolts from whoever comes near or hurts it. */
export const critter = defineEnemy('critter', {
  health: 10,
  speed: 80,
  size: [8, 8],
  weight: 0.5,
  turnRate: 720,
  sight: { range: 96, fov: 360 },
  memory: { noticeTime: 0.1 },
  brain: stateMachine(
    {
      graze: { run: wander({ radius: 64, pause: 1.5, pace: 0.35 }), to: { flee: targetWithin(72) } },
      flee: { run: sequence(flee({ distance: 128 }), forget(), wait(0.3)), done: 'graze' },
    },
    { atLeast: 0.3 },
  ),
});
