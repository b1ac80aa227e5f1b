import type { Entity } from '../../ecs/index.ts';
import type { Point } from '../../math/index.ts';
import type { Blocker } from '../../space/index.ts';

/** How far a test of sight got: range first, then the cone, then walls. */
export type SightReason = 'out-of-range' | 'outside-cone' | 'blocked' | 'seen';

/** One ray of a verdict. */
export interface SightRay {
  from: Point;
  to: Point;
  result: SightReason;
  /** What was in the way, when the result is 'blocked'. */
  blocker?: Blocker;
}

/** Whether a target is seen, and why. */
export interface SightVerdict {
  visible: boolean;
  /** 'seen', or else the furthest test that any ray reached. */
  reason: SightReason;
  /** From the eye to the target's centre, in world units. */
  distance: number;
  /** The share of the observer's range within which the target is seen. It is absent when that is all of it. */
  visibility?: number;
  /** The ray to the centre, then those to each side. */
  rays: SightRay[];
}

/** What `World` asks of sight. Each method refuses an observer that has no Sight. */
export interface Vision {
  seenBy(observer: Entity): Entity[];
  checkSight(observer: Entity, target: Entity): SightVerdict;
  sightCone(observer: Entity): Point[];
}
