import type { Simulation } from '../../core/bodies/index.ts';
import type { Point } from '../../core/math/index.ts';
import type { Ground } from '../../core/world/index.ts';
import type { PlatformGraph } from './graph/graph.ts';
import { PlatformSearch } from './graph/search.ts';
import type { Surface } from './graph/surfaces.ts';
import type { Graphs } from './graphs.ts';

/** Tells position queries and the choice of targets where a body with legs can stand, and how far off that is. */
export class PlatformGround implements Ground {
  distance = 0;
  readonly #sim: Simulation;
  readonly #graphs: Graphs;
  readonly #search = new PlatformSearch();
  #graph!: PlatformGraph;
  #start: Surface | undefined;
  #spot: Surface | undefined;
  #spotX = 0;
  #flooded = false;

  constructor(sim: Simulation, graphs: Graphs) {
    this.#sim = sim;
    this.#graphs = graphs;
  }

  begin(slot: number, limit: number): void {
    const { x, y } = this.#sim.transforms.fields;
    const search = this.#search;
    const graph = this.#graphs.of(slot);
    this.#graph = graph;
    this.#start = this.#graphs.footingOf(slot, graph) ?? graph.surfaceUnder(x[slot]!, y[slot]!);
    this.#flooded = false;
    search.fromX = search.goalX = x[slot]!;
    search.fromY = search.goalY = y[slot]!;
    search.limit = limit / (graph.gait.speed || 1);
  }

  settle(spot: Point): boolean {
    const surface = this.#graph.surfaceUnder(spot.x, spot.y);
    this.#spot = surface;
    if (!surface) return false;
    // At its own place it stays as it is, even on a ledge's very lip.
    if (spot.x !== this.#search.fromX) spot.x = Math.min(Math.max(spot.x, surface.safeLeft), surface.safeRight);
    spot.y = surface.yAt(spot.x);
    this.#spotX = spot.x;
    return true;
  }

  measure(): boolean {
    const search = this.#search;
    const spot = this.#spot;
    const { speed } = this.#graph.gait;
    if (!this.#start || !spot) return false;
    if (search.limit === Infinity) search.run(this.#graph, this.#start, spot);
    else if (!this.#flooded || !search.isLatest) search.run(this.#graph, this.#start, undefined);
    this.#flooded = true;
    this.distance = spot.cost * speed + Math.abs(this.#spotX - spot.entry);
    return search.reached(spot) && this.distance <= search.limit * (speed || 1);
  }
}
