import { checkLevelOfDetail, type LevelOfDetailOptions } from '../../core/bodies/index.ts';
import { checkInteger, checkKeys, checkNumber, FoecraftError, show } from '../../core/math/index.ts';
import type { Level, RowsOptions } from '../../core/space/index.ts';
import { levelFromRows } from '../../core/space/index.ts';
import { checkGravity } from '../../core/world/index.ts';
import type { ShapesOptions } from '../../modules/shapes/index.ts';
import { isRecord, numberFromText, tidied } from '../fields.ts';
import { type Fetch, fetchBytes, fetchText, originOf, resolveFile } from '../files.ts';
import { withoutComments } from '../jsonc.ts';
import { checkFormat, FORMAT, type KindsSource, readSource, SCENE_KEYS, sourceOf } from '../kinds/source.ts';
import { loadLevel } from '../load-level.ts';
import type { LoadedLevel, LoadLevelOptions } from '../loaded-level.ts';
import { LEVEL_OPTIONS } from '../reading.ts';
import { decodeText, parseJson } from '../text.ts';

/** A level and who stands in it, ready for `worldFromScene`. */
export interface Scene {
  /** The URL or path that it was read from. */
  readonly url: string;
  /** Absent for open space. */
  readonly level?: Level;
  /** The same level, if it came from a file: with its pictures, objects and warnings. */
  readonly loadedLevel?: LoadedLevel;
  readonly seed: number;
  readonly tickRate: number;
  /** It overrides the level's. */
  readonly gravity?: number;
  readonly levelOfDetail?: LevelOfDetailOptions;
  /** Its enemies as data, if it has any. They are checked when a world is made. */
  readonly kinds?: KindsSource;
  /** The scene's own entities as the file gives them. They are checked against the kinds when a world is made. */
  readonly entities: readonly unknown[];
  /** Its own URL or path, then every file that it refers to. */
  readonly files: readonly string[];
}

/** Runs `read`, and starts the message of any refusal with `place`. */
export function at<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof FoecraftError ? new FoecraftError(`${place}: ${error.message}`) : error;
  }
}

/** A scene whose entities are just the level's objects. */
export function sceneOfLevel(level: LoadedLevel): Scene {
  return { url: level.url, level, loadedLevel: level, seed: 0, tickRate: 60, entities: [], files: level.files };
}

/** A level that the scene itself holds: rows of tiles, shapes, or both. */
async function levelInScene({ rows, ...source }: Record<string, unknown>, place: string): Promise<Level> {
  const { bounds, shapes, ...options } = tidied(source) as RowsOptions & Partial<ShapesOptions>;
  const readRows = (): Level => at(place, () => levelFromRows(rows as string[], options));
  if (bounds === undefined && shapes === undefined) return readRows();
  const ground = rows === undefined || rows === null ? options : { tiles: readRows() };
  const { levelFromShapes } = await import('../../modules/shapes/index.ts');
  return at(place, () => levelFromShapes({ ...ground, bounds, shapes: shapes ?? [] }));
}

/** Where a path in a scene leads. */
function fileBeside(url: string, path: string, place: string, { fetch }: LoadLevelOptions): string {
  const file = resolveFile(url, path, fetch);
  if (originOf(file) === '' || originOf(file) === originOf(url)) return file;
  throw new FoecraftError(`${place} refers to ${file}, on another host. Copy it beside the scene.`);
}

async function kindsOf(
  given: unknown,
  url: string,
  options: LoadLevelOptions,
  text?: string,
): Promise<KindsSource | undefined> {
  if (given === undefined || given === null) return undefined;
  if (typeof given !== 'string') return sourceOf(given, url, text);
  const place = `${url}, "kinds"`;
  const file = fileBeside(url, given, place, options);
  return readSource(await fetchText(file, options.fetch, place), file);
}

async function levelOf(
  source: unknown,
  url: string,
  options: LoadLevelOptions,
): Promise<Pick<Scene, 'level' | 'loadedLevel'>> {
  const place = `${url}, "level"`;
  if (source === undefined || source === null) return {};
  if (isRecord(source) && !('file' in source)) {
    at(url, () => checkKeys('"level"', source, ['rows', 'tileSize', 'legend', 'bounds', 'shapes', 'file']));
    return { level: await levelInScene(source, place) };
  }
  const { file, ...own } = isRecord(source) ? source : { file: source };
  if (typeof file !== 'string' || file === '') {
    throw new FoecraftError(
      `${place} must be a path, { "rows": [...] }, { "bounds": [...], "shapes": [...] } or { "file": "..." }, but is ${show(file)}.`,
    );
  }
  at(url, () => checkKeys('"level"', own, ['file', ...LEVEL_OPTIONS]));
  const levelUrl = fileBeside(url, file, place, options);
  const numbers = tidied({ rules: own.rules, tileSize: own.tileSize }) as LoadLevelOptions;
  const level = await loadLevel(levelUrl, { ...own, ...numbers, ...options }).catch((error: unknown) =>
    at(place, () => {
      throw error;
    }),
  );
  return { level, loadedLevel: level };
}

/** Makes a scene from JSON that is already parsed. A level file is looked for from `url`, which is not itself fetched. */
export function sceneFromJson(json: unknown, url = 'The scene', options: LoadLevelOptions = {}): Promise<Scene> {
  return readJson(json, url, options);
}

/** `text` is the JSON as it was written, without its comments. */
async function readJson(json: unknown, url: string, options: LoadLevelOptions, text?: string): Promise<Scene> {
  const settings = at(url, () => {
    if (isRecord(json)) checkFormat(numberFromText(json.format ?? FORMAT));
    checkKeys('A scene', json, SCENE_KEYS);
    const { seed = 0, tickRate = 60, gravity, levelOfDetail: detail, entities = [] } = json as Record<string, unknown>;
    if (!Array.isArray(entities)) throw new FoecraftError(`"entities" must be a list, but is ${show(entities)}.`);
    return {
      seed: checkInteger('"seed"', numberFromText(seed), -0x80000000, 0xffffffff),
      tickRate: checkNumber('"tickRate"', numberFromText(tickRate), 1, 1000),
      ...(gravity === undefined || gravity === null ? {} : { gravity: checkGravity(numberFromText(gravity)) }),
      ...(detail === undefined || detail === null ? {} : { levelOfDetail: checkLevelOfDetail(tidied(detail)) }),
      entities,
    };
  });
  const levels = await levelOf((json as Record<string, unknown>).level, url, options);
  const kinds = await kindsOf((json as Record<string, unknown>).kinds, url, options, text);
  const files = new Set([url, ...(levels.loadedLevel?.files ?? []), kinds?.file ?? url]);
  return { url, ...settings, ...levels, ...(kinds && { kinds }), files: [...files] };
}

/** Keys that only the editors' own JSON has at its top. */
const EDITOR_KEYS = ['layers', 'tiledversion', 'tilewidth', 'orientation', 'levels', 'jsonVersion', 'layerInstances'];

/** Loads a scene, or any level as a scene. The options are for its level. */
export async function loadScene(url: string, options: LoadLevelOptions = {}): Promise<Scene> {
  const bytes = await fetchBytes(url, options.fetch);
  const text = decodeText(bytes, url);
  const plain = /^\s*(?:[{[]|\/[/*])/.test(text) ? withoutComments(text, url) : undefined;
  const json = plain === undefined ? undefined : parseJson(plain, url, true);
  if (json !== undefined && !(isRecord(json) && EDITOR_KEYS.some((key) => key in json))) {
    return readJson(json, url, options, plain);
  }
  const fetchOther = options.fetch ?? globalThis.fetch;
  const fetch: Fetch = async (file, init) =>
    file === url ? { ok: true, arrayBuffer: async () => bytes.slice().buffer } : fetchOther(file, init);
  fetch.resolve = options.fetch?.resolve;
  fetch.findProjects = options.fetch?.findProjects;
  return sceneOfLevel(await loadLevel(url, { ...options, fetch }));
}
