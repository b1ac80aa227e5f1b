import { FoecraftError, show } from '../../math/index.ts';
import { Fields } from '../fields.ts';
import { parseJson } from '../text.ts';
import { documentFromXml } from './tmx.ts';

type Kind = 'map' | 'tileset' | 'template';

/** Parses a file of Tiled's, whether XML or JSON, into the JSON form. */
export function parseDocument(text: string, url: string): unknown {
  return /^\s*</.test(text) ? documentFromXml(text, url) : parseJson(text, url);
}

/** Refuses a document of another kind. Old JSON files have no "type", so their keys decide. */
export function checkKind(document: unknown, url: string, kind: Kind): Fields {
  const fields = new Fields(document, url);
  const keys = { map: ['layers'], template: ['object'], tileset: ['image', 'tiles', 'tilecount'] };
  const kinds = Object.keys(keys) as Kind[];
  const type = typeof fields.values.type === 'string' ? fields.values.type.toLowerCase() : '';
  const found = kinds.find((name) => name === type) ?? kinds.find((name) => keys[name].some((key) => fields.has(key)));
  if (found === kind) return fields;
  const what = found
    ? `a Tiled ${found}, not a ${kind}`
    : `not a Tiled ${kind}${type ? `: it holds ${show(type)}` : ''}`;
  throw new FoecraftError(`${url} is ${what}. Check that the path leads to the right file.`);
}

export function parseTiledFile(text: string, url: string, kind: Kind): Fields {
  return checkKind(parseDocument(text, url), url, kind);
}
