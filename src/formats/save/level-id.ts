import { hashText, mix } from '../../core/math/index.ts';
import { Blocks, type Level } from '../../core/space/index.ts';
import { toHex } from './envelope.ts';

/** Names a level by its size, tiles, costs and shapes. Files hold it, so it must never depend on how levels are kept. */
export function levelId(source: Level): string {
  const level = source.frozen();
  if (!level.bounded) return 'open space';
  const { width, height, tileWidth, tileHeight, originX, originY, cells, costs } = level;
  const costBits = costs && new Int32Array(costs.buffer, costs.byteOffset, costs.length);
  let hash = hashText([tileWidth, tileHeight, originX, originY].join());
  for (let row = 0; row < height; row++) {
    for (let cell = level.cellIndex(0, row), end = cell + width; cell < end; cell++) {
      hash = mix(hash, cells[cell]! & Blocks.Everything);
      if (costBits && costs[cell] !== 1) hash = mix(hash, costBits[cell]!);
    }
  }
  if (level.geometry) hash = mix(hash, level.geometry.hash);
  if (level.platformHash) hash = mix(hash, level.platformHash);
  if (level.layout) hash = mix(hash, hashText(JSON.stringify(level.layout.options)));
  return `${width}x${height} ${toHex(hash)}`;
}
