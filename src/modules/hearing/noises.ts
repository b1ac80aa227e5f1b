import { checkCoordinate } from '../../core/bodies/index.ts';
import type { Entity } from '../../core/ecs/index.ts';
import type { Point } from '../../core/math/index.ts';
import { checkKeys, checkNumber } from '../../core/math/index.ts';
import type { World } from '../../core/world/index.ts';
import { Memory, memoriesIn } from '../memory/index.ts';
import { hearingIn } from './module.ts';

export interface NoiseOptions extends Point {
  /** How far it carries round walls, in world units. */
  radius: number;
  /** Who gives itself away by it. Only its foes listen. Default nobody, as for a thrown stone: all listen. */
  source?: Entity;
}

/** A noise or a shout that has sounded. */
export interface Noise extends Required<NoiseOptions> {
  shout: boolean;
  /** Seconds since it sounded. */
  age: number;
}

/** Makes a noise, which is heard in the next tick. */
export function makeNoise(world: World, options: NoiseOptions): void {
  checkKeys('A noise', options, ['x', 'y', 'radius', 'source']);
  const { source = 0 } = options;
  const x = checkCoordinate("A noise's x", options.x);
  const y = checkCoordinate("A noise's y", options.y);
  const radius = checkNumber("A noise's radius", options.radius, 0) + 0;
  if (source !== 0) world.lookup.slot(source);
  const { noises } = hearingIn(world);
  world.sim.ecs.later(() => noises.write(noises.add(), { x, y, radius, source }));
}

/** The noises and shouts of the last half second, the oldest first, for drawing. */
export function recentNoises(world: World): Noise[] {
  const { noises } = hearingIn(world);
  return Array.from({ length: noises.count }, (_, row) => noises.read(row))
    .filter(({ tick }) => tick > 0)
    .map(({ tick, ...noise }) => ({ ...noise, age: (world.tick - tick) / world.tickRate }));
}

/** Makes an entity with Memory tell its allies within `radius`, round walls, of its target. They hear in the next tick. */
export function alertAllies(world: World, agent: Entity, radius: number): void {
  memoriesIn(world).shout(world.lookup.slotWith(agent, Memory), checkNumber("A shout's radius", radius, 0));
}
