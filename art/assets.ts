import { PNG } from 'pngjs';
import { type Grid, widthOf } from './grid.ts';
import { palette } from './palette.ts';
import { buildTileset } from './tileset.ts';

function toPng(picture: Grid): PNG {
  const png = new PNG({ width: widthOf(picture), height: picture.length });
  for (const [index, letter] of [...picture.join('')].entries()) {
    const colour = palette[letter];
    if (colour === undefined && letter !== '.') throw new Error(`The palette has no colour "${letter}".`);
    png.data.writeUInt32BE(colour === undefined ? 0 : colour * 256 + 255, index * 4);
  }
  return png;
}

/** Everything in scenes/assets, by file name. */
export function buildAssets(): { images: Record<string, PNG>; documents: Record<string, object> } {
  const dungeon = buildTileset();
  return { images: { 'dungeon.png': toPng(dungeon.picture) }, documents: { 'dungeon.tsj': dungeon.data } };
}
