import type { CornerDistances } from './corner-distances.ts';
import { LATTICE_SIZE } from './lattice.ts';
import type { Mesh } from './mesh.ts';
import type { NavMesh } from './navmesh.ts';
import { Place } from './place.ts';
import { VisibleCorners } from './visible-corners.ts';

const NOT_LOOKED_UP = -2;

const keyOf = ({ xs, ys, cornerWalls }: Mesh, corner: number): number =>
  ys[cornerWalls.items[2 * corner]!]! * (LATTICE_SIZE + 1) + xs[cornerWalls.items[2 * corner]!]!;

/**
 * Bounds what is left of a path in a world by distances in its level as it was made. Doors, obstacles and new walls
 * only make paths longer, so the bounds hold through them all and are never worked out again.
 */
export class Guide {
  /** The last `estimate`, in lattice units. */
  least = 0;
  /** How many polygons the last `aimAt` looked into. */
  work = 0;
  readonly #original: NavMesh;
  readonly #distances: CornerDistances;
  readonly #goal: Place;
  readonly #visible = new VisibleCorners();
  /** The original's corners, by where they are. */
  readonly #corners = new Map<number, number>();
  /** The mesh that is searched, and by its corners the same one in the original, or -1. */
  #mesh: Mesh;
  #originals = new Int32Array(0);
  /** By the original's corners, the estimate for this goal, or -1 until it is asked for. */
  readonly #estimates: Float64Array;

  constructor(original: NavMesh, distances: CornerDistances) {
    const { mesh, builder } = original;
    this.#original = original;
    this.#distances = distances;
    this.#goal = new Place(builder.level);
    for (let corner = 0; 2 * corner < mesh.cornerWalls.length; corner++) this.#corners.set(keyOf(mesh, corner), corner);
    this.#mesh = mesh;
    this.#estimates = new Float64Array(mesh.cornerWalls.length / 2);
  }

  /** Takes a goal on a mesh, and tells whether it can guide a search there. */
  aimAt(mesh: Mesh, { x, y }: Place): boolean {
    const goal = this.#goal;
    goal.x = x;
    goal.y = y;
    this.work = 0;
    if (!goal.locate(this.#original)) return false;
    if (mesh !== this.#mesh || this.#originals.length === 0)
      this.#originals = new Int32Array(mesh.cornerWalls.length / 2).fill(NOT_LOOKED_UP);
    this.#mesh = mesh;
    this.#distances.aimAt(goal, this.#visible.allFrom(this.#original.mesh, goal));
    this.#estimates.fill(-1);
    this.work = this.#visible.work;
    return true;
  }

  /** Sets `least` to a length that no path from a corner to the goal is shorter than. For an obstacle's corner it is 0. */
  estimate(corner: number): void {
    const originals = this.#originals;
    if (originals[corner] === NOT_LOOKED_UP) originals[corner] = this.#corners.get(keyOf(this.#mesh, corner)) ?? -1;
    const original = originals[corner]!;
    if (original >= 0 && this.#estimates[original]! < 0) {
      this.#distances.estimate(original);
      this.#estimates[original] = this.#distances.least;
    }
    this.least = original < 0 ? 0 : this.#estimates[original]!;
  }
}
