import type { CellMask, Cells } from './cells.ts';
import type { Area } from './tiled-map.ts';

export type Cell = readonly [column: number, row: number];

/** The cells along a line. With `joined`, each shares an edge with the last, so a wall has no diagonal gaps. */
export function lineCells([fromColumn, fromRow]: Cell, [toColumn, toRow]: Cell, joined = false): number[] {
  const steps = Math.max(Math.abs(toColumn - fromColumn), Math.abs(toRow - fromRow));
  const cells = [fromColumn, fromRow];
  for (let step = 1; step <= steps; step++) {
    const column = Math.round(fromColumn + ((toColumn - fromColumn) * step) / steps);
    const row = Math.round(fromRow + ((toRow - fromRow) * step) / steps);
    if (joined && column !== cells.at(-2) && row !== cells.at(-1)) cells.push(column, cells.at(-1)!);
    cells.push(column, row);
  }
  return cells;
}

export function areaBetween(from: Cell, to: Cell): Area {
  const [column, row] = [Math.min(from[0], to[0]), Math.min(from[1], to[1])];
  return { column, row, width: Math.abs(to[0] - from[0]) + 1, height: Math.abs(to[1] - from[1]) + 1 };
}

/** The cells of a rectangle, or only those of its rim. */
export function areaCells(area: Area, hollow = false): CellMask {
  const { width, height } = area;
  const mask = new Uint8Array(width * height).fill(1);
  for (let y = 1; hollow && y < height - 1; y++) mask.fill(0, y * width + 1, (y + 1) * width - 1);
  return { ...area, mask };
}

/** A scanline flood fill: the cells within `bounds` that are joined to `start` by edges, and read as it does. */
export function floodCells(bounds: Area, start: Cell, read: (column: number, row: number) => number): Cells {
  const { column, row, width, height } = bounds;
  const [startX, startY] = [start[0] - column, start[1] - row];
  if (startX < 0 || startY < 0 || startX >= width || startY >= height) return [];
  const filled = new Uint8Array(width * height);
  const value = read(...start);
  const isFree = (x: number, y: number): boolean => filled[y * width + x] === 0 && read(column + x, row + y) === value;
  // Each entry is a span still to search: its row, first column and last column.
  const spans = [startY, startX, startX];
  while (spans.length > 0) {
    const last = spans.pop()!;
    const first = spans.pop()!;
    const y = spans.pop()!;
    for (let x = first; x <= last; x++) {
      if (filled[y * width + x] === 1 || !isFree(x, y)) continue;
      let left = x;
      while (left > 0 && isFree(left - 1, y)) left--;
      while (x + 1 < width && isFree(x + 1, y)) x++;
      filled.fill(1, y * width + left, y * width + x + 1);
      if (y > 0) spans.push(y - 1, left, x);
      if (y + 1 < height) spans.push(y + 1, left, x);
    }
  }
  return { ...bounds, mask: filled };
}
