import { Flight, type FlightOptions } from '../../../modules/flight/index.ts';
import { Swarmer } from '../../../modules/hordes/index.ts';
import { Walker, type WalkerOptions } from '../../../modules/walkers/index.ts';
import { Velocity } from '../../bodies/index.ts';
import { defineKind, type Kind } from '../kind.ts';
import { BODY } from './basic.ts';

/** The options of the kinds that find their own way, besides those of every kind. */
export interface MoverKinds {
  walker: Pick<WalkerOptions, 'goal' | 'acceleration' | 'priority'>;
  swarmer: {
    /** The health that a strike takes. Default 10. */
    damage?: number;
    /** Seconds between strikes. Default 1. */
    cooldown?: number;
  };
  flyer: Omit<FlightOptions, 'speed'>;
}

export const moverKinds: readonly Kind[] = [
  defineKind<MoverKinds['walker']>('walker', {
    keys: ['goal', 'acceleration', 'priority'],
    defaults: BODY,
    components: ({ speed, goal, acceleration, priority }) => [
      Velocity(),
      Walker({ speed, goal, acceleration, priority }),
    ],
  }),
  defineKind<MoverKinds['swarmer']>('swarmer', {
    keys: ['damage', 'cooldown'],
    defaults: BODY,
    components: ({ speed, damage, cooldown }) => [Velocity(), Swarmer({ speed, damage, cooldown })],
  }),
  defineKind<MoverKinds['flyer']>('flyer', {
    keys: ['homing', 'weave', 'swoop', 'bounds'],
    defaults: BODY,
    components: ({ speed, homing, weave, swoop, bounds }) => [
      Velocity(),
      Flight({ speed, homing, weave, swoop, bounds }),
    ],
  }),
];
