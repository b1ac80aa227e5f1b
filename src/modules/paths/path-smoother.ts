import { clamp, lengthOf } from '../../core/math/index.ts';
import type { Level } from '../../core/space/index.ts';
import { EPSILON } from './clearance.ts';
import { type ClearanceTest, TilePoint } from './clearance-test.ts';
import type { Polyline } from './polyline.ts';

/** Straightens paths over tiles with costs, where pulling them taut would drag them through the mud. */
export class PathSmoother {
  readonly #level: Level;
  readonly #from = new TilePoint();
  readonly #via = new TilePoint();
  readonly #to = new TilePoint();

  constructor(level: Level) {
    this.#level = level;
  }

  /** Whether a straight line costs no more than it would on ground of cost `limit`. */
  costsAtMost(from: TilePoint, to: TilePoint, limit: number): boolean {
    const { tileWidth, tileHeight } = this.#level;
    const length = lengthOf((to.x - from.x) * tileWidth, (to.y - from.y) * tileHeight);
    return this.costOf(from, to) <= limit * length * (1 + 1e-9) + EPSILON;
  }

  /** The same for every leg of a path. */
  staysWithin(line: Polyline, limit: number): boolean {
    for (let i = 1; i < line.count; i++) {
      if (!this.costsAtMost(line.read(i - 1, this.#from), line.read(i, this.#to), limit)) return false;
    }
    return true;
  }

  /** What all the legs of a path cost. */
  totalCost(line: Polyline): number {
    let total = 0;
    for (let i = 1; i < line.count; i++) total += this.costOf(line.read(i - 1, this.#from), line.read(i, this.#to));
    return total;
  }

  /** Drops each point that the body can skip at no greater cost. */
  straighten(line: Polyline, body: ClearanceTest): void {
    const { count } = line;
    if (count < 3) return;
    line.count = 1;
    const from = line.read(0, this.#from);
    let soFar = this.costOf(from, line.read(1, this.#via));
    for (let i = 2; i < count; i++) {
      const via = line.read(i - 1, this.#via);
      const to = line.read(i, this.#to);
      const step = this.costOf(via, to);
      const direct = this.costOf(from, to);
      if (direct <= (soFar + step) * (1 + 1e-9) && body.isClear(from, to, 1)) {
        soFar = direct;
        continue;
      }
      line.add(via);
      line.read(i - 1, from);
      soFar = step;
    }
    line.add(this.#to);
  }

  /** Sums each tile's cost times the length of the line within it. */
  costOf(from: TilePoint, to: TilePoint): number {
    const { costs, stride, width, height, tileWidth, tileHeight } = this.#level;
    const dx = to.x - from.x;
    const dy = to.y - from.y;
    let column = Math.floor(from.x);
    let row = Math.floor(from.y);
    let sum = 0;
    for (let done = 0; done < 1; ) {
      const nextColumn = dx ? (column + (dx > 0 ? 1 : 0) - from.x) / dx : 1;
      const nextRow = dy ? (row + (dy > 0 ? 1 : 0) - from.y) / dy : 1;
      const until = Math.min(nextColumn, nextRow, 1);
      sum += (until - done) * costs![clamp(row, 1, height) * stride + clamp(column, 1, width)]!;
      done = until;
      if (nextColumn < nextRow) column += Math.sign(dx);
      else row += Math.sign(dy);
    }
    return sum * lengthOf(dx * tileWidth, dy * tileHeight);
  }
}
