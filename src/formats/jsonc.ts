// JSON with comments and trailing commas. jsonc-parser is not used here, because its Node build can't be bundled
// (it hides its `require` calls from bundlers), and servers bundle this reader.

import { FoecraftError } from '../core/math/index.ts';
import { endOfString, parseJson, positionIn } from './text.ts';

/** The keys and indices that lead from the top of a document to a value. */
export type JsonPath = readonly (string | number)[];

/** Replaces parts of a text with spaces, so that every line and column stays where it is. `spanAt` gets each mark outside a string. */
function blank(text: string, marks: RegExp, spanAt: (at: number) => readonly [number, number] | undefined): string {
  let [result, copied] = ['', 0];
  while (marks.test(text)) {
    const at = marks.lastIndex - 1;
    const span = text[at] === '"' ? undefined : spanAt(at);
    if (text[at] === '"') marks.lastIndex = endOfString(text, at) + 1;
    if (!span) continue;
    result += text.slice(copied, span[0]) + text.slice(...span).replace(/[^\r\n]/g, ' ');
    copied = span[1];
    marks.lastIndex = Math.max(marks.lastIndex, copied);
  }
  return result + text.slice(copied);
}

/** The same text as plain JSON. */
export function withoutComments(source: string, file: string): string {
  const lineEnd = /[\r\n]|$/g;
  const text = blank(source, /["/]/g, (at) => {
    lineEnd.lastIndex = at;
    if (source[at + 1] === '/') return [at, lineEnd.exec(source)!.index];
    if (source[at + 1] !== '*') return undefined;
    const end = source.indexOf('*/', at + 2);
    if (end >= 0) return [at, end + 2];
    throw new FoecraftError(`${file}, ${positionIn(source, at)}: this comment never ends. Close it with */.`);
  });
  return blank(text, /["\]}]/g, (at) => {
    let before = at - 1;
    while (before > 0 && ' \t\r\n'.includes(text[before]!)) before--;
    return text[before] === ',' ? [before, before + 1] : undefined;
  });
}

/** Parses JSON that may have comments and trailing commas, or names the line and column of its first fault. */
export const parseJsonc = (text: string, file: string): unknown => parseJson(withoutComments(text, file), file, true);

/** Each key and each item of a list in valid plain JSON, in order, with its offset. The path is reused. */
export function* membersOf(text: string): Generator<[path: JsonPath, offset: number]> {
  const path: (string | number)[] = [];
  const marks = /[^\s:]/g;
  for (let startsMember = false; marks.test(text); ) {
    const at = marks.lastIndex - 1;
    const mark = text[at];
    if (mark === '"') marks.lastIndex = endOfString(text, at) + 1;
    if (mark === '}' || mark === ']') path.pop();
    else if (startsMember) {
      const last = path.pop();
      path.push(typeof last === 'number' ? last + 1 : JSON.parse(text.slice(at, marks.lastIndex)));
      yield [path, at];
    }
    if (mark === '{' || mark === '[') path.push(mark === '{' ? '' : -1);
    startsMember = mark === '{' || mark === '[' || mark === ',';
  }
}

/** The line of a value in valid plain JSON, or of the nearest one above it that is there. */
export function lineOf(text: string, wanted: JsonPath): string {
  let [found, depth] = [0, 0];
  for (const [path, offset] of membersOf(text)) {
    if (path.length > depth && path.every((key, i) => `${key}` === `${wanted[i]}`))
      [found, depth] = [offset, path.length];
    if (depth === wanted.length) break;
  }
  return positionIn(text, found).split(',')[0]!;
}
