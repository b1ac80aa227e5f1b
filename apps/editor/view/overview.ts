import { findTile } from 'foecraft/formats';
import type { ParsedMap } from '../state/map-reader.ts';
import type { Box } from './camera.ts';
import type { CellImage } from './cell-image.ts';
import type { Pictures } from './pictures.ts';

/** Paints the cells of `image` inside `box` with the mean colour of their tiles. */
export function paintOverview(image: CellImage, pictures: Pictures, { level, layers }: ParsedMap, box: Box): void {
  const [left, top] = [Math.max(0, level.columnAt(box.left)), Math.max(0, level.rowAt(box.top))];
  const [right, bottom] = [
    Math.min(level.width, level.columnAt(box.right) + 1),
    Math.min(level.height, level.rowAt(box.bottom) + 1),
  ];
  if (left >= right || top >= bottom) return;
  const { data } = image.pixels;
  for (let row = top; row < bottom; row++)
    data.fill(0, 4 * (row * level.width + left), 4 * (row * level.width + right));
  for (const layer of layers) {
    if (layer.type !== 'tiles' || !layer.visible) continue;
    const firstColumn = Math.round((layer.x - level.originX) / level.tileWidth);
    const firstRow = Math.round((layer.y - level.originY) / level.tileHeight);
    const means = new Map<number, readonly number[]>();
    for (let row = Math.max(top, firstRow); row < Math.min(bottom, firstRow + layer.height); row++) {
      for (let column = Math.max(left, firstColumn); column < Math.min(right, firstColumn + layer.width); column++) {
        const gid = layer.gids[(row - firstRow) * layer.width + column - firstColumn]!;
        if (gid === 0) continue;
        let mean = means.get(gid);
        if (!mean) {
          const source = findTile(level.tilesets, gid)?.source;
          mean = source ? pictures.meanOf(source, layer.tint) : [0, 0, 0, 0];
          means.set(gid, mean);
        }
        const i = 4 * (row * level.width + column);
        const own = mean[3]! * layer.opacity;
        const under = (data[i + 3]! / 255) * (1 - own);
        if (own === 0) continue;
        for (let channel = 0; channel < 3; channel++)
          data[i + channel] = (mean[channel]! * own + data[i + channel]! * under) / (own + under);
        data[i + 3] = 255 * (own + under);
      }
    }
  }
  image.flush(left, top, right - left, bottom - top);
}
