import type { Bounds } from '../core/math/index.ts';
import { Blocks, type Level } from '../core/space/index.ts';
import type { LoadedLevel, PlacedTile, PlacedTileLayer, TileLayer } from '../formats/index.ts';
import { type CellTile, placeTiles } from '../formats/place-tiles.ts';
import type { LayerContext } from './layer-view.ts';
import type { TileSource } from './placed-layer.ts';
import { NO_DONOR } from './tile-edits.ts';

// The layers of isometric, staggered and hexagonal levels, whose tiles stand in front of sprites and behind them.

/** The layer with the tile of each edited cell replaced by its donor's. */
function withEdits(layer: TileLayer, { level, edits }: LayerContext): TileLayer {
  if (edits.donors.size === 0) return layer;
  const indexOf = (cell: number): number => {
    const [column, row] = [(cell % level.width) - layer.column!, Math.floor(cell / level.width) - layer.row!];
    return cell === NO_DONOR || column < 0 || column >= layer.width ? -1 : row * layer.width + column;
  };
  const gids = layer.gids.slice();
  for (const [cell, donor] of edits.donors) gids[indexOf(cell)] = layer.gids[indexOf(donor)] ?? 0;
  return { ...layer, gids };
}

/** A tile layer's tiles, from back to front. */
export function cellTiles(layer: TileLayer, context: LayerContext): (area: Bounds) => CellTile[] {
  return (area) => placeTiles(context.level as LoadedLevel, withEdits(layer, context), area);
}

/** A tile object stands on the middle of a diamond at the foot of its picture. */
function footOf({ y, width, height }: PlacedTile, { layout }: Level): number {
  return y + (height - Math.min(height, (width * layout!.options.tileHeight) / layout!.options.tileWidth)) / 2;
}

/**
 * The tiles of a layer that can hide sprites, each with the y of the picture that a sprite must pass to be in front
 * of it. Those are the tiles that rise above their cells, and on the `ground` layer only the solid ones.
 */
export function standingTiles(layer: TileLayer | PlacedTileLayer, context: LayerContext, ground: boolean): TileSource {
  const { level, edits } = context;
  if (layer.type === 'placed') {
    const tiles = layer.tiles.map((tile) => ({ ...tile, depth: footOf(tile, level) }));
    return () => tiles;
  }
  const half = level.layout!.options.tileHeight / 2;
  return (area) =>
    cellTiles(
      layer,
      context,
    )(area).flatMap((tile) => {
      const { column, row } = tile;
      const centre = level.project(level.cellCenter(column, row)).y;
      const solid =
        ((edits.blocks.get(row * level.width + column) ?? level.blocksAt(column, row)) & Blocks.Movement) !== 0;
      if (tile.y - tile.height / 2 >= centre - half || (ground && !solid)) return [];
      // Whoever stands on an open cell is in front of its tile.
      return { ...tile, depth: solid ? centre : centre - half };
    });
}
