import type { Module, ModuleHost, World } from '../../core/world/index.ts';
import { defineModule } from '../../core/world/index.ts';
import { combatModule, weaponsIn } from '../combat/index.ts';
import { damageModule } from '../damage/index.ts';
import { pushesIn, pushModule } from '../push/index.ts';
import { statusesIn } from '../statuses/index.ts';
import { Attackers } from './attackers.ts';
import { Attacks } from './components.ts';
import type { AttackDefinitions } from './definition.ts';
import { Hits } from './hits.ts';
import { Missiles } from './missiles.ts';
import type { Pattern, ResolvedAttack } from './resolve.ts';
import { checkAttacks } from './resolve.ts';
import { Strikes } from './strikes.ts';
import { Telegraphs } from './telegraphs.ts';

declare module '../../core/world/spawn-options.ts' {
  interface ModuleOptions {
    /** Its named attacks, for `useAttack`, `startAttack` and a player's buttons. */
    attacks?: AttackDefinitions;
  }
}

/** Throws if an attack names a kind or a status that this world doesn't know. */
function checkNames(world: World, attack: ResolvedAttack): void {
  if (attack.status) statusesIn(world).rule(attack.status.name);
  for (let pattern: Pattern | undefined = attack; pattern; pattern = pattern.projectile.burst) {
    world.lookup.kind(pattern.projectile.kind);
  }
}

/** Attacks as data: the key `attacks`, telegraphs, and projectiles that pierce, bounce, home, fall and burst. */
export const attackModule: Module = defineModule({
  name: 'foecraft:attack',
  requires: [combatModule, damageModule, pushModule],
  install(builder) {
    const { sim, world } = builder;
    const weapons = weaponsIn(builder);
    const attackers = new Attackers(world, weapons, pushesIn(builder));
    const hits = new Hits(sim, weapons.targets);
    const missiles = new Missiles(world, weapons.projectiles, attackers.library, hits);
    const strikes = new Strikes(world, attackers, missiles, hits);
    const telegraphs = new Telegraphs(sim, attackers, missiles);
    weapons.named = attackers;
    world.services.telegraphs = () => telegraphs.list();
    builder.spawnOption('attacks', (definitions) => {
      if (definitions === null) return [];
      for (const attack of checkAttacks(definitions).attacks) checkNames(world, attack);
      return [Attacks(definitions as AttackDefinitions)];
    });
    builder.system({ name: 'advance', phase: 'move', run: () => attackers.advance() });
    builder.system({ name: 'fly', phase: 'combat', run: () => missiles.fly() });
    builder.system({ name: 'strike', phase: 'combat', run: () => strikes.run() });
    return attackers;
  },
});

export const attackersIn = (host: ModuleHost): Attackers => host.use(attackModule) as Attackers;
