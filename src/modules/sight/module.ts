import { Transform, Turning } from '../../core/bodies/index.ts';
import type { Entity } from '../../core/ecs/index.ts';
import type { Kind, Kinds, Module, ModuleHost, Vision, World } from '../../core/world/index.ts';
import { BODY, defineKind, defineModule, setModuleOf } from '../../core/world/index.ts';
import { sightCone } from './cone.ts';
import { Eyes } from './eyes.ts';
import { Sentry, sentrySystem } from './sentry.ts';
import type { SenseOptions } from './sight.ts';
import { Sight } from './sight.ts';

declare module '../../core/world/entities.ts' {
  interface Kinds {
    sentry: {
      sight?: SenseOptions;
      /** Degrees a second. Default 360. */
      turnRate?: number;
    };
  }
}

/** The stock `sentry`, to extend. */
export const sentry: Kind<Kinds['sentry']> = defineKind<Kinds['sentry']>('sentry', {
  keys: ['sight', 'turnRate'],
  defaults: { ...BODY, team: 1 },
  components: ({ sight, turnRate }) => [Sight(sight), Turning(turnRate), Sentry()],
});

function visionOf({ lookup, level }: World, eyes: Eyes): Vision {
  const eyeOf = (observer: Entity): number => {
    lookup.slotWith(observer, Transform);
    return lookup.slotWith(observer, Sight);
  };
  return {
    seenBy: (observer) => eyes.sightings.seenBy(lookup.slotWith(observer, Sight)),
    checkSight: (observer, target) => eyes.verdict(eyeOf(observer), lookup.slotWith(target, Transform)),
    sightCone: (observer) => sightCone(level, eyes.observerAt(eyeOf(observer))),
  };
}

/** The `Sight` and `Sentry` components and the `sentry` kind: fields of view and line of sight. */
export const sightModule: Module = defineModule({
  name: 'foecraft:sight',
  install(builder) {
    const { sim, world } = builder;
    const eyes = new Eyes(sim);
    const sentries = sim.ecs.store(Sentry);
    world.services.vision = visionOf(world, eyes);
    sim.detail?.stores.push(eyes.store);
    builder.kind(sentry);
    builder.status((slot) => {
      if (!sentries.has(slot)) return undefined;
      const target = sentries.fields.target[slot]!;
      return { state: 'watch', target: sim.ecs.isAlive(target) ? target : 0 };
    });
    builder.system({ name: 'look', phase: 'sense', run: () => eyes.sense() });
    builder.system({ name: 'sentries', phase: 'think', run: sentrySystem(sim, eyes) });
    return eyes;
  },
});

export const eyesIn = (host: ModuleHost): Eyes => host.use(sightModule) as Eyes;

setModuleOf(sentry, sightModule);
