import { type Fetch, loadScene, loadTiledDocument } from 'foecraft/formats';
import { convertScene } from '../document/convert.ts';
import { completeTmx } from '../document/convert-tmx.ts';
import type { DungeonTileset } from '../document/dungeon.ts';
import { toBase64, withGrids } from '../document/encoding.ts';
import { longIntegersIn } from '../document/json-format.ts';
import { SOURCE, type TiledMap, without } from '../document/tiled-map.ts';
import { cachingFetch, type MapReader } from '../state/map-reader.ts';
import type { LevelStatus } from './server.ts';

/**
 * The bundled tileset, to embed in a map. Its picture is embedded too, unless it has been copied beside the level:
 * a path into the installed package would break on any other machine.
 */
export async function fetchDungeon(image?: string): Promise<DungeonTileset> {
  const tileset = without(
    (await (await fetch('/scenes/assets/dungeon.tsj')).json()) as DungeonTileset,
    'type',
    'version',
  );
  if (image) return { ...tileset, image };
  const bytes = new Uint8Array(await (await fetch('/scenes/assets/dungeon.png')).arrayBuffer());
  return { ...tileset, image: `data:image/png;base64,${toBase64(bytes)}` };
}

/** The text of a file that the level reader has accepted. A UTF-8 byte-order mark is kept, so that a save keeps it. */
function decode(bytes: Uint8Array): string {
  const utf16 = bytes[0] === 0xff || bytes[1] === 0 ? 'utf-16le' : (bytes[0] === 0xfe || bytes[0] === 0) && 'utf-16be';
  try {
    return new TextDecoder(utf16 || 'utf-8', { fatal: true, ignoreBOM: !utf16 }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

const isXml = (text: string): boolean => /^\s*</.test(text);

/** A tileset file as JSON. The library converts only whole maps from XML, so the tileset is put in an empty one. */
async function parseTileset(text: string, url: string): Promise<Record<string, unknown>> {
  if (!isXml(text)) return JSON.parse(text.trimStart());
  const map = `<map>${text.slice(text.search(/<tileset\b/i))}</map>`;
  const { tilesets } = await loadTiledDocument(url, { fetch: async () => new Response(map) });
  return (tilesets as Record<string, unknown>[])[0]!;
}

/** Opens a level in any format as a Tiled map that belongs at the reader's URL. Open space gives undefined. */
export async function openMap(
  { source, options }: Pick<LevelStatus, 'source' | 'options'>,
  reader: MapReader,
  dungeon: DungeonTileset,
  fetchFile: Fetch = globalThis.fetch,
): Promise<TiledMap | undefined> {
  if (source === undefined) return undefined;
  // Each file is fetched once, so that its text and what was parsed from it agree.
  const fetch = cachingFetch(fetchFile);
  const textAt = async (url: string): Promise<string> => decode(new Uint8Array(await (await fetch(url)).arrayBuffer()));
  if (source !== reader.url) {
    const scene = await loadScene(source, { ...options, fetch, checkImages: false });
    const { level, loadedLevel } = scene;
    if (loadedLevel?.format !== 'tiled') return level && convertScene({ ...scene, level }, reader.url, dungeon);
  }
  const json = await loadTiledDocument(source, { fetch });
  const [level, text] = await Promise.all([reader.levelOfJson(json), textAt(source)]);
  const map = withGrids(json as TiledMap, level);
  if (!isXml(text)) return { ...map, [SOURCE]: { text } };
  const completed = await completeTmx(map, level, async (reference) => {
    const url = resolvePath(source, reference.replaceAll('\\', '/'), fetch);
    return parseTileset(await textAt(url), url);
  });
  return { ...completed, [SOURCE]: { longIntegers: longIntegersIn(text) } };
}

/** Where a path in the file `base` leads. One on its author's own drive means a file of that name beside `base`. */
function resolvePath(base: string, path: string, fetch: Fetch): string {
  if (fetch.resolve) return fetch.resolve(base, path);
  const parts = path.replace(/^[a-z]:.*\//i, '').split('/');
  return new URL(parts.map(encodeURIComponent).join('/'), new URL(base, location.href)).pathname;
}

/** A bundled map that stands alone, wherever it is put. */
export function selfContained(map: TiledMap, dungeon: DungeonTileset): TiledMap {
  const tilesets = map.tilesets?.map((set) =>
    set.source === 'assets/dungeon.tsj' ? { firstgid: set.firstgid, ...dungeon } : set,
  );
  return { ...map, tilesets };
}
