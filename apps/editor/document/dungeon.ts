import type { LoadedLevel } from 'foecraft/formats';
import { boundsOfCells, type Cells, forEachRun } from './cells.ts';
import { type Area, emptyMap, GRID, isInfinite, layersOf, type TiledMap } from './tiled-map.ts';
import { addTileLayer, gidsIn, type Paint, paintCells } from './tiles.ts';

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

/** The wall whose edges suit its neighbours, at index `i` of a mask of open cells that has a margin all round. */
function wallAt(open: Uint8Array, i: number, width: number): number {
  const sides = open[i - width]! + 2 * open[i + 1]! + 4 * open[i - 1]!;
  if (open[i + width]) return WALL_FRONT + sides;
  const corner = open[i - width - 1]! | open[i - width + 1]! | open[i + width - 1]! | open[i + width + 1]!;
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

/** 1 for each cell of `area` that is on the map and has no wall in `gids`. */
function openMask(map: TiledMap, area: Area, gids: Uint32Array, firstGid: number): Uint8Array {
  const { column, row, width, height } = area;
  const span = (start: number, length: number, side: number): [number, number] =>
    isInfinite(map) ? [0, length] : [Math.max(0, -start), Math.min(length, side - start)];
  const [[left, right], [top, bottom]] = [span(column, width, map.width), span(row, height, map.height)];
  const open = new Uint8Array(gids.length);
  for (let y = top; y < bottom; y++) {
    for (let i = y * width + left; i < y * width + right; i++) open[i] = isWall(gids[i]! - firstGid) ? 0 : 1;
  }
  return open;
}

/** 1 for each of `cells` and its eight neighbours, which must all lie in `area`. */
function neighbourMask({ column: left, row: top, width, height }: Area, cells: Cells): Uint8Array {
  const mask = new Uint8Array(width * height);
  forEachRun(cells, (row, start, end) => {
    for (let y = row - top - 1; y <= row - top + 1; y++)
      mask.fill(1, y * width + start - left - 1, y * width + end - left + 1);
  });
  return mask;
}

/** Redraws the edges of the walls in and around `cells`. */
function joinWalls(map: TiledMap, { firstGid, wallLayer }: DungeonLook, cells: Cells): TiledMap {
  // Neighbours are redrawn, and they depend on their own neighbours.
  const area = boundsOfCells(cells, 2);
  if (!area) return map;
  const { column: left, row: top, width } = area;
  const gids = gidsIn(map, layersOf(map, 'tilelayer')[wallLayer]!, area);
  const open = openMask(map, area, gids, firstGid);
  const wrong = neighbourMask(area, cells);
  for (let i = 0; i < wrong.length; i++) {
    const id = gids[i]! - firstGid;
    if (wrong[i] && (!isPlainWall(id) || id === wallAt(open, i, width))) wrong[i] = 0;
  }
  const paint: Paint = (column, row) => firstGid + wallAt(open, (row - top) * width + column - left, width);
  return paintCells(map, wallLayer, { ...area, mask: wrong }, paint);
}

export function buildWalls(map: TiledMap, look: DungeonLook, cells: Cells): TiledMap {
  const { firstGid, wallLayer } = look;
  const built = paintCells(map, wallLayer, cells, (_column, _row, old) =>
    isWall(old - firstGid) ? old : firstGid + BEDROCK,
  );
  return built === map ? map : joinWalls(built, look, cells);
}

/** After walls were taken from `cells`, lays a floor where there is none, and closes the walls around. */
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
  const stride = width + 2;
  const open = new Uint8Array(stride * (height + 2));
  const maskIndex = (column: number, row: number): number => (row + 1) * stride + column + 1;
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) open[maskIndex(column, row)] = plan.isWall(column, row) ? 0 : 1;
  }
  const [ground, scenery] = [new Uint32Array(width * height), new Uint32Array(width * height)];
  for (let row = 0, i = 0; row < height; row++) {
    for (let column = 0; column < width; column++, i++) {
      if (open[maskIndex(column, row)]) ground[i] = 1 + floorAt(column, row);
      else scenery[i] = 1 + wallAt(open, maskIndex(column, row), stride);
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
