import type { Simulation } from '../../core/bodies/index.ts';
import { BodySweep } from '../../core/bodies/index.ts';
import type { Point } from '../../core/math/index.ts';
import { clamp, Vector } from '../../core/math/index.ts';
import type { Level } from '../../core/space/index.ts';
import { Blocks } from '../../core/space/index.ts';
import { neighbourSteps } from '../layouts/index.ts';

/** A level's cells as a graph for one body at a time. A cell is its `cellIndex`, which is never 0 inside the level. */
export class StepGrid {
  /** The cells that the last `neighbours` found. */
  readonly found = new Int32Array(8);
  readonly level: Level;
  readonly #sim: Simulation;
  readonly #sweep: BodySweep;
  readonly #point = new Vector();
  #directions = 4;
  /** Whether the flags of the cells alone tell where the body can go. */
  #plain = true;

  constructor(sim: Simulation) {
    this.#sim = sim;
    this.level = sim.level;
    this.#sweep = new BodySweep(sim);
  }

  /** A cell by its column and row, or 0 outside the level. */
  cell(column: number, row: number): number {
    return this.level.contains(column, row) ? this.level.cellIndex(column | 0, row | 0) : 0;
  }

  /** The cell that holds a point, or the nearest at the level's edge. */
  cellAt(x: number, y: number): number {
    const { level } = this;
    this.#point.x = x;
    this.#point.y = y;
    const { column, row } = level.cellAt(this.#point);
    return this.cell(clamp(column, 0, level.width - 1), clamp(row, 0, level.height - 1));
  }

  columnOf(cell: number): number {
    return (cell % this.level.stride) - 1;
  }

  rowOf(cell: number): number {
    return Math.floor(cell / this.level.stride) - 1;
  }

  centre(cell: number): Point {
    return this.level.cellCenter(this.columnOf(cell), this.rowOf(cell));
  }

  /** Turns to a body, for `neighbours`, `fits` and `canStep`. */
  select(slot: number, directions: number): void {
    const { level } = this;
    const { halfWidth, halfHeight } = this.#sweep.from(slot);
    this.#directions = directions;
    this.#plain =
      !level.geometry &&
      level.obstacles.count === 0 &&
      2 * halfWidth <= level.tileWidth &&
      2 * halfHeight <= level.tileHeight;
    if (!this.#sim.colliders.has(slot)) this.#sweep.halfWidth = this.#sweep.halfHeight = 0;
  }

  /** Lists the cells of the level beside one in `found`, those across an edge first, and counts them. */
  neighbours(cell: number): number {
    const [column, row] = [this.columnOf(cell), this.rowOf(cell)];
    let count = 0;
    for (const [across, down] of neighbourSteps(this.level, column, row, this.#directions === 8)) {
      const other = this.cell(column + across, row + down);
      if (other !== 0) this.found[count++] = other;
    }
    return count;
  }

  /** Whether the body can stand in a cell. */
  fits(cell: number): boolean {
    const { x, y } = this.centre(cell);
    this.#sweep.x = x;
    this.#sweep.y = y;
    return !this.#sweep.overlaps();
  }

  /** Whether walls and obstacles let the body go from one cell to its neighbour. It cuts no corner. */
  canStep(from: number, to: number): boolean {
    if (this.#plain) {
      const { cells } = this.level;
      const across = this.columnOf(to) - this.columnOf(from);
      return !((cells[to]! | (cells[from + across]! | cells[to - across]!)) & Blocks.Movement);
    }
    const sweep = this.#sweep;
    const [start, end] = [this.centre(from), this.centre(to)];
    sweep.x = start.x;
    sweep.y = start.y;
    sweep.dx = end.x - start.x;
    sweep.dy = end.y - start.y;
    return !sweep.run() && this.fits(to);
  }
}
