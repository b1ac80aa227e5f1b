import type { BuiltInSystem } from '../../core/bodies/index.ts';
import { Bodies } from '../../core/bodies/index.ts';
import { Attacks } from './attacks.ts';
import { Projectiles } from './projectiles.ts';

export { Bodies } from '../../core/bodies/index.ts';
export * from './arms.ts';
export { Projectile, Projectiles } from './projectiles.ts';
export { Shot } from './shot.ts';
export { ALLY, Attack, type AttackPhase, type HoldReason, MovingPoint, Weapons } from './weapons.ts';

/** Within a phase, systems run in this order. */
export const combatSystems: readonly BuiltInSystem[] = [
  {
    name: 'index bodies',
    phase: 'input',
    create(sim) {
      const bodies = sim.shared(Bodies);
      const projectiles = sim.shared(Projectiles);
      return () => {
        bodies.stale = true;
        projectiles.takeTeams();
      };
    },
  },
  {
    name: 'combat',
    phase: 'combat',
    create(sim) {
      const bodies = sim.shared(Bodies);
      const projectiles = sim.shared(Projectiles);
      const attacks = new Attacks(sim);
      return () => {
        bodies.stale = true;
        projectiles.fly();
        attacks.run();
      };
    },
  },
];
export {
  type AttackStatus,
  type AttackTarget,
  attackOf,
  cancelAttack,
  checkShot,
  launchSystem,
  orderAttack,
  type ShotVerdict,
} from './functions.ts';
