import type Phaser from 'phaser';
import { FoecraftError, show } from '../core/math/index.ts';
import {
  Blocks,
  createLevel,
  type Level,
  type LevelShape,
  OWN_SHAPES,
  type PlatformOptions,
  type PlatformTile,
  type TileOptions,
} from '../core/space/index.ts';
import type { World } from '../core/world/index.ts';
import { withEarlierReadings } from '../formats/earlier-readings.ts';
import { levelWithPlatforms } from '../modules/platform/index.ts';
import { addShapes } from '../modules/shapes/index.ts';
import { LargeTiles } from './large-tiles.ts';
import type { StartOptions, WallLayer } from './options.ts';
import { bitsOf, setBits, terrainOf, tileAt } from './tiles.ts';

type Layer = Phaser.Tilemaps.TilemapLayer;
type Tile = Phaser.Tilemaps.Tile;

/** A tile that differs from how it began: its layer's place in `walls`, its column, row, index and `bitsOf`. */
export type TileEdit = [layer: number, column: number, row: number, index: number, bits: number];

type TileState = readonly [index: number, bits: number];

type Terrain = Required<TileOptions> & { platform?: PlatformOptions };

type Change = [column: number, row: number, terrain: TileOptions];

/** Phaser.Tilemaps.Orientation.ORTHOGONAL. Phaser is never imported, so any copy of it will do. */
const ORTHOGONAL = 0;

function checkLayer(given: WallLayer): Layer {
  const layer = given?.layer?.tilemapLayer;
  // A Tilemap has a `layer` too: whichever was made last.
  if (!layer?.scene || layer !== given) {
    throw new FoecraftError(
      `"walls" must be a TilemapLayer or a list of them, but holds ${show(given)}. ` +
        'Static groups and bodies will do too. Pass what map.createLayer() returns, which is null when the map has no layer of that name.',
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
  readonly large: LargeTiles;
  /** For each cell that has been edited, by its place in `indexes`, the tiles that it has held, latest last. */
  readonly history: Map<number, TileState[]>;
}

function partOf(layer: Layer, origin: ReturnType<typeof gridOf>): Part {
  const grid = gridOf(layer);
  const [across, down] = [(grid.x - origin.x) / grid.tileWidth, (grid.y - origin.y) / grid.tileHeight];
  const [column, row] = [Math.round(across), Math.round(down)];
  const misaligned = Math.abs(across - column) + Math.abs(down - row) > 1e-6;
  if (misaligned || grid.tileWidth !== origin.tileWidth || grid.tileHeight !== origin.tileHeight) {
    throw new FoecraftError(
      `The tiles of the layer ${show(layer.layer.name)} don't line up with those of the other "walls". ` +
        'Give them all the same tile size and scale, and offsets of whole tiles.',
    );
  }
  const tiles = Array.from({ length: grid.width * grid.height }, (_, i) =>
    tileAt(layer, i % grid.width, Math.floor(i / grid.width)),
  );
  const indexes = Int32Array.from(tiles, (tile) => tile?.index ?? -1);
  const large = new LargeTiles(layer);
  for (const tile of tiles) if (tile) large.add(tile);
  return { layer, grid, column, row, indexes, bits: Uint8Array.from(tiles, bitsOf), large, history: new Map() };
}

function stateAt(layer: Layer, column: number, row: number): TileState {
  const tile = tileAt(layer, column, row);
  return [tile?.index ?? -1, bitsOf(tile)];
}

function putState(layer: Layer, column: number, row: number, [index, bits]: TileState): void {
  if (index < 0) layer.removeTileAt(column, row, false, false);
  else setBits(layer.putTileAt(index, column, row, false)!, bits);
}

/** Notes the tile that a cell of a layer holds now. */
function record({ layer, grid, indexes, bits, large, history }: Part, column: number, row: number): void {
  const [tile, cell] = [tileAt(layer, column, row), row * grid.width + column];
  if (tile) large.add(tile);
  const now = stateAt(layer, column, row);
  const states = history.get(cell) ?? [[indexes[cell]!, bits[cell]!] as const];
  const others = states.filter((state) => state[0] !== now[0] || state[1] !== now[1]);
  if (others.length > 0) history.set(cell, [...others, now]);
}

/** Tilemap layers as a level. The game edits the layers and the world is told, except when the world is rewound. */
export class Walls {
  readonly level: Level;
  readonly #parts: readonly Part[];
  readonly #readTile: StartOptions['readTile'];
  readonly #rules: StartOptions['rules'];
  /** The cells that began as platforms. Only these can be: an edit can remove a platform, but not add one. */
  readonly #platformCells = new Set<number>();

  constructor(
    given: readonly WallLayer[],
    shapes: readonly LevelShape[],
    { readTile, rules, gravity = 0 }: Pick<StartOptions, 'readTile' | 'rules' | 'gravity'>,
  ) {
    const layers = given.map(checkLayer);
    if (layers.length === 0) throw new FoecraftError('"walls" is an empty list. Leave it out for open space.');
    const [originX, originY] = [Math.min(...layers.map(({ x }) => x)), Math.min(...layers.map(({ y }) => y))];
    const origin = { ...gridOf(layers[0]!), x: originX, y: originY };
    this.#parts = layers.map((layer) => partOf(layer, origin));
    this.#readTile = readTile;
    this.#rules = rules;
    const width = Math.max(...this.#parts.map(({ column, grid }) => column + grid.width));
    const height = Math.max(...this.#parts.map(({ row, grid }) => row + grid.height));
    const { tileWidth, tileHeight } = origin;
    const read = (by: StartOptions['rules']): Level => {
      const [blocks, costs] = [new Uint8Array(width * height), new Float32Array(width * height)];
      const platforms: PlatformTile[] = [];
      for (let i = 0; i < blocks.length; i++) {
        const [column, row] = [i % width, Math.floor(i / width)];
        const terrain = this.#terrainAt(column, row, gravity > 0 && by !== 1, by);
        ({ blocks: blocks[i], cost: costs[i] } = terrain);
        if (!terrain.platform) continue;
        platforms.push({ column, row, ...terrain.platform });
        this.#platformCells.add(i);
      }
      if (by === rules && shapes.length + platforms.length === 0 && blocks.every((flags) => flags === 0)) {
        console.warn(
          'Foecraft: no tile of "walls" collides. Call layer.setCollision() or a similar method before start().',
        );
      }
      const costly = costs.some((cost) => cost !== 1) ? { costs } : {};
      const tiles = createLevel({ width, height, tileWidth, tileHeight, originX, originY, blocks, ...costly });
      return platforms.length > 0 ? levelWithPlatforms(tiles, platforms) : tiles;
    };
    this.level = shapes.length > 0 ? addShapes(read(rules), shapes) : read(rules);
    if (rules === 1 || !(this.#platformCells.size > 0 || this.#parts.some(({ large }) => large.any))) return;
    // It is read now, since the game may have edited the layers by the time that it loads a save.
    const earlier = read(1);
    withEarlierReadings(this.level, [() => earlier]);
  }

  /** Tells the world how these tiles are now, or all of them. */
  refresh(world: World, tiles?: readonly Tile[]): void {
    this.checkLayers();
    const { width, height } = this.level;
    const changes = (tiles ?? []).flatMap((tile) => {
      const part = this.#parts.find(({ layer }) => layer.layer === tile?.layer);
      if (!part) throw new FoecraftError(`refreshWalls takes tiles of the "walls" layers, but got ${show(tile)}.`);
      record(part, tile.x, tile.y);
      return this.#changesUnder(world, part, tile.x, tile.y);
    });
    if (!tiles) {
      for (const [at, column, row] of this.edits()) record(this.#parts[at]!, column, row);
      for (let i = 0; i < width * height; i++)
        changes.push(...this.#changesAt(world, i % width, Math.floor(i / width)));
    }
    // A world repaints its edits when it is next read, so all reading comes first.
    for (const change of changes) world.setTile(...change);
  }

  /** After the world has moved in time, gives each edited cell the tile of its history that best matches the world. */
  follow(world: World): void {
    for (const part of this.#parts) {
      const { layer, grid, history } = part;
      for (const [cell, states] of layer.scene ? history : []) {
        const [column, row] = [cell % grid.width, Math.floor(cell / grid.width)];
        let fewest = this.#changesUnder(world, part, column, row).length;
        if (fewest === 0) continue;
        let best = stateAt(layer, column, row);
        for (const state of [...states].reverse()) {
          putState(layer, column, row, state);
          const mismatches = this.#changesUnder(world, part, column, row).length;
          if (mismatches < fewest) [fewest, best] = [mismatches, state];
        }
        putState(layer, column, row, best);
        layer.calculateFacesAt(column, row);
      }
    }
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
      putState(layer, column, row, [index, bits]);
    }
    if (undone.length + edits.length > 0) for (const { layer } of this.#parts) layer.calculateFacesWithin();
  }

  /** How the world's cell must change to match the layers: nothing, or one change. */
  #changesAt(world: World, column: number, row: number): Change[] {
    if (!this.level.contains(column, row)) return [];
    const { level } = world;
    const known = level.tileBlocksAt(column, row);
    const wasPlatform = this.#platformCells.has(row * level.width + column);
    const standing = wasPlatform && (level.cells[level.cellIndex(column, row)]! & OWN_SHAPES) !== 0;
    const { blocks, cost, platform } = this.#terrainAt(column, row, standing);
    if (blocks !== known || standing !== Boolean(platform)) return [[column, row, { blocks, cost }]];
    return Math.fround(cost) === level.costAt(column, row) ? [] : [[column, row, { cost }]];
  }

  /** The changes for every cell that a tile at this place of a layer covers, or has covered. */
  #changesUnder(world: World, part: Part, column: number, row: number): Change[] {
    return part.large.reach(column, row).flatMap(([x, y]) => this.#changesAt(world, part.column + x, part.row + y));
  }

  /** Over several layers the flags add up, and the last cost wins. */
  #terrainAt(column: number, row: number, sideView: boolean, rules = this.#rules): Terrain {
    const terrain: Terrain = { blocks: 0, cost: 1 };
    for (const part of this.#parts) {
      const [x, y] = [column - part.column, row - part.row];
      for (const tile of [...(rules === 1 ? [] : part.large.over(x, y)), tileAt(part.layer, x, y)]) {
        if (!tile || tile.index < 0) continue;
        const { blocks = 0, cost = terrain.cost, platform } = terrainOf(tile, this.#readTile, sideView);
        terrain.blocks |= blocks;
        terrain.cost = cost;
        if (platform)
          terrain.platform = {
            ...terrain.platform,
            ...Object.fromEntries(Object.entries(platform).filter(([, value]) => value)),
          };
      }
    }
    if (terrain.blocks & Blocks.Movement) terrain.platform = terrain.platform?.hazard ? { hazard: true } : undefined;
    return terrain;
  }
}
