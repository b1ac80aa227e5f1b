import { Blocks, type PlatformTile } from 'foecraft';
import { findTile, type LoadedLevel } from 'foecraft/formats';
import type { Cells } from './cells.ts';
import { buildWalls, dungeonLookOf, repairOpening } from './dungeon.ts';
import { isPlatform, type PlatformName, plainBrushOf } from './platforms.ts';
import { editLayers, GRID, layersOf, type TiledMap, without } from './tiled-map.ts';
import { addTileLayer, paintCells } from './tiles.ts';

/** The hidden layer, and the tileset, that hold solids which no visible tile stands for. */
export const SOLIDS_LAYER = 'Collision';
export const SOLIDS_TILESET = 'foecraft-solids';

const PROBE_WIDTH = 1024;

export type ReadMap = (map: TiledMap) => Promise<LoadedLevel>;

/** For each tile layer, the `Blocks` flags and any platform that each of its gids gives a cell there, and how often it is used. */
type TileUsage = readonly ReadonlyMap<number, { blocks: number; platform?: PlatformTile; uses: number }>[];

/** Kept for each layer's gids, which never change, so that a stroke counts only the layers that the last one painted. */
const knownUses = new WeakMap<Uint32Array, ReadonlyMap<number, number>>();

function countUses(gids: Uint32Array): ReadonlyMap<number, number> {
  const known = knownUses.get(gids);
  if (known) return known;
  const uses = new Map<number, number>();
  for (let start = 0, end = 0; start < gids.length; start = end) {
    const gid = gids[start]!;
    while (end < gids.length && gids[end] === gid) end++;
    if (gid !== 0) uses.set(gid, (uses.get(gid) ?? 0) + end - start);
  }
  knownUses.set(gids, uses);
  return uses;
}

/** Asks the level reader itself, with a map that has each layer's tiles side by side, so its rules are not repeated here. */
async function tileUsageOf(map: TiledMap, read: ReadMap): Promise<TileUsage> {
  const uses = layersOf(map, 'tilelayer').map(({ layer }) => [...countUses(layer[GRID]!.gids)]);
  const starts = uses.map((_, index) => uses.slice(0, index).reduce((sum, list) => sum + list.length, 0));
  const size = { width: PROBE_WIDTH, height: 1 + Math.floor(uses.flat().length / PROBE_WIDTH) };
  let probe: TiledMap = { ...map, ...size, infinite: false };
  probe = editLayers(probe, 'group', ({ layer }) => without(layer, 'offsetx', 'offsety'));
  probe = editLayers(probe, 'objectgroup', ({ layer }) => ({ ...layer, objects: [] }));
  probe = editLayers(probe, 'tilelayer', ({ layer, index }) => {
    const gids = new Uint32Array(size.width * size.height);
    gids.set(
      uses[index]!.map(([gid]) => gid),
      starts[index],
    );
    return { ...without(layer, 'offsetx', 'offsety'), [GRID]: { column: 0, row: 0, ...size, gids, stale: true } };
  });
  const level = await read(probe);
  const blocksAt = (i: number): number => level.blocksAt(i % PROBE_WIDTH, Math.floor(i / PROBE_WIDTH));
  const platforms = new Map(level.platforms.map((tile) => [tile.row * PROBE_WIDTH + tile.column, tile]));
  return uses.map(
    (list, index) =>
      new Map(
        list.map(([gid, count], i) => [
          gid,
          { blocks: blocksAt(starts[index]! + i), platform: platforms.get(starts[index]! + i), uses: count },
        ]),
      ),
  );
}

/** The first gid that none of the map's own tilesets uses. */
export function nextGid(map: TiledMap, level: Pick<LoadedLevel, 'tilesets'>): number {
  const own = level.tilesets.filter(({ firstGid }) =>
    map.tilesets?.some(({ firstgid }) => Number(firstgid) === firstGid),
  );
  const ends = own.map(
    ({ firstGid, tileCount, images }) =>
      firstGid + [...images.keys()].reduce((end, id) => Math.max(end, id + 1), tileCount || 1),
  );
  return Math.max(1, ...ends);
}

/** A row of plain tiles for the tileset of solids. Phaser refuses a map with a tileset that has no picture. */
function solidsPicture(tileWidth: number, height: number, columns: number): object {
  const width = tileWidth * columns;
  const svg =
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">` +
    `<rect width="${width}" height="${height}" fill="#ff7482" fill-opacity="0.5"/></svg>`;
  return { image: `data:image/svg+xml;base64,${btoa(svg)}`, imagewidth: width, imageheight: height, columns };
}

/** Adds the tileset of solids. Its first tile is a plain solid, and the others have these properties. */
export function addSolidsTileset(map: TiledMap, firstgid: number, others: readonly object[][] = []): TiledMap {
  const solid = { id: 0, type: 'solid', properties: [{ name: 'collides', type: 'bool', value: true }] };
  const tiles = [solid, ...others.map((properties, i) => ({ id: i + 1, properties }))];
  const [tilewidth, tileheight] = [Math.ceil(map.tilewidth), Math.ceil(map.tileheight)];
  const picture = solidsPicture(tilewidth, tileheight, tiles.length);
  const tileset = { firstgid, name: SOLIDS_TILESET, tilewidth, tileheight, tilecount: tiles.length, ...picture, tiles };
  return { ...map, tilesets: [...(map.tilesets ?? []), tileset] };
}

/** Gives the tileset of solids its picture, which maps saved by release 0.1 lack. */
export function withSolidsPicture(map: TiledMap): TiledMap {
  const bare = map.tilesets?.find(({ name, image }) => name === SOLIDS_TILESET && !image);
  if (!bare) return map;
  const picture = solidsPicture(Number(bare.tilewidth), Number(bare.tileheight), Number(bare.tilecount));
  return { ...map, tilesets: map.tilesets!.map((set) => (set === bare ? { ...set, ...picture } : set)) };
}

/**
 * The layer and tile that the map's own walls use most. Without a layer of walls it is the hidden layer, which is added
 * if need be, and the map's commonest solid tile, so that the game's own test for solid tiles finds the new ones too.
 */
function wallBrushOf(
  map: TiledMap,
  level: LoadedLevel,
  usage: TileUsage,
): { map: TiledMap; layer: number; gid: number } {
  const layers = layersOf(map, 'tilelayer');
  const solids = layers
    .flatMap(({ index }) => [...usage[index]!].map(([gid, tile]) => ({ layer: index, gid, ...tile })))
    .filter(({ blocks, platform }) => blocks === Blocks.Everything && !platform)
    .sort((a, b) => b.uses - a.uses);
  const wall = solids.find(({ layer }) => /^\s*(?:collision|solid|wall)/i.test(layers[layer]!.layer.name ?? ''));
  if (wall) return { map, ...wall };
  const fillsOneCell = ({ gid }: { gid: number }): boolean => {
    const source = findTile(level.tilesets, gid)?.source;
    return source?.width === level.tileWidth && source.height === level.tileHeight;
  };
  const known = level.tilesets.find(({ name }) => name === SOLIDS_TILESET)?.firstGid ?? solids.find(fillsOneCell)?.gid;
  const gid = known ?? nextGid(map, level);
  const withTile = known ? map : addSolidsTileset(map, gid);
  const hidden = map.layers.find(({ name, properties }) => name === SOLIDS_LAYER && !properties);
  const found = layers.find(({ layer }) => layer === hidden);
  if (found) return { map: withTile, layer: found.index, gid };
  return { map: addTileLayer(withTile, SOLIDS_LAYER, undefined, { visible: false }), layer: layers.length, gid };
}

/** Makes cells of `map`, from which `level` was read, solid or open. */
export interface SolidsBrush {
  paint(cells: Cells): TiledMap;
  /** Puts a platform in place of what `erase` takes: the map's commonest tile of that sort, or else a plain one. */
  paintPlatform(name: PlatformName, cells: Cells): TiledMap;
  /** Takes away each tile that stops movement or is a platform, in whichever layer it is. Objects are left alone. */
  erase(cells: Cells): TiledMap;
}

export async function solidsBrush(map: TiledMap, level: LoadedLevel, read: ReadMap): Promise<SolidsBrush> {
  const usage = await tileUsageOf(map, read);
  const look = dungeonLookOf(map, level);
  const [left, top] = [Math.round(level.originX / level.tileWidth), Math.round(level.originY / level.tileHeight)];
  const erase = (cells: Cells): TiledMap => {
    const erased = usage.reduce((edited, tiles, layer) => {
      const solid = new Set(
        [...tiles].filter(([, { blocks, platform }]) => blocks & Blocks.Movement || platform).map(([gid]) => gid),
      );
      return solid.size === 0
        ? edited
        : paintCells(edited, layer, cells, (_column, _row, old) => (solid.has(old) ? 0 : old));
    }, map);
    return look ? repairOpening(erased, look, cells) : erased;
  };
  return {
    paint(cells) {
      if (look) return buildWalls(map, look, cells);
      const brush = wallBrushOf(map, level, usage);
      const painted = paintCells(brush.map, brush.layer, cells, (column, row, old) => {
        const x = column - left;
        const y = row - top;
        return level.contains(x, y) && level.blocksAt(x, y) === Blocks.Everything ? old : brush.gid;
      });
      return painted === brush.map ? map : painted;
    },
    paintPlatform(name, cells) {
      const erased = erase(cells);
      const [own] = usage
        .flatMap((tiles, layer) => [...tiles].map(([gid, tile]) => ({ layer, gid, ...tile })))
        .filter(({ platform }) => isPlatform(name, platform))
        .sort((a, b) => b.uses - a.uses);
      const brush = own ? { ...own, map: erased } : plainBrushOf(erased, level, name, nextGid(map, level));
      return paintCells(brush.map, brush.layer, cells, () => brush.gid);
    },
    erase,
  };
}
