import type Phaser from 'phaser';
import { FoecraftError, show } from '../core/math/index.ts';
import { createLevel, type Level, type TileOptions } from '../core/space/index.ts';
import type { World } from '../core/world/index.ts';
import type { StartOptions, WallLayer } from './options.ts';
import { bitsOf, setBits, terrainOf } from './tiles.ts';

type Layer = Phaser.Tilemaps.TilemapLayer;
type Tile = Phaser.Tilemaps.Tile;

/** A tile that differs from how it began: its layer's place in `walls`, its column, row, index and `bitsOf`. */
export type TileEdit = [layer: number, column: number, row: number, index: number, bits: number];

/** Phaser.Tilemaps.Orientation.ORTHOGONAL. Phaser is never imported, so any copy of it will do. */
const ORTHOGONAL = 0;

function checkLayer(given: WallLayer): Layer {
  const layer = given?.layer?.tilemapLayer;
  // A Tilemap has a `layer` too: whichever was made last.
  if (!layer?.scene || layer !== given) {
    throw new FoecraftError(
      `"walls" must be a TilemapLayer or a list of them, but holds ${show(given)}. ` +
        'Pass what map.createLayer() returns, which is null when the map has no layer of that name.',
    );
  }
  const faults = [
    [Number(layer.layer.orientation) !== ORTHOGONAL, 'is not orthogonal'],
    [layer.rotation !== 0, 'is rotated'],
    [!(layer.scaleX > 0 && layer.scaleY > 0), 'has a scale that is not above 0'],
    [layer.scrollFactorX !== 1 || layer.scrollFactorY !== 1, 'has a scroll factor'],
  ] as const;
  const fault = faults.find(([found]) => found)?.[1];
  if (!fault) return layer;
  throw new FoecraftError(
    `The layer ${show(layer.layer.name)} ${fault}. Walls must be an upright grid that stays put.`,
  );
}

/** Where Arcade Physics takes a layer's tiles to be. */
function gridOf({ x, y, scaleX, scaleY, layer }: Layer) {
  const [tileWidth, tileHeight] = [layer.baseTileWidth * scaleX, layer.baseTileHeight * scaleY];
  return { x, y, tileWidth, tileHeight, width: layer.width, height: layer.height };
}

/** One layer, where it lies in the level, and how its tiles began. */
interface Part {
  readonly layer: Layer;
  readonly grid: ReturnType<typeof gridOf>;
  readonly column: number;
  readonly row: number;
  readonly indexes: Int32Array;
  readonly bits: Uint8Array;
}

const tileAt = (layer: Layer, column: number, row: number): Tile | null | undefined => layer.layer.data[row]?.[column];

function partOf(layer: Layer, origin: ReturnType<typeof gridOf>): Part {
  const grid = gridOf(layer);
  const [across, down] = [(grid.x - origin.x) / grid.tileWidth, (grid.y - origin.y) / grid.tileHeight];
  const [column, row] = [Math.round(across), Math.round(down)];
  const astray = Math.abs(across - column) + Math.abs(down - row) > 1e-6;
  if (astray || grid.tileWidth !== origin.tileWidth || grid.tileHeight !== origin.tileHeight) {
    throw new FoecraftError(
      `The tiles of the layer ${show(layer.layer.name)} don't line up with those of the other "walls". ` +
        'Give them all the same tile size and scale, and offsets of whole tiles.',
    );
  }
  const tiles = Array.from({ length: grid.width * grid.height }, (_, i) =>
    tileAt(layer, i % grid.width, Math.floor(i / grid.width)),
  );
  const indexes = Int32Array.from(tiles, (tile) => tile?.index ?? -1);
  return { layer, grid, column, row, indexes, bits: Uint8Array.from(tiles, bitsOf) };
}

/** Tilemap layers as a level. The layers are the truth, and the world is told where they have changed. */
export class Walls {
  readonly level: Level;
  readonly #parts: readonly Part[];
  readonly #readTile: StartOptions['readTile'];

  constructor(given: WallLayer | readonly WallLayer[], readTile: StartOptions['readTile']) {
    const layers = [given].flat().map(checkLayer);
    if (layers.length === 0) throw new FoecraftError('"walls" is an empty list. Leave it out for open space.');
    const [originX, originY] = [Math.min(...layers.map(({ x }) => x)), Math.min(...layers.map(({ y }) => y))];
    const origin = { ...gridOf(layers[0]!), x: originX, y: originY };
    this.#parts = layers.map((layer) => partOf(layer, origin));
    this.#readTile = readTile;
    const width = Math.max(...this.#parts.map(({ column, grid }) => column + grid.width));
    const height = Math.max(...this.#parts.map(({ row, grid }) => row + grid.height));
    const [blocks, costs] = [new Uint8Array(width * height), new Float32Array(width * height)];
    for (let i = 0; i < blocks.length; i++) {
      ({ blocks: blocks[i], cost: costs[i] } = this.#terrainAt(i % width, Math.floor(i / width)));
    }
    if (blocks.every((flags) => flags === 0)) {
      console.warn('Foecraft: no tile of "walls" collides. Call layer.setCollision() or its kin before start().');
    }
    const { tileWidth, tileHeight } = origin;
    const costly = costs.some((cost) => cost !== 1) ? { costs } : {};
    this.level = createLevel({ width, height, tileWidth, tileHeight, originX, originY, blocks, ...costly });
  }

  /** Tells the world how these tiles are now, or all of them. */
  refresh(world: World, tiles?: readonly Tile[]): void {
    this.checkLayers();
    const { width, height } = this.level;
    const changes: [number, number, TileOptions][] = [];
    const compare = (column: number, row: number): void => {
      const { blocks, cost } = this.#terrainAt(column, row);
      const same =
        blocks === world.level.blocksAt(column, row) && Math.fround(cost) === world.level.costAt(column, row);
      if (!same) changes.push([column, row, { blocks, cost }]);
    };
    for (const tile of tiles ?? []) {
      const part = this.#parts.find(({ layer }) => layer.layer === tile?.layer);
      if (!part) throw new FoecraftError(`refreshWalls takes tiles of the "walls" layers, but got ${show(tile)}.`);
      compare(part.column + tile.x, part.row + tile.y);
    }
    for (let i = 0; !tiles && i < width * height; i++) compare(i % width, Math.floor(i / width));
    // A world repaints its edits when it is next read, so all reading comes first.
    for (const change of changes) world.setTile(...change);
  }

  checkLayers(): void {
    for (const { layer, grid } of this.#parts) {
      if (layer.scene && String(Object.values(gridOf(layer))) === String(Object.values(grid))) continue;
      throw new FoecraftError(
        'A layer of "walls" has been moved, scaled or destroyed since start(). Call stop(), and start() again.',
      );
    }
  }

  /** The tiles that differ from how they began. */
  edits(): TileEdit[] {
    const edits: TileEdit[] = [];
    for (const [at, { layer, grid, indexes, bits }] of this.#parts.entries()) {
      for (let i = 0; i < indexes.length; i++) {
        const [column, row] = [i % grid.width, Math.floor(i / grid.width)];
        const tile = tileAt(layer, column, row);
        const index = tile?.index ?? -1;
        if (index !== indexes[i] || bitsOf(tile) !== bits[i]) edits.push([at, column, row, index, bitsOf(tile)]);
      }
    }
    return edits;
  }

  /** Whether the layers have this place, and their map this tile. */
  fits([at, column, row, index]: TileEdit): boolean {
    const part = this.#parts[at];
    if (!part || column >= part.grid.width || row >= part.grid.height) return false;
    return index < 0 || part.layer.tilemap.tilesets.some((tileset) => tileset.containsTileIndex(index));
  }

  /** Makes the layers as they began, but for these edits. */
  restore(edits: readonly TileEdit[]): void {
    const undone = this.edits().map(([at, column, row]): TileEdit => {
      const { grid, indexes, bits } = this.#parts[at]!;
      return [at, column, row, indexes[row * grid.width + column]!, bits[row * grid.width + column]!];
    });
    for (const [at, column, row, index, bits] of [...undone, ...edits]) {
      const { layer } = this.#parts[at]!;
      if (index < 0) layer.removeTileAt(column, row, false, false);
      else setBits(layer.putTileAt(index, column, row, false)!, bits);
    }
    if (undone.length + edits.length > 0) for (const { layer } of this.#parts) layer.calculateFacesWithin();
  }

  /** Over several layers the flags add up, and the last cost wins. */
  #terrainAt(column: number, row: number): Required<TileOptions> {
    const terrain = { blocks: 0, cost: 1 };
    for (const part of this.#parts) {
      const tile = tileAt(part.layer, column - part.column, row - part.row);
      if (!tile || tile.index < 0) continue;
      const { blocks = 0, cost = terrain.cost } = terrainOf(tile, this.#readTile);
      terrain.blocks |= blocks;
      terrain.cost = cost;
    }
    return terrain;
  }
}
