import type { Level, Point } from 'foecraft';
import type { Cell } from '../document/strokes.ts';

/** The map's cell at a world point. It differs from the level's in an infinite map that reaches left of 0. */
export function cellAt({ tileWidth, tileHeight }: Level, { x, y }: Point): Cell {
  return [Math.floor(x / tileWidth), Math.floor(y / tileHeight)];
}

/**
 * Where an origin goes: the centre of a tile, or for a box an even number of tiles across, the line between two.
 * With `alt`, the nearest whole unit.
 */
export function snap(level: Level, at: Point & { alt?: boolean }, box = { width: 0, height: 0 }): Point {
  if (level.layout?.staggered && !at.alt) {
    const { column, row } = level.cellAt(at);
    return level.cellCenter(column, row);
  }
  const along = (value: number, tile: number, size: number): number => {
    const tiles = Math.round(size / tile);
    if (at.alt) return Math.round(value);
    return tiles > 0 && tiles % 2 === 0 ? Math.round(value / tile) * tile : (Math.floor(value / tile) + 0.5) * tile;
  };
  return { x: along(at.x, level.tileWidth, box.width), y: along(at.y, level.tileHeight, box.height) };
}
