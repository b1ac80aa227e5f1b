import { EPSILON } from './clearance.ts';
import type { TilePoint } from './clearance-test.ts';
import { withRoom } from './grow.ts';

/** A growing list of places, as x, y pairs. */
export class Polyline {
  points = new Float64Array(64);
  count = 0;

  /** Adds a place, unless it is the last one again. */
  add({ x, y }: TilePoint): void {
    const at = 2 * this.count;
    if (at && Math.abs(this.points[at - 2]! - x) + Math.abs(this.points[at - 1]! - y) < 4 * EPSILON) return;
    if (at + 4 > this.points.length) this.points = withRoom(this.points, at + 4);
    this.points[at] = x;
    this.points[at + 1] = y;
    this.count++;
  }

  read(index: number, out: TilePoint): TilePoint {
    out.x = this.points[2 * index]!;
    out.y = this.points[2 * index + 1]!;
    return out;
  }
}
