import { show, suggest } from '../core/math/index.ts';
import { PlatformNames } from './platform-names.ts';
import { LATEST_RULES, type Reading } from './reading.ts';

/** These make a solid name wherever they stand, as in "enemy_collision". */
const COLLISION_WORD = /^(?:collisions?|colliders?|collides?|collidables?|impassables?|unwalkable)$/;
/** These make one only as its first word: "Back wall" is scenery. */
const FIRST_WORD = /^(?:walls?|solids?|boundary|boundaries)$/;
const NEGATION_BEFORE = /^(?:no|non|not|without|ignore|disable|disabled)$/;
const NEGATION_AFTER = /^(?:off|free|none|disabled)$/;
/** Areas that a game tests for overlap, but that stop nobody. */
const SENSOR_WORD = /^(?:camera|triggers?|sensors?|damage|hurt|pickups?)$/;

/** The words of a name in lower case. "HeroWalk_left2" has "hero", "walk", "left" and "2". */
export function wordsOf(name: string): string[] {
  return (name.normalize('NFKC').match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{L}+|\d+/gu) ?? []).map((word) =>
    word.toLowerCase(),
  );
}

/** Whether a name starts with the word collision(s), solid(s) or wall(s): "Walls 2" and "WallTop", not "Wallpaper". */
function startsWithSolidWord(name: string): boolean {
  const [, word, next = ''] = /^\s*(collisions?|solids?|walls?)(\p{L}?)/iu.exec(name) ?? [];
  if (word === undefined) return false;
  return next === '' || (/\p{Ll}$/u.test(word) && /\p{Lu}/u.test(next));
}

/** Whether a name says that something is not solid, as "No collision" and "Walls (collision off)" do. */
export function deniesSolid(name: string): boolean {
  return wordsOf(name).some(
    (word, i, words) =>
      (COLLISION_WORD.test(word) || FIRST_WORD.test(word)) &&
      (NEGATION_BEFORE.test(words[i - 1] ?? '') || NEGATION_AFTER.test(words[i + 1] ?? '')),
  );
}

/** Whether a layer, class or IntGrid value of this name is solid under a version of the rules. */
export function isSolidName(name: string, rules: number = LATEST_RULES): boolean {
  if (rules === 1) return startsWithSolidWord(name);
  if (deniesSolid(name)) return false;
  if (startsWithSolidWord(name)) return true;
  const words = wordsOf(name);
  if (words.some((word) => SENSOR_WORD.test(word))) return false;
  return FIRST_WORD.test(words[0] ?? '') || words.some((word) => COLLISION_WORD.test(word));
}

/** Whether a solid name speaks only of walls. Artists also give such names to scenery. */
export function isWallName(name: string): boolean {
  const words = wordsOf(name);
  return /^walls?$/.test(words[0] ?? '') && !words.some((word) => COLLISION_WORD.test(word));
}

/** Things that never move and are nobody's entity, unlike coins and goblins, whose tiles have collision shapes too. */
const SCENERY_WORD =
  /^(?:(?:tree|bush|rock|stone|boulder|stump|pillar|column|post|fence|hedge|house|building|statue|table|prop|decoration)(?:e?s)?|decor|scenery|furniture|terrain|static)$/;
const STOCK_KIND = /^(?:player|kamikaze|sentry|guard|archer|walker|swarmer|obstacle|door|exit)$/;

/** Whether a class says that its objects are part of the ground. */
export const isSceneryName = (name: string): boolean => wordsOf(name).some((word) => SCENERY_WORD.test(word));

/** Whether an object of this class or name becomes an entity in every scene. */
export const isStockKind = (name: string): boolean => STOCK_KIND.test(foldName(name));

/** Whether a boolean property of this name says whether its owner is solid. */
export function isSolidProperty(name: string, rules: number): boolean {
  if (rules === 1) return /^(?:solid|collides|collision)$/.test(foldName(name));
  return /^(?:ge[ _-]?collide|(?:is[ _-]?)?(?:solid|collides?|collision|collidable|impassable))$/.test(foldName(name));
}

/** A name as it is compared: letter case, outer spaces and the way accents are stored don't matter. */
export function foldName(name: string | number): string {
  return String(name).trim().normalize().toLowerCase();
}

const NOUNS = {
  solidLayers: 'layer',
  nonSolidLayers: 'layer',
  solidProperties: 'property',
  solidTiles: 'tile in use',
  solidValues: 'IntGrid value',
} as const;

/** One of the options that name what is solid. It remembers what matched, so that a typo gets a warning. */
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

export type SolidOptions = Readonly<Record<keyof typeof NOUNS, SolidOption> & { platforms: PlatformNames }>;

export function readSolidOptions(reading: Reading): SolidOptions {
  return {
    solidLayers: new SolidOption(reading, 'solidLayers'),
    nonSolidLayers: new SolidOption(reading, 'nonSolidLayers'),
    solidProperties: new SolidOption(reading, 'solidProperties'),
    solidTiles: new SolidOption(reading, 'solidTiles'),
    solidValues: new SolidOption(reading, 'solidValues'),
    platforms: new PlatformNames(reading),
  };
}
