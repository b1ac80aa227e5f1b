// Completes the JSON form of a .tmx to what Tiled exports for a game engine. Phaser reads no compressed layers and no
// tileset files, places an infinite layer by `startx` and `starty`, and tells the form of properties by `version`.

import type { LoadedLevel } from 'foecraft/formats';
import { editObjects, objectsOf } from './objects.ts';
import { editLayers, FORMAT_VERSION, GRID, isInfinite, type TiledLayer, type TiledMap, without } from './tiled-map.ts';

type Json = Readonly<Record<string, unknown>>;

const OBJECT_DEFAULTS = { name: '', type: '', x: 0, y: 0, width: 0, height: 0, rotation: 0 };

/** Tiled 1.9 alone calls the `type` of an object or tile its `class`. */
function withType<T extends Json>(item: T): T {
  return item.class === undefined ? item : { ...without(item, 'class'), type: item.class };
}

/** A part of a tileset file in `folder`, with its paths leading from the map. */
function withPathsFrom(folder: string, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => withPathsFrom(folder, item));
  if (typeof value !== 'object' || value === null) return value;
  const isPath = (key: string): boolean => key === 'image' || (key === 'value' && (value as Json).type === 'file');
  const entries = Object.entries(value).map(([key, item]) => {
    if (!isPath(key) || typeof item !== 'string') return [key, withPathsFrom(folder, item)];
    if (/^(?:$|[/\\]|[a-z]+:)/i.test(item)) return [key, item];
    const parts: string[] = [];
    for (const part of `${folder}${item}`.split(/[/\\]/)) {
      if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
      else if (part !== '.') parts.push(part);
    }
    return [key, parts.join('/')];
  });
  return Object.fromEntries(entries);
}

function uncompressed(layer: TiledLayer, infinite: boolean): TiledLayer {
  const grid = layer[GRID]!;
  const plain = layer.compression ? without(layer, 'encoding', 'compression') : layer;
  const { column, row, width, height } = grid;
  const bounds = infinite && { startx: column, starty: row, width, height };
  const chunks = infinite &&
    !layer.chunks && { chunks: grid.gids.length > 0 ? [{ x: column, y: row, width, height }] : [] };
  return { name: '', ...plain, ...bounds, ...chunks, [GRID]: { ...grid, stale: true } };
}

/** `level` was read from `map`. `readTileset` gives the JSON of the tileset file at a path from the map. */
export async function completeTmx(
  map: TiledMap,
  level: LoadedLevel,
  readTileset: (source: string) => Promise<Json>,
): Promise<TiledMap> {
  const embed = async (entry: Json): Promise<Json> => {
    const { firstgid, source } = entry;
    const file = typeof source === 'string' && withPathsFrom(source.replace(/[^/\\]*$/, ''), await readTileset(source));
    const set = file ? { firstgid, ...without(file as Json, 'firstgid', 'type', 'version', 'tiledversion') } : entry;
    const { image, columns, tileCount } = level.tilesets.find(({ firstGid }) => firstGid === Number(firstgid))!;
    const size = image ? { imagewidth: image.width, imageheight: image.height } : { tiles: [] };
    const { tiles } = set as Json;
    const typed = Array.isArray(tiles) && { tiles: tiles.map(withType) };
    return { ...set, ...{ margin: 0, spacing: 0, columns, tilecount: tileCount, ...size, ...set }, ...typed };
  };
  const tilesets = await Promise.all((map.tilesets ?? []).map(embed));
  const infinite = isInfinite(map);
  const header = { version: FORMAT_VERSION, orientation: map.orientation ?? 'orthogonal', infinite };
  const layered = editLayers({ ...map, ...header, tilesets }, 'tilelayer', ({ layer }) =>
    uncompressed(layer, infinite),
  );
  // What an instance of a template lacks comes from the template.
  return editObjects(layered, objectsOf(map).keys(), (object) =>
    object.template ? withType(object) : { id: object.id, ...OBJECT_DEFAULTS, ...withType(object) },
  );
}
