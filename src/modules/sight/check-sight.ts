import type { Entity } from '../../core/ecs/index.ts';
import { checkNumber, cosDegrees, FoecraftError, lengthOf, type Point } from '../../core/math/index.ts';
import { checkLevel, type Level } from '../../core/space/index.ts';
import type { SightVerdict } from '../../core/world/index.ts';
import { Look } from './look.ts';
import { readSightOptions, type SightOptions, type SightValues } from './sight-options.ts';

/** An eye, in world units. */
export interface Observer extends Point, SightOptions {
  /** The way it faces. Any length but zero will do. */
  heading: Point;
  /** Whether it saw the target a moment ago, and so keeps it out to `loseRange`. Default false. */
  tracking?: boolean;
  /** Its entity, if it is an obstacle in a world's level and must not block its own view. */
  entity?: Entity;
}

/** Something to be seen, in world units. */
export interface SightTarget extends Point {
  /** Half the shorter side of its box. Default 0. */
  radius?: number;
  /** Its entity, if it is an obstacle in a world's level and must not hide itself. */
  entity?: Entity;
}

/** Checks an observer, and returns a look from its eye. */
export function lookFrom(level: Level, observer: Observer): { look: Look; sight: SightValues } {
  const look = new Look(checkLevel('The level', level));
  look.eyeX = checkNumber("The observer's x", observer?.x);
  look.eyeY = checkNumber("The observer's y", observer.y);
  const x = checkNumber("The observer's heading.x", observer.heading?.x);
  const y = checkNumber("The observer's heading.y", observer.heading.y);
  const length = lengthOf(x, y);
  if (length === 0)
    throw new FoecraftError("The observer's heading is zero. Give it a way to face, such as { x: 1, y: 0 }.");
  const sight = readSightOptions(observer);
  look.headingX = x / length;
  look.headingY = y / length;
  look.range = observer.tracking ? sight.loseRange : sight.range;
  look.cosine = cosDegrees(sight.fov / 2);
  look.nearRadius = sight.nearRadius;
  look.rays = sight.rays;
  look.parallel = sight.parallel;
  look.ray.ignoreA = observer.entity ?? 0;
  return { look, sight };
}

/** Tells whether an observer sees a target, and why. It needs no world. */
export function checkSight(level: Level, observer: Observer, target: SightTarget): SightVerdict {
  const { look, sight } = lookFrom(level, observer);
  look.targetX = checkNumber("The target's x", target?.x);
  look.targetY = checkNumber("The target's y", target.y);
  look.radius = checkNumber("The target's radius", target.radius ?? 0, 0);
  look.ray.ignoreB = target.entity ?? 0;
  return look.verdict(sight.minRays);
}
