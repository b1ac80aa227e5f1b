import type { Entity } from '../../ecs/index.ts';
import type { Point } from '../../math/index.ts';
import { Vector } from '../../math/index.ts';

export type AttackPhase = 'ready' | 'reacting' | 'winding-up' | 'firing' | 'cooling';

/** A place and a velocity. */
export class MovingPoint extends Vector {
  vx = 0;
  vy = 0;
}

/** What `Agent` asks of Melee and Weapon, by slot. */
export interface Attacker {
  /** The result of `aim`. */
  readonly aimX: number;
  readonly aimY: number;
  /** Whether an ally stopped the last shot that was tested. */
  readonly blockedByAlly: boolean;
  aim(slot: number, target: MovingPoint): boolean;
  /** Whether it can hurt a foe from afar. */
  shoots(slot: number): boolean;
  clearShot(slot: number): boolean;
  reaches(slot: number, target: Entity, place: Point): boolean;
  phase(slot: number): AttackPhase;
  /** The name of the named attack under way, or ''. */
  nameOf(slot: number): string;
  attack(slot: number, target: Entity, place: MovingPoint): void;
  cancel(slot: number): void;
}
