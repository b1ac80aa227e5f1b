import { Blocks } from '../../core/space/index.ts';
import type { TileLayer } from '../loaded-level.ts';
import type { SolidGrid } from '../solid-grid.ts';

/** A smaller map is too small to judge. */
const LEAST_SIDE = 3;
/** A layer that covers this share of its map leaves next to no floor. */
const NEARLY_ALL = 0.9;

/** How much of its map a layer covers, from 0 to 1. */
export function coverOf({ gids }: TileLayer, { width, height }: SolidGrid): number {
  if (width < LEAST_SIDE || height < LEAST_SIDE) return 0;
  let tiles = 0;
  for (let i = 0; i < gids.length; i++) if (gids[i] !== 0) tiles++;
  return tiles / (width * height);
}

/** Whether over a third of a layer's tiles have tiles on all four sides, and are `counted`. */
function isMostlyInterior(
  { width, height, gids }: TileLayer,
  counted: (column: number, row: number) => boolean,
): boolean {
  let [tiles, interior] = [0, 0];
  for (let row = 0, i = 0; row < height; row++) {
    for (let column = 0; column < width; column++, i++) {
      if (gids[i] === 0) continue;
      tiles++;
      if (column === 0 || row === 0 || column === width - 1 || row === height - 1) continue;
      if (gids[i - 1] && gids[i + 1] && gids[i - width] && gids[i + width] && counted(column, row)) interior++;
    }
  }
  return 3 * interior > tiles;
}

/** Whether a layer fills areas, as a backdrop does. Most real walls are lines. */
export function isThick(layer: TileLayer, grid: SolidGrid): boolean {
  return coverOf(layer, grid) >= NEARLY_ALL || isMostlyInterior(layer, () => true);
}

/** Whether a layer covers nearly all of its map, or fills space that the map's `other` solids leave open. */
export function looksLikeBackdrop(layer: TileLayer, other: SolidGrid): boolean {
  if (coverOf(layer, other) >= NEARLY_ALL) return true;
  const [left, top] = other.layout ? [layer.column!, layer.row!] : other.cellNearest(layer.x, layer.y);
  const isOpen = (column: number, row: number): boolean =>
    !(other.blocksAt(left + column, top + row) & Blocks.Movement);
  return other.rules().length > 0 && isMostlyInterior(layer, isOpen);
}
