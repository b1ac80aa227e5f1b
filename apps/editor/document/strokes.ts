import type { Area } from './tiled-map.ts';
import type { Cells } from './tiles.ts';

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
export function areaCells({ column, row, width, height }: Area, hollow = false): number[] {
  const cells: number[] = [];
  for (let y = 0; y < height; y++) {
    const step = hollow && y > 0 && y < height - 1 ? Math.max(1, width - 1) : 1;
    for (let x = 0; x < width; x += step) cells.push(column + x, row + y);
  }
  return cells;
}

/** The cells within `bounds` that are joined to `start` by edges, and read as it does. */
export function floodCells(bounds: Area, start: Cell, read: (column: number, row: number) => number): Cells {
  const { column, row, width, height } = bounds;
  const seen = new Uint8Array(width * height);
  const value = read(...start);
  const cells: number[] = [];
  const reach = (x: number, y: number): void => {
    if (x < column || y < row || x >= column + width || y >= row + height) return;
    const i = (y - row) * width + x - column;
    if (!seen[i] && read(x, y) === value) cells.push(x, y);
    seen[i] = 1;
  };
  reach(...start);
  for (let i = 0; i < cells.length; i += 2) {
    const [x, y] = [cells[i]!, cells[i + 1]!];
    reach(x - 1, y);
    reach(x + 1, y);
    reach(x, y - 1);
    reach(x, y + 1);
  }
  return cells;
}
