import type { TileImage, Tileset } from './loaded-level.ts';

export const FLIP_X = 0x80000000;
export const FLIP_Y = 0x40000000;
const FLIP_DIAGONAL = 0x20000000;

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
