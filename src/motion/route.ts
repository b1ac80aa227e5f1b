import { defineComponentWith } from '../ecs/index.ts';
import { checkBoolean, checkKeys, checkPair, FoecraftError, show } from '../math/index.ts';

/** Points in world units, each as `[x, y]`. */
export type RoutePoints = readonly (readonly [number, number])[];

export interface RouteOptions {
  /** Whether the first point follows the last. Default false. */
  loop?: boolean;
}

/** Points to visit in order. `points` holds x and y in turn, and `next` is the index of the point ahead. */
export const Route = defineComponentWith(
  'Route',
  { points: 'list', next: 'i32', loop: 'bool' },
  { pooled: true, ranges: { next: [0, 0x7fffffff] } },
  (points: RoutePoints, options: RouteOptions = {}) => {
    if (!Array.isArray(points)) {
      throw new FoecraftError(
        `"route" must be a list of points, such as [[24, 24], [72, 24]], but is ${show(points)}.`,
      );
    }
    checkKeys("Route's options", options, ['loop']);
    const loop = checkBoolean('"loop"', options.loop ?? false);
    return { points: points.flatMap((point, i) => checkPair(`"route"[${i}]`, point)), loop };
  },
);
