import type { Entity } from '../ecs/index.ts';
import { Blocks, type Level } from './level.ts';

/** Four steps of a 32-bit float, as a share of its size. */
const ROUNDING = 1 / 0x200000;

/**
 * Moves a box along a straight line until it meets a tile, a shape or an obstacle, however long the line is.
 * Touching is not a hit, and what the box overlaps at the start doesn't stop it. Set the fields, call
 * `run`, and read the results: numbers passed in fields are not boxed.
 */
export class Sweep {
  // Fields start as floats (-0 is one), or the engine throws away its compiled code as each becomes one.
  /** The box's centre and half its size, in world units. */
  x = -0;
  y = -0;
  halfWidth = -0;
  halfHeight = -0;
  /** The whole move. */
  dx = -0;
  dy = -0;
  /** What stops it, as `Blocks` flags. */
  mask: number = Blocks.Movement;
  /** An obstacle entity that doesn't: the mover itself. */
  ignore: Entity = 0;

  /** The share of the move that is free, from 0 to 1. */
  time = 0.5;
  /** The axis on which it was stopped: for a slanted wall, the one nearer its normal. */
  hitAxis: 'x' | 'y' = 'x';
  /** The unit normal of what stopped it, which points back at the box. */
  normalX = -0;
  normalY = -0;
  /** The index of the level's shape that stopped it, or -1. */
  hitShape = -1;
  /** The obstacle that stopped it, or 0 if that was the tile at `hitColumn`, `hitRow`. */
  hitEntity: Entity = 0;
  hitColumn = 0;
  hitRow = 0;

  readonly level: Level;
  /** An overlap this thin is the rounding of a stored position, and counts as touching. */
  skin = -0;
  /** The half size, made thick enough that a point cannot slip along the seam between two walls. */
  reachX = -0;
  reachY = -0;

  constructor(level: Level) {
    this.level = level;
  }

  /** Whether anything stops the move. */
  run(): boolean {
    this.measure();
    this.time = 1;
    if (this.level.bounded) this.#runTiles();
    if (this.level.obstacles.count > 0) this.#runObstacles();
    if (this.time < 1) {
      const acrossX = this.hitAxis === 'x';
      this.normalX = acrossX ? (this.dx < 0 ? 1 : -1) : 0;
      this.normalY = acrossX ? 0 : this.dy < 0 ? 1 : -1;
    }
    this.hitShape = -1;
    this.level.geometry?.sweep(this);
    return this.time < 1;
  }

  /** Whether the box overlaps anything where it is. */
  overlaps(): boolean {
    this.measure();
    const { level, x, y } = this;
    const reachX = this.reachX - this.skin;
    const reachY = this.reachY - this.skin;
    if (level.bounded) {
      const { originX, originY, tileWidth, tileHeight } = level;
      const left = Math.floor((x - reachX - originX) / tileWidth);
      const right = Math.floor((x + reachX - originX) / tileWidth);
      const top = Math.floor((y - reachY - originY) / tileHeight);
      if (this.#blocked(left, top, right, Math.floor((y + reachY - originY) / tileHeight))) return true;
    }
    if (level.geometry?.overlaps(this)) return true;
    const { obstacles } = level;
    if (obstacles.count === 0) return false;
    const count = obstacles.gather(x - reachX, y - reachY, x + reachX, y + reachY, this.mask);
    return count > 1 || (count === 1 && obstacles.entities[obstacles.found[0]!] !== this.ignore);
  }

  /** Sets `skin` and the reach. */
  measure(): void {
    const { bounded, originX, originY, width, height, tileWidth, tileHeight } = this.level;
    const extent = bounded
      ? Math.max(Math.abs(originX) + width * tileWidth, Math.abs(originY) + height * tileHeight)
      : 2 * Math.max(Math.abs(this.x), Math.abs(this.y), tileWidth);
    this.skin = extent * ROUNDING;
    this.reachX = Math.max(this.halfWidth, 2 * this.skin);
    this.reachY = Math.max(this.halfHeight, 2 * this.skin);
  }

  #blocked(left: number, top: number, right: number, bottom: number): boolean {
    const { level } = this;
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        if (level.contains(column, row) && !(level.cells[level.cellIndex(column, row)]! & this.mask)) continue;
        this.hitColumn = column;
        this.hitRow = row;
        return true;
      }
    }
    return false;
  }

  /** Steps the box's leading edges from grid line to grid line, testing the tiles that each enters. */
  #runTiles(): void {
    const { x, y, dx, dy } = this;
    // Not `columnAt` and `rowAt`, whose arguments are boxed wherever the engine doesn't inline them.
    const { originX, originY, tileWidth, tileHeight } = this.level;
    const innerX = this.reachX - this.skin;
    const innerY = this.reachY - this.skin;
    const stepX = dx < 0 ? -1 : 1;
    const stepY = dy < 0 ? -1 : 1;
    // The furthest column and row that the box is in so far.
    let column = Math.floor((x + stepX * innerX - originX) / tileWidth);
    let row = Math.floor((y + stepY * innerY - originY) / tileHeight);
    for (;;) {
      const lineX = originX + (dx < 0 ? column : column + 1) * tileWidth;
      const lineY = originY + (dy < 0 ? row : row + 1) * tileHeight;
      const timeX = dx === 0 ? Infinity : (lineX - x - stepX * this.reachX) / dx;
      const timeY = dy === 0 ? Infinity : (lineY - y - stepY * this.reachY) / dy;
      const time = Math.max(0, Math.min(timeX, timeY));
      if (!(time < 1)) return;
      if (timeX <= timeY) {
        column += stepX;
        const trailing = Math.floor((y + dy * time - stepY * innerY - originY) / tileHeight);
        if (!this.#blocked(column, Math.min(row, trailing), column, Math.max(row, trailing))) continue;
      } else {
        row += stepY;
        const trailing = Math.floor((x + dx * time - stepX * innerX - originX) / tileWidth);
        if (!this.#blocked(Math.min(column, trailing), row, Math.max(column, trailing), row)) continue;
      }
      this.time = time;
      this.hitAxis = timeX <= timeY ? 'x' : 'y';
      this.hitEntity = 0;
      return;
    }
  }

  #runObstacles(): void {
    const { x, y, dx, dy } = this;
    const { obstacles } = this.level;
    const skin = this.skin;
    const count = obstacles.gather(
      x + Math.min(0, dx * this.time) - this.reachX,
      y + Math.min(0, dy * this.time) - this.reachY,
      x + Math.max(0, dx * this.time) + this.reachX,
      y + Math.max(0, dy * this.time) + this.reachY,
      this.mask,
    );
    const { boxes, entities, found } = obstacles;
    for (let i = 0; i < count; i++) {
      const box = found[i]!;
      if (entities[box] === this.ignore) continue;
      // The distances along the move to the near and far side of the box, grown by the mover.
      const nearX = (dx < 0 ? x - boxes[4 * box + 2]! : boxes[4 * box]! - x) - this.reachX;
      const farX = (dx < 0 ? x - boxes[4 * box]! : boxes[4 * box + 2]! - x) + this.reachX;
      const nearY = (dy < 0 ? y - boxes[4 * box + 3]! : boxes[4 * box + 1]! - y) - this.reachY;
      const farY = (dy < 0 ? y - boxes[4 * box + 1]! : boxes[4 * box + 3]! - y) + this.reachY;
      if (farX <= skin || farY <= skin) continue;
      const enterX = nearX < -skin ? -Infinity : dx === 0 ? Infinity : nearX / Math.abs(dx);
      const enterY = nearY < -skin ? -Infinity : dy === 0 ? Infinity : nearY / Math.abs(dy);
      const time = Math.max(0, enterX, enterY);
      if (Math.max(enterX, enterY) === -Infinity || time >= this.time) continue;
      if (time * Math.abs(dx) >= farX - skin || time * Math.abs(dy) >= farY - skin) continue;
      this.time = time;
      this.hitAxis = enterX >= enterY ? 'x' : 'y';
      this.hitEntity = entities[box]!;
    }
  }
}
