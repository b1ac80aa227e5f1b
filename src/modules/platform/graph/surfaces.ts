import { clamp } from '../../../core/math/index.ts';
import { Blocks } from '../../../core/space/index.ts';
import type { Body } from '../physics/body.ts';
import { EDGE_SIZE, FLOOR, LADDER, ONE_WAY, TYPE, X0, X1, Y0, Y1 } from '../physics/terrain.ts';
import type { Link } from './link.ts';

/** Surfaces are cut at every this many columns, which keeps each one's links near it and an edit's effects local. */
const CHUNK = 16;

/** A straight stretch of floor on which a body can stand, or one rung of a ladder. */
export class Surface {
  /** `left` and `right` bound the x of the body's centre, and `y` is that centre's at `left`. */
  readonly left: number = 0;
  readonly right: number = 0;
  readonly y: number = 0;
  readonly slope: number = 0;
  /** The part of it on which the body's middle is over the floor. */
  safeLeft = 0;
  safeRight = 0;
  /** For a rung, a number that the rungs of its ladder share. Otherwise 0. */
  ladder = 0;
  /** Whether it is a lift at one of its stops. */
  docked = false;
  /** Its ways out, once they have been found. */
  links: Link[] | undefined = undefined;
  /** What a search reads of each link, side by side in memory: where it leads, and its left, right, toX and cost. */
  targets: Surface[] = [];
  numbers: number[] = [];
  /** A search's notes: its number, the least cost so far, the x of that arrival, and the step that led to it. */
  visit = 0;
  closed = false;
  cost = 0;
  entry = 0;
  previous: Surface | undefined = undefined;
  via: Link | undefined = undefined;

  constructor(left: number, right: number, y: number, slope: number) {
    this.left = left;
    this.right = right;
    this.y = y;
    this.slope = slope;
    this.safeLeft = left;
    this.safeRight = right;
  }

  setLinks(links: Link[]): void {
    this.links = links;
    this.targets = [];
    this.numbers = [];
    for (const { to, left, right, toX, cost } of links) {
      this.targets.push(to);
      this.numbers.push(left, right, toX, cost);
    }
  }

  yAt(x: number): number {
    if (this.slope === 0) return this.y;
    return this.y + this.slope * (Math.min(Math.max(x, this.left), this.right) - this.left);
  }

  equals(other: Surface): boolean {
    const line =
      this.left === other.left && this.right === other.right && this.y === other.y && this.slope === other.slope;
    return (
      line && this.safeLeft === other.safeLeft && this.safeRight === other.safeRight && this.ladder === other.ladder
    );
  }
}

const NONE: readonly Surface[] = [];

/** Finds where a body can stand, one row of one chunk at a time, when it is first asked. */
export class Surfaces {
  /** How far short of falling off a surface ends. */
  readonly lip: number = 0;
  readonly chunksAcross: number = 0;
  /** By `row * chunksAcross + chunk`. A surface is in the row that its floor tops or crosses, down to the border's. */
  readonly chunks: (readonly Surface[] | undefined)[];
  readonly #body: Body;
  readonly #climbs: boolean;

  /** `step` is how far the body walks in a tick. */
  constructor(body: Body, step: number, climbs: boolean) {
    this.#body = body;
    this.#climbs = climbs && body.near.terrain.hasLadders;
    this.lip = Math.max(4 * body.skin, Math.min(body.level.tileWidth / 64, step / 4, body.halfWidth / 2));
    this.chunksAcross = Math.ceil(body.level.width / CHUNK);
    this.chunks = new Array(this.chunksAcross * (body.level.height + 1)).fill(undefined);
  }

  chunkOf(x: number): number {
    const chunk = (this.#body.columnOf(x) / CHUNK) | 0;
    return chunk > 0 && chunk === this.chunksAcross ? chunk - 1 : chunk;
  }

  /** The row that holds the surfaces on which the body's centre is at a y. */
  rowOf(y: number): number {
    return Math.max(0, this.#body.rowOf(y + this.#body.halfHeight + 2 * this.#body.skin));
  }

  in(row: number, chunk: number): readonly Surface[] {
    const index = row * this.chunksAcross + chunk;
    this.chunks[index] ??= this.find(row, chunk);
    return this.chunks[index];
  }

  /** The floor, or the rung, that is nearest to a body's centre and within `slack` of it on each axis. */
  at(x: number, y: number, slack: number, rung = false): Surface | undefined {
    let best: Surface | undefined;
    let least = Infinity;
    if (this.chunksAcross === 0) return best;
    for (let row = this.rowOf(y - slack), last = this.rowOf(y + slack); row <= last; row++) {
      for (let chunk = this.chunkOf(x - slack), end = this.chunkOf(x + slack); chunk <= end; chunk++) {
        const surfaces = this.in(row, chunk);
        for (let i = 0; i < surfaces.length; i++) {
          const surface = surfaces[i]!;
          const across = Math.max(surface.left - x, x - surface.right, 0);
          const down = Math.abs(surface.yAt(x) - y);
          if (across > slack || down > slack || across + down >= least || surface.ladder > 0 !== rung) continue;
          best = surface;
          least = across + down;
        }
      }
    }
    return best;
  }

  /** Works out a chunk's surfaces as the level is. */
  find(row: number, chunk: number): readonly Surface[] {
    const body = this.#body;
    const { level, near, halfWidth, skin } = body;
    const first = chunk * CHUNK;
    const last = Math.min(level.width, first + CHUNK);
    const left = level.originX + first * level.tileWidth;
    const right = level.originX + last * level.tileWidth;
    const top = level.originY + row * level.tileHeight;
    near.left = left - halfWidth;
    near.right = right + halfWidth;
    near.top = top - 2 * body.halfHeight - skin;
    near.bottom = top + level.tileHeight;
    near.gather();
    const corners = this.#tileCorners(row, left, right);
    const found = corners.length + near.end > 0 ? this.#findFloors(corners, left, right, top) : [];
    for (let column = first; this.#climbs && column < last; column++) this.#addRung(found, column, row);
    return found.length > 0 ? found : NONE;
  }

  /** The floors from `left` to `right` in the row that starts at `top`, from its tiles' corners and the edges in hand. */
  #findFloors(corners: number[], left: number, right: number, top: number): Surface[] {
    const { level, near, halfWidth, skin } = this.#body;
    const bottom = top + level.tileHeight;
    const edges = near.edges.slice(0, near.end);
    const found: Surface[] = [];
    const heights = new Set(corners.length > 0 ? [top] : []);
    const slopes = new Map<string, [number, number, number, number]>();
    for (let at = 0; at < edges.length; at += EDGE_SIZE) {
      const [x0, y0, x1, y1] = [edges[at + X0]!, edges[at + Y0]!, edges[at + X1]!, edges[at + Y1]!];
      corners.push(x0, x1);
      if (edges[at + TYPE]! > FLOOR) continue;
      for (const y of [y0, y1]) if (y >= top - 2 * skin && y < bottom - 2 * skin) heights.add(y);
      if (y0 === y1) continue;
      const slope = (y1 - y0) / (x1 - x0);
      const [a, b] = [x0 + (top - y0) / slope, x0 + (bottom - y0) / slope];
      const [from, to] = [Math.max(left, x0, Math.min(a, b)), Math.min(right, x1, Math.max(a, b))];
      if (to - from > skin) slopes.set([x0, y0, x1, y1].join(), [from, to, y0 + slope * (from - x0), slope]);
    }
    if (heights.size + slopes.size > 0) {
      if (edges.length > 0) for (let x = left; x <= right; x += level.tileWidth) corners.push(x);
      const stops = new Float64Array(3 * corners.length);
      for (let i = 0; i < stops.length; i++) stops[i] = corners[(i / 3) | 0]! + ((i % 3) - 1) * halfWidth;
      stops.sort();
      for (const y of heights) this.#scan(found, stops, left, right, y, 0, edges.length > 0);
      for (const line of slopes.values()) this.#scan(found, stops, ...line, true);
    }
    return found;
  }

  /** The x of each column line at which the floor of a row, or the room above it, changes. Empty without a floor. */
  #tileCorners(row: number, left: number, right: number): number[] {
    const body = this.#body;
    const { level } = body;
    const { cells, stride } = level;
    const head = body.rowOf(level.originY + row * level.tileHeight - 2 * body.halfHeight + 2 * body.skin);
    const corners: number[] = [];
    const first = body.columnOf(left - body.halfWidth);
    const last = body.columnOf(right + body.halfWidth);
    let floored = false;
    for (let cell = level.cellIndex(first, row), end = cell + last - first; cell <= end && !floored; cell++) {
      floored =
        !(cells[cell - stride]! & Blocks.Movement) &&
        (cells[cell]! & Blocks.Movement || body.marksAt(cell) & ONE_WAY) !== 0;
    }
    if (!floored) return corners;
    corners.push(left, right);
    for (let column = first + 1; column <= last; column++) {
      for (let cell = level.cellIndex(column, head), end = level.cellIndex(column, row); cell <= end; cell += stride) {
        if (!((cells[cell]! ^ cells[cell - 1]!) & Blocks.Movement) && body.marksAt(cell) === body.marksAt(cell - 1))
          continue;
        corners.push(level.originX + column * level.tileWidth);
        break;
      }
    }
    return corners;
  }

  /** Whether the body can stand with the middle of its feet at a point. */
  #stands(x: number, floor: number): boolean {
    const body = this.#body;
    body.x = x;
    body.y = floor - body.halfHeight;
    body.dropping = false;
    return body.fits() && body.findFloor() && Math.abs(body.floorY - floor) <= 2 * body.skin && !body.touchesHazard();
  }

  /**
   * Adds the parts of a straight line on which the body can stand. That changes only at `stops`, so it tests each of
   * those and a point between each two. With `slanted` walls about, it tests both ends of each stretch instead.
   */
  #scan(
    found: Surface[],
    stops: Float64Array,
    from: number,
    to: number,
    y: number,
    slope: number,
    slanted: boolean,
  ): void {
    const { lip } = this;
    const stands = (x: number): boolean => this.#stands(x, y + slope * (x - from));
    let left = Infinity;
    let right = -Infinity;
    const close = (): void => {
      // A point at the chunk's edge, or where a slope meets a floor, belongs to the surface that goes on from it.
      const sliver = right - left < 2 * lip && (slanted || left === from || right === to);
      if (left <= right && !(sliver && right - left < lip))
        found.push(this.#surface(left, right, y + slope * (left - from), slope));
      left = Infinity;
      right = -Infinity;
    };
    const extend = (ok: boolean, a: number, b: number): void => {
      if (ok) {
        left = Math.min(left, a);
        right = Math.max(right, b);
      } else close();
    };
    let last = from;
    extend(stands(from), from, from);
    for (let i = 0; last < to; i++) {
      const x = Math.min(i < stops.length ? stops[i]! : to, to);
      if (x <= last) continue;
      const inset = Math.min(lip, (x - last) / 2);
      extend(slanted ? stands(last + inset) && stands(x - inset) : stands((last + x) / 2), last + inset, x - inset);
      extend(stands(x), x, x);
      last = x;
    }
    close();
  }

  #surface(left: number, right: number, floor: number, slope: number): Surface {
    const body = this.#body;
    const surface = new Surface(Math.fround(left), Math.fround(right), floor - body.halfHeight, slope);
    const overhangs = (x: number): boolean => slope === 0 && !this.#stands(x, floor) && body.fits();
    const margin = body.halfWidth + body.level.tileWidth / 8;
    const safeLeft = overhangs(left - 2 * this.lip) ? left + margin : left;
    const safeRight = overhangs(right + 2 * this.lip) ? right - margin : right;
    const middle = clamp((safeLeft + safeRight) / 2, left, right);
    surface.safeLeft = Math.fround(Math.min(safeLeft, middle));
    surface.safeRight = Math.fround(Math.max(safeRight, middle));
    return surface;
  }

  /** A ladder has a rung at the top and the bottom of each of its tiles. */
  #addRung(found: Surface[], column: number, row: number): void {
    const body = this.#body;
    const { level, marks } = body;
    let cell = level.cellIndex(column, row);
    if (!(body.marksAt(cell) & LADDER)) cell -= level.stride;
    if (!(body.marksAt(cell) & LADDER)) return;
    const middle = level.originX + (column + 0.5) * level.tileWidth;
    // A body wider than the ladder may have to hold it off centre, to keep clear of a wall.
    const shift = clamp(body.halfWidth - level.tileWidth / 2, 0, 0.49 * level.tileWidth);
    body.y = level.originY + row * level.tileHeight - body.halfHeight;
    for (const x of [middle, middle - shift, middle + shift]) {
      body.x = Math.fround(x);
      if (!body.fits() || body.touchesHazard()) continue;
      const rung = new Surface(body.x, body.x, body.y, 0);
      while (marks[cell - level.stride]! & LADDER) cell -= level.stride;
      rung.ladder = cell;
      found.push(rung);
      return;
    }
  }
}
