import { FoecraftError } from '../core/math/index.ts';
import { isLdtk, readLdtk } from './ldtk/index.ts';
import type { LoadedLevel, LoadLevelOptions } from './loaded-level.ts';
import { Reading } from './reading.ts';
import { isMovingAi, readMovingAi, readTextRows } from './text-levels.ts';
import { checkKind, isTiled, parseDocument, readTiledMap } from './tiled/index.ts';

/**
 * Loads a Tiled map, an LDtk project, a Moving AI map or rows of text, with the files that it refers to.
 * The content decides the format, not the name.
 */
export async function loadLevel(url: string, options: LoadLevelOptions = {}): Promise<LoadedLevel> {
  const reading = new Reading(url, options);
  const text = await reading.text(url);
  if (text.trim() === '') throw new FoecraftError(`${url} is empty. Save it again, or restore it from a copy.`);
  if (isMovingAi(text)) return readMovingAi(text, reading);
  if (/^\s*[<{[]/.test(text) || /\.(?:tmj|json|ldtk)$/i.test(url)) {
    const document = parseDocument(text, url);
    if (isLdtk(document)) return readLdtk(document, reading);
    if (isTiled(document)) return readTiledMap(document, reading);
  } else if (/^\s*[#.]/.test(text) || /\.txt$/i.test(url)) return readTextRows(text, reading);
  throw new FoecraftError(
    `${url} is not a level. Give a Tiled map (.tmx, .tmj), an LDtk project, a Moving AI map, or rows of "#" and ".".`,
  );
}

/**
 * Makes a level from a Tiled JSON map that is already parsed, and leaves that unchanged. Tilesets, templates
 * and images are looked for from `url`, which is not itself fetched. A layer's `data` may be a `Uint32Array`.
 */
export async function levelFromTiled(
  document: unknown,
  url: string,
  options: LoadLevelOptions = {},
): Promise<LoadedLevel> {
  return readTiledMap(document, new Reading(url, options));
}

/** Loads a Tiled map as Tiled's JSON, converting a .tmx. The files that it refers to are left as references. */
export async function loadTiledDocument(
  url: string,
  options: Pick<LoadLevelOptions, 'fetch'> = {},
): Promise<Record<string, unknown>> {
  return checkKind(parseDocument(await new Reading(url, options).text(url), url), url, 'map').values;
}
