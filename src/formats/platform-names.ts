import { checkBoolean, checkKeys, checkPair, FoecraftError, show, suggest } from '../core/math/index.ts';
import type { PlatformOptions } from '../core/space/index.ts';
import { booleanFromText, isRecord } from './fields.ts';
import type { LoadLevelOptions, Properties } from './loaded-level.ts';
import type { Reading } from './reading.ts';
import { foldName, wordsOf } from './solid-names.ts';

/** What a name says of a tile in a side view. An empty `slope` is one whose heights the tiles beside it decide. */
export interface PlatformMark extends PlatformOptions {
  /** Whether the option "platforms" gave it. */
  readonly chosen?: boolean;
}

/** Words that add nothing to a name, as in "OneWayPlatforms" and "ladder_top". */
const FILLER = /^(?:is|platforms?|collisions?|colliders?|tiles?|layer|top|middle|bottom|left|right|\d+)$/;
const NAMES: readonly (readonly [RegExp, PlatformMark])[] = [
  [/^(?:oneways?|(?:jump|drop|fall)thr(?:ough|u)s?|semisolids?)$/, { oneWay: true }],
  [/^(?:ladders?|climbables?)$/, { ladder: true }],
  [/^(?:hazards?|spikes?|lava)$/, { hazard: true }],
  [/^slopes?(?:up|down)?$/, { slope: [] }],
];

/** What a name means by itself. */
export function markOfName(name: string): PlatformMark | undefined {
  const rest = wordsOf(name).filter((word) => !FILLER.test(word));
  return NAMES.find(([pattern]) => pattern.test(rest.join('')))?.[1];
}

/** Whether a name is just "platform", which among walls means a one-way one. */
export const isPlatformName = (name: string): boolean => /^platforms?$/.test(foldName(name));

/** Whether a mark takes the place of a solid tile. A hazard may be solid too. */
export const replacesSolid = (mark?: PlatformMark): boolean => Boolean(mark?.oneWay || mark?.ladder || mark?.slope);

/** Marks laid over each other, the last on top. */
export function mergeMarks(...marks: (PlatformMark | undefined)[]): PlatformMark | undefined {
  return marks.some(Boolean) ? Object.assign({}, ...marks) : undefined;
}

export function checkPlatformNames(platforms: LoadLevelOptions['platforms']): void {
  if (platforms === undefined || platforms === false) return;
  if (!isRecord(platforms)) {
    throw new FoecraftError(
      `"platforms" must be false, or names with meanings such as { "vine": { "ladder": true } }, but is ${show(platforms)}.`,
    );
  }
  for (const [name, mark] of Object.entries<PlatformOptions>(platforms)) {
    const what = `${show(name)} of "platforms"`;
    checkKeys(what, mark, ['oneWay', 'ladder', 'hazard', 'slope']);
    for (const key of ['oneWay', 'ladder', 'hazard'] as const) checkBoolean(`${what}: "${key}"`, mark[key] ?? false);
    if (mark.slope !== undefined && Math.max(...checkPair(`${what}: "slope"`, mark.slope, 0)) > 1) {
      throw new FoecraftError(`${what}: "slope" holds two shares of a tile from 0 to 1, but is ${show(mark.slope)}.`);
    }
  }
}

/** The usual names and those of the option "platforms". It remembers what matched, so that a typo gets a warning. */
export class PlatformNames {
  readonly #reading: Reading;
  readonly #enabled: boolean;
  readonly #given = new Map<string, PlatformMark>();
  readonly #matched = new Set<string>();
  readonly #offered = new Set<string>();

  constructor(reading: Reading) {
    const { platforms } = reading.options;
    this.#reading = reading;
    this.#enabled = reading.rules > 1 && platforms !== false;
    for (const [name, mark] of Object.entries(this.#enabled ? platforms || {} : {})) {
      const stated = Object.entries(mark).filter(([, value]) => value);
      this.#given.set(foldName(name), { ...Object.fromEntries(stated), chosen: true });
    }
  }

  /** What the option says of a name or an id, as `scope:name` or alone. */
  chosen(name: string | number, scope?: string): PlatformMark | undefined {
    if (this.#given.size === 0 || name === '') return undefined;
    this.#offered.add(String(name));
    const forms = (scope === undefined ? [name] : [`${scope}:${name}`, name]).map(foldName);
    const form = forms.find((each) => this.#given.has(each));
    if (form === undefined) return undefined;
    this.#matched.add(form);
    return this.#given.get(form);
  }

  /** What the name of a layer, class, tag or IntGrid value means. `amongWalls` makes "platform" one-way. */
  of(name: string, scope?: string, amongWalls = false): PlatformMark | undefined {
    if (!this.#enabled || name === '') return undefined;
    return this.chosen(name, scope) ?? (amongWalls && isPlatformName(name) ? { oneWay: true } : markOfName(name));
  }

  /** What properties say: `ladder` as true, `slope` as two heights, or `type` as the text "ladder". */
  ofProperties(properties: Properties, place: string): PlatformMark | undefined {
    const marks = Object.entries(properties).map(([name, value]) => {
      if (typeof value === 'string' && /^(?:type|kind|tiletype|collisiontype)$/.test(wordsOf(name).join('')))
        return this.of(value);
      const mark = this.of(name);
      const truth = booleanFromText(value);
      if (!mark || truth === false || value === '') return undefined;
      if (truth) return mark;
      const heights =
        String(value)
          .match(/[^\s,;[\]()]+/g)
          ?.map(Number) ?? [];
      if (mark.slope && heights.length === 2 && heights.every((share) => share >= 0 && share <= 1))
        return { ...mark, slope: heights };
      const mend = mark.slope ? 'Give its left and right heights from 0 to 1, as "0, 0.5"' : 'Make it true or false';
      if (replacesSolid(mark))
        this.#reading.warn(`${place}: ${show(name)} is ${show(value)}, so it is ignored. ${mend}.`);
      return undefined;
    });
    return mergeMarks(...marks);
  }

  warnOfUnmatched(): void {
    for (const name of Object.keys(this.#reading.options.platforms || {})) {
      if (this.#matched.has(foldName(name))) continue;
      const mend = this.#enabled ? suggest(name, [...this.#offered].slice(0, 1000)) : 'Leave out "rules".';
      this.#reading.warn(`"platforms" names ${show(name)}, which marks nothing in this level. ${mend}`);
    }
  }
}
