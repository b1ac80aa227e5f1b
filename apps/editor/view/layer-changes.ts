import type { LevelLayer, PlacedTileLayer, TileLayer } from 'foecraft/formats';
import type { ParsedMap } from '../state/map-reader.ts';
import type { Box } from './camera.ts';
import { boxOfTile, overhangOf } from './draw-layers.ts';

export const EVERYWHERE: Box = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

const outline = (layer: LevelLayer): string => JSON.stringify({ ...layer, gids: undefined, tiles: undefined });

function changedCells({ level }: ParsedMap, a: TileLayer, b: TileLayer): Box[] {
  if (a.gids === b.gids) return [];
  const { width, height, gids } = a;
  const other = b.gids;
  let [left, top, right, bottom] = [width, height, -1, -1];
  for (let row = 0, start = 0; row < height; row++, start += width) {
    let first = 0;
    while (first < width && gids[start + first] === other[start + first]) first++;
    if (first === width) continue;
    let last = width - 1;
    while (last > right && gids[start + last] === other[start + last]) last--;
    left = Math.min(left, first);
    right = Math.max(right, last);
    top = Math.min(top, row);
    bottom = row;
  }
  if (right < 0) return [];
  if (level.layout) return [EVERYWHERE];
  const reach = overhangOf(level);
  const [x, y] = [(column: number) => a.x + column * level.tileWidth, (row: number) => a.y + row * level.tileHeight];
  return [{ left: x(left) - reach, top: y(top) - reach, right: x(right + 1) + reach, bottom: y(bottom + 1) + reach }];
}

function changedTiles(a: PlacedTileLayer, b: PlacedTileLayer): Box[] {
  const [before, after] = [a, b].map(({ tiles }) => new Map(tiles.map((tile) => [Object.values(tile).join(), tile])));
  const only = (one: typeof before, other: typeof before): Box[] =>
    [...one!].flatMap(([key, tile]) => (other!.has(key) ? [] : boxOfTile(tile)));
  return [...only(before, after), ...only(after, before)];
}

/** The parts of the world that look different in two readings. */
export function changesBetween(before: ParsedMap, after: ParsedMap): Box[] {
  const shape = ({ level }: ParsedMap): string =>
    [
      level.originX,
      level.originY,
      level.width,
      level.height,
      level.tileWidth,
      level.tileHeight,
      level.orientation,
    ].join();
  const alike =
    shape(before) === shape(after) &&
    before.map.tilesets === after.map.tilesets &&
    before.layers.length === after.layers.length;
  if (!alike) return [EVERYWHERE];
  return after.layers.flatMap((layer, i) => {
    const old = before.layers[i]!;
    if (outline(old) !== outline(layer)) return [EVERYWHERE];
    if (layer.type === 'tiles') return changedCells(after, old as TileLayer, layer);
    return layer.type === 'placed' ? changedTiles(old as PlacedTileLayer, layer) : [];
  });
}
