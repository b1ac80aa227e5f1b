import { chase, chooseAttack, defineEnemy, hunt, phases, priority, repeat, summon } from '../index.ts';
import { boneling } from './boneling.ts';

const shots = { shape: 'projectiles', windUp: 0.8, damage: 10, projectile: { speed: 90, radius: 3 } } as const;
const fightWith = (...attacks: string[]) => repeat(priority(chooseAttack(attacks), chase()));
const callBonelings = (count: number) => summon({ kind: boneling, count, max: 5, radius: 40, windUp: 1, bound: true });

/** The boss. It duels, then calls up bonelings and charges, and at last fills the room with shots. */
export const warlord = defineEnemy('warlord', {
  health: 600,
  speed: 45,
  size: [14, 14],
  weight: 8,
  immune: ['fear', 'charm'],
  sight: { range: 256, fov: 360 },
  memory: { noticeTime: 0.2 },
  attacks: {
    cleave: { range: 34, arc: 150, maxRange: 26, windUp: 0.65, recovery: 0.7, damage: 20, knockback: 24 },
    quake: { shape: 'circle', range: 144, radius: 28, minRange: 32, windUp: 0.9, cooldown: 2.5, damage: 15 },
    charge: {
      shape: 'dash',
      range: 200,
      minRange: 32,
      windUp: 0.7,
      active: 0.7,
      cooldown: 3,
      damage: 20,
      wallStun: 1.2,
    },
    fan: { ...shots, count: 5, arc: 70, cooldown: 3 },
    spiral: { ...shots, count: 6, volleys: 6, interval: 0.3, spin: 17, recovery: 1, cooldown: 6, weight: 2 },
  },
  brain: hunt(
    phases(
      { name: 'duel', run: fightWith('cleave', 'quake') },
      { name: 'muster', below: 0.66, begin: callBonelings(3), run: fightWith('cleave', 'charge', 'fan') },
      { name: 'fury', below: 0.33, begin: callBonelings(2), run: fightWith('cleave', 'quake', 'charge', 'spiral') },
    ),
  ),
});
