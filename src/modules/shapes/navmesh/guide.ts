import type { IntList } from '../../../core/ecs/index.ts';
import type { CornerDistances } from './corner-distances.ts';
import type { CornerLinks } from './corner-links.ts';
import { LATTICE_SIZE } from './lattice.ts';
import type { Mesh } from './mesh.ts';
import type { NavMesh } from './navmesh.ts';
import { Place } from './place.ts';
import { VisibleCorners } from './visible-corners.ts';

const NOT_LOOKED_UP = -2;

const keyOf = ({ xs, ys, cornerWalls }: Mesh, corner: number): number =>
  ys[cornerWalls.items[2 * corner]!]! * (LATTICE_SIZE + 1) + xs[cornerWalls.items[2 * corner]!]!;

/** Whether a path, as x, y pairs, touches any of some boxes, each a left, top, right and bottom. */
function touchesAny({ items, length }: IntList, boxes: readonly number[]): boolean {
  for (let at = 2; at < length; at += 2) {
    // All is doubled, so that the middles of the leg and of a box need no halving.
    const x = items[at]! + items[at - 2]!;
    const y = items[at + 1]! + items[at - 1]!;
    const dx = items[at]! - items[at - 2]!;
    const dy = items[at + 1]! - items[at - 1]!;
    for (let box = 0; box < boxes.length; box += 4) {
      const width = boxes[box + 2]! - boxes[box]!;
      const offX = boxes[box + 2]! + boxes[box]! - x;
      if (Math.abs(offX) > width + Math.abs(dx)) continue;
      const height = boxes[box + 3]! - boxes[box + 1]!;
      const offY = boxes[box + 3]! + boxes[box + 1]! - y;
      if (Math.abs(offY) > height + Math.abs(dy)) continue;
      if (Math.abs(dx * offY - dy * offX) <= width * Math.abs(dy) + height * Math.abs(dx)) return true;
    }
  }
  return false;
}

/**
 * Helps a world's searches with its level as it was made. Doors, obstacles and new walls only make paths longer. So a
 * path of the original that meets none of them is still the shortest, and its distances bound those of any other.
 */
export class Guide {
  /** The last `estimate`, in lattice units. */
  least = 0;
  /** How many polygons the last `aimAt` or `findUntouched` looked into. */
  work = 0;
  readonly #original: NavMesh;
  readonly #distances: CornerDistances;
  readonly #links: CornerLinks | null;
  readonly #start: Place;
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
    this.#links = original.links();
    this.#start = new Place(builder.level);
    this.#goal = new Place(builder.level);
    for (let corner = 0; 2 * corner < mesh.cornerWalls.length; corner++) this.#corners.set(keyOf(mesh, corner), corner);
    this.#mesh = mesh;
    this.#estimates = new Float64Array(mesh.cornerWalls.length / 2);
  }

  /** The original's path from the goal back to the start, unless it touches the box of something that was added. */
  findUntouched(start: Place, goal: Place, added: readonly number[]): IntList | undefined {
    const links = this.#links;
    this.work = 0;
    if (!links || !this.#start.locate(this.#original, start) || !this.#goal.locate(this.#original, goal))
      return undefined;
    const found = links.search(this.#start, this.#goal);
    this.work = links.work;
    return found && !touchesAny(links.path, added) ? links.path : undefined;
  }

  /** Takes a goal on a mesh, and tells whether it can guide a search there. */
  aimAt(mesh: Mesh, place: Place): boolean {
    const goal = this.#goal;
    this.work = 0;
    if (!goal.locate(this.#original, place)) return false;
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
