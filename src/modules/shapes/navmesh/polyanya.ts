import { IntList, PriorityQueue } from '../../../core/ecs/index.ts';
import { ConeSpread } from './cone-spread.ts';
import { HEAD_ON, type Mesh } from './mesh.ts';
import type { Place } from './place.ts';

/**
 * Shortest paths on a mesh of convex polygons, after Polyanya (Cui, Harabor and Grastien, 2017). A* spreads cones of
 * sight from the start. A corner that a cone grazes is queued, and in its turn spreads cones into its shadow.
 */
export class Polyanya extends ConeSpread {
  /** The last path from the goal back to the start, as x, y pairs on the lattice, and its length there. */
  readonly path = new IntList();
  length = -0;
  /** A path must be shorter than this. */
  limit = Infinity;

  /** Cones by their index, and corners by their complement. */
  readonly #heap = new PriorityQueue();
  /** Cones that are as promising as the one in hand, and so skip the heap. */
  readonly #ready = new IntList();
  #bound = -0;
  /** By root: the shortest way there so far, and the root before it. */
  #lengths = new Float64Array(0);
  #parents = new Int32Array(0);
  #lastRoot = -1;

  /** Tells whether it found the shortest path within `mostWork`. */
  search(mesh: Mesh, start: Place, goal: Place, mostWork = 0x3fffffff): boolean {
    const origin = mesh.cornerWalls.length >> 1;
    const heap = this.#heap;
    const ready = this.#ready;
    this.begin(mesh);
    if (this.#lengths.length <= origin) {
      this.#lengths = new Float64Array(2 * origin + 1);
      this.#parents = new Int32Array(2 * origin + 1);
    }
    heap.size = ready.length = this.path.length = this.#bound = this.#lengths[origin] = 0;
    this.#lastRoot = this.#parents[origin] = -1;
    this.length = this.limit;
    this.aimAt(goal);
    this.spreadFromPlace(start);
    while (ready.length > 0 || heap.size > 0) {
      let item: number;
      if (ready.length > 0) item = ready.items[--ready.length]!;
      else {
        item = heap.pop();
        if (heap.key >= this.length) break;
        this.#bound = heap.key * (1 + 1e-12);
      }
      if (this.work > mostWork) return false;
      if (item < 0) this.#bendAt(~item);
      else this.spreadThrough(item);
    }
    if (this.#lastRoot < 0) return false;
    this.path.push(goal.x);
    this.path.push(goal.y);
    for (let root = this.#lastRoot; root >= 0; root = this.#parents[root]!) {
      this.path.push(this.rootXs[root]!);
      this.path.push(this.rootYs[root]!);
    }
    return true;
  }

  protected seeGoal(root: number): void {
    const x = this.goalX - this.rootXs[root]!;
    const y = this.goalY - this.rootYs[root]!;
    const length = this.#lengths[root]! + Math.sqrt(x * x + y * y);
    if (length >= this.length) return;
    this.length = length;
    this.#lastRoot = root;
  }

  /** Notes the way to the corner, and queues it if a path could bend there. A closed corner has `mark + 1`. */
  protected seeCorner(root: number, edge: number): void {
    const { mesh } = this;
    const corner = mesh.corners[edge]!;
    const state = this.rootMarks[corner]! - this.mark;
    if (state > 0) return;
    const x = mesh.xs[edge]!;
    const y = mesh.ys[edge]!;
    const aheadX = x - this.rootXs[root]!;
    const aheadY = y - this.rootYs[root]!;
    const length = this.#lengths[root]! + Math.sqrt(aheadX * aheadX + aheadY * aheadY);
    if (state === 0 && length >= this.#lengths[corner]!) return;
    const grazes = mesh.wallSide(corner, aheadX, aheadY) !== HEAD_ON;
    this.rootMarks[corner] = this.mark;
    this.rootXs[corner] = x;
    this.rootYs[corner] = y;
    this.#lengths[corner] = length;
    // A shortest way that meets the corner head on cannot bend there, and rules out the longer ones that could.
    this.#parents[corner] = grazes ? root : -1;
    const toX = this.goalX - x;
    const toY = this.goalY - y;
    this.#heap.key = length + Math.sqrt(toX * toX + toY * toY);
    if (grazes && this.#heap.key < this.length) this.#heap.push(~corner);
  }

  /** Queues a cone by the length of the shortest way to the goal through it, were there no more walls. */
  protected takeCone(at: number): void {
    const { xs, ys, nexts } = this.mesh;
    const { cones } = this;
    const root = cones[at]!;
    const entry = cones[at + 1]!;
    const rootX = this.rootXs[root]!;
    const rootY = this.rootYs[root]!;
    const edgeX = xs[nexts[entry]!]! - xs[entry]!;
    const edgeY = ys[nexts[entry]!]! - ys[entry]!;
    const across = edgeX * (ys[entry]! - rootY) - edgeY * (xs[entry]! - rootX);
    let goalX = this.goalX - rootX;
    let goalY = this.goalY - rootY;
    const beyond = edgeX * goalY - edgeY * goalX - across;
    if (beyond < 0) {
      // The goal is on the root's side of the edge, so the way there is as long as to its mirror image.
      const share = (2 * beyond) / (edgeX * edgeX + edgeY * edgeY);
      goalX += share * edgeY;
      goalY -= share * edgeX;
    }
    const toRight = cones[at + 2]! * goalY < cones[at + 3]! * goalX;
    let length = this.#lengths[root]!;
    if (toRight || cones[at + 4]! * goalY > cones[at + 5]! * goalX) {
      const sideX = cones[toRight ? at + 2 : at + 4]!;
      const sideY = cones[toRight ? at + 3 : at + 5]!;
      const share = across / (edgeX * sideY - edgeY * sideX);
      length += share * Math.sqrt(sideX * sideX + sideY * sideY);
      goalX -= share * sideX;
      goalY -= share * sideY;
    }
    const heap = this.#heap;
    heap.key = length + Math.sqrt(goalX * goalX + goalY * goalY);
    if (heap.key >= this.length || this.#isBeaten(at, across, edgeX, edgeY)) return;
    if (heap.key <= this.#bound) this.#ready.push(at);
    else heap.push(at);
  }

  /** Whether a known way by either end of its entry reaches all of a cone sooner. Only the far side need be tried. */
  #isBeaten(at: number, across: number, edgeX: number, edgeY: number): boolean {
    const { corners, nexts } = this.mesh;
    const { cones, rootXs, rootYs } = this;
    const root = cones[at]!;
    for (let end = 0; end < 2; end++) {
      const corner = corners[end === 0 ? cones[at + 1]! : nexts[cones[at + 1]!]!]!;
      if (corner < 0 || this.rootMarks[corner]! < this.mark || this.#parents[corner] === root) continue;
      const sideX = cones[at + 2 + 2 * end]!;
      const sideY = cones[at + 3 + 2 * end]!;
      const share = across / (edgeX * sideY - edgeY * sideX);
      const x = rootXs[root]! + share * sideX - rootXs[corner]!;
      const y = rootYs[root]! + share * sideY - rootYs[corner]!;
      const lead = this.#lengths[root]! + share * Math.sqrt(sideX * sideX + sideY * sideY) - this.#lengths[corner]! - 1;
      if (lead > 0 && lead * lead > x * x + y * y) return true;
    }
    return false;
  }

  /** Spreads from a corner into the shadow that its walls cast from the root before it. */
  #bendAt(corner: number): void {
    if (this.rootMarks[corner] !== this.mark || this.#parents[corner]! < 0) return;
    this.rootMarks[corner] = this.mark + 1;
    const { mesh } = this;
    const { xs, ys, nexts, twins, polygons } = mesh;
    const leaving = mesh.cornerWalls.items[2 * corner]!;
    const arriving = mesh.cornerWalls.items[2 * corner + 1]!;
    const x = xs[leaving]!;
    const y = ys[leaving]!;
    const aheadX = x - this.rootXs[this.#parents[corner]!]!;
    const aheadY = y - this.rootYs[this.#parents[corner]!]!;
    const outX = xs[nexts[leaving]!]! - x;
    const outY = ys[nexts[leaving]!]! - y;
    const backX = xs[arriving]! - x;
    const backY = ys[arriving]! - y;
    if (aheadX * outY < aheadY * outX) {
      for (let edge = leaving; edge >= 0; edge = twins[edge]!) {
        this.spreadAround(corner, polygons[edge]!, outX, outY, aheadX, aheadY);
        edge = mesh.previous(edge);
        if (aheadX * (ys[edge]! - y) >= aheadY * (xs[edge]! - x)) break;
      }
    } else if (aheadX * backY > aheadY * backX) {
      for (let edge = arriving; edge >= 0; edge = twins[edge]!) {
        this.spreadAround(corner, polygons[edge]!, aheadX, aheadY, backX, backY);
        edge = nexts[edge]!;
        if (aheadX * (ys[nexts[edge]!]! - y) <= aheadY * (xs[nexts[edge]!]! - x)) break;
      }
    } else {
      // The way runs along a wall, so the shadow has no width, or no side. Look all round instead.
      this.spreadFromCorner(corner);
    }
  }
}
