import type { Point } from '../../math/index.ts';

/** Finds paths on a world's level. Every answer depends only on the level as it is and on the question. */
export interface Navigator {
  /** The last path as x, y pairs in world units, good until the next search. */
  readonly points: Float64Array;
  readonly pointCount: number;
  /** Its length in world units, whatever the ground costs. */
  readonly length: number;
  /** It ends as near as it can to a goal that cannot be reached. */
  readonly partial: boolean;
  /** About how many nodes the last search took. It is the same whatever was cached, so a budget may count it. */
  readonly work: number;
  /** Looks for a path for a box, which is square unless `halfHeight` is given. With `nearest`, a partial one will do. */
  search(
    fromX: number,
    fromY: number,
    toX: number,
    toY: number,
    halfWidth: number,
    mode: 'any-angle',
    nearest: boolean,
    halfHeight?: number,
  ): boolean;
  /** Whether a `search` without `nearest` would succeed. */
  reachable(fromX: number, fromY: number, toX: number, toY: number, halfWidth: number, halfHeight?: number): boolean;
  /** The same for a square body, for those who ask in every tick: V8 would box each number of `reachable`. */
  joins(from: Point & { readonly radius: number }, to: Point): boolean;
  /** Builds what searches for a body would build as they go, a slice at a time. It yields the share done. */
  warmUp?(halfWidth: number, halfHeight: number): Iterable<number>;
}
