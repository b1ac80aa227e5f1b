import { checkInteger, checkKeys, checkNumber, FoecraftError, show } from '../../core/math/index.ts';
import { type Level, levelFromRows, type RowsOptions } from '../../core/space/index.ts';
import type { ShapesOptions } from '../../modules/shapes/index.ts';
import { isRecord, numberFromText } from '../fields.ts';
import { type Fetch, fetchBytes, originOf, resolveFile } from '../files.ts';
import { loadLevel } from '../load-level.ts';
import type { LoadedLevel, LoadLevelOptions } from '../loaded-level.ts';
import { LEVEL_OPTIONS } from '../reading.ts';
import { decodeText, parseJson } from '../text.ts';

const FORMAT = 1;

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

/** A copy of parsed JSON with numbers that were written as text as numbers, and without the keys that are null. */
export function tidied(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(tidied);
  if (!isRecord(value)) return numberFromText(value);
  const entries = Object.entries(value).filter(([, inner]) => inner !== null);
  return Object.fromEntries(entries.map(([key, inner]) => [key, tidied(inner)]));
}

/** A scene whose entities are just the level's objects. */
export function sceneOfLevel(level: LoadedLevel): Scene {
  return { url: level.url, level, loadedLevel: level, seed: 0, tickRate: 60, entities: [], files: level.files };
}

function checkFormat(format: unknown): void {
  if (typeof format === 'number' && format > FORMAT) {
    throw new FoecraftError(`It has format ${format}, but this release reads up to ${FORMAT}. Update Foecraft.`);
  }
  if (format !== FORMAT) throw new FoecraftError(`"format" must be ${FORMAT}, but is ${show(format)}.`);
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
  const levelUrl = resolveFile(url, file, options.fetch);
  if (originOf(levelUrl) !== '' && originOf(levelUrl) !== originOf(url)) {
    throw new FoecraftError(`${place} refers to ${levelUrl}, on another host. Copy it beside the scene.`);
  }
  const numbers = tidied({ rules: own.rules, tileSize: own.tileSize }) as LoadLevelOptions;
  const level = await loadLevel(levelUrl, { ...own, ...numbers, ...options }).catch((error: unknown) =>
    at(place, () => {
      throw error;
    }),
  );
  return { level, loadedLevel: level };
}

/** Makes a scene from JSON that is already parsed. A level file is looked for from `url`, which is not itself fetched. */
export async function sceneFromJson(json: unknown, url = 'The scene', options: LoadLevelOptions = {}): Promise<Scene> {
  const settings = at(url, () => {
    if (isRecord(json)) checkFormat(numberFromText(json.format ?? FORMAT));
    checkKeys('A scene', json, ['format', 'level', 'seed', 'tickRate', 'entities', '$schema']);
    const { seed = 0, tickRate = 60, entities = [] } = json as Record<string, unknown>;
    if (!Array.isArray(entities)) throw new FoecraftError(`"entities" must be a list, but is ${show(entities)}.`);
    return {
      seed: checkInteger('"seed"', numberFromText(seed), -0x80000000, 0xffffffff),
      tickRate: checkNumber('"tickRate"', numberFromText(tickRate), 1, 1000),
      entities,
    };
  });
  const levels = await levelOf((json as Record<string, unknown>).level, url, options);
  return { url, ...settings, ...levels, files: [url, ...(levels.loadedLevel?.files ?? [])] };
}

/** Keys that only the editors' own JSON has at its top. */
const EDITOR_KEYS = ['layers', 'tiledversion', 'tilewidth', 'orientation', 'levels', 'jsonVersion', 'layerInstances'];

/** Loads a scene, or any level as a scene. The options are for its level. */
export async function loadScene(url: string, options: LoadLevelOptions = {}): Promise<Scene> {
  const bytes = await fetchBytes(url, options.fetch);
  const text = decodeText(bytes, url);
  const json = /^\s*[{[]/.test(text) ? parseJson(text, url) : undefined;
  if (json !== undefined && !(isRecord(json) && EDITOR_KEYS.some((key) => key in json))) {
    return sceneFromJson(json, url, options);
  }
  const fetchOther = options.fetch ?? globalThis.fetch;
  const fetch: Fetch = async (file, init) =>
    file === url ? { ok: true, arrayBuffer: async () => bytes.slice().buffer } : fetchOther(file, init);
  fetch.resolve = options.fetch?.resolve;
  fetch.findProjects = options.fetch?.findProjects;
  return sceneOfLevel(await loadLevel(url, { ...options, fetch }));
}
