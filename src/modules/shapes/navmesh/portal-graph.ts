import { PriorityQueue } from '../../../core/ecs/index.ts';
import type { Mesh } from './mesh.ts';
import type { Place } from './place.ts';

/** A portal has a node about every tile, and at most this many between its ends. */
const MOST_NODES = 8;

/** Points along the portals, which are the edges between polygons. Searches that pay costs step from one to another. */
export class PortalGraph {
  /** By half-edge, its portal's first node and one past its last. */
  readonly firsts: Int32Array;
  readonly ends: Int32Array;
  /** By node: where it is on the lattice, and one of its portal's half-edges. */
  readonly xs: Float64Array;
  readonly ys: Float64Array;
  readonly edges: Int32Array;

  constructor(
    readonly mesh: Mesh,
    spacing: number,
  ) {
    const { xs, ys, twins, nexts, corners } = mesh;
    const nodes = { xs: [] as number[], ys: [] as number[], edges: [] as number[] };
    this.firsts = new Int32Array(xs.length);
    this.ends = new Int32Array(xs.length);
    for (let edge = 0; edge < xs.length; edge++) {
      const twin = twins[edge]!;
      if (twin < edge) continue;
      const [dx, dy] = [xs[nexts[edge]!]! - xs[edge]!, ys[nexts[edge]!]! - ys[edge]!];
      const add = (share: number): void => {
        nodes.xs.push(xs[edge]! + share * dx);
        nodes.ys.push(ys[edge]! + share * dy);
        nodes.edges.push(edge);
      };
      const count = Math.min(MOST_NODES, Math.ceil(Math.sqrt(dx * dx + dy * dy) / spacing));
      this.firsts[edge] = this.firsts[twin] = nodes.xs.length;
      if (corners[edge]! >= 0) add(0);
      for (let i = 0; i < count; i++) add((i + 0.5) / count);
      if (corners[twin]! >= 0) add(1);
      this.ends[edge] = this.ends[twin] = nodes.xs.length;
    }
    this.xs = Float64Array.from(nodes.xs);
    this.ys = Float64Array.from(nodes.ys);
    this.edges = Int32Array.from(nodes.edges);
  }
}

/** Dijkstra's search, or A*, over a portal graph. It goes only as far as it is asked to, and can go on later. */
export class PortalSearch {
  /** By node: the cost from the nearest source, that source, the node before or -1, and the polygon between the two. */
  readonly costs: Float64Array;
  readonly sources: Int32Array;
  readonly parents: Int32Array;
  readonly ways: Int32Array;
  /** No node that is still open has a lower cost, counting the estimate of the rest. */
  frontier = 0;
  /** Where the search heads, and the least cost of a lattice unit; 0 spreads evenly. */
  aimX = 0;
  aimY = 0;
  aimCost = 0;
  work = 0;
  readonly #closed: Uint8Array;
  readonly #heap = new PriorityQueue();
  /** The point that `#relax` steps from, and its cost. */
  #x = 0;
  #y = 0;
  #cost = 0;

  constructor(readonly graph: PortalGraph) {
    const { length } = graph.xs;
    this.costs = new Float64Array(length);
    this.sources = new Int32Array(length);
    this.parents = new Int32Array(length);
    this.ways = new Int32Array(length);
    this.#closed = new Uint8Array(length);
  }

  reset(): void {
    this.costs.fill(Infinity);
    this.#closed.fill(0);
    this.#heap.size = this.frontier = this.work = this.aimCost = 0;
  }

  addSource({ x, y, polygon }: Pick<Place, 'x' | 'y' | 'polygon'>, source: number): void {
    this.#x = x;
    this.#y = y;
    this.#cost = 0;
    this.#relax(polygon, -1, source);
  }

  /** Closes the best open node and returns it, or -1 when none is left. */
  step(): number {
    const heap = this.#heap;
    const { mesh, edges, xs, ys } = this.graph;
    while (heap.size > 0) {
      const node = heap.pop();
      if (this.#closed[node]) continue;
      this.#closed[node] = 1;
      this.frontier = heap.key;
      this.work++;
      this.#x = xs[node]!;
      this.#y = ys[node]!;
      this.#cost = this.costs[node]!;
      const one = mesh.polygons[edges[node]!]!;
      const other = mesh.polygons[mesh.twins[edges[node]!]!]!;
      // Going on through the polygon that it came by is never cheaper than going straight.
      this.#relax(this.ways[node] === one ? other : one, node, this.sources[node]!);
      return node;
    }
    this.frontier = Infinity;
    return -1;
  }

  #relax(polygon: number, parent: number, source: number): void {
    const { mesh, firsts, ends, xs, ys } = this.graph;
    const { costs, aimCost } = this;
    const heap = this.#heap;
    const rate = mesh.costs[polygon]!;
    for (let edge = mesh.firsts[polygon]!; edge < mesh.firsts[polygon + 1]!; edge++) {
      if (parent >= firsts[edge]! && parent < ends[edge]!) continue;
      for (let node = firsts[edge]!; node < ends[edge]!; node++) {
        if (costs[node]! <= this.#cost) continue;
        const dx = xs[node]! - this.#x;
        const dy = ys[node]! - this.#y;
        const cost = this.#cost + rate * Math.sqrt(dx * dx + dy * dy);
        if (cost >= costs[node]! || this.#closed[node]) continue;
        costs[node] = cost;
        this.sources[node] = source;
        this.parents[node] = parent;
        this.ways[node] = polygon;
        const toX = this.aimX - xs[node]!;
        const toY = this.aimY - ys[node]!;
        heap.key = aimCost === 0 ? cost : cost + aimCost * Math.sqrt(toX * toX + toY * toY);
        heap.push(node);
      }
    }
  }
}
