import { IntList, PriorityQueue } from '../../../core/ecs/index.ts';
import { lengthOf, type Point } from '../../../core/math/index.ts';
import { type CornerDistances, MOST_WORK_A_CORNER } from './corner-distances.ts';
import type { Mesh } from './mesh.ts';
import type { Place } from './place.ts';
import { VisibleCorners } from './visible-corners.ts';

/** Polygons that finding the links may look into, besides its allowance for each corner. */
const SPARE_WORK = 50_000;

/**
 * The lines between corners that graze both, with distances from landmarks that bound what is left of a path. A* over
 * them finds long paths several times as fast as Polyanya, but they cannot be mended, so they suit a level as it was made.
 */
export class CornerLinks {
  /** The last path from the goal back to the start, as x, y pairs on the lattice. */
  readonly path = new IntList();
  work = 0;
  readonly #mesh: Mesh;
  readonly #visible = new VisibleCorners();
  readonly #heap = new PriorityQueue();
  /** Where each corner is. */
  readonly #xs: Float64Array;
  readonly #ys: Float64Array;
  /** A corner has two lists of links, which leave with its walls on the right and on the left, the sharpest turn first. */
  readonly #firsts: Int32Array;
  readonly #targets = new IntList();
  readonly #spans: number[] = [];
  readonly #distances: CornerDistances;
  /** By corner, for one search: the shortest way so far, the least that is left, and the corner before. */
  readonly #lengths: Float64Array;
  readonly #estimates: Float64Array;
  readonly #parents: Int32Array;
  /** By corner: `#mark` once it is reached and one more once it is closed; and `#mark` if it sees the goal. */
  readonly #marks: Float64Array;
  readonly #goalMarks: Float64Array;
  #mark = 0;
  #startX = 0;
  #startY = 0;
  #goalX = 0;
  #goalY = 0;

  private constructor(distances: CornerDistances) {
    const { mesh } = distances;
    const count = mesh.cornerWalls.length / 2;
    this.#mesh = mesh;
    this.#xs = Float64Array.from({ length: count }, (_, corner) => mesh.xs[mesh.cornerWalls.items[2 * corner]!]!);
    this.#ys = Float64Array.from({ length: count }, (_, corner) => mesh.ys[mesh.cornerWalls.items[2 * corner]!]!);
    this.#firsts = new Int32Array(2 * count + 1);
    this.#distances = distances;
    this.#lengths = new Float64Array(count);
    this.#estimates = new Float64Array(count);
    this.#parents = new Int32Array(count);
    this.#marks = new Float64Array(count);
    this.#goalMarks = new Float64Array(count);
  }

  /** The links of a mesh, or null if they would take too long to find. */
  static of(distances: CornerDistances): CornerLinks | null {
    const links = new CornerLinks(distances);
    return links.#link() ? links : null;
  }

  search(start: Place, goal: Place): boolean {
    const { path } = this;
    const visible = this.#visible;
    this.#aimAt(goal, visible.fromPlace(this.#mesh, goal, start));
    this.work = visible.work;
    this.#startX = start.x;
    this.#startY = start.y;
    let last = -1;
    if (!visible.seesGoal) {
      const first = visible.fromPlace(this.#mesh, start, goal);
      this.work += visible.work;
      for (let i = 0; i < first.length; i++) {
        const corner = first.items[i]!;
        this.#heap.key = lengthOf(this.#xs[corner]! - start.x, this.#ys[corner]! - start.y);
        this.#reach(corner, -1);
      }
      last = this.#run();
      if (last < 0) return false;
    }
    path.length = 0;
    path.push(goal.x);
    path.push(goal.y);
    for (let corner = last; corner >= 0; corner = this.#parents[corner]!) {
      path.push(this.#xs[corner]! | 0);
      path.push(this.#ys[corner]! | 0);
    }
    path.push(start.x);
    path.push(start.y);
    return true;
  }

  #link(): boolean {
    const mesh = this.#mesh;
    const xs = this.#xs;
    const ys = this.#ys;
    for (let corner = 0, work = 0; corner < xs.length; corner++) {
      const seen = this.#visible.fromCorner(this.#mesh, corner);
      work += this.#visible.work;
      if (work > MOST_WORK_A_CORNER * corner + SPARE_WORK) return false;
      const toward = (edge: number): Point => {
        const [dx, dy] = [mesh.xs[edge]! - xs[corner]!, mesh.ys[edge]! - ys[corner]!];
        return { x: dx / lengthOf(dx, dy), y: dy / lengthOf(dx, dy) };
      };
      const walls = [
        toward(mesh.cornerWalls.items[2 * corner + 1]!),
        toward(mesh.nexts[mesh.cornerWalls.items[2 * corner]!]!),
      ];
      const links = Array.from(seen.items.subarray(0, seen.length), (other) => {
        const [dx, dy] = [xs[other]! - xs[corner]!, ys[other]! - ys[corner]!];
        return { other, dx, dy, span: lengthOf(dx, dy), side: mesh.wallSide(corner, dx, dy) };
      });
      for (const [list, side] of [-1, 1].entries()) {
        const wall = walls[1 - list]!;
        // It falls steadily with the angle from the wall, and stays exact near 0 and 180 degrees, as a cosine would not.
        const nearness = ({ dx, dy }: { dx: number; dy: number }): number => {
          const along = dx * wall.x + dy * wall.y;
          return along / (Math.abs(along) + Math.abs(dx * wall.y - dy * wall.x));
        };
        const mine = links.filter((link) => link.side === side || link.side === 0);
        for (const { other, span } of mine.sort((a, b) => nearness(b) - nearness(a) || a.other - b.other)) {
          this.#targets.push(other);
          this.#spans.push(span);
        }
        this.#firsts[2 * corner + list + 1] = this.#targets.length;
      }
    }
    return true;
  }

  #aimAt(goal: Place, last: IntList): void {
    this.#heap.size = 0;
    this.#mark += 2;
    this.#goalX = goal.x;
    this.#goalY = goal.y;
    this.#distances.aimAt(goal, last);
    for (let i = 0; i < last.length; i++) this.#goalMarks[last.items[i]!] = this.#mark;
  }

  /** Runs A*, and returns the last corner of the shortest path, or -1. */
  #run(): number {
    const heap = this.#heap;
    const lengths = this.#lengths;
    const marks = this.#marks;
    const mark = this.#mark;
    const targets = this.#targets.items;
    const spans = this.#spans;
    const xs = this.#xs;
    const ys = this.#ys;
    let last = -1;
    let shortest = Infinity;
    while (heap.size > 0) {
      const corner = heap.pop();
      if (heap.key >= shortest) break;
      if (marks[corner] !== mark) continue;
      marks[corner] = mark + 1;
      this.work++;
      const length = lengths[corner]!;
      if (this.#goalMarks[corner] === mark) {
        const whole = length + lengthOf(this.#xs[corner]! - this.#goalX, this.#ys[corner]! - this.#goalY);
        last = whole < shortest ? corner : last;
        shortest = Math.min(whole, shortest);
        continue;
      }
      const parent = this.#parents[corner]!;
      const x = xs[corner]!;
      const y = ys[corner]!;
      const aheadX = x - (parent < 0 ? this.#startX : xs[parent]!);
      const aheadY = y - (parent < 0 ? this.#startY : ys[parent]!);
      // A shortest path is taut.
      const side = this.#mesh.wallSide(corner, aheadX, aheadY);
      const end = this.#firsts[2 * corner + (side < 0 ? 1 : 2)]!;
      for (let link = this.#firsts[2 * corner + (side > 0 ? 1 : 0)]!; link < end; link++) {
        const other = targets[link]!;
        if (side * (aheadX * (ys[other]! - y) - aheadY * (xs[other]! - x)) < 0) break;
        if (marks[other]! > mark || (marks[other] === mark && length + spans[link]! >= lengths[other]!)) continue;
        heap.key = length + spans[link]!;
        this.#reach(other, corner);
      }
    }
    return last;
  }

  /** Queues a corner that has been reached by a way as long as the heap's `key`. */
  #reach(corner: number, parent: number): void {
    if (this.#marks[corner] !== this.#mark) this.#estimate(corner);
    this.#marks[corner] = this.#mark;
    this.#lengths[corner] = this.#heap.key;
    this.#parents[corner] = parent;
    this.#heap.key += this.#estimates[corner]!;
    this.#heap.push(corner);
  }

  #estimate(corner: number): void {
    this.#distances.estimate(corner);
    const straight = lengthOf(this.#xs[corner]! - this.#goalX, this.#ys[corner]! - this.#goalY);
    this.#estimates[corner] = Math.max(straight, this.#distances.least);
  }
}
