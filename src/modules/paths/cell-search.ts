import { lengthOf } from '../../core/math/index.ts';
import type { Level } from '../../core/space/index.ts';
import type { ClearanceTest, TilePoint } from './clearance-test.ts';
import { type CornerGraph, columnOf, rowOf } from './corner-graph.ts';
import { CornerSearch } from './corner-search.ts';
import type { CostRange } from './cost-range.ts';
import { withRoom } from './grow.ts';
import { gridLength, KEYS_PER_TILE, OpenList } from './open-list.ts';

/** Finds the cells of the best way between two cells of one region. */
export class CellSearch {
  /** Every cell of the last way found, from the start to the goal. */
  cells = new Int32Array(256);
  count = 0;
  /** About how many nodes that took, whatever was cached. */
  work = 0;

  readonly #level: Level;
  readonly #openList = new OpenList();
  readonly #corners: CornerSearch;

  constructor(level: Level) {
    this.#level = level;
    this.#corners = new CornerSearch(level, this.#openList);
  }

  /** Searches from corner to corner: by grid steps, or given a `body` by straight lines that hug the corners. */
  overCorners(graph: CornerGraph, start: TilePoint, goal: TilePoint, body: ClearanceTest | null): void {
    this.count = 0;
    this.#add(goal.cell);
    const direct = this.#walkTo(graph, start.cell);
    if (body || !direct) {
      let node = this.#corners.run(graph, start, goal, body, direct);
      for (this.count = 1; node > 0; node = this.#openList.parents[node]!) {
        this.#walkTo(graph, rowOf(graph.places[node]!) * this.#level.stride + columnOf(graph.places[node]!));
      }
      this.#walkTo(graph, start.cell);
    }
    // The true count depends on landmarks. A search's area grows with the square of its length.
    this.work = Math.min(graph.open.length >> 3, Math.ceil((this.count * this.count) / 32));
    this.#reverse();
  }

  /** Searches cell by cell, since with costs a path may bend anywhere. A step pays half of each end's cost. */
  overCosts({ open, middle }: CornerGraph, start: number, goal: number, { cheapest }: CostRange): void {
    const { stride, tileWidth, tileHeight } = this.#level;
    const costs = this.#level.costs!;
    const openList = this.#openList;
    openList.reset(open.length);
    const { cost, queue } = openList;
    const tall = tileHeight / tileWidth;
    const diagonal = lengthOf(1, tall);
    const keysPerUnit = KEYS_PER_TILE / Math.max(1, tall);
    openList.reach(start, start, 0);
    cost[start] = 0;
    for (let cell = openList.next(); cell >= 0 && queue.key <= cost[goal]! * keysPerUnit; cell = openList.next()) {
      const x = (cell % stride) - (goal % stride);
      const y = ((cell / stride) | 0) - ((goal / stride) | 0);
      for (let dy = -1; dy <= 1; dy++) {
        for (let dx = -1; dx <= 1; dx++) {
          const next = cell + dx + dy * stride;
          if (!(open[next]! & open[cell + dx]! & open[next - dx]!)) continue;
          const step = dx && dy ? diagonal : dx ? 1 : tall;
          const total = cost[cell]! + (step * (costs[cell + middle]! + costs[next + middle]!)) / 2;
          // A way must be shorter by more than rounding to replace another.
          if (total * (1 + 1e-12) >= cost[next]!) continue;
          const estimate = total + cheapest * gridLength(x + dx, y + dy, tall, diagonal - 1 - tall);
          openList.reach(next, cell, Math.min(estimate * keysPerUnit, 0x3fffffff) | 0);
          cost[next] = total;
        }
      }
    }
    this.count = 0;
    for (let cell = goal; cell !== start; cell = openList.parents[cell]!) this.#add(cell);
    this.#add(start);
    this.work = openList.expanded;
    this.#reverse();
  }

  /** Adds the cells from the last one to `target`, diagonal steps first, unless a wall is in the way. */
  #walkTo({ open }: CornerGraph, target: number): boolean {
    const { stride } = this.#level;
    let cell = this.cells[this.count - 1]!;
    let x = (target % stride) - (cell % stride);
    let y = ((target / stride) | 0) - ((cell / stride) | 0);
    while (cell !== target) {
      const dx = Math.sign(x);
      const dy = Math.sign(y);
      if (!(open[cell + dx]! & open[cell + dy * stride]! & open[cell + dx + dy * stride]!)) return false;
      cell += dx + dy * stride;
      x -= dx;
      y -= dy;
      this.#add(cell);
    }
    return true;
  }

  #add(cell: number): void {
    this.cells = withRoom(this.cells, this.count + 1);
    this.cells[this.count++] = cell;
  }

  #reverse(): void {
    const { cells } = this;
    for (let i = 0, j = this.count - 1; i < j; i++, j--) {
      const cell = cells[i]!;
      cells[i] = cells[j]!;
      cells[j] = cell;
    }
  }
}
