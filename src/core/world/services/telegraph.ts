import type { Entity } from '../../ecs/index.ts';
import type { Point } from '../../math/index.ts';
import type { World } from '../world.ts';

/** Some ground, in world units. `x` and `y` are the centre of a circle or an arc, or the middle of a box's near side. */
export interface TelegraphArea extends Point {
  shape: 'arc' | 'box' | 'circle';
  /** A unit vector: along a box, or through the middle of an arc. */
  heading: Point;
  /** The radius of a circle or an arc, or the length of a box. */
  length: number;
  width: number;
  /** The full angle of an arc or a circle, in degrees. */
  arc: number;
  /** Its outline, for drawing. */
  points: Point[];
}

/** The ground that an attack is about to harm, or is harming. */
export interface Telegraph extends TelegraphArea {
  /** The attacker. That of a projectile in the air may have been removed. */
  entity: Entity;
  team: number;
  /** The attack's name. */
  attack: string;
  /** Whether it harms already. */
  active: boolean;
  /** Whether it has stopped following its target. */
  locked: boolean;
  /** From 0 when it appears to 1 when it lands. */
  progress: number;
  secondsLeft: number;
}

/** The ground that named attacks are about to harm or are harming, by the attackers' slots, and then where lobs will land. */
export function telegraphsOf(world: World): Telegraph[] {
  return world.services.telegraphs?.() ?? [];
}
