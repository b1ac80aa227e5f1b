import type { Entity } from '../ecs/index.ts';
import { clamp } from '../math/index.ts';
import type { Level } from './level.ts';

// Rays work on points rounded to 1/256 of a tile, so every test is exact integer arithmetic and a ray
// always agrees with its reverse. Tiles and boxes are closed shapes: touching one counts.

export const SUBTILES = 256;

/** Lattice points are kept this near the origin, two million tiles, so that they are never boxed. */
export const LATTICE_LIMIT = 1 << 29;

/** Rounds x, y pairs in world units to the ray lattice, in place. */
export function roundToLattice(level: Level, xy: Float64Array): void {
  for (let i = 0; i < xy.length; i++) {
    const subtiles =
      (xy[i]! - (i & 1 ? level.originY : level.originX)) * (SUBTILES / (i & 1 ? level.tileHeight : level.tileWidth));
    xy[i] = Math.floor(clamp(subtiles, -LATTICE_LIMIT, LATTICE_LIMIT) + 0.5);
  }
}

const isInside = (level: Level, x: number, y: number): boolean =>
  x > 0 && y > 0 && x < level.width << 8 && y < level.height << 8;

/** A ray along an axis may run on a grid line, and so touch two rows or columns all the way. */
function firstCellAlongAxis(level: Level, x0: number, y0: number, x1: number, y1: number, mask: number): number {
  const { cells, width, height } = level;
  const left = Math.max(-1, (Math.min(x0, x1) - 1) >> 8);
  const right = Math.min(width, Math.max(x0, x1) >> 8);
  const top = Math.max(-1, (Math.min(y0, y1) - 1) >> 8);
  const bottom = Math.min(height, Math.max(y0, y1) >> 8);
  const along = y0 === y1 ? 1 : level.stride;
  const across = y0 === y1 ? level.stride : 1;
  const length = y0 === y1 ? right - left : bottom - top;
  const wide = y0 === y1 ? bottom > top : right > left;
  const first = level.cellIndex(left, top);
  for (let i = 0; i <= length; i++) {
    const cell = first + along * (x1 < x0 || y1 < y0 ? length - i : i);
    if (cells[cell]! & mask) return cell;
    if (wide && cells[cell + across]! & mask) return cell + across;
  }
  return -1;
}

/**
 * The first cell with any of `mask` that the closed segment between two lattice points touches, or -1.
 * It must start inside the level and span at most 2^21, so that 32 bits hold every product.
 */
function firstCell(level: Level, x0: number, y0: number, x1: number, y1: number, mask: number): number {
  if (x0 === x1 || y0 === y1) return firstCellAlongAxis(level, x0, y0, x1, y1, mask);
  const { cells, stride } = level;
  // Each is -1 when the ray runs backward on its axis, and else 0. Branches would be guessed wrong half the time.
  const backX = (x1 - x0) >> 31;
  const backY = (y1 - y0) >> 31;
  const stepX = backX | 1;
  const stepY = ((stride ^ backY) - backY) | 0;
  const spanX = (((x1 - x0) ^ backX) - backX) | 0;
  const spanY = (((y1 - y0) ^ backY) - backY) | 0;
  // From a grid line, start in the cell behind it: the first step then has length zero.
  let cell = (Math.imul(((y0 + ~backY) >> 8) + 1, stride) + ((x0 + ~backX) >> 8) + 1) | 0;
  const toLineX = (backX - (x0 ^ backX)) & 255;
  const toLineY = (backY - (y0 ^ backY)) & 255;
  let steps = ((spanX - toLineX) >> 8) + ((spanY - toLineY) >> 8) + 2;
  // Negative while the next vertical line comes before the next horizontal one.
  let lead = (Math.imul(toLineX, spanY) - Math.imul(toLineY, spanX)) | 0;
  const afterX = spanY << 8;
  const afterY = -spanX << 8;
  while (!(cells[cell]! & mask)) {
    if (steps-- <= 0) return -1;
    // Through a corner: the walk goes on by one side cell, and this is the other.
    if (lead === 0 && cells[cell + stepX]! & mask) return cell + stepX;
    const alongX = lead >> 31;
    cell = (cell + (stepY ^ ((stepX ^ stepY) & alongX))) | 0;
    lead = (lead + (afterY ^ ((afterX ^ afterY) & alongX))) | 0;
  }
  return cell;
}

/** The same for any two points. Outside a level the cell is one of its border. */
function firstCellAnywhere(level: Level, x0: number, y0: number, x1: number, y1: number, mask: number): number {
  if (!level.bounded) return -1;
  const border = (at: number, size: number): number => (at > 0 ? Math.min(size, at >> 8) : -1);
  if (!isInside(level, x0, y0)) return level.cellIndex(border(x0, level.width), border(y0, level.height));
  const share = Math.min(1, 0x200000 / Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0)));
  return firstCell(level, x0, y0, (x0 + (x1 - x0) * share) | 0, (y0 + (y1 - y0) * share) | 0, mask);
}

/**
 * What stopped a ray or a sweep: a tile, which is outside the level if its edge did, or an obstacle entity.
 * For one of `level.shapes`, `shape` is its index and the tile is where it was met.
 */
export type Blocker = { column: number; row: number; shape?: number } | { entity: Entity };

/** Tests segments between lattice points against a level's tiles, shapes and obstacles. */
export class Ray {
  /** Entities that don't block: the two parties. */
  ignoreA: Entity = 0;
  ignoreB: Entity = 0;
  /** The cell that stopped the last `clear`, or -1 if no tile did. */
  cell = -1;
  readonly level: Level;
  readonly mask: number;
  /** The lattice edges of the box under test. */
  readonly #box = new Float64Array(4);
  #near = 0;

  constructor(level: Level, mask: number) {
    this.level = level;
    this.mask = mask;
  }

  /** Picks the obstacles that the next tests consider: those near a box, given on the lattice. */
  focus(left: number, top: number, right: number, bottom: number): void {
    const { obstacles, originX, originY, tileWidth, tileHeight } = this.level;
    this.#near = obstacles.gather(
      originX + ((left - 2) * tileWidth) / SUBTILES,
      originY + ((top - 2) * tileHeight) / SUBTILES,
      originX + ((right + 2) * tileWidth) / SUBTILES,
      originY + ((bottom + 2) * tileHeight) / SUBTILES,
      this.mask,
    );
  }

  /** Whether the segment touches nothing. If the level has obstacles, call `focus` first. */
  clear(x0: number, y0: number, x1: number, y1: number): boolean {
    const level = this.level;
    this.cell = -1;
    if (level.bounded) {
      if (!(isInside(level, x0, y0) && isInside(level, x1, y1))) return false;
      this.cell = firstCell(level, x0, y0, x1, y1, this.mask);
      if (this.cell >= 0) return false;
    }
    if (level.geometry?.touches(this, x0, y0, x1, y1)) return false;
    if (level.obstacles.count === 0) return true;
    for (let i = 0; i < this.#near; i++) if (this.#load(i) && this.#touches(x0, y0, x1, y1)) return false;
    return true;
  }

  /** The first thing that the segment touches. If the level has obstacles, call `focus` first. */
  blocker(x0: number, y0: number, x1: number, y1: number): Blocker | undefined {
    const { stride, obstacles } = this.level;
    const box = this.#box;
    const entry = (): number =>
      Math.max(
        x1 === x0 ? 0 : (box[x1 > x0 ? 0 : 2]! - x0) / (x1 - x0),
        y1 === y0 ? 0 : (box[y1 > y0 ? 1 : 3]! - y0) / (y1 - y0),
      );
    let first: Blocker | undefined;
    let soonest = Infinity;
    const cell = firstCellAnywhere(this.level, x0, y0, x1, y1, this.mask);
    if (cell >= 0) {
      const [column, row] = [(cell % stride) - 1, Math.floor(cell / stride) - 1];
      box.set([column, row, column + 1, row + 1].map((line) => line * SUBTILES));
      [first, soonest] = [{ column, row }, entry()];
    }
    for (let i = 0; i < (obstacles.count > 0 ? this.#near : 0); i++) {
      if (!this.#load(i) || !this.#touches(x0, y0, x1, y1) || entry() >= soonest) continue;
      [first, soonest] = [{ entity: obstacles.entities[obstacles.found[i]!]! }, entry()];
    }
    const touch = this.level.geometry?.firstTouch(this, x0, y0, x1, y1);
    if (!touch || touch.fraction >= soonest) return first;
    if (touch.entity) return { entity: touch.entity };
    const tile = this.level.geometry!.shapes[touch.shape]!.tile;
    return { ...(tile ? { column: tile[0], row: tile[1] } : this.level.cellAt(touch)), shape: touch.shape };
  }

  /** Rounds the i-th focused obstacle into `#box`, unless it is one of the parties. */
  #load(i: number): boolean {
    const level = this.level;
    const { boxes, entities, found } = level.obstacles;
    const at = found[i]!;
    if (entities[at] === this.ignoreA || entities[at] === this.ignoreB) return false;
    for (let side = 0; side < 4; side++) this.#box[side] = boxes[4 * at + side]!;
    roundToLattice(level, this.#box);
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
