import { defineComponent, defineComponentWith } from '../ecs/index.ts';
import { checkNumber, checkPositive, F32_MAX } from '../math/index.ts';
import { Blocks } from '../space/index.ts';

/** The range of a field that cannot be negative. */
export const NOT_NEGATIVE = [0, F32_MAX] as const;

/** How far from the origin a body can be. The square of any distance then fits a 32-bit float. */
export const FARTHEST = Math.fround(1e18);

/** Returns a coordinate that a body could have. */
export function checkCoordinate(what: string, value: unknown): number {
  return checkNumber(what, value, -FARTHEST, FARTHEST) + 0;
}

/** Where a body is and which way it faces. The position is the centre of its collision box. `rotation` (degrees) and `scale` are for drawing. */
export const Transform = defineComponentWith(
  'Transform',
  { x: 'f32', y: 'f32', headingX: 'f32', headingY: 'f32', rotation: 'f32', scale: 'f32' },
  {
    defaults: { headingX: 1, scale: 1 },
    ranges: { x: [-FARTHEST, FARTHEST], y: [-FARTHEST, FARTHEST], headingX: [-1, 1], headingY: [-1, 1] },
  },
  (x: number, y: number, rotation: number = 0, scale: number = 1) => ({ x: x ?? NaN, y: y ?? NaN, rotation, scale }),
);

/** World units a second. A wall zeroes the part that it stops. */
export const Velocity = defineComponentWith('Velocity', { x: 'f32', y: 'f32' }, {}, (x: number = 0, y: number = 0) => ({
  x,
  y,
}));

/** A box, centred on the position, that slides along walls. An entity without one flies over them. */
export const Collider = defineComponentWith(
  'Collider',
  { width: 'f32', height: 'f32' },
  { ranges: { width: [0, FARTHEST], height: [0, FARTHEST] } },
  (width: number, height: number = width) => ({ width: width ?? NaN, height }),
);

/** Marks a player: whom enemies look for and chase. */
export const Playable = defineComponent('Playable', {});

/** Lets an entity be hurt. At zero it dies and is removed. `attacker` and `hurtTick` tell of the last blow. */
export const Health = defineComponentWith(
  'Health',
  { current: 'f32', max: 'f32', attacker: 'entity', hurtTick: 'f64' },
  { ranges: { current: NOT_NEGATIVE, max: NOT_NEGATIVE } },
  (current: number = 100, max: number = current) => ({
    current,
    max: current === 0 ? max : checkPositive("Health's max", max),
  }),
);

/** A side, from 0 to 31. Without one, players are on team 0 and everybody else on team 1. */
export const Team = defineComponentWith('Team', { id: 'u8' }, { ranges: { id: [0, 31] } }, (id: number) => ({
  id: id ?? NaN,
}));

/** Makes an entity's collider block like a tile. `blocks` holds `Blocks` flags; while `open` it blocks nothing. */
export const Obstacle = defineComponent(
  'Obstacle',
  { blocks: 'u8', open: 'bool' },
  { defaults: { blocks: Blocks.Everything }, ranges: { blocks: [0, Blocks.Everything] } },
);

/** Limits turning to `rate` degrees a second. `towardX` and `towardY` hold the heading it wants, or zero. */
export const Turning = defineComponentWith(
  'Turning',
  { rate: 'f32', towardX: 'f32', towardY: 'f32' },
  { ranges: { rate: NOT_NEGATIVE, towardX: [-1, 1], towardY: [-1, 1] } },
  (rate: number = 360) => ({ rate }),
);

/** Leaves moving this body to the host's physics: Foecraft writes its Velocity and never its position. */
export const HostDriven = defineComponent('HostDriven', {});

/** Marks a body that another built-in system moves, such as a projectile. */
export const SelfMoved = defineComponent('SelfMoved', {});

/** An entity's name, and its kind as the hash of the kind's name, which no later release changes. */
export const Identity = defineComponent('Identity', { name: 'text', kind: 'i32' });

/** How many random numbers an entity has drawn in a tick. */
export const Draws = defineComponent('Draws', { tick: 'i32', count: 'i32' });

/** Makes a noise that carries `radius` world units, once in `interval` seconds while the entity has a velocity. */
export const Footsteps = defineComponentWith(
  'Footsteps',
  { radius: 'f32', interval: 'f32', nextTick: 'f64' },
  { pooled: true, ranges: { radius: [0, FARTHEST], interval: NOT_NEGATIVE } },
  (radius: number, interval: number = 0.25) => ({ radius: radius ?? NaN, interval }),
);
