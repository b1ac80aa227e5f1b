import { FoecraftError, show } from '../../core/math/index.ts';
import { Fields, isRecord } from '../fields.ts';
import { parseJson } from '../text.ts';
import { documentFromXml } from './tmx.ts';

type Kind = 'map' | 'tileset' | 'template';

/** Parses a file of Tiled's, whether XML or JSON, into the JSON form. */
export function parseDocument(text: string, url: string): unknown {
  return /^\s*</.test(text) ? documentFromXml(text, url) : parseJson(text, url);
}

/** Old JSON files have no "type", so their keys decide. */
function kindOf(document: unknown): Kind | undefined {
  if (!isRecord(document)) return undefined;
  const keys = { map: ['layers'], template: ['object'], tileset: ['image', 'tiles', 'tilecount'] };
  const kinds = Object.keys(keys) as Kind[];
  const type = typeof document.type === 'string' ? document.type.toLowerCase() : '';
  return kinds.find((kind) => kind === type) ?? kinds.find((kind) => keys[kind].some((key) => key in document));
}

/** Whether a parsed file is a map, tileset or template of Tiled's. */
export function isTiled(document: unknown): boolean {
  return kindOf(document) !== undefined;
}

/** Other editors' files have "layers" too, and would pass for a damaged map. */
function refuseOtherEditors(document: unknown, url: string): void {
  if (!isRecord(document) || 'tilewidth' in document) return;
  // LDtk spells the key so.
  if ('uniqueIdentifer' in document || ('neighbourLevels' in document && 'customFields' in document)) {
    throw new FoecraftError(
      `${url} is a Super Simple Export of LDtk, which doesn't say which tiles are solid. Open its .ldtk project, ` +
        `with "level" (--level) set to ${show(document.identifier)}.`,
    );
  }
  if ('ogmoVersion' in document) {
    throw new FoecraftError(`${url} is a level of Ogmo Editor, which is not read. Pass its tiles to createLevel.`);
  }
}

/** Refuses a document of another kind. */
export function checkKind(document: unknown, url: string, kind: Kind): Fields {
  refuseOtherEditors(document, url);
  const found = kindOf(document);
  if (found === kind) return new Fields(document, url);
  const what = found ? `a Tiled ${found}, not a ${kind}` : `not a Tiled ${kind}`;
  throw new FoecraftError(`${url} is ${what}. Check that the path leads to the right file.`);
}

export function parseTiledFile(text: string, url: string, kind: Kind): Fields {
  return checkKind(parseDocument(text, url), url, kind);
}
