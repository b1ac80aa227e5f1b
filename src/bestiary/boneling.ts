import { chase, defineEnemy, hunt, priority, useAttack } from '../index.ts';

/** What the summoner and the warlord call up: quick, frail, and never alone. */
export const boneling = defineEnemy('boneling', {
  health: 10,
  speed: 55,
  size: [8, 8],
  sight: { range: 176, fov: 360 },
  memory: { noticeTime: 0.2 },
  attacks: { bite: { range: 16, arc: 90, maxRange: 12, windUp: 0.45, recovery: 0.4, cooldown: 0.8, damage: 5 } },
  brain: hunt(priority(useAttack('bite'), chase())),
});
