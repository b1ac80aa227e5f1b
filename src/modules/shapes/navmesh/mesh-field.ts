import { lengthOf, type Point } from '../../../core/math/index.ts';
import type { FlowSample, Level, MeshFlowField } from '../../../core/space/index.ts';
import type { NavMesh, NavMeshes } from './navmesh.ts';
import { Place } from './place.ts';
import { PortalSearch } from './portal-graph.ts';

/** Unless the field is exact, it spreads anew when a goal moves to another polygon, or this share of a tile. */
const GOAL_STEP = 1 / 2;
/** A heading looks through at most this many portals. */
const LOOK_AHEAD = 12;

class Source {
  x = 0;
  y = 0;
  polygon = -1;
}

/**
 * A flow field on a navmesh. It spreads over points on the portals, only as far as it is sampled. A sample takes the
 * best of those round its polygon, and heads as straight as it can through the portals that follow.
 */
export class MeshField implements MeshFlowField {
  readonly #level: Level;
  readonly #meshes: NavMeshes;
  readonly #mask: number;
  readonly #exact: boolean;
  readonly #here: Place;
  readonly #goals: Place[] = [];
  readonly #sources: Source[] = [];
  #count = 0;
  #maxDistance = Infinity;
  #navmesh: NavMesh | undefined;
  #search: PortalSearch | undefined;
  /** From the place in hand: the way to head, and the right and left sides of the funnel that it must keep within. */
  readonly #aim = new Float64Array(6);

  constructor(level: Level, meshes: NavMeshes, mask: number, exact: boolean) {
    this.#level = level;
    this.#meshes = meshes;
    this.#mask = mask;
    this.#exact = exact;
    this.#here = new Place(level);
  }

  setGoals(xy: Float64Array, count: number, halfWidth: number, halfHeight: number, maxDistance: number): boolean {
    const recounted = count !== this.#count;
    this.#navmesh = this.#meshes.get(this.#mask, halfWidth, halfHeight);
    this.#maxDistance = maxDistance;
    this.#count = count;
    for (let i = 0; i < count; i++) {
      this.#goals[i] ??= new Place(this.#level);
      this.#sources[i] ??= new Source();
      this.#goals[i]!.worldX = xy[2 * i]!;
      this.#goals[i]!.worldY = xy[2 * i + 1]!;
    }
    return this.#placeGoals(this.#navmesh, recounted);
  }

  sample({ x, y }: Point, flow: FlowSample): boolean {
    const navmesh = this.#navmesh;
    const here = this.#here;
    flow.goal = -1;
    flow.distance = flow.leeway = Infinity;
    flow.headingX = flow.headingY = 0;
    if (!navmesh) return false;
    navmesh.refresh();
    if (this.#search!.graph.mesh !== navmesh.mesh) this.#placeGoals(navmesh, true);
    here.worldX = x;
    here.worldY = y;
    if (!here.find(navmesh, false)) return false;
    const node = this.#chooseWay(navmesh, flow);
    if (flow.goal < 0) return false;
    this.#funnel(navmesh, node, this.#goals[flow.goal]!);
    const { scale, originX, originY } = navmesh.builder.lattice;
    // A body that is off the mesh, in or beside a wall, heads for the same point from where it is.
    const dx = this.#aim[0]! / scale + (here.moved ? originX + here.x / scale - x : 0);
    const dy = this.#aim[1]! / scale + (here.moved ? originY + here.y / scale - y : 0);
    const length = lengthOf(dx, dy);
    if (length === 0) return true;
    flow.headingX = dx / length;
    flow.headingY = dy / length;
    flow.leeway = length;
    return true;
  }

  #placeGoals(navmesh: NavMesh, changed: boolean): boolean {
    const graph = navmesh.portals();
    const step = this.#exact ? 1 : GOAL_STEP * navmesh.builder.lattice.tileWidth;
    let stale = changed || this.#search?.graph !== graph;
    for (let i = 0; i < this.#count; i++) {
      const goal = this.#goals[i]!;
      const source = this.#sources[i]!;
      goal.find(navmesh, false);
      const x = Math.round(goal.x / step) * step;
      const y = Math.round(goal.y / step) * step;
      stale ||= x !== source.x || y !== source.y || goal.polygon !== source.polygon;
      source.x = x;
      source.y = y;
      source.polygon = goal.polygon;
    }
    if (!stale) return false;
    if (this.#search?.graph !== graph) this.#search = new PortalSearch(graph);
    this.#search.reset();
    for (let i = 0; i < this.#count; i++)
      if (this.#sources[i]!.polygon >= 0) this.#search.addSource(this.#sources[i]!, i);
    return true;
  }

  /** Sets the flow's goal and distance, and returns the first node on the way, or -1 if the goal is in this polygon. */
  #chooseWay({ mesh, builder }: NavMesh, flow: FlowSample): number {
    const search = this.#search!;
    const { firsts, ends, xs, ys } = search.graph;
    const { x, y, polygon } = this.#here;
    const rate = mesh.costs[polygon]!;
    let limit = this.#maxDistance * builder.lattice.scale;
    let joined = false;
    let nearest = -1;
    for (let i = 0; i < this.#count; i++) {
      const goal = this.#goals[i]!;
      joined ||= goal.polygon >= 0 && mesh.regions[goal.polygon] === mesh.regions[polygon];
      const cost = goal.polygon === polygon ? rate * lengthOf(goal.x - x, goal.y - y) : Infinity;
      if (cost >= limit) continue;
      limit = cost;
      nearest = i;
    }
    if (!joined) return -1;
    for (;;) {
      let best = -1;
      let least = limit;
      for (let edge = mesh.firsts[polygon]!; edge < mesh.firsts[polygon + 1]!; edge++) {
        for (let node = firsts[edge]!; node < ends[edge]!; node++) {
          if (search.costs[node]! >= least || search.ways[node] === polygon) continue;
          const cost = search.costs[node]! + rate * lengthOf(xs[node]! - x, ys[node]! - y);
          if (cost >= least) continue;
          least = cost;
          best = node;
        }
      }
      // The answer stands once nothing that is still open could better it, however far the field had spread before.
      if (search.frontier > least || search.frontier === Infinity) {
        flow.goal = best < 0 ? nearest : search.sources[best]!;
        if (flow.goal >= 0) flow.distance = least / builder.lattice.scale;
        return best;
      }
      for (let steps = 16 + (search.work >> 2); steps > 0 && search.frontier <= least && search.step() >= 0; ) steps--;
    }
  }

  /** Sets `#aim` to the farthest point of the way that is in plain reach, or to the corner that hides it. */
  #funnel({ mesh, builder }: NavMesh, first: number, goal: Place): void {
    const search = this.#search!;
    const { graph } = search;
    const { xs, ys, twins, polygons, costs } = mesh;
    const { x, y, polygon } = this.#here;
    const aim = this.#aim.fill(0);
    let open = true;
    let node = first;
    for (let portals = 0; node >= 0; node = search.parents[node]!) {
      const one = graph.edges[node]!;
      const edge = polygons[one] === search.ways[node] ? twins[one]! : one;
      const rightX = xs[edge]! - x;
      const rightY = ys[edge]! - y;
      const leftX = xs[twins[edge]!]! - x;
      const leftY = ys[twins[edge]!]! - y;
      if (open) {
        const dx = leftX - rightX;
        const dy = leftY - rightY;
        const share = Math.min(Math.max(-(rightX * dx + rightY * dy) / (dx * dx + dy * dy), 0), 1);
        // A body that stands in a portal has passed it.
        if (lengthOf(rightX + share * dx, rightY + share * dy) <= builder.lattice.skin) continue;
        if (rightX * leftY - rightY * leftX <= 0) {
          aim[0] = rightX + share * dx;
          aim[1] = rightY + share * dy;
          return;
        }
      } else if (aim[2]! * leftY - aim[3]! * leftX <= 0 || aim[4]! * rightY - aim[5]! * rightX >= 0) break;
      if (open || aim[2]! * rightY - aim[3]! * rightX > 0) {
        aim[2] = rightX;
        aim[3] = rightY;
      }
      if (open || aim[4]! * leftY - aim[5]! * leftX < 0) {
        aim[4] = leftX;
        aim[5] = leftY;
      }
      open = false;
      // Where costs differ, a straight line is not always the cheapest.
      if (++portals === LOOK_AHEAD || costs[search.ways[node]!] !== costs[polygon]) break;
    }
    aim[0] = (node < 0 ? goal.x : graph.xs[node]!) - x;
    aim[1] = (node < 0 ? goal.y : graph.ys[node]!) - y;
    if (aim[2]! * aim[1] - aim[3]! * aim[0] < 0) aim.copyWithin(0, 2, 4);
    else if (aim[4]! * aim[1] - aim[5]! * aim[0] > 0) aim.copyWithin(0, 4, 6);
  }
}
