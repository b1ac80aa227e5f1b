import type { Simulation } from '../../core/bodies/index.ts';
import { slotOf } from '../../core/ecs/index.ts';
import { lengthOf } from '../../core/math/index.ts';
import type { Services } from '../../core/world/index.ts';
import { isUnderWay, MOVING, UNREACHABLE } from '../../core/world/index.ts';
import type { PlatformGraph } from './graph/graph.ts';
import { PlatformSearch } from './graph/search.ts';
import type { Surface } from './graph/surfaces.ts';
import type { Graphs } from './graphs.ts';
import type { LeggedBodies } from './legged-bodies.ts';
import { GOAL_MOVED, PLANNED, SEARCH } from './legs.ts';

/** The surfaces that searches may look at in a tick, after which no more start, and what a search itself counts for. */
const BUDGET = 6000;
const A_SEARCH = 8;
/** The seconds for which a target in the air is followed, to see where it lands. */
const FORESIGHT = 2;

/** Finds the ways of bodies with legs, under a budget of work a tick. */
export class Planner {
  readonly #sim: Simulation;
  readonly #bodies: LeggedBodies;
  readonly #graphs: Graphs;
  readonly #services: Services;
  readonly #search = new PlatformSearch();
  /** Whether the goal in hand is the place of a target. */
  #chasing = false;
  #spent = 0;

  constructor(sim: Simulation, bodies: LeggedBodies, graphs: Graphs, services: Services) {
    this.#sim = sim;
    this.#bodies = bodies;
    this.#graphs = graphs;
    this.#services = services;
  }

  /** Serves those that have a floor or a ladder to start from. Who comes first changes in each tick, so none waits for ever. */
  serve(): void {
    const { query, states, legs } = this.#bodies;
    const count = query.refresh();
    if (count === 0) return;
    const { level, tick } = this.#sim;
    const state = states.fields;
    level.sync();
    this.#bodies.lifts.place(0);
    this.#spent = 0;
    const first = (Math.imul(tick | 0, 0x9e3779b1) >>> 1) % count;
    for (let i = first; i < first + count && this.#spent < BUDGET; i++) {
      const slot = query.slots[i < count ? i : i - count]!;
      const row = states.rowOf(slot);
      const status = state.status[row]!;
      const outdated = state.plannedStamp[row] !== level.stamp;
      if (isUnderWay(status) ? state.request[row] === PLANNED && !outdated : status !== UNREACHABLE || !outdated)
        continue;
      const own = legs.rowOf(slot);
      if (this.#bodies.isFlying(row) || !(legs.fields.grounded[own] || legs.fields.onLadder[own])) continue;
      if (outdated) state.request[row] = SEARCH;
      if (state.request[row] === GOAL_MOVED && this.#isFarOff(slot, row)) continue;
      this.#plan(slot, row);
    }
  }

  /** Whether the goal has moved too little to matter from so far away. */
  #isFarOff(slot: number, row: number): boolean {
    const { x, y } = this.#sim.transforms.fields;
    const { goalX, goalY, plannedX, plannedY, moves, next } = this.#bodies.states.fields;
    if (next[row]! >= this.#sim.ecs.heap.lengthAt(moves[row]!)) return false;
    const drift = lengthOf(goalX[row]! - plannedX[row]!, goalY[row]! - plannedY[row]!);
    return drift < 0.25 * lengthOf(goalX[row]! - x[slot]!, goalY[row]! - y[slot]!);
  }

  /** Puts the goal in the search. If that is a target which was seen in the air, it is where the target will land. */
  #aim(slot: number, row: number, graph: PlatformGraph): Surface | undefined {
    const { goalX, goalY } = this.#bodies.states.fields;
    const { stimuli } = this.#services;
    const search = this.#search;
    const at = stimuli?.store.has(slot) ? stimuli.chosen(slot) : -1;
    search.goalX = goalX[row]!;
    search.goalY = goalY[row]!;
    this.#chasing = at >= 0 && stimuli!.fields.x[at] === goalX[row] && stimuli!.fields.y[at] === goalY[row];
    if (this.#chasing && stimuli!.fields.vy[at] !== 0 && this.#falls(stimuli!.target(slot))) {
      const body = this.#bodies.load(slotOf(stimuli!.target(slot)));
      body.x = search.goalX;
      body.y = search.goalY;
      body.vx = stimuli!.fields.vx[at]!;
      body.vy = stimuli!.fields.vy[at]!;
      body.grounded = body.grips = body.dropping = false;
      for (let tick = FORESIGHT * this.#sim.tickRate; tick > 0 && !body.grounded; tick--) body.step();
      search.goalX = body.x;
      search.goalY = body.y;
      this.#spent += A_SEARCH;
    }
    return graph.surfaceUnder(search.goalX, search.goalY);
  }

  #falls(entity: number): boolean {
    const { legs, states } = this.#bodies;
    const slot = slotOf(entity);
    return (
      this.#sim.ecs.isAlive(entity) && legs.has(slot) && states.has(slot) && !legs.fields.onLadder[legs.rowOf(slot)]
    );
  }

  /** It may grow the arena. */
  #plan(slot: number, row: number): void {
    const { ecs, level, transforms } = this.#sim;
    const state = this.#bodies.states.fields;
    const search = this.#search;
    const graph = this.#graphs.of(slot);
    const goal = this.#aim(slot, row, graph);
    const kept = state.request[row] === GOAL_MOVED && state.hasPath[row] === 1;
    state.request[row] = PLANNED;
    state.plannedX[row] = state.goalX[row]!;
    state.plannedY[row] = state.goalY[row]!;
    state.plannedStamp[row] = level.stamp;
    this.#spent++;
    if (kept && goal && goal === graph.surfaceAt(state.endX[row]!, state.endY[row]!, false)) {
      search.endX = Math.min(Math.max(search.goalX, goal.left), goal.right);
      search.endY = goal.yAt(search.endX);
      search.found = true;
      this.#setEnd(row);
      return;
    }
    search.fromX = transforms.fields.x[slot]!;
    search.fromY = transforms.fields.y[slot]!;
    const start = this.#graphs.footingOf(slot, graph);
    if (start) {
      search.approaches = !state.announce[row];
      search.run(graph, start, goal);
      this.#spent += A_SEARCH + search.work;
      if (state.status[row] === UNREACHABLE && !search.found) return;
      search.write();
    } else {
      if (state.status[row] === UNREACHABLE) return;
      // Off the graph, as on a hazard or in open space, it heads straight for the goal and asks again.
      search.length = 0;
      search.endX = search.goalX;
      search.endY = search.fromY;
      search.found = true;
      state.request[row] = SEARCH;
    }
    if (state.status[row] === UNREACHABLE) state.status[row] = MOVING;
    this.#bodies.dropPath(row);
    this.#setEnd(row);
    const block = ecs.heap.allocate(search.length);
    state.moves[row] = block;
    for (let i = 0; i < search.length; i++) ecs.heap.floats[block + i] = search.moves[i]!;
  }

  /** A goal that hangs more than a tile above the floor is not reached by standing under it. */
  #setEnd(row: number): void {
    const { endX, endY, hasPath, partial, stopWithin } = this.#bodies.states.fields;
    const search = this.#search;
    const short = lengthOf(search.endX - search.goalX, search.endY - search.goalY);
    endX[row] = search.endX;
    endY[row] = search.endY;
    hasPath[row] = 1;
    partial[row] = +(
      short > stopWithin[row]! && !(search.found && (this.#chasing || short <= this.#sim.level.tileHeight))
    );
  }
}
