import type { PlatformOptions } from 'foecraft';
import type { LoadedLevel } from 'foecraft/formats';
import cliffs from '../../../scenes/assets/cliffs.png?inline';
import { typeFor, withProperty } from './properties.ts';
import { layersOf, type TiledMap, type TiledObject } from './tiled-map.ts';
import { addTileLayer } from './tiles.ts';

/** The layer and the tileset that hold platforms which none of the map's own tiles stands for. */
const LAYER = 'Side view';
const TILESET = 'foecraft-platforms';
/** The layout of the picture: a tile's side, how many there are, and where `PLATFORMS` begin. */
const [SIDE, COLUMNS, FIRST_TILE] = [16, 8, 2];

/** What can be painted besides walls. They are in the order of the picture's tiles. */
export const PLATFORMS = {
  'One-way': { oneWay: true },
  Ladder: { ladder: true },
  'Slope up': { slope: [0, 1] },
  'Slope down': { slope: [1, 0] },
  Hazard: { hazard: true },
} as const satisfies Record<string, PlatformOptions>;

export type PlatformName = keyof typeof PLATFORMS;

export function isPlatform(name: PlatformName, { oneWay, ladder, hazard, slope }: PlatformOptions = {}): boolean {
  return JSON.stringify({ oneWay, ladder, hazard, slope }) === JSON.stringify(PLATFORMS[name]);
}

/** The bundled side-view tiles, scaled to the map's cells, with their picture inside the map. */
function addTileset(map: TiledMap, firstgid: number): TiledMap {
  const tiles = Object.values<PlatformOptions>(PLATFORMS).map((tile, i) => ({
    id: FIRST_TILE + i,
    properties: Object.entries(tile).map(([name, given]) => {
      const value = Array.isArray(given) ? given.join(', ') : true;
      return { name, type: typeFor(value), value };
    }),
  }));
  const picture = { image: cliffs, imagewidth: COLUMNS * SIDE, imageheight: SIDE, columns: COLUMNS };
  const size = { tilewidth: SIDE, tileheight: SIDE, tilecount: COLUMNS, tilerendersize: 'grid' };
  return { ...map, tilesets: [...(map.tilesets ?? []), { firstgid, name: TILESET, ...size, ...picture, tiles }] };
}

/** A plain tile for a platform, and its layer. Both are added if need be, the tileset at `freeGid`. */
export function plainBrushOf(
  map: TiledMap,
  level: LoadedLevel,
  name: PlatformName,
  freeGid: number,
): { map: TiledMap; layer: number; gid: number } {
  const known = level.tilesets.find((tileset) => tileset.name === TILESET)?.firstGid;
  const gid = (known ?? freeGid) + FIRST_TILE + Object.keys(PLATFORMS).indexOf(name);
  const withTiles = known ? map : addTileset(map, freeGid);
  const layers = layersOf(map, 'tilelayer');
  const layer = layers.find((placed) => placed.layer.name === LAYER)?.index;
  return { map: layer === undefined ? addTileLayer(withTiles, LAYER) : withTiles, layer: layer ?? layers.length, gid };
}

/** Sets the map's gravity, or with `undefined` removes it. */
export function withGravity(map: TiledMap, gravity: number | undefined): TiledMap {
  return withProperty(map as unknown as TiledObject, 'gravity', gravity) as unknown as TiledMap;
}
