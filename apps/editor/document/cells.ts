import type { Area } from './tiled-map.ts';

/** The cells of a rectangle that are 1 in `mask`, which runs row by row. */
export interface CellMask extends Area {
  readonly mask: Uint8Array;
}

/** Cells of the map: a few as column, row, column, row…, or many as a mask. */
export type Cells = readonly number[] | CellMask;

/** Calls `visit` for each run of cells in a row, with its first column and the column after its last. */
export function forEachRun(cells: Cells, visit: (row: number, start: number, end: number) => void): void {
  if (!('mask' in cells)) {
    for (let i = 0; i < cells.length; i += 2) visit(cells[i + 1]!, cells[i]!, cells[i]! + 1);
    return;
  }
  const { column, row, width, height, mask } = cells;
  for (let y = 0; y < height; y++) {
    const line = mask.subarray(y * width, (y + 1) * width);
    for (let start = line.indexOf(1); start >= 0; ) {
      const gap = line.indexOf(0, start);
      const end = gap < 0 ? width : gap;
      visit(row + y, column + start, column + end);
      start = line.indexOf(1, end);
    }
  }
}

/** The rectangle round some cells, with a margin, or undefined if there are none. */
export function boundsOfCells(cells: Cells, margin: number): Area | undefined {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  forEachRun(cells, (row, start, end) => {
    left = Math.min(left, start);
    right = Math.max(right, end);
    top = Math.min(top, row);
    bottom = Math.max(bottom, row + 1);
  });
  if (left > right) return undefined;
  // As 32-bit integers, since the loops that take these are several times slower on doubles.
  const [width, height] = [(right - left + 2 * margin) | 0, (bottom - top + 2 * margin) | 0];
  return { column: (left - margin) | 0, row: (top - margin) | 0, width, height };
}
