import Delaunator from 'delaunator';
import { type Bounds, FoecraftError } from '../../../core/math/index.ts';
import { sideOf } from './lattice.ts';
import type { PlanarGraph } from './planar-graph.ts';

export const nextInTriangle = (edge: number): number => (edge % 3 === 2 ? edge - 2 : edge + 1);
export const previousInTriangle = (edge: number): number => (edge % 3 === 0 ? edge + 2 : edge - 1);

/** What an edge of the triangulation lies on. */
export const OPEN = 0;
export const BOUNDARY = 1;
export const WALL = 2;

/** A triangulation that has every segment of a planar graph as an edge. Each triangle is left of its three half-edges. */
export class Triangulation {
  readonly xs: number[];
  readonly ys: number[];
  /** By half-edge: the vertex at its start, its twin or -1, and what it lies on. */
  readonly starts: Uint32Array;
  readonly twins: Int32Array;
  readonly kinds: Uint8Array;
  /** By triangle, the winding of the graph's segments round it. */
  readonly windings: Int32Array;
  /** By vertex, a half-edge that starts there. */
  readonly #leaving: Int32Array;

  constructor(graph: PlanarGraph, { left, top, right, bottom }: Bounds) {
    // A frame round it all gives every vertex of the graph a full fan of triangles.
    const gap = Math.ceil(Math.max(right - left, bottom - top) / 16);
    this.xs = [...graph.xs, left - gap, right + gap, right + gap, left - gap];
    this.ys = [...graph.ys, top - gap, top - gap, bottom + gap, bottom + gap];
    // Delaunator winds its triangles the other way, so it is given a mirror image.
    const mirrored = new Float64Array(2 * this.xs.length);
    for (let i = 0; i < this.xs.length; i++) {
      mirrored[2 * i] = this.xs[i]!;
      mirrored[2 * i + 1] = -this.ys[i]!;
    }
    const { triangles, halfedges } = new Delaunator(mirrored);
    this.starts = triangles;
    this.twins = halfedges;
    this.#leaving = new Int32Array(this.xs.length).fill(-1);
    triangles.forEach((vertex, edge) => {
      this.#leaving[vertex] = edge;
    });
    if (this.#leaving.includes(-1))
      throw new FoecraftError('The navmesh could not be built, as two corners all but coincide. Join them.');
    for (const { from, to } of graph.segments) if (this.#find(from, to) < 0) this.#insert(from, to);
    this.kinds = new Uint8Array(triangles.length);
    const steps = new Int32Array(triangles.length);
    for (const { from, to, winding, wall } of graph.segments) {
      const edge = this.#find(from, to);
      this.kinds[edge] = this.kinds[halfedges[edge]!] = wall ? WALL : BOUNDARY;
      steps[edge] = -winding;
      steps[halfedges[edge]!] = winding;
    }
    this.windings = this.#wind(steps);
  }

  /** Which side of the line from `a` to `b` the vertex `c` is on. */
  side(a: number, b: number, c: number): number {
    const { xs, ys } = this;
    return sideOf(xs[a]!, ys[a]!, xs[b]!, ys[b]!, xs[c]!, ys[c]!);
  }

  /** The half-edge between two vertices, or -1. `from` must not be one of the frame. */
  #find(from: number, to: number): number {
    const first = this.#leaving[from]!;
    let edge = first;
    do {
      if (this.starts[nextInTriangle(edge)] === to) return edge;
      edge = this.twins[previousInTriangle(edge)]!;
    } while (edge !== first);
    return -1;
  }

  /** Flips the edges that a segment crosses until none does, by Sloan's method. */
  #insert(from: number, to: number): void {
    const { starts, twins } = this;
    const frame = this.xs.length - 4;
    const endOf = (edge: number): number => starts[nextInTriangle(edge)]!;
    let edge = this.#leaving[from]!;
    while (!(this.side(from, to, endOf(edge)) < 0 && this.side(from, to, starts[previousInTriangle(edge)]!) > 0)) {
      edge = twins[previousInTriangle(edge)]!;
    }
    const crossed: [number, number][] = [];
    for (edge = nextInTriangle(edge); ; ) {
      crossed.push([starts[edge]!, endOf(edge)]);
      const beyond = twins[edge]!;
      const apex = starts[previousInTriangle(beyond)]!;
      if (apex === to) break;
      edge = this.side(from, to, apex) > 0 ? nextInTriangle(beyond) : previousInTriangle(beyond);
    }
    for (const [a, b] of crossed) {
      const diagonal = a < frame ? this.#find(a, b) : twins[this.#find(b, a)]!;
      const [c, d] = [starts[previousInTriangle(diagonal)]!, starts[previousInTriangle(twins[diagonal]!)]!];
      if (this.side(c, d, a) * this.side(c, d, b) >= 0) {
        crossed.push([a, b]);
        continue;
      }
      this.#flip(diagonal);
      if (this.side(from, to, c) * this.side(from, to, d) < 0) crossed.push([c, d]);
    }
  }

  #flip(edge: number): void {
    const { starts, twins } = this;
    const twin = twins[edge]!;
    const [before, twinBefore] = [previousInTriangle(edge), previousInTriangle(twin)];
    const link = (a: number, b: number): void => {
      twins[a] = b;
      if (b >= 0) twins[b] = a;
    };
    starts[edge] = starts[twinBefore]!;
    starts[twin] = starts[before]!;
    link(edge, twins[twinBefore]!);
    link(twin, twins[before]!);
    link(before, twinBefore);
    for (const one of [edge, twin, nextInTriangle(edge), nextInTriangle(twin)]) this.#leaving[starts[one]!] = one;
  }

  /** Spreads from the frame, where the winding is zero. `steps` says what leaving by each half-edge adds. */
  #wind(steps: Int32Array): Int32Array {
    const windings = new Int32Array(steps.length / 3);
    const seen = new Uint8Array(windings.length);
    const queue = [Math.floor(this.#leaving.at(-1)! / 3)];
    seen[queue[0]!] = 1;
    for (const triangle of queue) {
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        const other = Math.floor(this.twins[edge]! / 3);
        if (other < 0 || seen[other]) continue;
        seen[other] = 1;
        windings[other] = windings[triangle]! + steps[edge]!;
        queue.push(other);
      }
    }
    return windings;
  }
}
