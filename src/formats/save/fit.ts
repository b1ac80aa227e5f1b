import type { BaseType, Column, Heap, Range } from '../../core/ecs/index.ts';
import { F32_MAX } from '../../core/math/index.ts';
import type { Cells } from './column.ts';

const LIMITS: Readonly<Partial<Record<BaseType, Range>>> = {
  f32: [-F32_MAX, F32_MAX],
  f64: [-Number.MAX_VALUE, Number.MAX_VALUE],
  i32: [-0x80000000, 0x7fffffff],
  u32: [0, 0xffffffff],
  u16: [0, 0xffff],
  u8: [0, 0xff],
  bool: [0, 0xff],
  entity: [0, Number.MAX_SAFE_INTEGER],
};

/** Whether a field can take values of this kind at all. */
export function suits({ type }: Column, { kind }: Cells): boolean {
  return kind === (type === 'text' ? 'texts' : type === 'list' ? 'lists' : 'numbers');
}

/**
 * Writes cells that suit a field into its rows, and counts the numbers that had to change to fit. Without
 * `strict`, a float may be infinite and `range` is ignored: a game's own systems can write anything.
 */
export function writeCells(
  heap: Heap,
  column: Column,
  rows: ArrayLike<number>,
  cells: Cells,
  { range, strict }: { range: Range | undefined; strict: boolean },
): number {
  const single = column.type === 'f32' || column.type === 'list';
  const float = single || column.type === 'f64';
  const limits = (strict && range) || (float && !strict ? [-Infinity, Infinity] : LIMITS[single ? 'f32' : column.type]);
  const [min = 0, max = 0] = (limits ?? []).map((limit) => (single ? Math.fround(limit) : limit));
  let changed = 0;
  const fit = (given: number): number => {
    const value = single ? Math.fround(given) : given;
    if (value >= min && value <= max && (float || Number.isInteger(value))) return float ? value : value + 0;
    changed++;
    return Math.min(Math.max(float ? value : Math.round(value), min), max) + 0;
  };
  const step = cells.same ? 0 : 1;
  if (cells.kind === 'numbers') {
    const { view } = column.region;
    const width = Math.min(column.width, cells.width);
    for (let i = 0; i < rows.length; i++) {
      for (let j = 0; j < width; j++)
        view[rows[i]! * column.width + j] = fit(cells.values[i * step * cells.width + j]!);
    }
    return changed;
  }
  for (let i = 0; i < rows.length; i++) {
    const cell = cells.values[i * step]!;
    // Adding to the heap may move the column, so its view is read afterwards.
    const block = typeof cell === 'string' ? heap.addText(cell) : heap.addList(cell.map(fit));
    column.region.view[rows[i]!] = block;
  }
  return changed;
}
