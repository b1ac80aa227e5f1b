import { IntList } from '../../../core/ecs/index.ts';
import { withRoom } from '../../paths/grow.ts';
import { sideOf } from './lattice.ts';
import type { Mesh } from './mesh.ts';
import type { Place } from './place.ts';

/** A cone is its root, the half-edge by which it enters a polygon, and the directions of its right and left sides. */
const CONE = 6;

/**
 * Spreads cones of sight from roots through a mesh's polygons. A cone's sides point at vertices, so every test of what
 * it holds is exact. A subclass says what becomes of the corners and the cones that are found.
 */
export abstract class ConeSpread {
  /** How many polygons have been looked into. */
  work = 0;
  protected mesh!: Mesh;
  /** By root, which is a corner or a place after them, where it is. */
  protected rootXs = new Int32Array(0);
  protected rootYs = new Int32Array(0);
  protected cones = new Int32Array(256 * CONE);
  protected goalX = 0;
  protected goalY = 0;
  /** Marks by root and by polygon count only if they are at least `mark`. */
  protected mark = 0;
  protected rootMarks = new Int32Array(0);
  #polygonMarks = new Int32Array(0);
  #skipsDeadEnds = false;
  #coneEnd = 0;
  readonly #touched = new IntList();

  /** The root sees the corner at the start of a half-edge. */
  protected abstract seeCorner(root: number, edge: number): void;
  protected abstract seeGoal(root: number): void;
  /** Takes the cone at an index of `cones`, which `spreadThrough` may follow. */
  protected abstract takeCone(at: number): void;

  /** Forgets the last spread. */
  protected begin(mesh: Mesh): void {
    const room = Math.max(mesh.cornerWalls.length / 2 + 1, mesh.costs.length);
    if (room > this.rootMarks.length || this.mark > 1 << 29) {
      this.rootXs = new Int32Array(2 * room);
      this.rootYs = new Int32Array(2 * room);
      this.rootMarks = new Int32Array(2 * room);
      this.#polygonMarks = new Int32Array(2 * room);
      this.mark = 0;
    }
    this.mesh = mesh;
    this.mark += 2;
    this.#coneEnd = this.work = 0;
    this.#skipsDeadEnds = false;
  }

  /** A polygon that holds the goal gets `mark + 1`, and the dead ends that lead to it `mark`. Others are not entered. */
  protected aimAt(goal: Place): void {
    const marks = this.#polygonMarks;
    const { exits } = this.mesh;
    const touched = this.#listTouched(goal);
    this.goalX = goal.x;
    this.goalY = goal.y;
    this.#skipsDeadEnds = true;
    for (let i = 0; i < touched.length; i++) {
      for (let at = touched.items[i]!; at >= 0 && marks[at]! < this.mark; at = exits[at]!) marks[at] = this.mark;
      marks[touched.items[i]!] = this.mark + 1;
    }
  }

  /** Spreads all round a place, as the root after the corners. */
  protected spreadFromPlace(place: Place): void {
    const root = this.mesh.cornerWalls.length >> 1;
    const touched = this.#listTouched(place);
    this.rootXs[root] = place.x;
    this.rootYs[root] = place.y;
    for (let i = 0; i < touched.length; i++) this.spreadAround(root, touched.items[i]!, 0, 0, 0, 0);
  }

  protected spreadFromCorner(corner: number): void {
    const { mesh } = this;
    const leaving = mesh.cornerWalls.items[2 * corner]!;
    this.rootXs[corner] = mesh.xs[leaving]!;
    this.rootYs[corner] = mesh.ys[leaving]!;
    for (let edge = leaving; edge >= 0; edge = mesh.twins[mesh.previous(edge)]!) {
      this.spreadAround(corner, mesh.polygons[edge]!, 0, 0, 0, 0);
    }
  }

  /** Spreads within a polygon that holds the root, between two directions, or all round if they are zero. */
  protected spreadAround(
    root: number,
    polygon: number,
    rightX: number,
    rightY: number,
    leftX: number,
    leftY: number,
  ): void {
    this.#spread(root, this.mesh.firsts[polygon]!, -1, rightX, rightY, leftX, leftY);
  }

  protected spreadThrough(at: number): void {
    const { cones } = this;
    const entry = cones[at + 1]!;
    this.#spread(
      cones[at]!,
      this.mesh.nexts[entry]!,
      entry,
      cones[at + 2]!,
      cones[at + 3]!,
      cones[at + 4]!,
      cones[at + 5]!,
    );
  }

  /** Lists the polygons that hold a place: more than one if it is on an edge or a vertex. */
  #listTouched({ x, y, polygon }: Place): IntList {
    const { xs, ys, firsts, nexts, twins, polygons } = this.mesh;
    const touched = this.#touched;
    touched.length = 0;
    touched.push(polygon);
    for (let i = 0; i < touched.length; i++) {
      for (let edge = firsts[touched.items[i]!]!; edge < firsts[touched.items[i]! + 1]!; edge++) {
        const next = nexts[edge]!;
        if (twins[edge]! < 0 || sideOf(xs[edge]!, ys[edge]!, xs[next]!, ys[next]!, x, y) !== 0) continue;
        if ((xs[edge]! - x) * (xs[next]! - x) + (ys[edge]! - y) * (ys[next]! - y) > 0) continue;
        const other = polygons[twins[edge]!]!;
        if (touched.items.lastIndexOf(other, touched.length - 1) < 0) touched.push(other);
      }
    }
    return touched;
  }

  /** Goes round a polygon from the half-edge `first` up to `entry`, and takes what the cone holds. */
  #spread(
    root: number,
    first: number,
    entry: number,
    rightX: number,
    rightY: number,
    leftX: number,
    leftY: number,
  ): void {
    const { xs, ys, nexts, twins, polygons, corners, exits } = this.mesh;
    const rootX = this.rootXs[root]!;
    const rootY = this.rootYs[root]!;
    const polygon = polygons[first]!;
    const marks = this.#polygonMarks;
    const { mark } = this;
    const allRound = (rightX | rightY) === 0;
    this.work++;
    // Products reach 2^52, so there are no 32-bit operators on them.
    let x = this.goalX - rootX;
    let y = this.goalY - rootY;
    if (marks[polygon] === mark + 1 && rightX * y >= rightY * x && leftX * y <= leftY * x) this.seeGoal(root);
    x = xs[first]! - rootX;
    y = ys[first]! - rootY;
    let pastRight = rightX * y - rightY * x;
    let pastLeft = leftX * y - leftY * x;
    let edge = first;
    do {
      const next = nexts[edge]!;
      const nextX = xs[next]! - rootX;
      const nextY = ys[next]! - rootY;
      const nextPastRight = rightX * nextY - rightY * nextX;
      const nextPastLeft = leftX * nextY - leftY * nextX;
      // The ends of the entry were seen from the polygon before.
      if (pastRight >= 0 && pastLeft <= 0 && corners[edge]! >= 0 && (edge !== first || entry < 0) && (x | y) !== 0) {
        this.seeCorner(root, edge);
      }
      const twin = twins[edge]!;
      if (twin >= 0 && (allRound || (pastRight >= 0 ? pastLeft < 0 : nextPastRight > 0)) && x * nextY > y * nextX) {
        const beyond = polygons[twin]!;
        if (exits[beyond] !== polygon || marks[beyond]! >= mark || !this.#skipsDeadEnds) {
          const at = this.#coneEnd;
          if (at === this.cones.length) this.cones = withRoom(this.cones, at + CONE);
          const { cones } = this;
          cones[at] = root;
          cones[at + 1] = twin;
          cones[at + 2] = pastRight >= 0 ? x : rightX;
          cones[at + 3] = pastRight >= 0 ? y : rightY;
          cones[at + 4] = nextPastLeft <= 0 ? nextX : leftX;
          cones[at + 5] = nextPastLeft <= 0 ? nextY : leftY;
          this.#coneEnd = at + CONE;
          this.takeCone(at);
        }
      }
      if (entry >= 0 && nextPastLeft > 0 && nextPastRight > 0) return;
      edge = next;
      x = nextX;
      y = nextY;
      pastRight = nextPastRight;
      pastLeft = nextPastLeft;
    } while (edge !== first && edge !== entry);
  }
}
