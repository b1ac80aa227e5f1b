import type { Clearance } from './clearance.ts';
import { type ClearanceTest, TilePoint } from './clearance-test.ts';
import { CornerSearch } from './corner-search.ts';
import type { CostRange } from './cost-range.ts';
import { withRoom } from './grow.ts';
import type { LinkTable } from './link-table.ts';
import type { Metric } from './metric.ts';
import { TileSearch } from './tile-search.ts';
import { Waypoints } from './waypoints.ts';

/** Finds the cells of the best path between two cells of one region. */
export class CellSearch {
  /** Every cell of the last path found, from the start to the goal. */
  cells = new Int32Array(256);
  count = 0;
  /** About how many nodes that took, whatever was cached. */
  work = 0;
  readonly corners: CornerSearch;
  readonly #costRange: CostRange;
  #tiles: TileSearch | undefined;
  readonly #waypoints = new Waypoints();
  /** The ends of the stage in hand, where those are waypoints. */
  readonly #stageEnds = [new TilePoint(), new TilePoint()];

  constructor(costRange: CostRange) {
    this.#costRange = costRange;
    this.corners = new CornerSearch(costRange);
  }

  /** Searches cell by cell, on a level with costs. */
  overTiles(clearance: Clearance, start: number, goal: number): void {
    this.#tiles ??= new TileSearch(clearance.open.length);
    this.work = this.#tiles.run(clearance, start, goal, this.#costRange.cheapest);
    this.cells = withRoom(this.cells, clearance.open.length);
    this.count = 0;
    for (let cell = goal; cell !== start; cell = this.#tiles.parents[cell]!) this.cells[this.count++] = cell;
    this.cells[this.count++] = start;
    this.#reverse();
  }

  /** Searches from corner to corner, and with `inStages` cuts a very long path into stages. */
  overCorners(table: LinkTable, start: TilePoint, goal: TilePoint, body: ClearanceTest, inStages: boolean): void {
    const { graph } = table;
    const waypoints = this.#waypoints.cells;
    waypoints.length = 0;
    if (inStages) this.#waypoints.find(graph, start.cell, goal.cell);
    this.cells[0] = goal.cell;
    this.count = 1;
    let to = goal;
    for (let i = 0; i < waypoints.length; i++) {
      const from = this.#stageEnds[i & 1]!;
      from.cell = waypoints.items[i]!;
      from.x = (from.cell % graph.level.stride) + graph.columns / 2;
      from.y = ((from.cell / graph.level.stride) | 0) + graph.rows / 2;
      this.#addStage(table, from, to, body);
      to = from;
    }
    this.#addStage(table, start, to, body);
    this.corners.upkeep(table);
    // The true count depends on landmarks. A search's area grows with the square of its length.
    this.work = Math.min(graph.open.length >> 3, Math.ceil((this.count * this.count) / 32));
    this.#reverse();
  }

  /** The lowest cost among the cells of the last path. */
  lowestCost({ level, middle }: Clearance): number {
    let lowest = Infinity;
    for (let i = 0; i < this.count; i++) lowest = Math.min(lowest, level.costs![this.cells[i]! + middle]!);
    return lowest;
  }

  /** Adds the cells of the best path, backwards, from `goal`, which is the last one listed, to `start`. */
  #addStage(table: LinkTable, start: TilePoint, goal: TilePoint, body: ClearanceTest): void {
    const { graph, metric } = table;
    const before = this.count;
    const directCost = this.#walkTo(metric, start.cell, true) ? this.#meanCost(metric, before) : Infinity;
    if (!metric.straight && directCost <= this.#costRange.cheapest) return;
    let node = this.corners.run(table, start, goal, body, directCost);
    for (this.count = before; node > 0; node = this.corners.parentOf(node)) this.#walkTo(metric, graph.cellOf(node));
    this.#walkTo(metric, start.cell);
  }

  /** What the steps to the cells from index `first` on cost, for each unit of their length. */
  #meanCost(metric: Metric, first: number): number {
    if (!this.#costRange.uneven || this.count === first) return 1;
    const { stride } = metric.graph.level;
    let cost = 0;
    let length = 0;
    for (let i = first; i < this.count; i++) {
      const from = this.cells[i - 1]!;
      const to = this.cells[i]!;
      const dx = (to % stride) - (from % stride);
      const step = metric.gridLength(dx, (to - from - dx) / stride);
      cost += step * metric.meanCost(from, to);
      length += step;
    }
    return cost / length;
  }

  /** Adds the cells from the last one to `target`, diagonal steps first, unless it is `wary` and a wall is in the way. */
  #walkTo(metric: Metric, target: number, wary = false): boolean {
    const { open, level } = metric.graph;
    const { stride } = level;
    const fourWay = metric.mode === 'grid4';
    let { count } = this;
    let cell = this.cells[count - 1]!;
    let x = (target % stride) - (cell % stride);
    let y = ((target / stride) | 0) - ((cell / stride) | 0);
    const most = count + Math.abs(x) + Math.abs(y);
    if (most > this.cells.length) this.cells = withRoom(this.cells, most);
    const { cells } = this;
    while (cell !== target) {
      const dx = (x >> 31) | (-x >>> 31);
      const dy = (y >> 31) | (-y >>> 31);
      const next = cell + dx + Math.imul(dy, stride);
      if (wary && !(open[cell + dx]! & open[next - dx]! & open[next]!)) return false;
      if (fourWay && dx && dy) {
        const columnFirst =
          level.costs && metric.cornerCost(next, next - dx, cell) < metric.cornerCost(cell, cell + dx, next);
        cells[count++] = columnFirst ? next - dx : cell + dx;
      }
      cells[count++] = cell = next;
      x -= dx;
      y -= dy;
    }
    this.count = count;
    return true;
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
