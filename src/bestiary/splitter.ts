import { chase, defineEnemy, defineModule, hunt, priority, useAttack } from '../index.ts';

const splitling = defineEnemy('splitling', {
  health: 15,
  speed: 55,
  size: [8, 8],
  sight: { range: 176, fov: 360 },
  memory: { noticeTime: 0.2 },
  attacks: {
    lunge: { shape: 'dash', range: 32, maxRange: 26, windUp: 0.5, active: 0.25, recovery: 0.5, cooldown: 1, damage: 6 },
  },
  brain: hunt(priority(useAttack('lunge'), chase())),
});

/** A slime that lunges. When it dies it splits into two that are small and quick. */
export const splitter = defineEnemy('splitter', {
  extends: splitling,
  health: 50,
  speed: 35,
  size: [14, 14],
  attacks: { lunge: { range: 44, damage: 12, knockback: 16 } },
  death: { drops: [{ kind: 'splitling', count: 2 }] },
  // The world must know the kind that it drops.
  requires: [defineModule({ name: 'splitlings', install: (builder) => builder.kind(splitling) })],
});
