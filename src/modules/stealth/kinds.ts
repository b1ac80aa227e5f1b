import { Obstacle } from '../../core/bodies/index.ts';
import { Blocks } from '../../core/space/index.ts';
import { defineKind, type Kind, type Kinds } from '../../core/world/index.ts';
import { LowCover } from './cover.ts';
import { HidingPlace } from './hiding.ts';
import { Lamp, LightArea } from './light.ts';

declare module '../../core/world/entities.ts' {
  interface Kinds {
    lightArea: {
      /** From 0 to 1. Default 0.25. */
      light?: number;
    };
    lamp: {
      /** In world units. Default 64. */
      radius?: number;
      /** From 0 to 1. Default 1. */
      brightness?: number;
      /** Default true. */
      on?: boolean;
    };
    lowCover: {
      /** How far behind it a crouching body is hidden, in world units. Default 24. */
      reach?: number;
      /** What it stops, as `Blocks` flags. Default movement. */
      blocks?: number;
    };
    hidingPlace: {
      /** How many it holds. Default 1. */
      capacity?: number;
    };
  }
}

const defaults = { size: [16, 16] } as const;

export const STEALTH_KINDS: readonly Kind[] = [
  defineKind<Kinds['lightArea']>('lightArea', {
    keys: ['light'],
    defaults,
    components: ({ light }) => [LightArea({ light })],
  }),
  defineKind<Kinds['lamp']>('lamp', {
    keys: ['radius', 'brightness', 'on'],
    components: ({ radius, brightness, on }) => [Lamp({ radius, brightness, on })],
  }),
  defineKind<Kinds['lowCover']>('lowCover', {
    keys: ['reach', 'blocks'],
    defaults,
    components: ({ reach, blocks = Blocks.Movement }) => [LowCover({ reach }), Obstacle({ blocks })],
  }),
  defineKind<Kinds['hidingPlace']>('hidingPlace', {
    keys: ['capacity'],
    defaults,
    components: ({ capacity }) => [HidingPlace({ capacity })],
  }),
];
