import type { Level } from '../../../core/space/index.ts';
import { Body } from '../physics/body.ts';

/** A way of moving: all that decides which links a body can take. Each has a graph of its own. */
export interface Gait {
  width: number;
  height: number;
  speed: number;
  jumpHeight: number;
  airJumps: number;
  maxDrop: number;
  maxFall: number;
  climbs: boolean;
  gravity: number;
  /** Seconds a tick. */
  dt: number;
}

/** A body that moves this way. */
export function bodyFor(level: Level, gait: Gait): Body {
  const body = new Body(level);
  body.halfWidth = Math.max(0.5 * gait.width, 4 * body.skin);
  body.halfHeight = Math.max(0.5 * gait.height, 4 * body.skin);
  body.gravity = gait.gravity;
  body.maxFall = gait.maxFall;
  body.dt = gait.dt;
  return body;
}

/** The gait of a body with this box and these legs, rounded as a world's columns are. */
export function gaitOf(
  { width, height }: Pick<Gait, 'width' | 'height'>,
  legs: Partial<Omit<Gait, 'width' | 'height' | 'gravity' | 'dt'>>,
  gravity: number,
  dt: number,
): Gait {
  return {
    width: Math.fround(width),
    height: Math.fround(height),
    speed: Math.fround(legs.speed!),
    jumpHeight: Math.fround(legs.jumpHeight!),
    airJumps: legs.airJumps ?? 0,
    maxDrop: Math.fround(legs.maxDrop!),
    maxFall: Math.fround(legs.maxFall!),
    climbs: legs.climbs!,
    gravity,
    dt,
  };
}
