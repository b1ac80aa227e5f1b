import { clamp } from '../core/math/index.ts';
import { Blocks, type PlatformTile } from '../core/space/index.ts';
import { type PlatformMark, replacesSolid } from './platform-names.ts';
import type { Reading } from './reading.ts';
import { boxAround, type Outline } from './shapes.ts';
import type { SolidGrid } from './solid-grid.ts';

/** A line this near a grid line, in tiles, was meant to be on it. */
const ON_LINE = 1 / 1024;
/** The most platform tiles that a file may make. */
const MOST_TILES = 1 << 20;

/** The first tile, and the one after the last, whose centres lie in a span, or else the tile under its middle. */
function tilesAlong(from: number, to: number, count: number): [first: number, end: number] {
  const [first, end, middle] = [Math.ceil(from - 0.5), Math.ceil(to - 0.5), Math.floor((from + to) / 2)];
  const [start, stop] = first < end ? [first, end] : [middle, middle + 1];
  return [clamp(start, 0, count), clamp(stop, 0, count)];
}

/** The least y of an outline at an x. */
function topAt(points: Outline, closed: boolean, x: number): number {
  let top = Infinity;
  for (let i = closed || points.length === 1 ? 0 : 1; i < points.length; i++) {
    const [[x0, y0], [x1, y1]] = [points.at(i - 1)!, points[i]!];
    if (x < Math.min(x0, x1) || x > Math.max(x0, x1)) continue;
    top = Math.min(top, x0 === x1 ? Math.min(y0, y1) : y0 + ((y1 - y0) * (x - x0)) / (x1 - x0));
  }
  return top;
}

/** A level's one-way platforms, ladders, slopes and hazards while they are being found. */
export class PlatformGrid {
  readonly #grid: SolidGrid;
  readonly #marks = new Map<number, PlatformMark>();

  constructor(grid: SolidGrid) {
    this.#grid = grid;
  }

  /** Marks one cell, unless it is outside. */
  mark(column: number, row: number, mark: PlatformMark): void {
    const grid = this.#grid;
    if (!grid.contains(column, row)) return;
    const cell = row * grid.width + column;
    const known = this.#marks.get(cell);
    this.#marks.set(cell, known ? { ...known, ...mark } : mark);
    if (this.#marks.size > MOST_TILES)
      grid.refuse(`it has more than ${MOST_TILES} platform tiles. Split the level up.`);
  }

  /**
   * Marks the tiles of a drawn shape: those along its top for a one-way platform, at its exact height, and those in
   * its box otherwise. It tells whether a platform's ends had to move to the edges of tiles.
   */
  addShape(outline: Outline, closed: boolean, mark: PlatformMark): boolean {
    const grid = this.#grid;
    const points = outline.map(([x, y]): [number, number] => [
      (x - grid.originX) / grid.tileWidth,
      (y - grid.originY) / grid.tileHeight,
    ]);
    const { left, top, right, bottom } = boxAround(points);
    const [[first, end], [firstRow, endRow]] = [
      tilesAlong(left, right, grid.width),
      tilesAlong(top, bottom, grid.height),
    ];
    const alongTop = mark.oneWay && !mark.ladder;
    grid.spend((end - first) * (alongTop ? points.length : endRow - firstRow));
    for (let column = first; column < end; column++) {
      if (!alongTop) {
        for (let row = firstRow; row < endRow; row++) this.mark(column, row, mark);
        continue;
      }
      const ys = [column, column + 1].map((x) => topAt(points, closed, clamp(x, left, right)));
      const row = Math.floor((ys[0]! + ys[1]!) / 2 + ON_LINE);
      const slope = ys.map((y) => clamp(row + 1 - y, 0, 1));
      this.mark(column, row, { ...mark, slope: Math.min(...slope) > 1 - ON_LINE ? undefined : slope });
    }
    return Boolean(alongTop) && first < end && Math.abs(left - first) + Math.abs(right - end) > 2 * ON_LINE;
  }

  /**
   * The tiles, once all solids are in. Those win over a platform in the same cell. Games seen from above have spikes
   * and lava too, so the usual names of hazards count only in a side view: with `gravity`, or beside other platforms.
   */
  finish(reading: Reading, gravity: number): PlatformTile[] {
    const { width, blocks } = this.#grid;
    for (const [cell, mark] of this.#marks) if (mark.slope?.length === 0) this.#shapeSlope(cell, reading);
    const open = (cell: number): boolean => !(blocks[cell]! & Blocks.Movement);
    const sideView = gravity > 0 || [...this.#marks].some(([cell, mark]) => replacesSolid(mark) && open(cell));
    return [...this.#marks].flatMap(([cell, { chosen, hazard, ...rest }]) => {
      const mark = { ...(open(cell) && rest), hazard: hazard && (sideView || chosen) };
      return mark.hazard || replacesSolid(mark) ? { column: cell % width, row: Math.floor(cell / width), ...mark } : [];
    });
  }

  /** A row of slopes with no heights rises evenly toward the solid tile at one of its ends. */
  #shapeSlope(cell: number, reading: Reading): void {
    const grid = this.#grid;
    const row = Math.floor(cell / grid.width);
    const markAt = (column: number): PlatformMark | undefined =>
      grid.contains(column, row) ? this.#marks.get(row * grid.width + column) : undefined;
    const isSolid = (column: number, at = row): boolean => (grid.blocksAt(column, at) & Blocks.Movement) !== 0;
    let [first, last] = [cell % grid.width, cell % grid.width];
    while (markAt(first - 1)?.slope?.length === 0) first--;
    while (markAt(last + 1)?.slope?.length === 0) last++;
    const [length, rises] = [last - first + 1, isSolid(last + 1)];
    const overhead = isSolid(first, row - 1) && !isSolid(first, row + 1);
    const known = rises !== isSolid(first - 1) && !overhead;
    for (let i = 0; i < length; i++) {
      const slope = [i, i + 1].map((step) => (rises ? step : length - step) / length);
      this.mark(first + i, row, { slope: known ? slope : undefined });
      if (!known) grid.mark(first + i, row, { blocks: Blocks.Everything, rule: grid.rule('slopes of unknown shape') });
    }
    if (known) return;
    reading.warn(
      `${reading.url}: the slope at column ${first}, row ${row} is no floor that rises to one solid tile, so it is solid. ` +
        'Give its heights with "platforms", or in Tiled draw its collision shape.',
    );
  }
}
