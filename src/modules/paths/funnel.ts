import { clamp } from '../../core/math/index.ts';
import type { CellSearch } from './cell-search.ts';
import { EPSILON } from './clearance.ts';
import { type ClearanceTest, TilePoint } from './clearance-test.ts';
import type { CornerGraph } from './corner-graph.ts';
import { withRoom } from './grow.ts';
import type { Polyline } from './polyline.ts';

// A portal's row in `#portals`.
const Y = 0;
const LEFT = 1;
const RIGHT = 2;
/** 1 if the way crosses it downwards, or -1. */
const DIRECTION = 3;

/**
 * String pulling: turns a path of cells into the shortest line that passes each wall on the same side.
 * Where a body's centre may be is a stack of rectangles: one for each
 * run of open cells, and a lane wherever two such runs lie one above the other. The way crosses the
 * horizontal portals between them, and the shortest line through those portals is exact for any radius.
 */
export class Funnel {
  #portals = new Float64Array(256);
  #end = 0;
  readonly #apex = new TilePoint();

  /** Adds the bends between `start` and `goal`, and then `goal`, to `out`. */
  pull(
    graph: CornerGraph,
    body: ClearanceTest,
    { cells, count }: CellSearch,
    start: TilePoint,
    goal: TilePoint,
    out: Polyline,
  ): void {
    const { stride } = graph.level;
    this.#end = 0;
    this.#leaveLane(graph, body, start, -1);
    for (let i = 1, row = (cells[0]! / stride) | 0; i < count; i++) {
      const cell = cells[i - 1]!;
      const step = cells[i]! - cell;
      if (step === 1 || step === -1) continue;
      const way = step > 0 ? 1 : -1;
      // Both sides of a lane have the same ends.
      const first = graph.laneEnd(cell, way * stride, -1) - row * stride;
      const last = graph.laneEnd(cell, way * stride, 1) - row * stride;
      this.#cross(graph, body, row, first, last, way, way);
      row += way;
      this.#cross(graph, body, row, first, last, -way, way);
    }
    this.#leaveLane(graph, body, goal, 1);
    const portals = this.#portals;
    const end = this.#end;
    // To turn back is to go round the wall between two portals, touching both of its corners.
    for (let at = 4; at < end; at += 4) {
      if (portals[at + DIRECTION] === portals[at - 4 + DIRECTION]) continue;
      const before = clamp(portals[at + LEFT]!, portals[at - 4 + LEFT]!, portals[at - 4 + RIGHT]!);
      portals[at - 4 + LEFT] = portals[at - 4 + RIGHT] = before;
      portals[at + LEFT] = portals[at + RIGHT] = clamp(before, portals[at + LEFT]!, portals[at + RIGHT]!);
    }
    portals[end + Y] = goal.y;
    portals[end + LEFT] = portals[end + RIGHT] = goal.x;
    this.#tighten(start, out);
    out.add(goal);
  }

  /** Narrows the range of slopes that pass every portal, and bends at the portal that closed it. */
  #tighten(start: TilePoint, out: Polyline): void {
    const portals = this.#portals;
    const apex = this.#apex;
    apex.x = start.x;
    apex.y = start.y;
    let low = -Infinity;
    let high = Infinity;
    let lowPortal = 0;
    let highPortal = 0;
    for (let at = 0; at <= this.#end; at += 4) {
      const rise = Math.abs(portals[at + Y]! - apex.y);
      if (rise < 4 * EPSILON) {
        apex.x = clamp(apex.x, portals[at + LEFT]!, portals[at + RIGHT]!);
      } else {
        const left = (portals[at + LEFT]! - apex.x) / rise;
        const right = (portals[at + RIGHT]! - apex.x) / rise;
        if (left <= high + 1e-13 && right >= low - 1e-13) {
          if (left >= low) lowPortal = at;
          if (right <= high) highPortal = at;
          low = Math.max(low, left);
          high = Math.min(high, right);
          continue;
        }
        at = left > high ? highPortal : lowPortal;
        apex.x = portals[at + (left > high ? RIGHT : LEFT)]!;
        apex.y = portals[at + Y]!;
        low = -Infinity;
        high = Infinity;
      }
      out.add(apex);
    }
  }

  /** An end that lies in a lane has one more portal between it and its cell. `way` is 1 towards the end. */
  #leaveLane(graph: CornerGraph, body: ClearanceTest, end: TilePoint, way: number): void {
    const { stride } = graph.level;
    const row = (end.cell / stride) | 0;
    const offset = end.y - row - graph.rows / 2;
    if (Math.abs(offset) <= graph.rows / 2 - body.halfY + 2 * EPSILON) return;
    const side = offset < 0 ? -1 : 1;
    const first = graph.laneEnd(end.cell, side * stride, -1) - row * stride;
    this.#cross(graph, body, row, first, graph.laneEnd(end.cell, side * stride, 1) - row * stride, side, side * way);
  }

  /** Adds the portal on one `side` of a row, from column `first` to `last`. Crossing the last one again takes it back. */
  #cross(
    graph: CornerGraph,
    body: ClearanceTest,
    row: number,
    first: number,
    last: number,
    side: number,
    way: number,
  ): void {
    const y = side > 0 ? row + graph.rows - body.halfY : row + body.halfY;
    const left = first + body.halfX;
    const at = this.#end;
    if (at + 8 > this.#portals.length) this.#portals = withRoom(this.#portals, at + 8);
    const portals = this.#portals;
    if (at && portals[at - 4 + DIRECTION] !== way && portals[at - 4 + LEFT] === left) {
      this.#end -= 4;
      return;
    }
    portals[at + Y] = y;
    portals[at + LEFT] = left;
    portals[at + RIGHT] = last + graph.columns - body.halfX;
    portals[at + DIRECTION] = way;
    this.#end += 4;
  }
}
