import type { Ecs, Heap, Store } from '../ecs/index.ts';
import { defineComponentWith } from '../ecs/index.ts';
import type { Point } from '../math/index.ts';
import { checkBoolean, checkKeys, checkPair, FoecraftError, show, Vector } from '../math/index.ts';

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

/** Reads and advances entities' Routes, for players, steered bodies and brains alike. */
export class Routes {
  readonly store: Store<typeof Route.schema>;
  readonly #heap: Heap;
  readonly #point = new Vector();

  constructor(ecs: Ecs) {
    this.store = ecs.store(Route);
    this.#heap = ecs.heap;
  }

  /** How many waypoints an entity has; 0 without a Route. */
  length(slot: number): number {
    const { store } = this;
    return store.has(slot) ? this.#heap.lengthAt(store.fields.points[store.rowOf(slot)]!) >> 1 : 0;
  }

  /** One of an entity's waypoints. The object is reused. */
  waypoint(slot: number, index: number): Readonly<Point> {
    const at = this.store.fields.points[this.store.rowOf(slot)]! + 2 * index;
    this.#point.x = this.#heap.floats[at]!;
    this.#point.y = this.#heap.floats[at + 1]!;
    return this.#point;
  }

  /** Makes the waypoint after `index` the next. Unless it loops, it turns back at each end: it returns whether it now goes backward. */
  advance(slot: number, index: number, backward: boolean): boolean {
    const { next, loop } = this.store.fields;
    const row = this.store.rowOf(slot);
    const length = this.length(slot);
    const back = !loop[row] && index > 0 && (backward || index === length - 1);
    next[row] = (back ? index - 1 : index + 1) % length;
    return back;
  }
}
