import { IntList, PriorityQueue } from '../../../core/ecs/index.ts';
import { withRoom } from '../../paths/grow.ts';
import { sideOf } from './lattice.ts';
import type { Mesh } from './mesh.ts';
import type { Place } from './place.ts';

/** A cone is its root, the half-edge by which it enters a polygon, and the directions of its right and left sides. */
const CONE = 6;

/**
 * Shortest paths on a mesh of convex polygons, after Polyanya (Cui, Harabor and Grastien, 2017). A* spreads cones of
 * sight from the start through the polygons. A corner that a cone grazes is queued, and in its turn spreads cones into
 * its shadow. A cone's sides point at vertices, so every test of what it holds is exact.
 */
export class Polyanya {
  /** The last path from the goal back to the start, as x, y pairs on the lattice, and its length there. */
  readonly path = new IntList();
  length = -0;
  /** A path must be shorter than this. */
  limit = Infinity;
  /** How many polygons the last search looked into. */
  work = 0;

  #mesh!: Mesh;
  readonly #heap = new PriorityQueue();
  #cones = new Int32Array(256 * CONE);
  #coneEnd = 0;
  /** Cones that are as promising as the one in hand, and so skip the heap. */
  readonly #ready = new IntList();
  #bound = -0;
  /** By root, which is a corner or the start after them: where it is, the shortest way there, and the root before. */
  #rootXs = new Int32Array(0);
  #rootYs = new Int32Array(0);
  #lengths = new Float64Array(0);
  #parents = new Int32Array(0);
  /** By root and by polygon, marks that count only if they are of this search. */
  #rootMarks = new Int32Array(0);
  #polygonMarks = new Int32Array(0);
  #mark = 0;
  readonly #touched = new IntList();
  #goalX = 0;
  #goalY = 0;
  #lastRoot = -1;

  search(mesh: Mesh, start: Place, goal: Place): boolean {
    const origin = mesh.cornerWalls.length / 2;
    const heap = this.#heap;
    const ready = this.#ready;
    this.#reset(mesh, origin + 1);
    this.#markGoal(goal);
    this.#rootXs[origin] = start.x;
    this.#rootYs[origin] = start.y;
    this.#lengths[origin] = 0;
    this.#parents[origin] = -1;
    this.#listTouched(start);
    for (let i = 0; i < this.#touched.length; i++) this.#spreadAround(origin, this.#touched.items[i]!, 0, 0, 0, 0);
    while (ready.length > 0 || heap.size > 0) {
      let item: number;
      if (ready.length > 0) item = ready.items[--ready.length]!;
      else {
        item = heap.pop();
        if (heap.key >= this.length) break;
        this.#bound = heap.key * (1 + 1e-12);
      }
      if (item < 0) this.#bendAt(~item);
      else this.#spreadThrough(item);
    }
    this.path.length = 0;
    if (this.#lastRoot < 0) return false;
    this.path.push(goal.x);
    this.path.push(goal.y);
    for (let root = this.#lastRoot; root >= 0; root = this.#parents[root]!) {
      this.path.push(this.#rootXs[root]!);
      this.path.push(this.#rootYs[root]!);
    }
    return true;
  }

  #reset(mesh: Mesh, roots: number): void {
    if (roots > this.#lengths.length || mesh.costs.length > this.#polygonMarks.length || this.#mark > 1 << 29) {
      const room = 2 * Math.max(roots, mesh.costs.length);
      this.#rootXs = new Int32Array(room);
      this.#rootYs = new Int32Array(room);
      this.#lengths = new Float64Array(room);
      this.#parents = new Int32Array(room);
      this.#rootMarks = new Int32Array(room);
      this.#polygonMarks = new Int32Array(room);
      this.#mark = 0;
    }
    this.#mesh = mesh;
    this.#mark += 2;
    this.#heap.size = this.#ready.length = this.#coneEnd = this.work = this.#bound = 0;
    this.#lastRoot = -1;
    this.length = this.limit;
  }

  /** A polygon that holds the goal gets `#mark + 1`, and the dead ends that lead to it `#mark`. */
  #markGoal(goal: Place): void {
    const marks = this.#polygonMarks;
    const { exits } = this.#mesh;
    const touched = this.#touched;
    this.#goalX = goal.x;
    this.#goalY = goal.y;
    this.#listTouched(goal);
    for (let i = 0; i < touched.length; i++) {
      for (let at = touched.items[i]!; at >= 0 && marks[at]! < this.#mark; at = exits[at]!) marks[at] = this.#mark;
      marks[touched.items[i]!] = this.#mark + 1;
    }
  }

  /** Lists the polygons that hold a place: more than one if it is on an edge or a vertex. */
  #listTouched({ x, y, polygon }: Place): void {
    const { xs, ys, firsts, nexts, twins, polygons } = this.#mesh;
    const touched = this.#touched;
    touched.length = 0;
    touched.push(polygon);
    for (let i = 0; i < touched.length; i++) {
      for (let edge = firsts[touched.items[i]!]!; edge < firsts[touched.items[i]! + 1]!; edge++) {
        const next = nexts[edge]!;
        if (twins[edge]! < 0 || sideOf(xs[edge]!, ys[edge]!, xs[next]!, ys[next]!, x, y) !== 0) continue;
        if ((xs[edge]! - x) * (xs[next]! - x) + (ys[edge]! - y) * (ys[next]! - y) > 0) continue;
        const other = polygons[twins[edge]!]!;
        if (!touched.items.subarray(0, touched.length).includes(other)) touched.push(other);
      }
    }
  }

  /** Spreads from a corner into the shadow that its walls cast from the root before it. */
  #bendAt(corner: number): void {
    if (this.#rootMarks[corner] !== this.#mark || this.#parents[corner]! < 0) return;
    this.#rootMarks[corner] = this.#mark + 1;
    const mesh = this.#mesh;
    const { xs, ys, nexts, twins, polygons } = mesh;
    const leaving = mesh.cornerWalls.items[2 * corner]!;
    const arriving = mesh.cornerWalls.items[2 * corner + 1]!;
    const x = xs[leaving]!;
    const y = ys[leaving]!;
    const aheadX = x - this.#rootXs[this.#parents[corner]!]!;
    const aheadY = y - this.#rootYs[this.#parents[corner]!]!;
    const outX = xs[nexts[leaving]!]! - x;
    const outY = ys[nexts[leaving]!]! - y;
    const backX = xs[arriving]! - x;
    const backY = ys[arriving]! - y;
    if (aheadX * outY - aheadY * outX < 0) {
      for (let edge = leaving; edge >= 0; edge = twins[edge]!) {
        this.#spreadAround(corner, polygons[edge]!, outX, outY, aheadX, aheadY);
        edge = mesh.previous(edge);
        if (aheadX * (ys[edge]! - y) - aheadY * (xs[edge]! - x) >= 0) break;
      }
    } else if (aheadX * backY - aheadY * backX > 0) {
      for (let edge = arriving; edge >= 0; edge = twins[edge]!) {
        this.#spreadAround(corner, polygons[edge]!, aheadX, aheadY, backX, backY);
        edge = nexts[edge]!;
        if (aheadX * (ys[nexts[edge]!]! - y) - aheadY * (xs[nexts[edge]!]! - x) <= 0) break;
      }
    } else {
      // The way runs along a wall, so the shadow has no width, or no side. Look all round instead.
      for (let edge = leaving; edge >= 0; edge = twins[mesh.previous(edge)]!) {
        this.#spreadAround(corner, polygons[edge]!, 0, 0, 0, 0);
      }
    }
  }

  /** Spreads within a polygon that holds the root, between two directions, or all round if they are zero. */
  #spreadAround(root: number, polygon: number, rightX: number, rightY: number, leftX: number, leftY: number): void {
    const first = this.#mesh.firsts[polygon]!;
    this.#spread(root, first, -1, rightX, rightY, leftX, leftY);
  }

  #spreadThrough(at: number): void {
    const cones = this.#cones;
    const entry = cones[at + 1]!;
    this.#spread(
      cones[at]!,
      this.#mesh.nexts[entry]!,
      entry,
      cones[at + 2]!,
      cones[at + 3]!,
      cones[at + 4]!,
      cones[at + 5]!,
    );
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
    const { xs, ys, nexts, twins, polygons, corners, exits } = this.#mesh;
    const rootX = this.#rootXs[root]!;
    const rootY = this.#rootYs[root]!;
    const polygon = polygons[first]!;
    const marks = this.#polygonMarks;
    const mark = this.#mark;
    const allRound = (rightX | rightY) === 0;
    this.work++;
    if (marks[polygon] === mark + 1) this.#tryGoal(root, rightX, rightY, leftX, leftY);
    // Products reach 2^52, so they are made in doubles.
    let x = xs[first]! - rootX;
    let y = ys[first]! - rootY;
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
      if (pastRight >= 0 && pastLeft <= 0 && corners[edge]! >= 0 && (edge !== first || entry < 0))
        this.#see(root, edge);
      const twin = twins[edge]!;
      if (twin >= 0 && (allRound || (pastRight >= 0 ? pastLeft < 0 : nextPastRight > 0)) && x * nextY - y * nextX > 0) {
        const beyond = polygons[twin]!;
        if (exits[beyond] !== polygon || marks[beyond]! >= mark) {
          const wholeRight = pastRight >= 0;
          const wholeLeft = nextPastLeft <= 0;
          this.#addCone(
            root,
            twin,
            wholeRight ? x : rightX,
            wholeRight ? y : rightY,
            wholeLeft ? nextX : leftX,
            wholeLeft ? nextY : leftY,
          );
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

  #tryGoal(root: number, rightX: number, rightY: number, leftX: number, leftY: number): void {
    const x = this.#goalX - this.#rootXs[root]!;
    const y = this.#goalY - this.#rootYs[root]!;
    const length = this.#lengths[root]! + Math.sqrt(x * x + y * y);
    if (rightX * y - rightY * x < 0 || leftX * y - leftY * x > 0 || length >= this.length) return;
    this.length = length;
    this.#lastRoot = root;
  }

  /** Notes the way to the corner at the start of a half-edge, and queues the corner if a path could bend there. */
  #see(root: number, edge: number): void {
    const { xs, ys, nexts, corners, cornerWalls } = this.#mesh;
    const corner = corners[edge]!;
    const x = xs[edge]!;
    const y = ys[edge]!;
    const aheadX = x - this.#rootXs[root]!;
    const aheadY = y - this.#rootYs[root]!;
    const length = this.#lengths[root]! + Math.sqrt(aheadX * aheadX + aheadY * aheadY);
    const state = this.#rootMarks[corner]! - this.#mark;
    if (state > 0 || (state === 0 && length >= this.#lengths[corner]!) || (aheadX | aheadY) === 0) return;
    const out = nexts[cornerWalls.items[2 * corner]!]!;
    const back = cornerWalls.items[2 * corner + 1]!;
    const headOn =
      (aheadX * (ys[out]! - y) - aheadY * (xs[out]! - x)) * (aheadX * (ys[back]! - y) - aheadY * (xs[back]! - x)) < 0;
    this.#rootMarks[corner] = this.#mark;
    this.#rootXs[corner] = x;
    this.#rootYs[corner] = y;
    this.#lengths[corner] = length;
    // A shortest way that meets the corner head on cannot bend there, and rules out the longer ones that could.
    this.#parents[corner] = headOn ? -1 : root;
    if (headOn) return;
    const toX = this.#goalX - x;
    const toY = this.#goalY - y;
    this.#heap.key = length + Math.sqrt(toX * toX + toY * toY);
    this.#queue(~corner);
  }

  /** Queues a cone by the length of the shortest way to the goal through it, were there no more walls. */
  #addCone(root: number, entry: number, rightX: number, rightY: number, leftX: number, leftY: number): void {
    const { xs, ys, nexts } = this.#mesh;
    const rootX = this.#rootXs[root]!;
    const rootY = this.#rootYs[root]!;
    const edgeX = xs[nexts[entry]!]! - xs[entry]!;
    const edgeY = ys[nexts[entry]!]! - ys[entry]!;
    let goalX = this.#goalX - rootX;
    let goalY = this.#goalY - rootY;
    const across = edgeX * (ys[entry]! - rootY) - edgeY * (xs[entry]! - rootX);
    const beyond = edgeX * goalY - edgeY * goalX - across;
    if (beyond < 0) {
      // The goal is on the root's side of the edge, so the way there is as long as to its mirror image.
      const share = (2 * beyond) / (edgeX * edgeX + edgeY * edgeY);
      goalX += share * edgeY;
      goalY -= share * edgeX;
    }
    const toRight = rightX * goalY - rightY * goalX < 0;
    let length = this.#lengths[root]!;
    if (toRight || leftX * goalY - leftY * goalX > 0) {
      const sideX = toRight ? rightX : leftX;
      const sideY = toRight ? rightY : leftY;
      const share = across / (edgeX * sideY - edgeY * sideX);
      length += share * Math.sqrt(sideX * sideX + sideY * sideY);
      goalX -= share * sideX;
      goalY -= share * sideY;
    }
    this.#heap.key = length + Math.sqrt(goalX * goalX + goalY * goalY);
    const at = this.#coneEnd;
    if (at === this.#cones.length) this.#cones = withRoom(this.#cones, at + CONE);
    const cones = this.#cones;
    cones[at] = root;
    cones[at + 1] = entry;
    cones[at + 2] = rightX;
    cones[at + 3] = rightY;
    cones[at + 4] = leftX;
    cones[at + 5] = leftY;
    this.#coneEnd = at + CONE;
    this.#queue(at);
  }

  #queue(item: number): void {
    const heap = this.#heap;
    if (heap.key >= this.length) return;
    if (item >= 0 && heap.key <= this.#bound) this.#ready.push(item);
    else heap.push(item);
  }
}
