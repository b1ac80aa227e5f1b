import { clamp, lengthOf } from '../../core/math/index.ts';
import { Blocks, type Level } from '../../core/space/index.ts';
import { type Clearance, EPSILON } from './clearance.ts';
import { SECTOR } from './regions.ts';

/** A position in tiles from the corner of the level's border, so that its whole parts index `cells`. */
export class TilePoint {
  x = 0;
  y = 0;
  /** The cell of the block that holds a body there, once `ClearanceTest` has snapped it. */
  cell = 0;
  /** Whether it was snapped to a position that the body cannot walk to from the one asked for. */
  moved = false;

  place(level: Level, x: number, y: number): void {
    this.x = (x - level.originX) / level.tileWidth + 1;
    this.y = (y - level.originY) / level.tileHeight + 1;
  }
}

/** How far a body is moved out of a wall by default, in tiles beyond its own half-size. */
const SNAP_DISTANCE = 2;
const ANY_REGION = -1;

/** Tests an axis-aligned box against a level: where it fits, and whether it can move in a straight line. */
export class ClearanceTest {
  /** The body's half-size in tiles. */
  halfX = 0;
  halfY = 0;

  readonly #level: Level;
  readonly #mask: number;
  readonly #trial = new TilePoint();

  /** `mask` is the `Blocks` flag of what stops the body. */
  constructor(level: Level, mask: number = Blocks.Movement) {
    this.#level = level;
    this.#mask = mask;
  }

  resize(halfWidth: number, halfHeight: number): void {
    this.halfX = halfWidth / this.#level.tileWidth;
    this.halfY = halfHeight / this.#level.tileHeight;
  }

  /**
   * Whether the body, or with `scale` 0 its centre, goes straight between two places, past tiles and
   * the true boxes of obstacles. A body may touch them. A point may not, or it would slip through seams.
   */
  isClear(from: TilePoint, to: TilePoint, scale: number): boolean {
    const level = this.#level;
    const halfX = Math.abs(scale * this.halfX - EPSILON);
    const halfY = Math.abs(scale * this.halfY - EPSILON);
    const left = Math.min(from.x, to.x) - halfX;
    const right = Math.max(from.x, to.x) + halfX;
    const top = Math.min(from.y, to.y) - halfY;
    const bottom = Math.max(from.y, to.y) + halfY;
    const dx = to.x - from.x;
    const dy = to.y - from.y;
    if (level.bounded) {
      const { cells, stride } = level;
      if (!(left >= 1 && top >= 1 && right < level.width + 1 && bottom < level.height + 1)) return false;
      for (let row = top | 0; row <= bottom; row++) {
        const enter = from.x + dx * (dy ? clamp((row - halfY - from.y) / dy, 0, 1) : 0);
        const leave = from.x + dx * (dy ? clamp((row + 1 + halfY - from.y) / dy, 0, 1) : 1);
        const last = row * stride + ((Math.max(enter, leave) + halfX) | 0);
        for (let cell = row * stride + ((Math.min(enter, leave) - halfX) | 0); cell <= last; cell++) {
          if (cells[cell]! & this.#mask) return false;
        }
      }
    }
    const { obstacles, tileWidth, tileHeight } = level;
    if (obstacles.count === 0) return true;
    const x0 = level.originX - tileWidth;
    const y0 = level.originY - tileHeight;
    const { boxes, found } = obstacles;
    const count = obstacles.gather(
      x0 + left * tileWidth,
      y0 + top * tileHeight,
      x0 + right * tileWidth,
      y0 + bottom * tileHeight,
      this.#mask,
    );
    // The boxes overlap the sweep's bounds, so the line's normal is the only separating axis left to test.
    for (let i = 0; i < count; i++) {
      const at = 4 * found[i]!;
      const boxX = (boxes[at + 2]! - boxes[at]!) / 2 / tileWidth;
      const boxY = (boxes[at + 3]! - boxes[at + 1]!) / 2 / tileHeight;
      const x = (boxes[at]! - x0) / tileWidth + boxX - from.x;
      const y = (boxes[at + 1]! - y0) / tileHeight + boxY - from.y;
      if (Math.abs(x * dy - y * dx) <= (boxX + halfX) * Math.abs(dy) + (boxY + halfY) * Math.abs(dx)) return false;
    }
    return true;
  }

  /**
   * Puts `out` at the nearest place to `wanted` where the body has whole free tiles, a short way off
   * unless `anywhere`. A place that it can walk to comes first, then one that is not through a wall.
   */
  snap(clearance: Clearance, wanted: TilePoint, out: TilePoint, anywhere: boolean): boolean {
    out.moved = false;
    out.x = wanted.x;
    out.y = wanted.y;
    if (this.#fitsAt(clearance, out)) return true;
    if (this.isClear(wanted, wanted, 1) && this.#search(clearance, wanted, out, 1, false, ANY_REGION)) return true;
    const inTheOpen = this.isClear(wanted, wanted, 0);
    const found =
      this.#search(clearance, wanted, out, inTheOpen ? 0 : -1, false, ANY_REGION) ||
      (anywhere && this.#search(clearance, wanted, out, -1, true, ANY_REGION));
    out.moved = Math.abs(out.x - wanted.x) + Math.abs(out.y - wanted.y) > 4 * EPSILON;
    return found;
  }

  /** Puts `out` at the nearest place to `wanted` among the cells of a region. */
  snapToRegion(clearance: Clearance, wanted: TilePoint, out: TilePoint, region: number): void {
    this.#search(clearance, wanted, out, -1, true, region);
  }

  /** Whether every block that the body lies in or between is open. It sets the point's cell. */
  #fitsAt({ level, open, columns, rows }: Clearance, point: TilePoint): boolean {
    const column = Math.floor(point.x - columns / 2 + 0.5);
    const row = Math.floor(point.y - rows / 2 + 0.5);
    if (!(column > 0 && row > 0 && column <= level.width && row <= level.height)) return false;
    const cell = level.stride * (row | 0) + (column | 0);
    const x = point.x - column - columns / 2;
    const y = point.y - row - rows / 2;
    const across = Math.abs(x) > columns / 2 - this.halfX + EPSILON ? (x < 0 ? -1 : 1) : 0;
    const down = Math.abs(y) > rows / 2 - this.halfY + EPSILON ? (y < 0 ? -level.stride : level.stride) : 0;
    point.cell = cell;
    return (open[cell]! & open[cell + across]! & open[cell + down]! & open[cell + across + down]!) === 1;
  }

  /** Looks in growing rings. `scale` is that of `isClear` for the way there, or -1 if it need not be clear. */
  #search(
    clearance: Clearance,
    wanted: TilePoint,
    out: TilePoint,
    scale: number,
    anywhere: boolean,
    region: number,
  ): boolean {
    const { level, open, columns, rows } = clearance;
    const { width, height, tileWidth, tileHeight } = level;
    const trial = this.#trial;
    const centreColumn = clamp(Math.floor(wanted.x - columns / 2 + 0.5), 1, width) | 0;
    const centreRow = clamp(Math.floor(wanted.y - rows / 2 + 0.5), 1, height) | 0;
    let best = anywhere
      ? Infinity
      : Math.max((SNAP_DISTANCE + this.halfX) * tileWidth, (SNAP_DISTANCE + this.halfY) * tileHeight);
    let found = false;
    for (let ring = 0; ring < width + height && (ring - 1) * Math.min(tileWidth, tileHeight) < best; ring++) {
      // A region that is far off is not looked for in the rings before it.
      if (ring === SECTOR && region !== ANY_REGION) {
        ring = Math.max(ring, clearance.regions.gapTo(centreColumn, centreRow, region));
      }
      for (let row = Math.max(1, centreRow - ring); row <= Math.min(height, centreRow + ring); row++) {
        const step = Math.abs(row - centreRow) === ring ? 1 : 2 * ring;
        // No place in a cell is nearer than this, so the corners of far rings are skipped.
        const down = Math.max(0, Math.abs(row - centreRow) - 1) * tileHeight;
        const reach = Math.min(ring, Math.sqrt(Math.max(0, best * best - down * down)) / tileWidth + 2) | 0;
        if (reach < ring && step > 1) continue;
        for (let column = centreColumn - reach; column <= centreColumn + reach; column += step) {
          const cell = row * level.stride + column;
          if (column < 1 || column > width || !open[cell]) continue;
          if (region !== ANY_REGION && clearance.regions.regionOf(cell) !== region) continue;
          // The body may straddle this block and the next, so try keeping each coordinate too.
          for (let keep = 0; keep < 3; keep++) {
            trial.x = keep === 1 ? wanted.x : clamp(wanted.x, column + this.halfX, column + columns - this.halfX);
            trial.y = keep === 2 ? wanted.y : clamp(wanted.y, row + this.halfY, row + rows - this.halfY);
            const distance = lengthOf((trial.x - wanted.x) * tileWidth, (trial.y - wanted.y) * tileHeight);
            if (distance >= best || (keep && !(this.#fitsAt(clearance, trial) && trial.cell === cell))) continue;
            if (scale >= 0 && !this.isClear(wanted, trial, scale)) continue;
            best = distance;
            found = true;
            out.x = trial.x;
            out.y = trial.y;
            out.cell = cell;
          }
        }
      }
    }
    return found;
  }
}
