import { Velocity } from '../../core/bodies/index.ts';
import type { Kind, Kinds, Module } from '../../core/world/index.ts';
import { BODY, defineKind, defineModule, setModuleOf } from '../../core/world/index.ts';
import type { FlightOptions } from './flight.ts';
import { Flight, Flights } from './flight.ts';

declare module '../../core/world/entities.ts' {
  interface Kinds {
    flyer: Omit<FlightOptions, 'speed'>;
  }
}

/** The stock `flyer`, to extend. */
export const flyer: Kind<Kinds['flyer']> = defineKind<Kinds['flyer']>('flyer', {
  keys: ['homing', 'weave', 'swoop', 'bounds'],
  defaults: BODY,
  components: ({ speed, homing, weave, swoop, bounds }) => [
    Velocity(),
    Flight({ speed, homing, weave, swoop, bounds }),
  ],
});

/** The `Flight` component and the `flyer` kind: the weaving, swooping enemies of a shoot-'em-up. */
export const flightModule: Module = defineModule({
  name: 'foecraft:flight',
  install(builder) {
    const flights = new Flights(builder.sim);
    builder.kind(flyer);
    builder.status((slot) => flights.status(slot));
    builder.system({ name: 'fly', phase: 'steer', run: () => flights.fly() });
  },
});

setModuleOf(flyer, flightModule);
