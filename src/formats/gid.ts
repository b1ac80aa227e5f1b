import { cosDegrees, sinDegrees } from '../core/math/index.ts';
import type { TileImage, Tileset } from './loaded-level.ts';

export const FLIP_X = 0x80000000;
export const FLIP_Y = 0x40000000;
const FLIP_DIAGONAL = 0x20000000;
/** On a hexagonal map the diagonal flag turns a tile by 60°, and this one by 120°. */
const TURN_HEXAGON = 0x10000000;

/** The bits of a gid that name its tile. The fourth flag is for hexagonal maps, and may be left over from one. */
export const GID_MASK = 0x0fffffff;

export interface FoundTile {
  readonly tileset: Tileset;
  /** The tile's id in its tileset, from 0. */
  readonly id: number;
  /** Where its picture is, if it has one. */
  readonly source?: TileImage;
  /** Swap the x and y axes first, then mirror. */
  readonly flipDiagonal: boolean;
  readonly flipX: boolean;
  readonly flipY: boolean;
}

/** The index of the last of the sorted tilesets that begins at or before `gid`, or -1. */
export function tilesetIndex(tilesets: readonly { readonly firstGid: number }[], gid: number): number {
  let low = 0;
  for (let high = tilesets.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (tilesets[middle]!.firstGid <= (gid & GID_MASK)) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

function sheetTile(tileset: Tileset, id: number): TileImage | undefined {
  const { image, columns, margin, spacing, tileWidth: width, tileHeight: height } = tileset;
  if (!image || columns < 1 || id >= tileset.tileCount) return undefined;
  const x = margin + (id % columns) * (width + spacing);
  return { image, x, y: margin + Math.floor(id / columns) * (height + spacing), width, height };
}

/** Takes a layer's gid apart into its tile, picture and flips. An empty cell gives undefined. */
export function findTile(tilesets: readonly Tileset[], gid: number): FoundTile | undefined {
  const tileset = tilesets[tilesetIndex(tilesets, gid)];
  if (!tileset) return undefined;
  const id = (gid & GID_MASK) - tileset.firstGid;
  return {
    tileset,
    id,
    source: tileset.images.get(id) ?? sheetTile(tileset, id),
    flipDiagonal: (gid & FLIP_DIAGONAL) !== 0,
    flipX: (gid & FLIP_X) !== 0,
    flipY: (gid & FLIP_Y) !== 0,
  };
}

/** Degrees clockwise that a gid's flags turn its tile on a hexagonal map, after any flips. */
export const hexagonTurn = (gid: number): number => (gid & FLIP_DIAGONAL ? 60 : 0) + (gid & TURN_HEXAGON ? 120 : 0);

export const withoutTurn = (gid: number): number => (gid & ~(FLIP_DIAGONAL | TURN_HEXAGON)) >>> 0;

/** Where the x and y axes of a tile's picture point under a gid's flags, two numbers each. */
export function tileAxes(gid: number, hexagonal: boolean): [number, number, number, number] {
  const [signX, signY] = [gid & FLIP_X ? -1 : 1, gid & FLIP_Y ? -1 : 1];
  if (!hexagonal) return gid & FLIP_DIAGONAL ? [0, signY, signX, 0] : [signX, 0, 0, signY];
  const degrees = hexagonTurn(gid);
  const [cos, sin] = [cosDegrees(degrees), sinDegrees(degrees)];
  return [signX * cos, signX * sin, -signY * sin, signY * cos];
}

/** How a tile layer draws a picture: its centre from the cell's centre, and its size before any flips, in pixels. */
export function placeInCell(
  gid: number,
  picture: { readonly width: number; readonly height: number; readonly tileset: Tileset },
  { tileWidth, tileHeight }: { readonly tileWidth: number; readonly tileHeight: number },
  hexagonal: boolean,
): { x: number; y: number; width: number; height: number } {
  const { fitsGrid, offsetX, offsetY } = picture.tileset;
  const [width, height] = fitsGrid ? [tileWidth, tileHeight] : [picture.width, picture.height];
  const [across, down] = gid & FLIP_DIAGONAL && !hexagonal ? [height, width] : [width, height];
  return { x: offsetX + (across - tileWidth) / 2, y: offsetY + (tileHeight - down) / 2, width, height };
}
