import type { BuiltInSystem } from '../body/index.ts';
import { Attacks } from './attacks.ts';
import { Bodies } from './bodies.ts';
import { Projectiles } from './projectiles.ts';

export * from './arms.ts';
export { Bodies } from './bodies.ts';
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
