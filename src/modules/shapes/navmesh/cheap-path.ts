import { lengthOf, type Point } from '../../../core/math/index.ts';
import { type Level, Sweep } from '../../../core/space/index.ts';
import type { NavMesh } from './navmesh.ts';
import type { Place } from './place.ts';
import { PortalSearch } from './portal-graph.ts';

/** A line pays for the dearer of the tiles this far to either side, in tiles, so that paths don't graze costly ground. */
const MARGIN = 1 / 16;
/** How many points that a straight line cannot reach are passed over in looking for one that it can. */
const LOOK_PAST = 4;

/** Finds paths on ground of uneven cost: A* over points on the portals, and then straightened. */
export class CheapPath {
  work = 0;
  readonly #level: Level;
  readonly #sweep: Sweep;
  readonly #searches = new WeakMap<object, PortalSearch>();

  constructor(level: Level) {
    this.#level = level;
    this.#sweep = new Sweep(level);
  }

  /** The cheaper of the shortest path, in world units, and the best that it finds between the same places. */
  improve(navmesh: NavMesh, start: Place, goal: Place, shortest: Point[]): Point[] {
    const costOf = (path: Point[]): number =>
      path.reduce((sum, to, i) => (i ? sum + this.#costOf(path[i - 1]!, to) : 0), 0);
    const length = shortest.reduce(
      (sum, { x, y }, i) => (i ? sum + lengthOf(x - shortest[i - 1]!.x, y - shortest[i - 1]!.y) : 0),
      0,
    );
    const known = costOf(shortest);
    this.work = 0;
    if (known <= length * navmesh.mesh.leastCost * (1 + 1e-6)) return shortest;
    const { lattice, half } = navmesh.builder;
    const bends = this.#search(navmesh, start, goal, known * lattice.scale);
    if (!bends) return shortest;
    this.#sweep.halfWidth = half.x / lattice.scale;
    this.#sweep.halfHeight = half.y / lattice.scale;
    const found = this.#straighten(this.#straighten([shortest.at(-1)!, ...bends, shortest[0]!]).reverse());
    return costOf(found) < known ? found : shortest;
  }

  /** The points between the goal and the start of the cheapest way, if it costs less than `limit`. */
  #search(navmesh: NavMesh, start: Place, goal: Place, limit: number): Point[] | undefined {
    const graph = navmesh.portals();
    const { mesh, xs, ys } = graph;
    if (!this.#searches.has(graph)) this.#searches.set(graph, new PortalSearch(graph));
    const search = this.#searches.get(graph)!;
    search.reset();
    Object.assign(search, { aimX: goal.x, aimY: goal.y, aimCost: mesh.leastCost });
    search.addSource(start, 0);
    let [last, least] = [-1, limit];
    for (let node = search.step(); search.frontier < least; node = search.step()) {
      const edge = graph.edges[node]!;
      if (mesh.polygons[edge] !== goal.polygon && mesh.polygons[mesh.twins[edge]!] !== goal.polygon) continue;
      const cost = search.costs[node]! + mesh.costs[goal.polygon]! * lengthOf(goal.x - xs[node]!, goal.y - ys[node]!);
      if (cost < least) [last, least] = [node, cost];
    }
    this.work = search.work;
    if (last < 0) return undefined;
    const { scale, originX, originY } = navmesh.builder.lattice;
    const bends: Point[] = [];
    for (let node = last; node >= 0; node = search.parents[node]!) {
      bends.push({ x: originX + xs[node]! / scale, y: originY + ys[node]! / scale });
    }
    return bends;
  }

  /** Skips points wherever the straight line is clear and costs no more. */
  #straighten(path: Point[]): Point[] {
    const kept = [path[0]!];
    for (let from = 0; from < path.length - 1; ) {
      let reached = from + 1;
      let cost = this.#costOf(path[from]!, path[reached]!);
      for (let to = from + 2; to < path.length && to <= reached + LOOK_PAST; to++) {
        cost += this.#costOf(path[to - 1]!, path[to]!);
        const straight = this.#costOf(path[from]!, path[to]!);
        if (straight > cost * (1 + 1e-9) || !this.#isClear(path[from]!, path[to]!)) continue;
        reached = to;
        cost = straight;
      }
      kept.push(path[reached]!);
      from = reached;
    }
    return kept;
  }

  #isClear(from: Point, to: Point): boolean {
    const sweep = Object.assign(this.#sweep, { x: from.x, y: from.y, dx: to.x - from.x, dy: to.y - from.y });
    // A sweep passes through what it starts in, and a point that stands on a corner is in it.
    return !sweep.overlaps() && !sweep.run();
  }

  #costOf(from: Point, to: Point): number {
    const length = lengthOf(to.x - from.x, to.y - from.y);
    if (length === 0) return 0;
    const [sideX, sideY] = [(MARGIN * (from.y - to.y)) / length, (MARGIN * (to.x - from.x)) / length];
    return length * Math.max(this.#meanCost(from, to, sideX, sideY), this.#meanCost(from, to, -sideX, -sideY));
  }

  /** The mean cost of the tiles along a line that is shifted by a share of a tile. */
  #meanCost(from: Point, to: Point, shiftX: number, shiftY: number): number {
    const level = this.#level;
    const x = (from.x - level.originX) / level.tileWidth + shiftX;
    const y = (from.y - level.originY) / level.tileHeight + shiftY;
    const dx = (to.x - from.x) / level.tileWidth;
    const dy = (to.y - from.y) / level.tileHeight;
    let [column, row, sum] = [Math.floor(x), Math.floor(y), 0];
    for (let time = 0; time < 1; ) {
      const timeX = dx === 0 ? Infinity : (column + +(dx > 0) - x) / dx;
      const timeY = dy === 0 ? Infinity : (row + +(dy > 0) - y) / dy;
      const until = Math.min(1, timeX, timeY);
      sum += (until - time) * level.costAt(column, row);
      time = until;
      if (timeX < timeY) column += Math.sign(dx);
      else row += Math.sign(dy);
    }
    return sum;
  }
}
