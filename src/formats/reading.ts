import { checkBoolean, checkKeys, checkPositive, FoecraftError, show } from '../core/math/index.ts';
import { type Fetch, fetchBytes, fetchText, originOf, resolveFile } from './files.ts';
import type { LoadLevelOptions } from './loaded-level.ts';
import { checkPlatformNames } from './platform-names.ts';

/** The version of the rules that say what is solid. A release that changes what they find raises it. */
export const LATEST_RULES = 2;

const LIST_OPTIONS = ['solidLayers', 'nonSolidLayers', 'solidProperties', 'solidTiles', 'solidValues'] as const;
/** The options that say how a level is read, which a scene may give too. */
export const LEVEL_OPTIONS = [...LIST_OPTIONS, 'platforms', 'rules', 'project', 'level', 'tileSize'] as const;
const IMAGE_FILE = /\.(?:png|jpe?g|gif|webp|avif|bmp|svg|tga|tiff?|ase|aseprite)$/i;
const MAX_WARNINGS = 100;
const MAX_FILES = 20_000;
const PARALLEL_REQUESTS = 16;

function checkOptions(options: LoadLevelOptions): void {
  checkKeys("A level's options", options, ['fetch', ...LEVEL_OPTIONS, 'checkImages']);
  for (const key of LIST_OPTIONS) {
    const list: unknown = options[key] ?? [];
    const ids = key === 'solidTiles' || key === 'solidValues';
    if (Array.isArray(list) && list.every((item) => typeof item === 'string' || (ids && Number.isInteger(item))))
      continue;
    throw new FoecraftError(`"${key}" must be a list of ${ids ? 'whole numbers or ' : ''}names, but is ${show(list)}.`);
  }
  for (const [key, type] of Object.entries({ fetch: 'function', level: 'string' })) {
    const value = options[key as 'fetch' | 'level'];
    if (value !== undefined && typeof value !== type) {
      throw new FoecraftError(`"${key}" must be a ${type}, but is ${show(value)}.`);
    }
  }
  const { rules = 1, project = false } = options;
  if (rules !== 1) {
    throw new FoecraftError(`"rules" must be 1, for the first release's rules, or left out, but is ${show(rules)}.`);
  }
  if (project !== false && (typeof project !== 'string' || project === '')) {
    throw new FoecraftError(`"project" must be the path of a .tiled-project file, or false, but is ${show(project)}.`);
  }
  checkPlatformNames(options.platforms);
  checkPositive('"tileSize"', options.tileSize ?? 16);
  checkBoolean('"checkImages"', options.checkImages ?? true);
}

/** The reading of one level: its options, the files that it has referred to, and its warnings. */
export class Reading {
  readonly url: string;
  readonly options: LoadLevelOptions;
  /** The version of the rules for solids. */
  readonly rules: number;
  readonly files = new Set<string>();
  readonly #fetch: Fetch;
  readonly #images = new Set<string>();
  readonly #warnings = new Set<string>();
  #warningsLeftOut = 0;

  constructor(url: string, options: LoadLevelOptions, rules?: number) {
    if (typeof url !== 'string' || url === '') {
      throw new FoecraftError(`A level's URL or path must be text, such as "maps/keep.tmx", but is ${show(url)}.`);
    }
    checkOptions(options);
    this.url = url;
    this.options = options;
    this.rules = rules ?? options.rules ?? LATEST_RULES;
    this.#fetch = options.fetch ?? globalThis.fetch;
    this.files.add(url);
  }

  /** The other ways in which the same file may have been read for a save: by older rules, or with no layer excused. */
  earlier(): Reading[] {
    const options = Object.fromEntries(LIST_OPTIONS.map((key) => [key, this.options[key]?.slice()]));
    const platforms = this.options.platforms && { ...this.options.platforms };
    const newest = this.options.nonSolidLayers?.length ? this.rules : this.rules - 1;
    return Array.from(
      { length: newest },
      (_, i) => new Reading(this.url, { ...options, platforms, nonSolidLayers: [] }, i + 1),
    );
  }

  warn(message: string): void {
    if (this.#warnings.size < MAX_WARNINGS) this.#warnings.add(message);
    else if (!this.#warnings.has(message)) this.#warningsLeftOut++;
  }

  /** The warnings so far. */
  warnings(): string[] {
    return [...this.#warnings, ...(this.#warningsLeftOut > 0 ? [`${this.#warningsLeftOut} more were left out.`] : [])];
  }

  resolve(base: string, reference: string): string {
    return resolveFile(base, reference, this.#fetch);
  }

  /** Gets the text of the level, or of a file that `referrer` refers to. */
  async text(url: string, referrer?: string): Promise<string> {
    if (this.#isElsewhere(url)) {
      throw new FoecraftError(
        `${referrer} refers to ${url}, on another host. Copy it beside the level, and link that.`,
      );
    }
    this.#add(url);
    return fetchText(url, this.#fetch, referrer);
  }

  /** Resolves an image, to be checked later. Servers hand out `files`, so nothing else may pass for an image. */
  image(base: string, reference: string): string {
    if (reference.startsWith('data:image/')) return reference;
    const url = this.resolve(base, reference);
    if (!IMAGE_FILE.test(originOf(url) ? url.split(/[?#]/)[0]! : url)) {
      this.warn(`${base} uses ${show(reference)} as an image, but it is not named like one. Use a .png file.`);
    } else if (!this.#isElsewhere(url)) {
      this.#add(url);
      this.#images.add(url);
      if (/\.ase(?:prite)?$/i.test(url)) this.warn(`Browsers can't draw ${url}. Export it as a PNG, and use that.`);
    }
    return url;
  }

  /** The size of a PNG, for old tilesets that don't give it, or zeros if it can't be had. */
  async imageSize(url: string): Promise<[width: number, height: number]> {
    const bytes = this.#images.has(url) ? await fetchBytes(url, this.#fetch).catch(() => undefined) : undefined;
    if (!bytes || bytes.length < 24) return [0, 0];
    const header = new DataView(bytes.buffer, bytes.byteOffset);
    return header.getUint32(0) === 0x89504e47 ? [header.getUint32(16), header.getUint32(20)] : [0, 0];
  }

  /** Warns of each image that is missing. */
  async checkImages(): Promise<void> {
    const urls = this.options.checkImages === false ? [] : [...this.#images];
    for (let start = 0; start < urls.length; start += PARALLEL_REQUESTS) {
      const batch = urls.slice(start, start + PARALLEL_REQUESTS);
      const found = await Promise.all(batch.map((url) => this.#exists(url)));
      for (const url of batch.filter((_, i) => !found[i])) {
        this.warn(`The image ${url} is missing, so it can't be drawn. Put it there, or correct its path.`);
      }
    }
  }

  async #exists(url: string): Promise<boolean> {
    // A browser's fetch refuses to be called as another object's method.
    const fetch = this.#fetch;
    try {
      const response = await fetch(url, { method: 'HEAD' });
      // Development servers answer for missing files with their front page; others don't know HEAD.
      if (response.ok) return !response.headers?.get('content-type')?.startsWith('text/html');
      return response.status === 405 || response.status === 501;
    } catch {
      return false;
    }
  }

  #isElsewhere(url: string): boolean {
    return originOf(url) !== '' && originOf(url) !== originOf(this.url);
  }

  #add(url: string): void {
    if (this.files.add(url).size <= MAX_FILES) return;
    throw new FoecraftError(`${this.url} refers to more than ${MAX_FILES} files. Pack its images into sheets.`);
  }
}
