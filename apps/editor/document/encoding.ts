import { gzipSync, zlibSync } from 'fflate';
import type { LoadedLevel } from 'foecraft/formats';
import { DEFAULT_STYLE, formatJson } from './json-format.ts';
import { patchJson } from './json-patch.ts';
import { editLayers, GRID, type Grid, SOURCE, type TiledLayer, type TiledMap, without } from './tiled-map.ts';
import { areaOfChunk, cut } from './tiles.ts';

/** Makes a parsed map editable, with the cells that `level`, which was read from it, has already decoded. */
export function withGrids(map: TiledMap, level: LoadedLevel): TiledMap {
  const decoded = level.layers.filter((layer) => layer.type === 'tiles');
  return editLayers(map, 'tilelayer', ({ layer, index, offsetX, offsetY }) => {
    const { x, y, width, height, gids, ...place } = decoded[index]!;
    const first = level.layout?.options;
    const [column, row] = first
      ? [first.column + place.column!, first.row + place.row!]
      : [Math.round((x - offsetX) / level.tileWidth), Math.round((y - offsetY) / level.tileHeight)];
    // A list that can be written again exactly is dropped, as it is slow to copy into storage.
    const { data, encoding = 'csv' } = layer;
    const stale = !layer.chunks && encoding === 'csv' && Array.isArray(data) && data.every((gid, i) => gid === gids[i]);
    return { ...layer, ...(stale && { data: [] }), [GRID]: { column, row, width, height, gids, stale } };
  });
}

/** The map as `levelFromTiled` reads it fastest: each tile layer is one array. */
export function readableOf(map: TiledMap): TiledMap {
  return editLayers(without(map, SOURCE), 'tilelayer', ({ layer }) => {
    const { column, row, width, height, gids } = layer[GRID]!;
    return { ...without(layer, GRID, 'chunks'), x: column, y: row, width, height, data: gids };
  });
}

export function toBase64(bytes: Uint8Array): string {
  const parts: string[] = [];
  for (let at = 0; at < bytes.length; at += 8192) parts.push(String.fromCharCode(...bytes.subarray(at, at + 8192)));
  return btoa(parts.join(''));
}

function encoded(layer: TiledLayer, grid: Grid): TiledLayer {
  const base64 = String(layer.encoding).toLowerCase() === 'base64';
  const named = String(layer.compression ?? '').toLowerCase();
  const encode = (gids: Uint32Array): Uint32Array | string => {
    if (!base64) return gids;
    const bytes = new Uint8Array(gids.buffer, gids.byteOffset, gids.byteLength);
    return toBase64(named === '' ? bytes : named === 'gzip' ? gzipSync(bytes, { mtime: 0 }) : zlibSync(bytes));
  };
  // We can read zstd, but not write it.
  const own = named === 'zstd' ? { ...layer, compression: 'zlib' } : layer;
  if (!layer.chunks) return { ...own, data: encode(grid.gids) };
  const chunks = layer.chunks.map((chunk) => ({ ...chunk, data: encode(cut(grid, areaOfChunk(chunk))) }));
  return { ...without(own, 'data'), chunks };
}

/** The file's text. What was not edited keeps its text, and a layer that was painted keeps its encoding. */
export function textOf(map: TiledMap): string {
  const plain = editLayers(without(map, SOURCE), 'tilelayer', ({ layer }) => {
    const grid = layer[GRID]!;
    return without(grid.stale ? encoded(layer, grid) : layer, GRID);
  });
  const { text, longIntegers = DEFAULT_STYLE.longIntegers } = map[SOURCE] ?? {};
  return text === undefined ? `${formatJson(plain, { ...DEFAULT_STYLE, longIntegers })}\n` : patchJson(text, plain);
}
