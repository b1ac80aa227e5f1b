import { clamp } from '../../core/math/index.ts';
import type { Level, LevelShape } from '../../core/space/index.ts';

/** Equal cells over a box: a level's tiles, or the buckets of an index. */
export class Grid {
  constructor(
    readonly left: number,
    readonly top: number,
    readonly cellWidth: number,
    readonly cellHeight: number,
    readonly columns: number,
    readonly rows: number,
  ) {}

  static of(level: Level): Grid {
    return new Grid(level.originX, level.originY, level.tileWidth, level.tileHeight, level.width, level.height);
  }

  /** Visits each run of cells whose centres are inside a polygon, by the non-zero winding rule. */
  fill(points: LevelShape['points'], visit: (row: number, first: number, last: number) => void): void {
    const crossings = new Map<number, [x: number, turn: number][]>();
    const rowFrom = (y: number): number => clamp(Math.ceil((y - this.top) / this.cellHeight - 0.5), 0, this.rows);
    const columnFrom = (x: number): number => clamp(Math.ceil((x - this.left) / this.cellWidth - 0.5), 0, this.columns);
    points.forEach((from, i) => {
      const to = points[(i + 1) % points.length]!;
      // Always from the top, so that shapes which share an edge agree on it.
      const [[x0, y0], [x1, y1]] = from[1] < to[1] ? [from, to] : [to, from];
      for (let row = rowFrom(y0), end = rowFrom(y1); row < end; row++) {
        const x = x0 + ((x1 - x0) * (this.top + (row + 0.5) * this.cellHeight - y0)) / (y1 - y0);
        if (!crossings.has(row)) crossings.set(row, []);
        crossings.get(row)!.push([x, from[1] < to[1] ? 1 : -1]);
      }
    });
    for (const [row, list] of crossings) {
      let winding = 0;
      list.sort((a, b) => a[0] - b[0]);
      list.forEach(([x, turn], i) => {
        winding += turn;
        if (winding !== 0) visit(row, columnFrom(x), columnFrom(list[i + 1]![0]) - 1);
      });
    }
  }
}

/** A box that moves along a line, and the cells of a grid that it passes. Fields, unlike arguments, are never boxed. */
export class Stroke {
  x = 0;
  y = 0;
  dx = 0;
  dy = 0;
  /** Half the box's size. Just below zero, it leaves out the cells that the line only touches. */
  reachX = 0;
  reachY = 0;
  /** The rows that `findRows` found, and the columns that `findColumns` did. */
  firstRow = 0;
  lastRow = 0;
  firstColumn = 0;
  lastColumn = 0;

  findRows({ top, cellHeight, rows }: Grid): void {
    const from = (this.y + Math.min(0, this.dy) - this.reachY - top) / cellHeight;
    const to = (this.y + Math.max(0, this.dy) + this.reachY - top) / cellHeight;
    this.firstRow = Math.min(Math.max(Math.floor(from), 0), rows) | 0;
    this.lastRow = Math.min(Math.max(Math.floor(to), -1), rows - 1) | 0;
  }

  findColumns({ left, top, cellWidth, cellHeight, columns }: Grid, row: number): void {
    const { x, dx, dy } = this;
    const above = top + row * cellHeight - this.y;
    const enter = dy === 0 ? 0 : dx * Math.min(Math.max((above - this.reachY) / dy, 0), 1);
    const leave = dy === 0 ? dx : dx * Math.min(Math.max((above + cellHeight + this.reachY) / dy, 0), 1);
    const from = (x + Math.min(enter, leave) - this.reachX - left) / cellWidth;
    const to = (x + Math.max(enter, leave) + this.reachX - left) / cellWidth;
    this.firstColumn = Math.min(Math.max(Math.floor(from), 0), columns) | 0;
    this.lastColumn = Math.min(Math.max(Math.floor(to), -1), columns - 1) | 0;
  }

  /** Lays it along a segment, `reach` thick on every side. */
  along(x0: number, y0: number, x1: number, y1: number, reach: number): this {
    this.x = x0;
    this.y = y0;
    this.dx = x1 - x0;
    this.dy = y1 - y0;
    this.reachX = this.reachY = reach;
    return this;
  }

  forEachCell(grid: Grid, visit: (column: number, row: number) => void): void {
    this.findRows(grid);
    for (let row = this.firstRow; row <= this.lastRow; row++) {
      this.findColumns(grid, row);
      for (let column = this.firstColumn; column <= this.lastColumn; column++) visit(column, row);
    }
  }
}
