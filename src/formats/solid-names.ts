import { show, suggest } from '../core/math/index.ts';
import type { Reading } from './reading.ts';

/** Whether a name starts with the word collision(s), solid(s) or wall(s): "Walls 2" and "WallTop", not "Wallpaper". */
export function isSolidName(name: string): boolean {
  const [, word, next = ''] = /^\s*(collisions?|solids?|walls?)(\p{L}?)/iu.exec(name) ?? [];
  if (word === undefined) return false;
  return next === '' || (/\p{Ll}$/u.test(word) && /\p{Lu}/u.test(next));
}

/** A name as it is compared: letter case, outer spaces and the way accents are stored don't matter. */
export function foldName(name: string | number): string {
  return String(name).trim().normalize().toLowerCase();
}

const NOUNS = {
  solidLayers: 'layer',
  solidProperties: 'property',
  solidTiles: 'tile in use',
  solidValues: 'IntGrid value',
} as const;

/** One of the options that name more solids. It remembers what matched, so that a typo gets a warning. */
export class SolidOption {
  readonly #reading: Reading;
  readonly #key: keyof typeof NOUNS;
  readonly #wanted: Set<string>;
  readonly #matched = new Set<string>();
  readonly #offered = new Set<string>();

  constructor(reading: Reading, key: keyof typeof NOUNS) {
    this.#reading = reading;
    this.#key = key;
    this.#wanted = new Set(reading.options[key]?.map(foldName));
  }

  /** Whether the option holds `name`, alone or as `scope:name`. */
  names(name: string | number, scope?: string): boolean {
    if (this.#wanted.size === 0 || name === '') return false;
    const forms = scope === undefined ? [name] : [name, `${scope}:${name}`];
    this.#offered.add(String(forms.at(-1)));
    const hits = forms.map(foldName).filter((form) => this.#wanted.has(form));
    for (const hit of hits) this.#matched.add(hit);
    return hits.length > 0;
  }

  warnOfUnmatched(): void {
    for (const name of this.#reading.options[this.#key] ?? []) {
      if (this.#matched.has(foldName(name))) continue;
      const mend = suggest(String(name), [...this.#offered].slice(0, 1000));
      this.#reading.warn(`"${this.#key}" names ${show(name)}, but the level has no such ${NOUNS[this.#key]}. ${mend}`);
    }
  }
}

export type SolidOptions = Readonly<Record<keyof typeof NOUNS, SolidOption>>;

export function readSolidOptions(reading: Reading): SolidOptions {
  return {
    solidLayers: new SolidOption(reading, 'solidLayers'),
    solidProperties: new SolidOption(reading, 'solidProperties'),
    solidTiles: new SolidOption(reading, 'solidTiles'),
    solidValues: new SolidOption(reading, 'solidValues'),
  };
}
