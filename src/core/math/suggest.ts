import { FoecraftError, show } from './error.ts';

function editDistance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      row.push(Math.min(above[j + 1]! + 1, row[j]! + 1, above[j]! + (a[i] === b[j] ? 0 : 1)));
    }
    above = row;
  }
  return above[b.length]!;
}

/** The mend for a misspelt name: the nearest known one, and the rest if they are few. */
export function suggest(name: string, known: readonly string[]): string {
  if (known.length === 0) return 'There are none to choose from.';
  const typed = String(name).slice(0, 60).toLowerCase();
  const distances = known.map((candidate) => editDistance(typed, candidate.slice(0, 60).toLowerCase()));
  const nearest = known[distances.indexOf(distances.reduce((a, b) => Math.min(a, b)))];
  const others = known.length > 1 && known.length <= 24 ? ` The choices are ${known.join(', ')}.` : '';
  return `Did you mean ${show(nearest)}?${others}`;
}

/** Refuses anything but an object whose keys are all in `known`. */
export function checkKeys(what: string, options: unknown, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new FoecraftError(`${what} must be an object with keys from ${known.join(', ')}, but is ${show(options)}.`);
  }
  for (const key in options) {
    if (known.includes(key)) continue;
    const has = /^The (options|defaults)\b|'s options$/.test(what) ? 'have' : 'has';
    throw new FoecraftError(`${what} ${has} no key ${show(key)}. ${suggest(key, known)}`);
  }
}
