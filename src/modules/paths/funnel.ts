import { clamp } from '../../core/math/index.ts';
import type { CellSearch } from './cell-search.ts';
import { TINY } from './clearance.ts';
import type { CornerGraph } from './corner-graph.ts';
import { type Footing, Spot } from './footing.ts';
import { withRoom } from './grow.ts';
import type { Polyline } from './polyline.ts';

// A gate's row in `#gates`.
const Y = 0;
const LEFT = 1;
const RIGHT = 2;
/** 1 if the way crosses it downwards, or -1. */
const WAY = 3;

/**
 * Pulls a way through cells taut. Where a body's centre may be is a stack of rectangles: one for each
 * run of open cells, and a lane wherever two such runs lie one above the other. The way crosses the
 * horizontal gates between them, and the shortest line through those gates is exact for any radius.
 */
export class Funnel {
  #gates = new Float64Array(256);
  #end = 0;
  readonly #apex = new Spot();

  /** Adds the bends between `start` and `goal`, and then `goal`, to `out`. */
  pull(graph: CornerGraph, body: Footing, { cells, count }: CellSearch, start: Spot, goal: Spot, out: Polyline): void {
    const { stride } = graph.level;
    this.#end = 0;
    this.#leaveLane(graph, body, start, -1);
    for (let i = 1; i < count; i++) {
      const cell = cells[i - 1]!;
      const way = ((cells[i]! / stride) | 0) - ((cell / stride) | 0);
      if (way === 0) continue;
      this.#cross(graph, body, cell, way, way);
      this.#cross(graph, body, cell + way * stride, -way, way);
    }
    this.#leaveLane(graph, body, goal, 1);
    const gates = this.#gates;
    const end = this.#end;
    // To turn back is to go round the wall between two gates, touching both of its corners.
    for (let at = 4; at < end; at += 4) {
      if (gates[at + WAY] === gates[at - 4 + WAY]) continue;
      const before = clamp(gates[at + LEFT]!, gates[at - 4 + LEFT]!, gates[at - 4 + RIGHT]!);
      gates[at - 4 + LEFT] = gates[at - 4 + RIGHT] = before;
      gates[at + LEFT] = gates[at + RIGHT] = clamp(before, gates[at + LEFT]!, gates[at + RIGHT]!);
    }
    gates[end + Y] = goal.y;
    gates[end + LEFT] = gates[end + RIGHT] = goal.x;
    this.#tighten(start, out);
    out.add(goal);
  }

  /** Narrows the range of slopes that pass every gate, and bends at the gate that closed it. */
  #tighten(start: Spot, out: Polyline): void {
    const gates = this.#gates;
    const apex = this.#apex;
    apex.x = start.x;
    apex.y = start.y;
    let low = -Infinity;
    let high = Infinity;
    let lowGate = 0;
    let highGate = 0;
    for (let at = 0; at <= this.#end; at += 4) {
      const rise = Math.abs(gates[at + Y]! - apex.y);
      if (rise < 4 * TINY) {
        apex.x = clamp(apex.x, gates[at + LEFT]!, gates[at + RIGHT]!);
      } else {
        const left = (gates[at + LEFT]! - apex.x) / rise;
        const right = (gates[at + RIGHT]! - apex.x) / rise;
        if (left <= high + 1e-13 && right >= low - 1e-13) {
          if (left >= low) lowGate = at;
          if (right <= high) highGate = at;
          low = Math.max(low, left);
          high = Math.min(high, right);
          continue;
        }
        at = left > high ? highGate : lowGate;
        apex.x = gates[at + (left > high ? RIGHT : LEFT)]!;
        apex.y = gates[at + Y]!;
        low = -Infinity;
        high = Infinity;
      }
      out.add(apex);
    }
  }

  /** An end that lies in a lane has one more gate between it and its cell. `way` is 1 towards the end. */
  #leaveLane(graph: CornerGraph, body: Footing, end: Spot, way: number): void {
    const offset = end.y - ((end.cell / graph.level.stride) | 0) - graph.rows / 2;
    const side = offset < 0 ? -1 : 1;
    if (Math.abs(offset) > graph.rows / 2 - body.halfY + 2 * TINY) this.#cross(graph, body, end.cell, side, side * way);
  }

  /** Adds the gate on one `side` of a cell. Crossing the last gate again takes it back. */
  #cross(graph: CornerGraph, body: Footing, cell: number, side: number, way: number): void {
    const { stride } = graph.level;
    const row = (cell / stride) | 0;
    const y = side > 0 ? row + graph.rows - body.halfY : row + body.halfY;
    const left = graph.laneEnd(cell, side * stride, -1) - row * stride + body.halfX;
    const at = this.#end;
    this.#gates = withRoom(this.#gates, at + 8);
    const gates = this.#gates;
    if (at && gates[at - 4 + WAY] !== way && gates[at - 4 + LEFT] === left) {
      this.#end -= 4;
      return;
    }
    gates[at + Y] = y;
    gates[at + LEFT] = left;
    gates[at + RIGHT] = graph.laneEnd(cell, side * stride, 1) - row * stride + graph.columns - body.halfX;
    gates[at + WAY] = way;
    this.#end += 4;
  }
}
