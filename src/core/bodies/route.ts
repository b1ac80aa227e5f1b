import { defineComponentWith } from '../ecs/index.ts';
import { checkBoolean, checkKeys, checkPair, FoecraftError, show } from '../math/index.ts';

/** Points in world units, each as `[x, y]`. */
export type RoutePoints = readonly (readonly [number, number])[];

export interface RouteOptions {
  /** Whether the first point follows the last. Default false. */
  loop?: boolean;
}

/** Checks a list of points, and returns their x and y in turn. */
export function flattenPoints(what: string, points: RoutePoints): number[] {
  if (!Array.isArray(points)) {
    throw new FoecraftError(`${what} must be a list of points, such as [[24, 24], [72, 24]], but is ${show(points)}.`);
  }
  return points.flatMap((point, i) => checkPair(`${what}[${i}]`, point));
}

/** Points to visit in order. `points` holds x and y in turn, and `next` is the index of the point ahead. */
export const Route = defineComponentWith(
  'Route',
  { points: 'list', next: 'i32', loop: 'bool' },
  { pooled: true, ranges: { next: [0, 0x7fffffff] } },
  (points: RoutePoints, options: RouteOptions = {}) => {
    checkKeys("Route's options", options, ['loop']);
    const loop = checkBoolean('"loop"', options.loop ?? false);
    return { points: flattenPoints('"route"', points), loop };
  },
);
