import type { Module, ModuleHost } from '../../core/world/index.ts';
import { defineModule } from '../../core/world/index.ts';
import { combatModule, weaponsIn } from '../combat/index.ts';
import { pathModule } from '../paths/index.ts';
import { Positions } from './positions.ts';
import { Survey } from './survey.ts';

/** Position queries: choosing where to stand, for range, cover, a flank or a clear shot. */
export const positionModule: Module = defineModule({
  name: 'foecraft:position',
  requires: [combatModule, pathModule],
  install(builder) {
    const { sim, world } = builder;
    const positions = new Positions(sim, new Survey(world, weaponsIn(builder)));
    world.services.positions = positions;
    builder.system({ name: 'renew budget', phase: 'input', run: () => positions.beginTick() });
    return positions;
  },
});

export const positionsIn = (host: ModuleHost): Positions => host.use(positionModule) as Positions;
