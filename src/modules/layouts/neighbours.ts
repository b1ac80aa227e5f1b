import type { Level } from '../../core/space/index.ts';
import type { StaggeredLayout } from './staggered.ts';

/** What to add to a cell's column and row to reach each of its neighbours. */
export type Steps = readonly (readonly [columns: number, rows: number])[];

const stepsOf = (columns: number[], rows: number[]): Steps => columns.map((column, i) => [column, rows[i]!]);

const EIGHT = stepsOf([1, 0, -1, 0, 1, -1, -1, 1], [0, 1, 0, -1, 1, 1, -1, -1]);
const FOUR = EIGHT.slice(0, 4);

/** By whether lanes are columns, whether the cell's lane is shifted, and then for four, six and eight neighbours. */
const STAGGERED = [false, true].map((upright) =>
  [0, 1].map((shift) => {
    const along = [shift, shift - 1, shift - 1, shift, 1, -1, 0, 0];
    const across = [1, 1, -1, -1, 0, 0, 2, -2];
    const steps = upright ? stepsOf(across, along) : stepsOf(along, across);
    return [steps.slice(0, 4), steps.slice(0, 6), steps] as const;
  }),
);

/**
 * The steps from a cell to the four that share a side with it, followed by the four that share only a corner if
 * `diagonal` is set. A hexagon always has six. They may lead out of the level. The lists are constants.
 */
export function neighbourSteps(level: Level, column: number, row: number, diagonal: boolean): Steps {
  if (!level.layout?.staggered) return diagonal ? EIGHT : FOUR;
  const layout = level.layout as StaggeredLayout;
  const lists = STAGGERED[Number(layout.upright)]![Number(layout.isShifted(column, row))]!;
  return lists[level.orientation === 'hexagonal' ? 1 : diagonal ? 2 : 0];
}
