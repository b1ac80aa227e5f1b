import { checkInteger, checkNumber, checkPositive, FoecraftError, hashText, mix, type Point } from '../math/index.ts';
import type { LevelShape, ShapeGeometry } from './geometry.ts';
import type { Layout, Orientation } from './layout.ts';
import { Obstacles } from './obstacles.ts';

/** What a tile or an obstacle stops. Combine them with `|`: glass is `Blocks.Movement | Blocks.Shots`. */
export const Blocks = { Nothing: 0, Movement: 1, Sight: 2, Shots: 4, Sound: 8, Everything: 15 } as const;

/** A cell's bit for "an obstacle or a shape that stops movement overlaps this tile", so that paths go round it. */
export const OCCUPIED = 16;

/** A cell's bit for "this tile has collision shapes or a platform of its own". An edit of what the tile blocks clears it. */
export const OWN_SHAPES = 128;

/** The cell bits that keep paths and flow fields out of a tile. */
export const IMPASSABLE = Blocks.Movement | OCCUPIED;

/** The most tiles along one side of a level. The exact ray test relies on it to stay within 32 bits. */
export const MAX_LEVEL_SIDE = 4096;

export interface LevelOptions {
  /** The size in tiles, each from 1 to 4,096. */
  width: number;
  height: number;
  /** A tile's size in world units. */
  tileWidth: number;
  tileHeight: number;
  /** Where tile (0, 0) begins, in world units. Default 0. */
  originX?: number;
  originY?: number;
  /** What each tile stops, as `Blocks` flags, row by row. Default: nothing. */
  blocks?: ArrayLike<number>;
  /** What crossing each tile costs a path, row by row: 1 for plain ground, 3 for mud, 0.5 for a road. */
  costs?: ArrayLike<number>;
}

/** What a tile does in a side view, to bodies with legs. */
export interface PlatformOptions {
  /** Its top stops them from falling, and nothing else. */
  readonly oneWay?: boolean;
  /** They can climb it. A ladder's top is a one-way platform. */
  readonly ladder?: boolean;
  /** Their paths keep out of it, and one that touches it raises `hazard`. */
  readonly hazard?: boolean;
  /** The floor's height at its left and right edges, as shares of the tile. Below it is solid, unless it is `oneWay`. */
  readonly slope?: readonly number[];
}

/** A one-way platform, a ladder, a slope or a hazard. It goes when `setTile` changes what its tile blocks. */
export interface PlatformTile extends PlatformOptions {
  readonly column: number;
  readonly row: number;
}

/** Returns `cost` if a tile may have it. */
export function checkCost(what: string, cost: unknown): number {
  return checkNumber(what, cost, 0.01, 1000);
}

/** A grid of tiles, and any shapes among them. It is immutable, so any number of worlds can share it. */
export class Level {
  /** The size in tiles. */
  readonly width: number;
  readonly height: number;
  /** A tile's size in world units. */
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** Where tile (0, 0) begins, in world units. */
  readonly originX: number;
  readonly originY: number;
  /** False only for the open space of a world without a level: it has no tiles and no outside. */
  readonly bounded: boolean;
  /** Its one-way platforms, ladders, slopes and hazards, row by row, without a world's edits. */
  platforms: readonly PlatformTile[] = [];
  /** The `gravity` of a world on it that is given none: a map's property of that name. Default 0. */
  gravity = 0;

  /** @internal A hash of `platforms`, or 0 without any. Files hold it. */
  platformHash = 0;
  /** @internal Cells in a row of `cells`: the level is framed by a solid border, so walks need no bounds checks. */
  readonly stride: number;
  /** @internal `Blocks` flags and `OCCUPIED`, by `cellIndex`. A world's level may swap the array on `sync`. */
  cells: Uint8Array;
  /** @internal Costs by `cellIndex`, or null while all are 1. A world's level may swap the array on `sync`. */
  costs: Float32Array | null;
  /** @internal The boxes of a world's obstacle entities. */
  readonly obstacles: Obstacles;
  /** @internal The walls that are not whole tiles, or null in a plain tile level. */
  geometry: ShapeGeometry | null = null;
  /** @internal How cells lie in the world and its picture, or null in an orthogonal level. */
  layout: Layout | null = null;
  /** @internal Counts changes to `cells` and `costs`. It depends on history, so it may drive only caches. */
  revision = 0;
  #fingerprint: number | undefined;

  /** @internal Takes the options of a new level, a level whose tiles to share, or null for open space. */
  constructor(source: LevelOptions | Level | null) {
    this.bounded = source instanceof Level ? source.bounded : source !== null;
    this.width = source && this.bounded ? checkInteger("A level's width", source.width, 1, MAX_LEVEL_SIDE) : 0;
    this.height = source && this.bounded ? checkInteger("A level's height", source.height, 1, MAX_LEVEL_SIDE) : 0;
    this.tileWidth = source ? checkPositive("A level's tileWidth", source.tileWidth) : 16;
    this.tileHeight = source ? checkPositive("A level's tileHeight", source.tileHeight) : 16;
    this.originX = checkNumber("A level's originX", source?.originX ?? 0);
    this.originY = checkNumber("A level's originY", source?.originY ?? 0);
    this.stride = this.width + 2;
    this.obstacles = new Obstacles(4 * Math.max(this.tileWidth, this.tileHeight));
    if (source instanceof Level) {
      this.cells = source.cells;
      this.costs = source.costs;
      this.geometry = source.geometry;
      this.layout = source.layout;
      this.platforms = source.platforms;
      this.platformHash = source.platformHash;
      this.gravity = source.gravity;
      return;
    }
    this.cells = new Uint8Array(this.stride * (this.height + 2)).fill(Blocks.Everything);
    this.costs = source?.costs ? new Float32Array(this.cells.length).fill(1) : null;
    if (source) this.#fill(source);
  }

  #fill({ blocks, costs }: LevelOptions): void {
    const { width, height } = this;
    for (const [name, values] of [
      ['blocks', blocks],
      ['costs', costs],
    ] as const) {
      if (values && values.length !== width * height) {
        throw new FoecraftError(
          `A ${width}×${height} level needs ${width * height} "${name}", but has ${values.length}.`,
        );
      }
    }
    for (let row = 0, i = 0; row < height; row++) {
      for (let cell = this.cellIndex(0, row), end = cell + width; cell < end; cell++, i++) {
        const flags = blocks ? blocks[i]! : 0;
        this.cells[cell] = (flags & 15) === flags ? flags : checkInteger(`A level's blocks[${i}]`, flags, 0, 15);
        if (costs && costs[i] !== 1) this.costs![cell] = checkCost("A tile's cost", costs[i]);
      }
    }
  }

  /** The polygons and thin walls among the tiles. */
  get shapes(): readonly LevelShape[] {
    const shapes = this.geometry?.shapes ?? [];
    return shapes.at(-1)?.dormant ? shapes.filter(({ dormant }) => !dormant) : shapes;
  }

  /** How its cells are arranged. Only a Tiled map makes a level that is not orthogonal. */
  get orientation(): Orientation {
    return this.layout?.options.orientation ?? 'orthogonal';
  }

  /** Whether a tile stops movement. It counts from the top-left tile, and is true outside the level. */
  isSolid(column: number, row: number): boolean {
    return (this.blocksAt(column, row) & Blocks.Movement) !== 0;
  }

  /** What a tile stops, as `Blocks` flags. Outside the level that is everything. Of shapes it gives a coarse view. */
  blocksAt(column: number, row: number): number {
    if (!this.contains(column, row)) return this.bounded ? Blocks.Everything : Blocks.Nothing;
    const cell = this.cellIndex(column | 0, row | 0);
    const flags = this.cells[cell]!;
    const shaped = this.geometry && !((flags ^ this.frozen().cells[cell]!) & OWN_SHAPES);
    if (!shaped && this.geometry && flags & OWN_SHAPES) return Blocks.Everything;
    return (flags & Blocks.Everything) | (shaped ? this.geometry!.coarse[cell]! : 0);
  }

  /** @internal What a whole tile of the level stops, without the coarse view of shapes. */
  tileBlocksAt(column: number, row: number): number {
    this.sync();
    return this.cells[this.cellIndex(column, row)]! & Blocks.Everything;
  }

  /** @internal The shapes that still stand: a tile's own go when it is edited. */
  standingShapes(): LevelShape[] {
    this.sync();
    return (this.geometry?.shapes ?? []).filter(
      ({ tile }) => !tile || this.cells[this.cellIndex(...tile)]! & OWN_SHAPES,
    );
  }

  /** What crossing a tile costs a path, where plain ground costs 1. */
  costAt(column: number, row: number): number {
    return this.costs && this.contains(column, row) ? this.costs[this.cellIndex(column | 0, row | 0)]! : 1;
  }

  /** Whether the level has this tile. */
  contains(column: number, row: number): boolean {
    return column >= 0 && row >= 0 && column < this.width && row < this.height;
  }

  /** The column that holds world coordinate `x`. */
  columnAt(x: number): number {
    return Math.floor((x - this.originX) / this.tileWidth);
  }

  /** The row that holds world coordinate `y`. */
  rowAt(y: number): number {
    return Math.floor((y - this.originY) / this.tileHeight);
  }

  /** The centre of a cell, in world units. */
  cellCenter(column: number, row: number): Point {
    if (this.layout) return this.layout.cellCenter(column, row);
    return { x: this.originX + (column + 0.5) * this.tileWidth, y: this.originY + (row + 0.5) * this.tileHeight };
  }

  /** The cell that holds a point. It may lie outside the level: ask `contains`. */
  cellAt(point: Point): { column: number; row: number } {
    return this.layout?.cellAt(point) ?? { column: this.columnAt(point.x), row: this.rowAt(point.y) };
  }

  /** Where a point of the world is in the level's picture, in pixels. Seen from above, the two are the same. */
  project(point: Point): Point {
    return this.layout?.project(point) ?? { x: point.x, y: point.y };
  }

  /** The point of the world at a pixel of the level's picture: the reverse of `project`. */
  unproject(point: Point): Point {
    return this.layout?.unproject(point) ?? { x: point.x, y: point.y };
  }

  /** @internal The index into `cells` of a tile, from -1 to `width` and `height` inclusive. */
  cellIndex(column: number, row: number): number {
    return (row + 1) * this.stride + column + 1;
  }

  /** @internal The level without a world's edits and obstacles. */
  frozen(): Level {
    return this;
  }

  /** @internal A hash of the size, tiles, costs and shapes of a level that never changes. */
  fingerprint(): number {
    if (this.#fingerprint === undefined) {
      const shape = [this.width, this.height, this.tileWidth, this.tileHeight, this.originX, this.originY];
      const costs = new Int32Array(this.costs?.buffer ?? new ArrayBuffer(0));
      this.#fingerprint = costs.reduce(mix, this.cells.reduce(mix, hashText(shape.join())));
      if (this.geometry) this.#fingerprint = mix(this.#fingerprint, this.geometry.hash);
      if (this.platformHash) this.#fingerprint = mix(this.#fingerprint, this.platformHash);
      if (this.layout) this.#fingerprint = mix(this.#fingerprint, hashText(JSON.stringify(this.layout.options)));
    }
    return this.#fingerprint;
  }

  /** @internal Brings a world's level up to date with its edits and obstacles. Call it before reading `cells`. */
  sync(): void {}

  /**
   * @internal The cells whose flags or cost changed after `revision`, perhaps with repeats, or null if
   * there were too many to remember, and a cache must be rebuilt.
   */
  changesSince(_revision: number): Int32Array | null {
    return null;
  }
}

/** Makes a level from arrays of tile flags and costs. */
export function createLevel(options: LevelOptions): Level {
  return new Level({ ...options });
}

/** Refuses anything but a level, such as the promise of one, and brings it up to date. */
export function checkLevel(what: string, level: Level): Level {
  if (!(level instanceof Level)) {
    throw new FoecraftError(`${what} must be a level from levelFromRows, createLevel or "await readLevel(path)".`);
  }
  level.sync();
  return level;
}
