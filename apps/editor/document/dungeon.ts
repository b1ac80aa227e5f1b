import type { LoadedLevel } from 'foecraft/formats';
import { emptyMap, GRID, isInfinite, layersOf, type TiledMap } from './tiled-map.ts';
import { addTileLayer, type Cells, paintCells, readerOf } from './tiles.ts';

// Tile ids of the bundled tileset, which art/README.md describes.
const WALL_TOP = 8;
const WALL_FRONT = 16;
const TORCH = 32;
const BANNER = 36;
const BEDROCK = 40;

/** The bundled tileset, ready to be an entry of a map's `tilesets`. */
export type DungeonTileset = Readonly<Record<string, unknown>>;

/** Where a map keeps the bundled tileset, and its floors and walls. */
export interface DungeonLook {
  readonly firstGid: number;
  readonly floorLayer: number;
  readonly wallLayer: number;
}

const isPlainWall = (id: number): boolean => (id >= WALL_TOP && id < WALL_FRONT + 8) || id === BEDROCK;
const isWall = (id: number): boolean => isPlainWall(id) || (id >= TORCH && id <= BANNER);

function floorAt(column: number, row: number): number {
  const variant = (Math.imul(Math.imul(column, 0x9e3779b1) ^ Math.imul(row, 0x85ebca6b), 0x27d4eb2f) >>> 16) % 24;
  return variant === 0 ? 2 : variant < 5 ? 1 : 0;
}

/** The wall whose edges suit its neighbours. */
function wallAt(open: (column: number, row: number) => boolean, column: number, row: number): number {
  const sides = (open(column, row - 1) ? 1 : 0) + (open(column + 1, row) ? 2 : 0) + (open(column - 1, row) ? 4 : 0);
  if (open(column, row + 1)) return WALL_FRONT + sides;
  const corner =
    open(column - 1, row - 1) || open(column + 1, row - 1) || open(column - 1, row + 1) || open(column + 1, row + 1);
  return sides > 0 || corner ? WALL_TOP + sides : BEDROCK;
}

/** Recognises the bundled tileset by its layout, since other people's are called "dungeon" too. */
export function dungeonLookOf(map: TiledMap, level: LoadedLevel): DungeonLook | undefined {
  const tileset = level.tilesets.find(
    ({ name, columns, animations }) =>
      name === 'dungeon' && columns === 8 && [24, 28, TORCH].every((id) => animations.has(id)),
  );
  const layers = layersOf(map, 'tilelayer');
  if (!tileset || layers.length < 2) return undefined;
  const { firstGid } = tileset;
  const walls =
    layers.find(({ layer }) => layer.name === 'scenery') ??
    layers.find(({ layer }) => layer[GRID]!.gids.some((gid) => isWall(gid - firstGid)));
  return walls && walls.index > 0 ? { firstGid, floorLayer: 0, wallLayer: walls.index } : undefined;
}

/** Redraws the edges of the walls in and around `cells`. */
function joinWalls(map: TiledMap, { firstGid, wallLayer }: DungeonLook, cells: Cells): TiledMap {
  const placed = layersOf(map, 'tilelayer')[wallLayer]!;
  const read = readerOf(map, placed);
  const infinite = isInfinite(map);
  const open = (column: number, row: number): boolean =>
    (infinite || (column >= 0 && row >= 0 && column < map.width && row < map.height)) &&
    !isWall(read(column, row) - firstGid);
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let i = 0; i < cells.length; i += 2) {
    left = Math.min(left, cells[i]! - 1);
    right = Math.max(right, cells[i]! + 1);
    top = Math.min(top, cells[i + 1]! - 1);
    bottom = Math.max(bottom, cells[i + 1]! + 1);
  }
  const width = right - left + 1;
  const listed = new Uint8Array(cells.length > 0 ? width * (bottom - top + 1) : 0);
  const around: number[] = [];
  for (let i = 0; i < cells.length; i += 2) {
    for (let row = cells[i + 1]! - 1; row <= cells[i + 1]! + 1; row++) {
      for (let column = cells[i]! - 1; column <= cells[i]! + 1; column++) {
        const at = (row - top) * width + column - left;
        if (listed[at] === 0 && isPlainWall(read(column, row) - firstGid)) around.push(column, row);
        listed[at] = 1;
      }
    }
  }
  return paintCells(map, wallLayer, around, (column, row) => firstGid + wallAt(open, column, row));
}

export function buildWalls(map: TiledMap, look: DungeonLook, cells: Cells): TiledMap {
  const { firstGid, wallLayer } = look;
  const built = paintCells(map, wallLayer, cells, (_column, _row, old) =>
    isWall(old - firstGid) ? old : firstGid + BEDROCK,
  );
  return built === map ? map : joinWalls(built, look, cells);
}

/** Tidies up after walls were taken from `cells`: lays a floor where there is none, and closes the walls around. */
export function repairOpening(map: TiledMap, look: DungeonLook, cells: Cells): TiledMap {
  const floored = paintCells(
    map,
    look.floorLayer,
    cells,
    (column, row, old) => old || look.firstGid + floorAt(column, row),
  );
  return joinWalls(floored, look, cells);
}

export interface DungeonPlan {
  readonly width: number;
  readonly height: number;
  readonly tileWidth: number;
  readonly tileHeight: number;
  isWall(column: number, row: number): boolean;
}

/** A map of floors and walls in the bundled tiles, which are scaled if its own are of another size. */
export function dungeonMap(plan: DungeonPlan, tileset: DungeonTileset): TiledMap {
  const { width, height, tileWidth, tileHeight } = plan;
  const open = (column: number, row: number): boolean =>
    column >= 0 && row >= 0 && column < width && row < height && !plan.isWall(column, row);
  const [ground, scenery] = [new Uint32Array(width * height), new Uint32Array(width * height)];
  for (let row = 0, i = 0; row < height; row++) {
    for (let column = 0; column < width; column++, i++) {
      if (open(column, row)) ground[i] = 1 + floorAt(column, row);
      else scenery[i] = 1 + wallAt(open, column, row);
    }
  }
  const scaled = tileWidth !== tileset.tilewidth || tileHeight !== tileset.tileheight;
  const tilesets = [{ firstgid: 1, ...tileset, ...(scaled && { tilerendersize: 'grid' }) }];
  const map = { ...emptyMap(width, height, tileWidth, tileHeight), backgroundcolor: '#14101e', tilesets };
  return addTileLayer(addTileLayer(addTileLayer(map, 'ground', ground), 'details'), 'scenery', scenery);
}

/** One empty room. */
export function newMap(width: number, height: number, tileSize: number, tileset: DungeonTileset): TiledMap {
  const isRim = (column: number, row: number): boolean =>
    column === 0 || row === 0 || column === width - 1 || row === height - 1;
  return dungeonMap({ width, height, tileWidth: tileSize, tileHeight: tileSize, isWall: isRim }, tileset);
}

/** Whether a tileset is the bundled one, with its picture stored inside the map. */
export function embedsDungeon({ name, image }: Readonly<Record<string, unknown>>): boolean {
  return name === 'dungeon' && String(image).startsWith('data:');
}
