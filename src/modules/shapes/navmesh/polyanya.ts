import { IntList, PriorityQueue } from '../../../core/ecs/index.ts';
import { ConeSpread } from './cone-spread.ts';
import type { Guide } from './guide.ts';
import { HEAD_ON, type Mesh } from './mesh.ts';
import type { Place } from './place.ts';

const ANY_WORK = 0x3fffffff;

/**
 * Shortest paths on a mesh of convex polygons, after Polyanya (Cui, Harabor and Grastien, 2017). A* spreads cones of
 * sight from the start. A corner that a cone grazes is queued, and in its turn spreads cones into its shadow.
 */
export class Polyanya extends ConeSpread {
  /** The last path from the goal back to the start, as x, y pairs on the lattice, and its length there. */
  readonly path = new IntList();
  length = 0;
  /** A path must be shorter than this. */
  limit = Infinity;

  /** Cones by their index, and corners by their complement. */
  readonly #heap = new PriorityQueue();
  /** Cones that are as promising as the one in hand, and so skip the heap. */
  readonly #ready = new IntList();
  #bound = 0;
  /** By root: the shortest way there so far, and the root before it. */
  #lengths = new Float64Array(0);
  #parents = new Int32Array(0);
  #lastRoot = -1;
  #guide: Guide | undefined;

  /** Tells whether it found the shortest path within `mostWork`. */
  search(mesh: Mesh, start: Place, goal: Place, mostWork = ANY_WORK): boolean {
    this.#begin(mesh);
    this.aimAt(goal);
    this.spreadFromPlace(start);
    return this.#run(mostWork) && this.#writePath();
  }

  /** Takes a search that ran out of work to its end. A `guide` must be aimed at its goal. */
  finish(guide: Guide | undefined): boolean {
    this.#guide = guide;
    return this.#run(ANY_WORK) && this.#writePath();
  }

  #writePath(): boolean {
    if (this.#lastRoot < 0) return false;
    this.path.push(this.goalX);
    this.path.push(this.goalY);
    for (let root = this.#lastRoot; root >= 0; root = this.#parents[root]!) {
      this.path.push(this.rootXs[root]!);
      this.path.push(this.rootYs[root]!);
    }
    return true;
  }

  /** Finds the shortest way from one corner to all others, for `lengthTo`. It tells whether that fitted in `mostWork`. */
  flood(mesh: Mesh, corner: number, mostWork: number): boolean {
    this.#begin(mesh);
    this.goalX = mesh.xs[mesh.cornerWalls.items[2 * corner]!]!;
    this.goalY = mesh.ys[mesh.cornerWalls.items[2 * corner]!]!;
    this.rootMarks[corner] = this.mark + 1;
    this.#lengths[corner] = 0;
    this.#parents[corner] = -1;
    this.spreadFromCorner(corner);
    return this.#run(mostWork);
  }

  /** The length of the way to a corner, or NaN if none was found. */
  lengthTo(corner: number): number {
    return this.rootMarks[corner]! < this.mark ? Number.NaN : this.#lengths[corner]!;
  }

  #begin(mesh: Mesh): void {
    const origin = mesh.cornerWalls.length >> 1;
    this.begin(mesh);
    if (this.#lengths.length <= origin) {
      this.#lengths = new Float64Array(2 * origin + 1);
      this.#parents = new Int32Array(2 * origin + 1);
    }
    this.#heap.size = this.#ready.length = this.path.length = this.#bound = this.#lengths[origin] = 0;
    this.#lastRoot = this.#parents[origin] = -1;
    this.length = this.limit;
    this.#guide = undefined;
  }

  /** Tells whether it came to its end within `mostWork`. */
  #run(mostWork: number): boolean {
    const heap = this.#heap;
    const ready = this.#ready;
    while (ready.length > 0 || heap.size > 0) {
      if (this.work > mostWork) return false;
      let item: number;
      if (ready.length > 0) item = ready.items[--ready.length]!;
      else {
        item = heap.pop();
        if (heap.key >= this.length) break;
        this.#bound = heap.key * (1 + 1e-12);
      }
      if (item < 0) this.#bendAt(~item);
      else this.spreadThrough(item);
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
    const guide = this.#guide;
    // A guide knows nothing of some corners, so one may be closed before the shortest way to it is found.
    if (state > 0 && !guide) return;
    const x = mesh.xs[edge]!;
    const y = mesh.ys[edge]!;
    const aheadX = x - this.rootXs[root]!;
    const aheadY = y - this.rootYs[root]!;
    const length = this.#lengths[root]! + Math.sqrt(aheadX * aheadX + aheadY * aheadY);
    if (state >= 0 && length >= this.#lengths[corner]! - state) return;
    this.rootMarks[corner] = this.mark;
    this.rootXs[corner] = x;
    this.rootYs[corner] = y;
    this.#lengths[corner] = length;
    this.#parents[corner] = root;
    // A shortest way that meets the corner head on cannot bend there, and rules out the longer ones that could.
    if (mesh.wallSide(corner, aheadX, aheadY) === HEAD_ON) return;
    const toX = this.goalX - x;
    const toY = this.goalY - y;
    guide?.estimate(corner);
    this.#heap.key = length + Math.max(Math.sqrt(toX * toX + toY * toY), guide ? guide.least : 0);
    if (this.#heap.key < this.length) this.#heap.push(~corner);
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
    if (heap.key >= this.length || this.#isBeaten(at, across, edgeX, edgeY) || heap.key >= this.length) return;
    if (heap.key <= this.#bound) this.#ready.push(at);
    else heap.push(at);
  }

  /**
   * Whether a known way by either end of its entry reaches all of a cone sooner. It also raises the heap's key by what
   * the guide knows of those ends. For both, only the side of the cone that is far from the end need be tried.
   */
  #isBeaten(at: number, across: number, edgeX: number, edgeY: number): boolean {
    const { corners, nexts, xs, ys } = this.mesh;
    const { cones } = this;
    const guide = this.#guide;
    const root = cones[at]!;
    for (let end = 0; end < 2; end++) {
      const edge = end === 0 ? cones[at + 1]! : nexts[cones[at + 1]!]!;
      const corner = corners[edge]!;
      if (corner < 0) continue;
      const isRival = this.rootMarks[corner]! >= this.mark && this.#parents[corner] !== root;
      if (!isRival && !guide) continue;
      const sideX = cones[at + 2 + 2 * end]!;
      const sideY = cones[at + 3 + 2 * end]!;
      const share = across / (edgeX * sideY - edgeY * sideX);
      const x = this.rootXs[root]! + share * sideX - xs[edge]!;
      const y = this.rootYs[root]! + share * sideY - ys[edge]!;
      const lead =
        this.#lengths[root]! + share * Math.sqrt(sideX * sideX + sideY * sideY) - Math.sqrt(x * x + y * y) - 1;
      if (isRival && lead > this.#lengths[corner]!) return true;
      guide?.estimate(corner);
      if (guide && lead + guide.least > this.#heap.key) this.#heap.key = lead + guide.least;
    }
    return false;
  }

  /** Spreads from a corner into the shadow that its walls cast from the root before it. */
  #bendAt(corner: number): void {
    if (this.rootMarks[corner] !== this.mark) return;
    const { mesh } = this;
    const { xs, ys, nexts, twins, polygons } = mesh;
    const leaving = mesh.cornerWalls.items[2 * corner]!;
    const arriving = mesh.cornerWalls.items[2 * corner + 1]!;
    const x = xs[leaving]!;
    const y = ys[leaving]!;
    const aheadX = x - this.rootXs[this.#parents[corner]!]!;
    const aheadY = y - this.rootYs[this.#parents[corner]!]!;
    if (mesh.wallSide(corner, aheadX, aheadY) === HEAD_ON) return;
    this.rootMarks[corner] = this.mark + 1;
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
