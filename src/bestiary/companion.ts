import {
  and,
  chase,
  defineEnemy,
  follow,
  giveUp,
  isAlert,
  lostTarget,
  priority,
  repeat,
  seesTarget,
  stateMachine,
  useAttack,
  wander,
} from '../index.ts';

/** A dog on the players' team. It follows the nearest player, bites the foes that it sees, and comes back. */
export const companion = defineEnemy('companion', {
  team: 0,
  health: 80,
  speed: 70,
  size: [10, 10],
  turnRate: 720,
  invulnerability: 0.3,
  sight: { range: 112, fov: 360 },
  memory: { noticeTime: 0.2 },
  attacks: {
    bite: { range: 20, arc: 100, maxRange: 14, aim: 'track', windUp: 0.3, lockTime: 0.1, cooldown: 0.5, damage: 8 },
  },
  brain: stateMachine(
    {
      follow: { run: priority(follow({ distance: 24 }), wander()), to: { fight: and(isAlert, seesTarget) } },
      fight: {
        run: giveUp(repeat(priority(useAttack('bite'), chase())), { after: 5 }),
        to: { follow: lostTarget(1.5) },
        done: 'follow',
      },
    },
    { atLeast: 0.3 },
  ),
});
