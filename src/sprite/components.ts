import { defineComponent } from '../core/ecs/index.ts';

/** How many layers lie on each side of layer 0. */
export const OUTER_LAYER = 3;

/**
 * What is drawn for an entity. `frame` comes from Animation or `art.sprite`, and 0 leaves it to the entity's kind.
 * `tint` (0xRRGGBB) multiplies its colours. A higher `layer`, from -3 to 3, covers a lower one whatever their y.
 */
export const Sprite = defineComponent(
  'Sprite',
  { frame: 'u16', mirrored: 'bool', turned: 'bool', tint: 'u32', opacity: 'f32', layer: 'i32' },
  {
    cosmetic: true,
    defaults: { tint: 0xffffff, opacity: 1 },
    ranges: { tint: [0, 0xffffff], opacity: [0, 1], layer: [-OUTER_LAYER, OUTER_LAYER] },
  },
);

/** Chooses an entity's clip and writes its Sprite's frame. Get one from `art.look`. `speed` 1 is as drawn, and 0 holds. */
export const Animation = defineComponent(
  'Animation',
  { look: 'i32', action: 'u16', played: 'u16', facing: 'u8', step: 'u16', time: 'f32', speed: 'f32' },
  { cosmetic: true, defaults: { speed: 1 }, ranges: { speed: [0, 100], time: [0, 3600] } },
);
