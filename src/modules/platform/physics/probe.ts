import type { Entity } from '../../../core/ecs/index.ts';
import { Blocks, type Level, OWN_SHAPES } from '../../../core/space/index.ts';
import { Surroundings } from './surroundings.ts';
import {
  CEILING,
  EDGE_SIZE,
  FACING,
  FLOOR,
  HAZARD,
  LADDER,
  ONE_WAY,
  ONE_WAY_FLOOR,
  OWNER,
  RISEN,
  STEEP,
  STEEPEST,
  TYPE,
  WALL,
  X0,
  X1,
  Y0,
  Y1,
} from './terrain.ts';

/** Four steps of a 32-bit float, as a share of its size. */
const ROUNDING = 1 / 0x200000;
/** The extent that is assumed of open space, in world units. */
const OPEN_EXTENT = 0x4000;

/**
 * A box in a side view, and what it would meet along one axis. Walls, ceilings and level floors meet the whole box,
 * and a slope meets only the middle of its bottom. Set the fields, call `look`, then ask.
 */
export class Probe {
  /** The box's centre and half its size. Fields start as floats (-0 is one): with 0, a body's step allocates. */
  x = -0;
  y = -0;
  halfWidth = -0;
  halfHeight = -0;
  /** The move to test. The sweeps shorten it to what is free. */
  dx = -0;
  dy = -0;
  /** Whether one-way platforms let it fall through. */
  dropping = false;
  /** Whether `sweepAcross` stops at hazards. */
  shunsHazards = false;
  /** What `findFloor` found: its y, the entity that it belongs to or 0, and whether it is one-way. */
  floorY = -0;
  floorEntity: Entity = 0;
  floorIsOneWay = false;
  /** An overlap this thin is the rounding of a stored position, and counts as touching. */
  readonly skin: number = 0;
  readonly level: Level;
  readonly near: Surroundings;
  readonly marks: Uint8Array;
  /** The level's grid. These are read for every tile test, and faster here than from the level. */
  readonly #originX: number = 0;
  readonly #originY: number = 0;
  readonly #columns: number = 0;
  readonly #rows: number = 0;
  readonly #perColumn: number = 0;
  readonly #perRow: number = 0;
  /** The y down to which walls count. On a slope that is above the feet, as a corner of the box is in the ground. */
  #knee = -0;
  /** The highest y at which a level floor counts. */
  #highest = -0;
  /** From this y down to the slope under the box's middle, floors that only the box's side is over don't count. */
  #hiddenFrom = -0;

  constructor(level: Level) {
    const { originX, originY, width, height, tileWidth, tileHeight } = level;
    const extent = Math.max(Math.abs(originX) + width * tileWidth, Math.abs(originY) + height * tileHeight);
    this.level = level;
    this.near = new Surroundings(level);
    this.marks = this.near.terrain.marks;
    this.skin = ROUNDING * (level.bounded ? Math.max(extent, 128 * tileWidth) : OPEN_EXTENT);
    this.#originX = originX;
    this.#originY = originY;
    this.#columns = width;
    this.#rows = height;
    this.#perColumn = 1 / tileWidth;
    this.#perRow = 1 / tileHeight;
  }

  /** The column that holds an x. Outside the level it is the border's. */
  columnOf(x: number): number {
    const column = (x - this.#originX) * this.#perColumn + 1;
    return (column > 0 ? (column < this.#columns + 1 ? column | 0 : this.#columns + 1) : 0) - 1;
  }

  rowOf(y: number): number {
    const row = (y - this.#originY) * this.#perRow + 1;
    return (row > 0 ? (row < this.#rows + 1 ? row | 0 : this.#rows + 1) : 0) - 1;
  }

  /** A cell's marks, unless an edit has removed them. */
  marksAt(cell: number): number {
    return this.level.cells[cell]! & OWN_SHAPES ? this.marks[cell]! : 0;
  }

  /** Collects the edges that a move by `dx` and `dy` could meet. */
  look(): void {
    const { near } = this;
    near.end = 0;
    if (near.onlyTiles) return;
    const across = this.halfWidth + Math.abs(this.dx) + 2 * this.skin;
    const down = this.halfHeight + Math.abs(this.dy) + STEEPEST * across;
    if (this.#isClearOfEdges(across, down)) return;
    near.left = this.x - across;
    near.right = this.x + across;
    near.top = this.y - down;
    near.bottom = this.y + down;
    near.gather();
  }

  /** Whether there is surely no edge within these distances of the box's centre. */
  #isClearOfEdges(across: number, down: number): boolean {
    const { level, near } = this;
    if (level.obstacles.count + near.decks.count > 0) return false;
    const cells = near.terrain.clearance[(this.rowOf(this.y) + 1) * level.stride + this.columnOf(this.x) + 1]! - 1;
    return cells > across * this.#perColumn && cells > down * this.#perRow;
  }

  /** Shortens `dx` to the first wall. What the box already overlaps doesn't stop it. */
  sweepAcross(): void {
    const { level, skin } = this;
    const way = this.dx < 0 ? -1 : 1;
    this.#knee = this.y + this.halfHeight - skin;
    if (this.near.end > 0) this.#sweepEdgesAcross(way);
    if (!level.bounded) return;
    const front = this.x + way * this.halfWidth;
    const first = this.columnOf(front - way * skin);
    const last = this.columnOf(front + this.dx);
    if (way * (last - first) <= 0) return;
    const { cells, stride } = level;
    const bottom = this.rowOf(this.#knee);
    const top = Math.min(bottom, this.rowOf(this.y - this.halfHeight + skin));
    for (let column = first + way; column !== last + way; column += way) {
      for (let row = top, cell = (top + 1) * stride + column + 1; row <= bottom; row++, cell += stride) {
        if (!(cells[cell]! & Blocks.Movement) && !(this.shunsHazards && this.marksAt(cell) & HAZARD)) continue;
        const gap = way * (level.originX + (way > 0 ? column : column + 1) * level.tileWidth - front);
        this.dx = way * Math.min(way * this.dx, Math.max(0, gap));
        return;
      }
    }
  }

  /** Shortens an upward `dy` to the first ceiling. */
  sweepUp(): void {
    const { level, skin } = this;
    this.#knee = Infinity;
    if (this.near.end > 0) this.#raiseKnee(0);
    // On a slope, the whole front of a wide and flat box may be in the ground.
    const head = Math.min(this.y - this.halfHeight, this.#knee);
    const left = this.x - this.halfWidth + skin;
    const right = this.x + this.halfWidth - skin;
    const { edges, end } = this.near;
    for (let at = 0; at < end; at += EDGE_SIZE) {
      const x0 = edges[at + X0]!;
      const x1 = edges[at + X1]!;
      if (edges[at + TYPE] !== CEILING || x0 >= right || x1 <= left) continue;
      const slope = (edges[at + Y1]! - edges[at + Y0]!) / (x1 - x0);
      const lowest = edges[at + Y0]! + slope * ((slope > 0 ? Math.min(x1, right) : Math.max(x0, left)) - x0);
      if (lowest <= head + 2 * skin) this.dy = Math.max(this.dy, Math.min(0, lowest - head));
    }
    if (!level.bounded) return;
    for (let row = this.rowOf(head + skin) - 1, last = this.rowOf(head + this.dy); row >= last; row--) {
      const base = (row + 1) * level.stride + 1;
      for (let cell = base + this.columnOf(left), stop = base + this.columnOf(right); cell <= stop; cell++) {
        if (!(level.cells[cell]! & Blocks.Movement)) continue;
        this.dy = Math.max(this.dy, Math.min(0, level.originY + (row + 1) * level.tileHeight - head));
        return;
      }
    }
  }

  /**
   * Looks for the first floor down to `dy` below the feet, for a box that has just moved across by `dx`. A slope that
   * this move took it into counts too, so the floor may be above the feet.
   */
  findFloor(): boolean {
    const feet = this.y + this.halfHeight;
    this.floorY = Infinity;
    this.#highest = feet - this.skin;
    this.#hiddenFrom = Infinity;
    if (this.near.end > 0) this.#findEdgeFloor();
    if (this.level.bounded) this.#findTileFloor();
    return this.floorY <= feet + this.dy + this.skin;
  }

  /** Whether the box is clear of walls, and its feet are not under a slope. */
  fits(): boolean {
    const { level, skin } = this;
    const left = this.x - this.halfWidth + 2 * skin;
    const right = this.x + this.halfWidth - 2 * skin;
    const top = this.y - this.halfHeight + 2 * skin;
    this.dx = this.dy = 0;
    this.look();
    this.#knee = this.y + this.halfHeight - 2 * skin;
    if (this.near.end > 0 && this.#crossesEdge()) return false;
    if (!level.bounded) return true;
    for (let row = this.rowOf(top), last = this.rowOf(this.#knee); row <= last; row++) {
      const base = (row + 1) * level.stride + 1;
      for (let cell = base + this.columnOf(left), stop = base + this.columnOf(right); cell <= stop; cell++) {
        if (level.cells[cell]! & Blocks.Movement) return false;
      }
    }
    return true;
  }

  /** Whether the box is in a hazard, or stands on a solid one. */
  touchesHazard(): boolean {
    const { level, skin } = this;
    if (!this.near.terrain.hasHazards) return false;
    const first = this.columnOf(this.x - this.halfWidth + 2 * skin);
    const last = this.columnOf(this.x + this.halfWidth - 2 * skin);
    const bottom = this.rowOf(this.y + this.halfHeight - 2 * skin);
    const under = this.rowOf(this.y + this.halfHeight + 2 * skin);
    for (let row = this.rowOf(this.y - this.halfHeight + 2 * skin); row <= under; row++) {
      for (let cell = level.cellIndex(first, row), stop = cell + last - first; cell <= stop; cell++) {
        if (this.marksAt(cell) & HAZARD && (row <= bottom || level.cells[cell]! & Blocks.Movement)) return true;
      }
    }
    return false;
  }

  /** Whether the middle of its feet is in a ladder's tile: just above them, or with `below` just under them. */
  atLadder(below: boolean): boolean {
    if (!this.near.terrain.hasLadders) return false;
    const row = this.rowOf(this.y + this.halfHeight + (below ? 2 : -2) * this.skin);
    return (this.marksAt(this.level.cellIndex(this.columnOf(this.x), row)) & LADDER) !== 0;
  }

  #findTileFloor(): void {
    const { level, skin } = this;
    const lowest = Math.min(this.floorY, this.y + this.halfHeight + this.dy + skin);
    for (let row = this.rowOf(this.#highest) + 1, last = this.rowOf(lowest); row <= last; row++) {
      const y = level.originY + row * level.tileHeight;
      const reach = y >= this.#hiddenFrom ? 0 : this.halfWidth - skin;
      const base = (row + 1) * level.stride + 1;
      let found = 0;
      for (
        let cell = base + this.columnOf(this.x - reach), stop = base + this.columnOf(this.x + reach);
        cell <= stop;
        cell++
      ) {
        if (level.cells[cell]! & Blocks.Movement) found = 2;
        else if (found === 0 && !this.dropping && this.marksAt(cell) & ONE_WAY) found = 1;
      }
      if (found === 0) continue;
      this.floorY = y;
      this.floorEntity = 0;
      this.floorIsOneWay = found === 1;
      return;
    }
  }

  #findEdgeFloor(): void {
    const { x, skin, halfWidth } = this;
    const { edges, end } = this.near;
    const feet = this.y + this.halfHeight;
    const before = x - this.dx;
    // First the slopes: those that the move began on, which may have led up to a floor, and the one that it ends on.
    for (let at = 0; at < end; at += EDGE_SIZE) {
      const x0 = edges[at + X0]!;
      const x1 = edges[at + X1]!;
      const y0 = edges[at + Y0]!;
      if (edges[at + TYPE]! > FLOOR || y0 === edges[at + Y1] || x0 > Math.max(x, before) || x1 < Math.min(x, before))
        continue;
      if (this.dropping && edges[at + TYPE] === ONE_WAY_FLOOR) continue;
      const slope = (edges[at + Y1]! - y0) / (x1 - x0);
      const y = y0 + slope * (Math.min(Math.max(x, x0), x1) - x0);
      if (y < feet - STEEPEST * Math.abs(this.dx) - 2 * skin) continue;
      this.#highest = Math.min(this.#highest, y - skin);
      if (x < x0 || x > x1 || y >= this.floorY) continue;
      this.#hiddenFrom = y - halfWidth * Math.abs(slope) - 2 * skin;
      this.floorY = y;
      this.floorEntity = 0;
      this.floorIsOneWay = edges[at + TYPE] === ONE_WAY_FLOOR;
    }
    for (let at = 0; at < end; at += EDGE_SIZE) {
      const type = edges[at + TYPE]!;
      const x0 = edges[at + X0]!;
      const x1 = edges[at + X1]!;
      if (type > STEEP || x0 >= x + halfWidth - skin || x1 <= x - halfWidth + skin) continue;
      if (this.dropping && type === ONE_WAY_FLOOR) continue;
      const slope = (edges[at + Y1]! - edges[at + Y0]!) / (x1 - x0);
      const contact = type === STEEP ? x - Math.sign(slope) * (halfWidth - skin) : x;
      const y = edges[at + Y0]! + slope * (Math.min(Math.max(contact, x0), x1) - x0);
      if (y + edges[at + RISEN]! < this.#highest || y >= this.floorY || (y >= this.#hiddenFrom && (x < x0 || x > x1)))
        continue;
      this.floorY = y;
      this.floorEntity = edges[at + OWNER]!;
      this.floorIsOneWay = type === ONE_WAY_FLOOR;
    }
  }

  /** Raises the knee above the slopes under the box that rise in a direction, or with 0 in either. */
  #raiseKnee(way: number): void {
    const { x, skin } = this;
    const { edges, end } = this.near;
    const reach = this.halfWidth + Math.abs(this.dx);
    for (let at = 0; at < end; at += EDGE_SIZE) {
      const x0 = edges[at + X0]!;
      const x1 = edges[at + X1]!;
      if (edges[at + TYPE]! > FLOOR || x0 > x + reach || x1 < x - reach) continue;
      const slope = (edges[at + Y1]! - edges[at + Y0]!) / (x1 - x0);
      // A slope whose top the box's middle has passed is behind it.
      if (slope === 0 || slope * way > 0 || (slope < 0 ? x > x1 : x < x0)) continue;
      const y = edges[at + Y0]! + slope * (x - x0);
      if (y >= this.y + this.halfHeight - Math.abs(slope * this.dx) - 2 * skin)
        this.#knee = Math.min(this.#knee, y - reach * Math.abs(slope) - 2 * skin);
    }
  }

  #sweepEdgesAcross(way: number): void {
    this.#raiseKnee(way);
    const { skin } = this;
    const { edges, end } = this.near;
    const bottom = this.#knee;
    const top = Math.min(this.y - this.halfHeight + skin, bottom - skin);
    const front = this.x + way * this.halfWidth;
    for (let at = 0; at < end; at += EDGE_SIZE) {
      const type = edges[at + TYPE]!;
      const y0 = edges[at + Y0]!;
      const y1 = edges[at + Y1]!;
      if (type === ONE_WAY_FLOOR || Math.max(y0, y1) <= top || Math.min(y0, y1) >= bottom) continue;
      // The near end of any edge stops the box. The rest of it does if it faces the box, and is no floor.
      const nearY = way > 0 ? y0 : y1;
      let x = edges[at + (way > 0 ? X0 : X1)]!;
      if (type === WALL ? edges[at + FACING] === way : nearY <= top || nearY >= bottom) {
        if (type === FLOOR || edges[at + FACING] !== -way) continue;
        x = edges[at + X0]! + ((edges[at + X1]! - edges[at + X0]!) * ((nearY <= top ? top : bottom) - y0)) / (y1 - y0);
      }
      const gap = way * (x - front);
      if (gap >= -2 * skin) this.dx = way * Math.min(way * this.dx, Math.max(0, gap));
    }
  }

  #crossesEdge(): boolean {
    this.#raiseKnee(0);
    const { x, skin } = this;
    const { edges, end } = this.near;
    const left = x - this.halfWidth + 2 * skin;
    const right = x + this.halfWidth - 2 * skin;
    const top = this.y - this.halfHeight + 2 * skin;
    const feet = this.y + this.halfHeight - 2 * skin;
    for (let at = 0; at < end; at += EDGE_SIZE) {
      const type = edges[at + TYPE]!;
      const x0 = edges[at + X0]!;
      const x1 = edges[at + X1]!;
      const y0 = edges[at + Y0]!;
      if (type === ONE_WAY_FLOOR || x0 >= right || x1 <= left) continue;
      const slope = type === WALL ? 0 : (edges[at + Y1]! - y0) / (x1 - x0);
      const sloped = type === FLOOR && slope !== 0;
      const a = y0 + slope * (Math.min(Math.max(sloped ? x : left, x0), x1) - x0);
      const b = type === WALL ? edges[at + Y1]! : y0 + slope * (Math.min(Math.max(sloped ? x : right, x0), x1) - x0);
      // An obstacle's bottom follows its top, and a box between the two is inside it.
      const bottom = type === FLOOR && edges[at + OWNER] !== 0 ? edges[at + EDGE_SIZE + Y0]! : Math.max(a, b);
      if (bottom > top && Math.min(a, b) < (sloped && x >= x0 && x <= x1 ? feet : this.#knee)) return true;
    }
    return false;
  }
}
