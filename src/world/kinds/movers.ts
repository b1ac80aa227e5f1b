import { Velocity } from '../../body/index.ts';
import { Walker, type WalkerOptions } from '../../motion/index.ts';
import { defineKind, type Kind } from '../kind.ts';
import { BODY } from './basic.ts';

/** The options of the kinds that find their own way, besides those of every kind. */
export interface MoverKinds {
  walker: Pick<WalkerOptions, 'goal' | 'acceleration' | 'priority'>;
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
];
