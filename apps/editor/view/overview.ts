import { findTile, type TileLayer } from 'foecraft/formats';
import type { ParsedMap } from '../state/map-reader.ts';
import type { Box } from './camera.ts';
import type { CellImage } from './cell-image.ts';
import type { Pictures } from './pictures.ts';

// Colours are 0xAABBGGRR, as signed integers.

const OPAQUE = 255;

/** One colour over another. */
function blend(over: number, under: number): number {
  const own = over >>> 24;
  const rest = ((under >>> 24) * (OPAQUE - own)) / OPAQUE;
  let colour = Math.round(own + rest) << 24;
  for (let shift = 0; shift < 24; shift += 8) {
    colour |= Math.round((((over >> shift) & 255) * own + ((under >> shift) & 255) * rest) / (own + rest)) << shift;
  }
  return colour;
}

/** Lays the colours of a run of tiles over a run of pixels. */
function paintRow(pixels: Int32Array, gids: Uint32Array, colourOf: (gid: number) => number): void {
  let lastGid = 0;
  let colour = 0;
  for (let i = 0; i < gids.length; i++) {
    const gid = gids[i]!;
    if (gid === 0) continue;
    if (gid !== lastGid) colour = colourOf(gid);
    lastGid = gid;
    const alpha = colour >>> 24;
    if (alpha > 0) pixels[i] = alpha === OPAQUE ? colour : blend(colour, pixels[i]!);
  }
}

function meanColours(pictures: Pictures, { level }: ParsedMap, layer: TileLayer): (gid: number) => number {
  // Indexed by gid: engines store it sparsely if the gids are large.
  const colours: number[] = [];
  const measure = (gid: number): number => {
    const source = findTile(level.tilesets, gid)?.source;
    const [red = 0, green = 0, blue = 0, cover = 0] = source ? pictures.meanOf(source, layer.tint) : [];
    return new Int32Array(Uint8ClampedArray.of(red, green, blue, OPAQUE * cover * layer.opacity).buffer)[0]!;
  };
  return (gid) => (colours[gid] ??= measure(gid));
}

/** Paints the cells of `image` inside `box` with the mean colour of their tiles. */
export function paintOverview(image: CellImage, pictures: Pictures, parsed: ParsedMap, box: Box): void {
  const { level, layers } = parsed;
  const [left, top] = [Math.max(0, level.columnAt(box.left)), Math.max(0, level.rowAt(box.top))];
  const [right, bottom] = [
    Math.min(level.width, level.columnAt(box.right) + 1),
    Math.min(level.height, level.rowAt(box.bottom) + 1),
  ];
  if (left >= right || top >= bottom) return;
  const pixels = new Int32Array(image.pixels.data.buffer);
  for (let row = top; row < bottom; row++) pixels.fill(0, row * level.width + left, row * level.width + right);
  for (const layer of layers) {
    if (layer.type !== 'tiles' || !layer.visible) continue;
    const firstColumn = Math.round((layer.x - level.originX) / level.tileWidth);
    const firstRow = Math.round((layer.y - level.originY) / level.tileHeight);
    const from = Math.max(left, firstColumn);
    const length = Math.min(right, firstColumn + layer.width) - from;
    const colourOf = meanColours(pictures, parsed, layer);
    for (let row = Math.max(top, firstRow); length > 0 && row < Math.min(bottom, firstRow + layer.height); row++) {
      const start = (row - firstRow) * layer.width + from - firstColumn;
      paintRow(pixels.subarray(row * level.width + from), layer.gids.subarray(start, start + length), colourOf);
    }
  }
  image.flush(left, top, right - left, bottom - top);
}
