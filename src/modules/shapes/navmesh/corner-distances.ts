import type { IntList } from '../../../core/ecs/index.ts';
import { lengthOf } from '../../../core/math/index.ts';
import type { Mesh } from './mesh.ts';
import type { Place } from './place.ts';
import { Polyanya } from './polyanya.ts';

const LANDMARKS = 12;
/** Work on the whole mesh is given up if it looks into more polygons than this a corner, as in a wide field of posts. */
export const MOST_WORK_A_CORNER = 400;

/** The corners in the region that has the most. */
function largestRegion({ cornerWalls, regions, polygons }: Mesh): number[] {
  const byRegion = new Map<number, number[]>();
  let largest: number[] = [];
  for (let corner = 0; 2 * corner < cornerWalls.length; corner++) {
    const region = regions[polygons[cornerWalls.items[2 * corner]!]!]!;
    const corners = byRegion.get(region) ?? [];
    byRegion.set(region, corners);
    if (corners.push(corner) > largest.length) largest = corners;
  }
  return largest;
}

/** How far each corner of a mesh is from a few landmarks. By the triangle inequality, that bounds what is left of a path. */
export class CornerDistances {
  readonly mesh: Mesh;
  /** The last `estimate`, in lattice units. */
  least = 0;
  /** By corner, its distance from each landmark, or NaN in another region. */
  readonly #distances: Float64Array;
  /** For each landmark: a corner that is nearer to it than the first, or farther than the second, is that far from the goal. */
  readonly #goalRange = new Float64Array(2 * LANDMARKS);

  private constructor(mesh: Mesh) {
    this.mesh = mesh;
    this.#distances = new Float64Array((LANDMARKS * mesh.cornerWalls.length) / 2).fill(Number.NaN);
  }

  /** Each landmark is the corner farthest from those before. It gives null if that would take too long. */
  static of(mesh: Mesh): CornerDistances | null {
    const result = new CornerDistances(mesh);
    const search = new Polyanya();
    const corners = largestRegion(mesh);
    const nearest = new Float64Array(mesh.cornerWalls.length / 2).fill(Infinity);
    for (let landmark = 0, from = corners[0]; landmark < LANDMARKS && from !== undefined; landmark++) {
      if (!search.flood(mesh, from, (MOST_WORK_A_CORNER * corners.length) / 4)) return null;
      for (const corner of corners) {
        const distance = search.lengthTo(corner);
        result.#distances[LANDMARKS * corner + landmark] = distance;
        if (distance < nearest[corner]!) nearest[corner] = distance;
      }
      from = corners.reduce((a, b) => (nearest[b]! > nearest[a]! ? b : a));
    }
    return result;
  }

  /** Takes a goal, and the corners that can be the last of a path to it. */
  aimAt(goal: Place, last: IntList): void {
    const { xs, ys, cornerWalls } = this.mesh;
    const distances = this.#distances;
    const range = this.#goalRange.fill(Number.NaN);
    for (let i = 0; i < last.length; i++) {
      const corner = last.items[i]!;
      const edge = cornerWalls.items[2 * corner]!;
      const rest = lengthOf(xs[edge]! - goal.x, ys[edge]! - goal.y);
      for (let landmark = 0; landmark < LANDMARKS; landmark++) {
        const distance = distances[LANDMARKS * corner + landmark]!;
        if (!(distance + rest >= range[landmark]!)) range[landmark] = distance + rest;
        if (!(distance - rest <= range[LANDMARKS + landmark]!)) range[LANDMARKS + landmark] = distance - rest;
      }
    }
  }

  /** Sets `least` to a length that no path from a corner to the goal is shorter than. */
  estimate(corner: number): void {
    const distances = this.#distances;
    const range = this.#goalRange;
    let least = 0;
    for (let landmark = 0; landmark < LANDMARKS; landmark++) {
      const before = range[landmark]! - distances[LANDMARKS * corner + landmark]!;
      const beyond = distances[LANDMARKS * corner + landmark]! - range[LANDMARKS + landmark]!;
      if (before > least) least = before;
      if (beyond > least) least = beyond;
    }
    this.least = least;
  }
}
