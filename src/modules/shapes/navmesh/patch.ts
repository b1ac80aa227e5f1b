import type { Bounds } from '../../../core/math/index.ts';
import { Buckets } from '../buckets.ts';
import { Grid, Stroke } from '../grid.ts';
import { nextInTriangle, OPEN, previousInTriangle, type Triangulation, WALL } from './triangulation.ts';

/** In place of a twin: the half-edge is a wall, or lies on the patch's border, where another patch may go on. */
export const NO_TWIN = -1;
export const ON_BORDER = -2;

/** The convex polygons of one rectangle of a navmesh. They depend on nothing but the solids near it. */
export class Patch {
  /** By polygon: its first half-edge, with one more at the end, and what crossing it costs. */
  readonly firsts: number[] = [0];
  readonly costs: number[] = [];
  /** By half-edge: where it starts, and its twin. */
  readonly xs: number[] = [];
  readonly ys: number[] = [];
  readonly twins: number[] = [];
  /** The polygons that overlap each cell of `grid`. */
  readonly grid: Grid;
  readonly buckets: Buckets;
  /** The half-edges on its border, each followed by the next in its polygon. */
  readonly border: number[] = [];

  constructor(
    readonly area: Bounds,
    triangles: Triangulation,
    costAt: (x: number, y: number) => number,
  ) {
    this.#collect(triangles, costAt);
    const { left, top, right, bottom } = area;
    const count = Math.ceil(Math.sqrt(2 * this.costs.length)) + 1;
    this.grid = new Grid(left, top, (right - left + 1) / count, (bottom - top + 1) / count, count, count);
    this.buckets = new Buckets(count * count, (add) => this.#listPolygons(add));
  }

  #collect(triangles: Triangulation, costAt: (x: number, y: number) => number): void {
    const { xs, ys, starts, twins, kinds, windings } = triangles;
    const { left, top, right, bottom } = this.area;
    const isFree = (edge: number): boolean => windings[Math.floor(edge / 3)]! > 0;
    const nexts = mergeTriangles(triangles, isFree);
    const numbers = new Int32Array(starts.length).fill(-1);
    const edges: number[] = [];
    for (let first = 0; first < starts.length; first++) {
      if (nexts[first]! < 0 || numbers[first]! >= 0 || !isFree(first)) continue;
      const middle = { x: 0, y: 0 };
      for (let edge = first; numbers[edge]! < 0; edge = nexts[edge]!) {
        numbers[edge] = edges.push(edge) - 1;
        this.xs.push(xs[starts[edge]!]!);
        this.ys.push(ys[starts[edge]!]!);
        middle.x += xs[starts[edge]!]!;
        middle.y += ys[starts[edge]!]!;
      }
      const sides = edges.length - this.firsts.at(-1)!;
      this.costs.push(costAt(middle.x / sides, middle.y / sides));
      this.firsts.push(edges.length);
    }
    for (const edge of edges) {
      const a = starts[edge]!;
      const b = starts[twins[edge]!]!;
      const upright = xs[a] === xs[b] && (xs[a] === left || xs[a] === right);
      const onBorder = upright || (ys[a] === ys[b] && (ys[a] === top || ys[a] === bottom));
      if (onBorder && kinds[edge] !== WALL) this.border.push(numbers[edge]!, numbers[nexts[edge]!]!);
      this.twins.push(kinds[edge] === WALL ? NO_TWIN : onBorder ? ON_BORDER : numbers[twins[edge]!]!);
    }
  }

  /** A convex polygon covers each row from its leftmost edge to its rightmost. */
  #listPolygons(add: (bucket: number, polygon: number) => void): void {
    const { grid, firsts, xs, ys } = this;
    const stroke = new Stroke();
    const lefts = new Int32Array(grid.rows).fill(grid.columns);
    const rights = new Int32Array(grid.rows);
    for (let polygon = 0; polygon < this.costs.length; polygon++) {
      let [top, bottom] = [grid.rows, 0];
      for (
        let edge = firsts[polygon]!, before = firsts[polygon + 1]! - 1;
        edge < firsts[polygon + 1]!;
        before = edge++
      ) {
        stroke.along(xs[before]!, ys[before]!, xs[edge]!, ys[edge]!, 1).findRows(grid);
        top = Math.min(top, stroke.firstRow);
        bottom = Math.max(bottom, stroke.lastRow);
        for (let row = stroke.firstRow; row <= stroke.lastRow; row++) {
          stroke.findColumns(grid, row);
          lefts[row] = Math.min(lefts[row]!, stroke.firstColumn);
          rights[row] = Math.max(rights[row]!, stroke.lastColumn);
        }
      }
      for (let row = top; row <= bottom; row++) {
        for (let column = lefts[row]!; column <= rights[row]!; column++) add(row * grid.columns + column, polygon);
        lefts[row] = grid.columns;
        rights[row] = 0;
      }
    }
  }
}

/** Removes edges, the longest first, wherever what is left is convex. It gives each half-edge's next, or -1 if it went. */
function mergeTriangles(triangles: Triangulation, isFree: (edge: number) => boolean): Int32Array {
  const { xs, ys, starts, twins, kinds } = triangles;
  const nexts = new Int32Array(twins.length);
  const befores = new Int32Array(twins.length);
  const lengths = new Float64Array(twins.length);
  const inner: number[] = [];
  for (let edge = 0; edge < twins.length; edge++) {
    nexts[edge] = nextInTriangle(edge);
    befores[edge] = previousInTriangle(edge);
    if (edge > twins[edge]! || kinds[edge] !== OPEN || !isFree(edge)) continue;
    const dx = xs[starts[nexts[edge]!]!]! - xs[starts[edge]!]!;
    const dy = ys[starts[nexts[edge]!]!]! - ys[starts[edge]!]!;
    lengths[edge] = dx * dx + dy * dy;
    inner.push(edge);
  }
  const staysConvex = (edge: number, twin: number): boolean => {
    const before = starts[befores[edge]!]!;
    const after = starts[nexts[nexts[twin]!]!]!;
    // Round the end of a thin wall, the vertices before and after are the same one.
    return before !== after && triangles.side(before, starts[edge]!, after) >= 0;
  };
  const bridge = (edge: number, twin: number): void => {
    nexts[befores[edge]!] = nexts[twin]!;
    befores[nexts[twin]!] = befores[edge]!;
  };
  for (const edge of inner.sort((a, b) => lengths[b]! - lengths[a]! || a - b)) {
    const twin = twins[edge]!;
    if (!staysConvex(edge, twin) || !staysConvex(twin, edge)) continue;
    bridge(edge, twin);
    bridge(twin, edge);
    nexts[edge] = nexts[twin] = -1;
  }
  return nexts;
}
