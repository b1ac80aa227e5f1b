import type { Entity } from '../ecs/index.ts';
import type { Level } from './level.ts';

// Rays work on points rounded to 1/256 of a tile, so every test is exact integer arithmetic and a ray
// always agrees with its reverse. Tiles and boxes are closed shapes: touching one counts.

export const SUBTILES = 256;

/** Rounds a world x to the ray lattice. */
export function latticeX(level: Level, x: number): number {
  return Math.floor(((x - level.originX) * SUBTILES) / level.tileWidth + 0.5);
}

/** Rounds a world y to the ray lattice. */
export function latticeY(level: Level, y: number): number {
  return Math.floor(((y - level.originY) * SUBTILES) / level.tileHeight + 0.5);
}

/** A ray along an axis may run on a grid line, and so touch two rows or columns all the way. */
function firstCellAlongAxis(level: Level, x0: number, y0: number, x1: number, y1: number, mask: number): number {
  const { cells, width, height } = level;
  const left = Math.max(-1, Math.floor((Math.min(x0, x1) - 1) / SUBTILES));
  const right = Math.min(width, Math.floor(Math.max(x0, x1) / SUBTILES));
  const top = Math.max(-1, Math.floor((Math.min(y0, y1) - 1) / SUBTILES));
  const bottom = Math.min(height, Math.floor(Math.max(y0, y1) / SUBTILES));
  const along = y0 === y1 ? 1 : level.stride;
  const across = y0 === y1 ? level.stride : 1;
  const length = y0 === y1 ? right - left : bottom - top;
  const wide = y0 === y1 ? bottom > top : right > left;
  const first = level.cellAt(left, top);
  for (let i = 0; i <= length; i++) {
    const cell = first + along * (x1 < x0 || y1 < y0 ? length - i : i);
    if (cells[cell]! & mask) return cell;
    if (wide && cells[cell + across]! & mask) return cell + across;
  }
  return -1;
}

/**
 * The first cell with any of `mask` that the closed segment between two lattice points touches, or -1.
 * Outside a level that is a cell of its border.
 */
export function firstCell(level: Level, x0: number, y0: number, x1: number, y1: number, mask: number): number {
  if (!level.bounded) return -1;
  const { cells, stride, width, height } = level;
  if (!(x0 > 0 && y0 > 0 && x0 < width * SUBTILES && y0 < height * SUBTILES)) {
    const column = x0 > 0 ? Math.min(width, Math.floor(x0 / SUBTILES)) : -1;
    return level.cellAt(column, y0 > 0 ? Math.min(height, Math.floor(y0 / SUBTILES)) : -1);
  }
  if (x0 === x1 || y0 === y1) return firstCellAlongAxis(level, x0, y0, x1, y1, mask);
  // From a grid line, start in the cell behind it: the first step then has length zero.
  const column = (x1 > x0 ? x0 - 1 : x0) >> 8;
  const row = (y1 > y0 ? y0 - 1 : y0) >> 8;
  const stepX = x1 > x0 ? 1 : -1;
  const stepY = y1 > y0 ? stride : -stride;
  const spanX = Math.abs(x1 - x0);
  const spanY = Math.abs(y1 - y0);
  const toLineX = x1 > x0 ? (column + 1) * SUBTILES - x0 : x0 - column * SUBTILES;
  const toLineY = y1 > y0 ? (row + 1) * SUBTILES - y0 : y0 - row * SUBTILES;
  let steps = Math.floor((spanX - toLineX) / SUBTILES) + Math.floor((spanY - toLineY) / SUBTILES) + 2;
  // Negative while the next vertical line comes before the next horizontal one.
  let lead = toLineX * spanY - toLineY * spanX;
  let cell = (row + 1) * stride + column + 1;
  while (!(cells[cell]! & mask)) {
    if (steps-- <= 0) return -1;
    if (lead < 0) {
      cell += stepX;
      lead += SUBTILES * spanY;
      continue;
    }
    // Through a corner: the walk goes on by one side cell, and this is the other.
    if (lead === 0 && cells[cell + stepX]! & mask) return cell + stepX;
    cell += stepY;
    lead -= SUBTILES * spanX;
  }
  return cell;
}

/** What stopped a ray or a sweep: a tile, which is outside the level if its edge did, or an obstacle entity. */
export type Blocker = { column: number; row: number } | { entity: Entity };

/** Tests segments between lattice points against a level's tiles and obstacles. */
export class Ray {
  /** Entities that don't block: the two parties. */
  ignoreA: Entity = 0;
  ignoreB: Entity = 0;
  readonly #level: Level;
  readonly #mask: number;
  /** The lattice edges of the box under test. */
  readonly #box = new Float64Array(4);
  #near = 0;

  constructor(level: Level, mask: number) {
    this.#level = level;
    this.#mask = mask;
  }

  /** Picks the obstacles that the next tests consider: those near a box, given on the lattice. */
  focus(left: number, top: number, right: number, bottom: number): void {
    const { obstacles, originX, originY, tileWidth, tileHeight } = this.#level;
    this.#near = obstacles.gather(
      originX + ((left - 2) * tileWidth) / SUBTILES,
      originY + ((top - 2) * tileHeight) / SUBTILES,
      originX + ((right + 2) * tileWidth) / SUBTILES,
      originY + ((bottom + 2) * tileHeight) / SUBTILES,
      this.#mask,
    );
  }

  /** Whether the segment touches nothing. If the level has obstacles, call `focus` first. */
  clear(x0: number, y0: number, x1: number, y1: number): boolean {
    if (firstCell(this.#level, x0, y0, x1, y1, this.#mask) >= 0) return false;
    if (this.#level.obstacles.count === 0) return true;
    for (let i = 0; i < this.#near; i++) if (this.#load(i) && this.#touches(x0, y0, x1, y1)) return false;
    return true;
  }

  /** The first thing that the segment touches. If the level has obstacles, call `focus` first. */
  blocker(x0: number, y0: number, x1: number, y1: number): Blocker | undefined {
    const { stride, obstacles } = this.#level;
    const box = this.#box;
    const entry = (): number =>
      Math.max(
        x1 === x0 ? 0 : (box[x1 > x0 ? 0 : 2]! - x0) / (x1 - x0),
        y1 === y0 ? 0 : (box[y1 > y0 ? 1 : 3]! - y0) / (y1 - y0),
      );
    let first: Blocker | undefined;
    let soonest = Infinity;
    const cell = firstCell(this.#level, x0, y0, x1, y1, this.#mask);
    if (cell >= 0) {
      const [column, row] = [(cell % stride) - 1, Math.floor(cell / stride) - 1];
      box.set([column, row, column + 1, row + 1].map((line) => line * SUBTILES));
      [first, soonest] = [{ column, row }, entry()];
    }
    for (let i = 0; i < (obstacles.count > 0 ? this.#near : 0); i++) {
      if (!this.#load(i) || !this.#touches(x0, y0, x1, y1) || entry() >= soonest) continue;
      [first, soonest] = [{ entity: obstacles.entities[obstacles.found[i]!]! }, entry()];
    }
    return first;
  }

  /** Rounds the i-th focused obstacle into `#box`, unless it is one of the parties. */
  #load(i: number): boolean {
    const level = this.#level;
    const { boxes, entities, found } = level.obstacles;
    const at = found[i]!;
    if (entities[at] === this.ignoreA || entities[at] === this.ignoreB) return false;
    for (let side = 0; side < 4; side += 2) {
      this.#box[side] = latticeX(level, boxes[4 * at + side]!);
      this.#box[side + 1] = latticeY(level, boxes[4 * at + side + 1]!);
    }
    return true;
  }

  #touches(x0: number, y0: number, x1: number, y1: number): boolean {
    const left = this.#box[0]!;
    const top = this.#box[1]!;
    const right = this.#box[2]!;
    const bottom = this.#box[3]!;
    if (Math.max(x0, x1) < left || Math.min(x0, x1) > right) return false;
    if (Math.max(y0, y1) < top || Math.min(y0, y1) > bottom) return false;
    // Products reach 2^42, so no 32-bit operators here.
    const offCentre = (x1 - x0) * (top + bottom - 2 * y0) - (y1 - y0) * (left + right - 2 * x0);
    return Math.abs(offCentre) <= Math.abs(x1 - x0) * (bottom - top) + Math.abs(y1 - y0) * (right - left);
  }
}
