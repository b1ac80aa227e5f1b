import {
  cooldown,
  damageModule,
  defineEnemy,
  flee,
  hunt,
  priority,
  sequence,
  strafe,
  summon,
  targetWithin,
} from '../index.ts';
import { boneling } from './boneling.ts';

/** Keeps its distance and calls up bonelings, which die when it does. */
export const summoner = defineEnemy('summoner', {
  health: 50,
  speed: 45,
  requires: [damageModule],
  stagger: {},
  sight: { range: 176, fov: 360 },
  memory: { noticeTime: 0.2 },
  brain: hunt(
    priority(
      cooldown(4, summon({ kind: boneling, count: 2, max: 4, windUp: 0.8, bound: true })),
      sequence(targetWithin(48), flee({ distance: 96 })),
      strafe({ distance: 96, pace: 0.6 }),
    ),
  ),
});
