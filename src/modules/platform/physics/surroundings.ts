import type { Entity } from '../../../core/ecs/index.ts';
import { Blocks, type Level, OWN_SHAPES } from '../../../core/space/index.ts';
import {
  CEILING,
  EDGE_SIZE,
  FACING,
  FLOOR,
  ONE_WAY_FLOOR,
  OWNER,
  RISEN,
  Terrain,
  TYPE,
  WALL,
  X0,
  X1,
  Y0,
  Y1,
} from './terrain.ts';

export const DECK_SIZE = 5;
/** The count of gathers starts again here, so that it stays a small integer. */
const MOST_GATHERS = 0x3fffffff;

/** The tops of a world's lifts: the left, right, y and entity of each, and how far it has risen in this tick. */
export class Decks {
  count = 0;
  values = new Float64Array(DECK_SIZE);
}

/** The cell that holds a place, given in cells, or the nearest of `count`. */
const cellAt = (place: number, count: number): number => (place > 0 ? (place < count ? place | 0 : count - 1) : 0);

/** Collects the edges near a box: those of shapes, slopes, obstacles and moving platforms. */
export class Surroundings {
  /** The box to look in. Numbers passed in fields are not boxed. */
  left = -0;
  top = -0;
  right = -0;
  bottom = -0;
  /** An obstacle to leave out: the body itself. */
  ignore: Entity = 0;
  decks: Decks = new Decks();
  /** What `gather` found, EDGE_SIZE numbers each, up to `end`.  */
  edges = new Float64Array(32 * EDGE_SIZE);
  end = 0;
  readonly terrain: Terrain;
  readonly #level: Level;
  /** By the place of each edge of the level, the number of the last `gather` that met it. */
  readonly #seen: Int32Array;
  #gathers = 0;

  constructor(level: Level) {
    this.#level = level;
    this.terrain = Terrain.of(level);
    this.#seen = new Int32Array(this.terrain.edges.length);
  }

  /** Whether there is nothing but tiles anywhere, so that `gather` would find nothing. */
  get onlyTiles(): boolean {
    return this.terrain.listed.length + this.#level.obstacles.count + this.decks.count === 0;
  }

  gather(): void {
    this.end = 0;
    if (this.terrain.listed.length > 0) this.#gatherLevel();
    if (this.#level.obstacles.count > 0) this.#gatherObstacles();
    if (this.decks.count > 0) this.#gatherDecks();
  }

  /** Whether the bounds of any edge meet the box. `gather` alone also finds those just above and below it. It keeps none. */
  meetsAny(): boolean {
    this.gather();
    const { edges, end, top, bottom } = this;
    this.end = 0;
    for (let at = 0; at < end; at += EDGE_SIZE) {
      const y0 = edges[at + Y0]!;
      const y1 = edges[at + Y1]!;
      if (Math.min(y0, y1) <= bottom && Math.max(y0, y1) >= top) return true;
    }
    return false;
  }

  /** Makes room for one more edge, and returns its place. */
  #add(facing: number, type: number): number {
    const at = this.end;
    if (at === this.edges.length) {
      const edges = new Float64Array(2 * at);
      edges.set(this.edges);
      this.edges = edges;
    }
    this.edges[at + FACING] = facing;
    this.edges[at + TYPE] = type;
    this.edges[at + OWNER] = this.edges[at + RISEN] = 0;
    this.end += EDGE_SIZE;
    return at;
  }

  #gatherLevel(): void {
    const { originX, originY, tileWidth, tileHeight, width, height, stride, cells } = this.#level;
    const { edges, starts, listed } = this.terrain;
    const seen = this.#seen;
    if (this.#gathers === MOST_GATHERS) {
      seen.fill(0);
      this.#gathers = 0;
    }
    const visit = ++this.#gathers;
    const first = cellAt((this.left - originX) / tileWidth, width);
    const last = cellAt((this.right - originX) / tileWidth, width);
    const bottom = cellAt((this.bottom - originY) / tileHeight, height);
    for (let row = cellAt((this.top - originY) / tileHeight, height); row <= bottom; row++) {
      const base = (row + 1) * stride + 1;
      for (let i = starts[base + first]!, end = starts[base + last + 1]!; i < end; i++) {
        const from = listed[i]!;
        if (seen[from] === visit) continue;
        seen[from] = visit;
        const owner = edges[from + OWNER]! | 0;
        if (edges[from + X0]! > this.right || edges[from + X1]! < this.left) continue;
        if (owner !== 0 && !(cells[owner]! & OWN_SHAPES)) continue;
        const at = this.#add(edges[from + FACING]! | 0, edges[from + TYPE]! | 0);
        for (let k = X0; k <= Y1; k++) this.edges[at + k] = edges[from + k]!;
      }
    }
  }

  #gatherObstacles(): void {
    const { obstacles } = this.#level;
    const count = obstacles.gather(this.left, this.top, this.right, this.bottom, Blocks.Movement);
    const { boxes, entities, found } = obstacles;
    for (let i = 0; i < count; i++) {
      const box = found[i]!;
      if (entities[box] === this.ignore) continue;
      // Left, right, top and bottom.
      for (let side = 0; side < 4; side++) {
        const at = side < 2 ? this.#add(2 * side - 1, WALL) : this.#add(0, side === 2 ? FLOOR : CEILING);
        this.edges[at + X0] = boxes[4 * box + (side === 1 ? 2 : 0)]!;
        this.edges[at + Y0] = boxes[4 * box + (side === 3 ? 3 : 1)]!;
        this.edges[at + X1] = boxes[4 * box + (side === 0 ? 0 : 2)]!;
        this.edges[at + Y1] = boxes[4 * box + (side === 2 ? 1 : 3)]!;
        this.edges[at + OWNER] = entities[box]!;
      }
    }
  }

  #gatherDecks(): void {
    const { count, values } = this.decks;
    for (let from = 0; from < DECK_SIZE * count; from += DECK_SIZE) {
      const y = values[from + 2]!;
      if (values[from]! > this.right || values[from + 1]! < this.left || y < this.top || y > this.bottom) continue;
      const at = this.#add(0, ONE_WAY_FLOOR);
      this.edges[at + X0] = values[from]!;
      this.edges[at + X1] = values[from + 1]!;
      this.edges[at + Y0] = this.edges[at + Y1] = y;
      this.edges[at + OWNER] = values[from + 3]!;
      this.edges[at + RISEN] = values[from + 4]!;
    }
  }
}
