import { Velocity } from '../../core/bodies/index.ts';
import type { Kind, Kinds, Module, ModuleHost } from '../../core/world/index.ts';
import { BODY, defineKind, defineModule, setModuleOf } from '../../core/world/index.ts';
import { Hordes, Swarmer } from './horde.ts';

declare module '../../core/world/entities.ts' {
  interface Kinds {
    swarmer: {
      /** The health that a strike takes. Default 10. */
      damage?: number;
      /** Seconds between strikes. Default 1. */
      cooldown?: number;
    };
  }
}

/** The stock `swarmer`, to extend. */
export const swarmer: Kind<Kinds['swarmer']> = defineKind<Kinds['swarmer']>('swarmer', {
  keys: ['damage', 'cooldown'],
  defaults: BODY,
  components: ({ speed, damage, cooldown }) => [Velocity(), Swarmer({ speed, damage, cooldown })],
});

/** The `Swarmer` component and kind: crowds that follow a flow field to the players. */
export const hordeModule: Module = defineModule({
  name: 'foecraft:horde',
  install(builder) {
    const hordes = new Hordes(builder.sim, builder.world.services.locomotions);
    builder.world.services.warmUps.push((later) => [hordes.warmUp(later.swarmers)]);
    builder.kind(swarmer);
    builder.status((slot) => hordes.status(slot));
    builder.system({ name: 'spread fields', phase: 'navigate', run: () => hordes.spread() });
    builder.system({ name: 'hunt', phase: 'steer', run: () => hordes.hunt() });
    builder.system({ name: 'separate', phase: 'avoid', run: () => hordes.separate() });
    builder.system({ name: 'strike', phase: 'combat', run: () => hordes.strike() });
    return hordes;
  },
});

export const hordesIn = (host: ModuleHost): Hordes => host.use(hordeModule) as Hordes;

setModuleOf(swarmer, hordeModule);
