import { SelfMoved, Velocity } from '../../core/bodies/index.ts';
import type { Entity } from '../../core/ecs/index.ts';
import { lengthOf } from '../../core/math/index.ts';
import type { Kinds, Module, ModuleHost } from '../../core/world/index.ts';
import { defineKind, defineModule } from '../../core/world/index.ts';
import { ARROW } from './arms.ts';
import { Attacks } from './attacks.ts';
import { Projectile } from './projectiles.ts';
import { Weapons } from './weapons.ts';

declare module '../../core/world/entities.ts' {
  interface Kinds {
    arrow: {
      /** Who shot it. It takes their side unless it has a `team`. */
      shooter?: Entity;
      /** Half its width, in world units. Default 2. */
      radius?: number;
      /** Default 10. */
      damage?: number;
      /** How far it flies, in world units. Default 480. */
      range?: number;
    };
  }
}

const arrow = defineKind<Kinds['arrow']>('arrow', {
  keys: ['shooter', 'radius', 'damage', 'range'],
  components({ heading: [x, y] = [1, 0], speed = ARROW.speed, shooter, radius, damage, range }) {
    const length = lengthOf(x, y);
    const velocity = length > 0 ? Velocity((speed * x) / length, (speed * y) / length) : Velocity(speed, 0);
    return [velocity, SelfMoved(), Projectile({ shooter, radius, damage, range })];
  },
});

/** The `Melee`, `Weapon`, `Projectile` and `AttackTokens` components, and the `arrow` kind. */
export const combatModule: Module = defineModule({
  name: 'foecraft:combat',
  install(builder) {
    const { sim, world } = builder;
    const weapons = new Weapons(world, arrow);
    const { projectiles } = weapons;
    const attacks = new Attacks(sim, weapons);

    const fight = (): void => {
      projectiles.fly();
      attacks.run();
      if (projectiles.store.size > 0) sim.touchBodies();
    };

    world.services.attacker = weapons;
    builder.kind(arrow);
    builder.status((slot) => projectiles.status(slot));
    builder.system({ name: 'take teams', phase: 'input', run: () => projectiles.takeTeams() });
    builder.system({ name: 'fight', phase: 'combat', run: fight });
    return weapons;
  },
});

export const weaponsIn = (host: ModuleHost): Weapons => host.use(combatModule) as Weapons;
