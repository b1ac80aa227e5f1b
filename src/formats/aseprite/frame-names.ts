import { wordsOf } from '../solid-names.ts';

// An export never says where one sprite, layer or tag ends and the next begins. Only the frames' names show it.

const EXTENSION = /\.(?:ase|aseprite|png|gif|jpe?g|webp|bmp)$/i;
/** Only the end of a longer name is read, which bounds the work. */
const LONGEST_NAME = 200;

/** Consecutive frames that belong together. */
export interface Run {
  /** The first frame's name without its number and extension. */
  readonly stem: string;
  readonly start: number;
  length: number;
}

/** Splits a name so that the odd parts are its numbers. */
function partsOf(name: string): string[] {
  // Aseprite puts a space before a frame's number, so "rock2.aseprite" is a sprite of one frame.
  const number = /\.ase(?:prite)?$/i.test(name) ? /(?<![\p{L}\d])(\d+)/u : /(\d+)/;
  return name.slice(-LONGEST_NAME).replace(EXTENSION, '').split(number);
}

function stemOf(parts: readonly string[]): string {
  return parts.filter((_, i) => i !== parts.length - 2).join('');
}

const numberOf = (parts: readonly string[]): number => Number(parts.at(-2));

/** Whether two names differ only in one number, which rises. In "bat1 0" and "bat2 0" that number names the sprite. */
function isNextFrame(before: readonly string[], after: readonly string[]): boolean {
  const [at, other] = after.flatMap((part, i) => (part === before[i] ? [] : [i]));
  if (before.length !== after.length || at === undefined || other !== undefined || at % 2 === 0) return false;
  return Number(after[at]) > Number(before[at]) && (at === after.length - 2 || !/\p{L}$/u.test(after[at - 1]!));
}

function split(names: readonly string[], joins: (before: string[], after: string[]) => boolean): Run[] {
  const runs: Run[] = [];
  const parts = names.map(partsOf);
  for (const [i, own] of parts.entries()) {
    if (i > 0 && joins(parts[i - 1]!, own)) runs.at(-1)!.length++;
    else runs.push({ stem: stemOf(own), start: i, length: 1 });
  }
  return runs;
}

/** Splits frames wherever their name changes or their number starts again. Frames without names stay together. */
export function runsByName(names: readonly string[]): Run[] {
  return split(names, (before, after) => isNextFrame(before, after) || (before.join() === '' && after.join() === ''));
}

/** Splits frames only where their numbering breaks: the names within one sprite may change with its tags. */
export function runsByNumber(names: readonly string[]): Run[] {
  return split(names, (before, after) => isNextFrame(before, after) || numberOf(after) === numberOf(before) + 1);
}

/**
 * Puts the entries of a hash export in the order of their numbers, among neighbours of one stem. JavaScript moves
 * "10" before "01", and a tool that sorts keys moves "hero 10" before "hero 2".
 */
export function inFrameOrder<T>(entries: readonly [string, T][]): [string, T][] {
  let group = 0;
  const parts = entries.map(([name]) => partsOf(name));
  const keyed = entries.map((entry, i) => {
    if (i > 0 && stemOf(parts[i]!) !== stemOf(parts[i - 1]!)) group++;
    return { entry, group, number: numberOf(parts[i]!) || 0 };
  });
  return keyed.sort((a, b) => a.group - b.group || a.number - b.number).map(({ entry }) => entry);
}

/** A name's words with a space round each, so that `includes` finds whole words only. */
export function phraseOf(name: string): string {
  return ` ${wordsOf(name.slice(-LONGEST_NAME).replace(EXTENSION, '')).join(' ')} `;
}
