import { PNG } from 'pngjs';
import { backdrops } from './backdrops.ts';
import { beasts } from './beasts.ts';
import { buildCliffsTileset } from './cliffs.ts';
import { sentry, swarmer } from './creatures.ts';
import { type Grid, widthOf } from './grid.ts';
import { items } from './items.ts';
import { buildKeepTileset } from './keep.ts';
import { palette } from './palette.ts';
import { archer, guard, hero, secondHero } from './people.ts';
import { buildSheet } from './sheet.ts';
import { shooter } from './shooter.ts';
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
  const [dungeon, keep] = [buildTileset(), buildKeepTileset()];
  const images: Record<string, PNG> = { 'dungeon.png': toPng(dungeon.picture), 'keep.png': toPng(keep.picture) };
  const documents: Record<string, object> = { 'dungeon.tsj': dungeon.data, 'keep.tsj': keep.data };
  const cliffs = buildCliffsTileset();
  images['cliffs.png'] = toPng(cliffs.picture);
  documents['cliffs.tsj'] = cliffs.data;
  const sheets = { hero, 'hero-2': secondHero, guard, archer, sentry, swarmer, items, shooter, ...beasts };
  for (const [name, sheet] of Object.entries(sheets)) {
    const { picture, data } = buildSheet(name, sheet);
    images[`${name}.png`] = toPng(picture);
    documents[`${name}.json`] = data;
  }
  for (const [name, picture] of Object.entries(backdrops)) images[`${name}.png`] = toPng(picture);
  return { images, documents };
}
