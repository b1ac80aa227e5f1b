import { Velocity } from '../../core/bodies/index.ts';
import type { Kind, Kinds, Module } from '../../core/world/index.ts';
import { BODY, defineKind, defineModule, setModuleOf } from '../../core/world/index.ts';
import { AI, AiBehaviour, Kamikazes } from './kamikaze.ts';

declare module '../../core/world/entities.ts' {
  interface Kinds {
    kamikaze: {
      /** How far off it notices a player, in world units. Default unlimited. */
      detection?: number;
      /** How near it strikes, centre to centre; 0 for never. Default 8. */
      strikeRange?: number;
      /** Default 10. */
      damage?: number;
    };
  }
}

/** The stock `kamikaze`, to extend. */
export const kamikaze: Kind<Kinds['kamikaze']> = defineKind<Kinds['kamikaze']>('kamikaze', {
  keys: ['detection', 'strikeRange', 'damage'],
  defaults: { health: BODY.health },
  components: ({ detection, strikeRange, speed, damage }) => [
    Velocity(),
    AI(AiBehaviour.Kamikaze, detection, strikeRange, { speed, damage }),
  ],
});

/** The `AI` component and the `kamikaze` kind: enemies that fly at the nearest player. */
export const kamikazeModule: Module = defineModule({
  name: 'foecraft:kamikaze',
  install(builder) {
    const kamikazes = new Kamikazes(builder.sim);
    builder.kind(kamikaze);
    builder.status((slot) => kamikazes.status(slot));
    builder.system({ name: 'chase', phase: 'steer', run: () => kamikazes.chase() });
    builder.system({ name: 'strike', phase: 'combat', run: () => kamikazes.strike() });
    return kamikazes;
  },
});

setModuleOf(kamikaze, kamikazeModule);
