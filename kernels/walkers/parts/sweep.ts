import { CELLS, IMPASSABLE, SOLID } from '../../tiles';
import { greater, lesser } from './columns';
import { View } from './view';

// Twins: src/core/space/sweep.ts and src/core/bodies/body-sweep.ts.

/** The result of a sweep that may meet an obstacle or a shape, of which the kernels know only the tiles that they lie on. */
export const UNSURE = -1.0;
/** On a level with those, a sweep across more tiles than this is unsure without a look. */
const MOST_TILES = 400;

/** Counting from the level's border. */
function flagsAt(view: View, column: i32, row: i32): i32 {
  return load<u8>(view.tiles + row * (view.columns + 2) + column, CELLS);
}

function columnAt(view: View, x: f64): i32 {
  return i32(floor((x - view.originX) / view.tileWidth));
}

function rowAt(view: View, y: f64): i32 {
  return i32(floor((y - view.originY) / view.tileHeight));
}

/** The flags of all the tiles in a box of them, and every flag if it leaves the level. */
function flagsIn(view: View, left: i32, top: i32, right: i32, bottom: i32): i32 {
  if ((left | top) < 0 || right >= view.columns || bottom >= view.rows) return -1;
  let flags = 0;
  for (let row = top; row <= bottom; row++)
    for (let column = left; column <= right; column++) flags |= flagsAt(view, column + 1, row + 1);
  return flags;
}

function mayMeetOthers(view: View, x: f64, y: f64, reachX: f64, reachY: f64): bool {
  const margin = view.tileWidth / 16;
  const left = columnAt(view, x - reachX - margin);
  const top = rowAt(view, y - reachY - margin);
  const right = columnAt(view, x + reachX + margin);
  const bottom = rowAt(view, y + reachY + margin);
  if ((f64(right) - left) * (f64(bottom) - top) > MOST_TILES) return true;
  return (flagsIn(view, left, top, right, bottom) & IMPASSABLE & ~SOLID) !== 0;
}

/** The share of a body's move that is free: 1 if nothing stops it, or `UNSURE`. */
export function sweep(view: View, slot: i32, dx: f64, dy: f64): f64 {
  if (!view.bounded) return 1;
  const x = view.x[slot];
  const y = view.y[slot];
  const reachX = greater(0.5 * view.width[slot], 2 * view.skin);
  const reachY = greater(0.5 * view.height[slot], 2 * view.skin);
  if (view.occupied && mayMeetOthers(view, x + dx / 2, y + dy / 2, reachX + abs(dx) / 2, reachY + abs(dy) / 2))
    return UNSURE;
  const backX = i32(dx < 0);
  const backY = i32(dy < 0);
  const stepX = 1 - 2 * backX;
  const stepY = 1 - 2 * backY;
  const innerX = f64(stepX) * (reachX - view.skin);
  const innerY = f64(stepY) * (reachY - view.skin);
  let column = columnAt(view, x + innerX);
  let row = rowAt(view, y + innerY);
  while (true) {
    const lineX = view.originX + f64(column + 1 - backX) * view.tileWidth;
    const lineY = view.originY + f64(row + 1 - backY) * view.tileHeight;
    const timeX = dx === 0 ? Infinity : (lineX - x - f64(stepX) * reachX) / dx;
    const timeY = dy === 0 ? Infinity : (lineY - y - f64(stepY) * reachY) / dy;
    const time = greater(lesser(timeX, timeY), 0);
    if (!(time < 1)) return 1;
    const acrossX = timeX <= timeY;
    if (acrossX) column += stepX;
    else row += stepY;
    // The edge that enters new tiles reaches back to here.
    const endColumn = acrossX ? column : columnAt(view, x + dx * time - innerX);
    const endRow = acrossX ? rowAt(view, y + dy * time - innerY) : row;
    const flags = flagsIn(view, min(column, endColumn), min(row, endRow), max(column, endColumn), max(row, endRow));
    if (flags & SOLID) return time;
  }
}

/** One bit each for left, right, up and down, where a body may meet a wall within `step`. */
export function sidesNearWalls(view: View, slot: i32, x: f64, y: f64, step: f64): i32 {
  if (!view.bounded) return 0;
  const halfWidth = 0.5 * view.width[slot];
  const halfHeight = 0.5 * view.height[slot];
  const fromX = (x - halfWidth - step - view.originX) / view.tileWidth + 1;
  const toX = (x + halfWidth + step - view.originX) / view.tileWidth + 1;
  const fromY = (y - halfHeight - step - view.originY) / view.tileHeight + 1;
  const toY = (y + halfHeight + step - view.originY) / view.tileHeight + 1;
  if (!(fromX > 0 && fromY > 0 && toX < view.columns + 2 && toY < view.rows + 2)) return 15;
  const left = i32(fromX);
  const right = i32(toX);
  const top = i32(fromY);
  const bottom = i32(toY);
  if (right - left > 1 || bottom - top > 1) return 15;
  return (
    (i32((flagsAt(view, left, top) & IMPASSABLE) !== 0) * 0b0101) |
    (i32((flagsAt(view, right, top) & IMPASSABLE) !== 0) * 0b0110) |
    (i32((flagsAt(view, left, bottom) & IMPASSABLE) !== 0) * 0b1001) |
    (i32((flagsAt(view, right, bottom) & IMPASSABLE) !== 0) * 0b1010)
  );
}
