import type { Bounds } from '../core/math/index.ts';
import type { Level } from '../core/space/index.ts';
import { mapBounds } from '../modules/layouts/index.ts';
import { type FoundTile, findTile, GID_MASK, hexagonTurn, placeInCell, withoutTurn } from './gid.ts';
import type { PlacedTile, TileLayer, Tileset } from './loaded-level.ts';

/** A tile of a tile layer as it is drawn, and the level's cell that it belongs to. */
export interface CellTile extends PlacedTile {
  readonly column: number;
  readonly row: number;
}

/** More tiles than this in one area are left out: each would be smaller than a pixel. */
const MOST_TILES = 1 << 20;

/** The furthest that any tile may stick out of its cell, in pixels. */
export function overhangOf(tilesets: readonly Tileset[]): number {
  let overhang = 0;
  for (const { tileWidth, tileHeight, offsetX, offsetY, images } of tilesets) {
    let side = Math.max(tileWidth, tileHeight);
    for (const { width, height, image } of images.values()) {
      side = Math.max(side, width || image.width, height || image.height);
    }
    overhang = Math.max(overhang, side + Math.max(Math.abs(offsetX), Math.abs(offsetY)));
  }
  return overhang;
}

/**
 * The tiles of a layer that may show in an area of the level's picture, from back to front, for any orientation.
 * The turns of hexagons are given as `rotation`, and a size is that before a diagonal flip.
 */
export function placeTiles(
  level: Level & { readonly tilesets: readonly Tileset[] },
  layer: TileLayer,
  area: Bounds,
): CellTile[] {
  const cell = level.layout?.options ?? level;
  const hexagonal = level.orientation === 'hexagonal';
  const corner = { x: layer.x + cell.tileWidth / 2, y: layer.y + cell.tileHeight / 2 };
  const { column: firstColumn = level.columnAt(corner.x), row: firstRow = level.rowAt(corner.y) } = layer;
  const first = level.project(level.cellCenter(firstColumn, firstRow));
  const [offsetX, offsetY] = [corner.x - first.x, corner.y - first.y];
  const reach = overhangOf(level.tilesets) + Math.max(cell.tileWidth, cell.tileHeight);
  const near = {
    left: area.left - reach,
    top: area.top - reach,
    right: area.right + reach,
    bottom: area.bottom + reach,
  };
  const ground = mapBounds(near, ({ x, y }) => level.unproject({ x: x - offsetX, y: y - offsetY }));
  const [from, to] = [
    level.cellAt({ x: ground.left, y: ground.top }),
    level.cellAt({ x: ground.right, y: ground.bottom }),
  ];
  const [lastColumn, lastRow] = [
    Math.min(to.column, firstColumn + layer.width - 1),
    Math.min(to.row, firstRow + layer.height - 1),
  ];
  const known = new Map<number, FoundTile | undefined>();
  const tiles: { tile: CellTile; x: number; y: number }[] = [];
  for (let row = Math.max(from.row, firstRow); row <= lastRow && tiles.length < MOST_TILES; row++) {
    for (let column = Math.max(from.column, firstColumn); column <= lastColumn; column++) {
      const gid = layer.gids[(row - firstRow) * layer.width + column - firstColumn]!;
      if (gid === 0) continue;
      if (!known.has(gid & GID_MASK)) known.set(gid & GID_MASK, findTile(level.tilesets, gid));
      const { source, tileset } = known.get(gid & GID_MASK) ?? {};
      const centre = level.project(level.cellCenter(column, row));
      const [x, y] = [centre.x + offsetX, centre.y + offsetY];
      if (!source || !tileset || x < near.left || x > near.right || y < near.top || y > near.bottom) continue;
      const picture = {
        width: source.width || tileset.tileWidth,
        height: source.height || tileset.tileHeight,
        tileset,
      };
      const box = placeInCell(gid, picture, cell, hexagonal);
      const turn = hexagonal ? { gid: withoutTurn(gid), rotation: hexagonTurn(gid) } : { gid, rotation: 0 };
      tiles.push({ tile: { ...turn, ...box, x: x + box.x, y: y + box.y, opacity: 1, column, row }, x, y });
    }
  }
  return tiles.sort((a, b) => a.y - b.y || a.x - b.x).map(({ tile }) => tile);
}
