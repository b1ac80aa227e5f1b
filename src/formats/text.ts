import { FoecraftError, show } from '../core/math/index.ts';

/** How deeply lists, objects and elements may nest in any file. */
export const MAX_NESTING = 200;

// Bytes 0x80 to 0x9f. Node 20's decoder reads this encoding as Latin-1, so it can't be left to the engine.
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

function decodeWindows1252(bytes: Uint8Array): string {
  const codes = new Uint16Array(bytes.length);
  for (let i = 0; i < bytes.length; i++) {
    const byte = bytes[i]!;
    codes[i] = byte >= 0x80 && byte < 0xa0 ? WINDOWS_1252.charCodeAt(byte - 0x80) : byte;
  }
  return new TextDecoder('utf-16le').decode(codes);
}

function decodeAny(bytes: Uint8Array): string {
  const [first, second] = bytes;
  // Every format starts with an ASCII character, so a zero byte gives away UTF-16 that has no mark.
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return new TextDecoder('utf-16le').decode(bytes);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return decodeWindows1252(first === 0xef && second === 0xbb ? bytes.subarray(3) : bytes);
  }
}

/** Reads UTF-8 or UTF-16, with or without a byte-order mark, and anything else as Windows-1252. */
export function decodeText(bytes: Uint8Array, file: string): string {
  const text = decodeAny(bytes);
  if (text.includes('\0')) throw new FoecraftError(`${file} is not a text file. If it should be, save it as UTF-8.`);
  return refuseMergeConflict(text.replace(/^\ufeff+/, ''), file);
}

function refuseMergeConflict(text: string, file: string): string {
  const start = text.includes('<<<<<<< ') && /^>{7} /m.test(text) ? text.search(/^<{7} /m) : -1;
  if (start < 0) return text;
  throw new FoecraftError(
    `${file}, ${positionIn(text, start)}: it has an unresolved merge conflict. Keep one side, and delete the markers.`,
  );
}

/** Says where an offset is: `line 3, column 14`. */
export function positionIn(text: string, offset: number): string {
  let line = 1;
  let start = 0;
  for (let i = 0; i < offset; i++) {
    if (text[i] !== '\n' && (text[i] !== '\r' || text[i + 1] === '\n')) continue;
    line++;
    start = i + 1;
  }
  return `line ${line}, column ${offset - start + 1}`;
}

/** The offset of the quote that ends the JSON string opening at `start`, or the text's length. */
export function endOfString(text: string, start: number): number {
  let i = start + 1;
  while (i < text.length && text[i] !== '"') i += text[i] === '\\' ? 2 : 1;
  return Math.min(i, text.length);
}

function checkNesting(text: string, file: string): void {
  const marks = /["[\]{}]/g;
  for (let depth = 0; marks.test(text); ) {
    const at = marks.lastIndex - 1;
    if (text[at] === '"') marks.lastIndex = endOfString(text, at) + 1;
    else if (text[at] === ']' || text[at] === '}') depth--;
    else if (++depth > MAX_NESTING) {
      throw new FoecraftError(`${file}, ${positionIn(text, at)}: it nests more than ${MAX_NESTING} deep. Flatten it.`);
    }
  }
}

/** Finds the first fault of text that is not JSON. Engines word it differently, and some give no position. */
function findFault(text: string): [offset: number, expected: string] {
  const literal = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;
  const closers: string[] = [];
  let at = 0;
  const next = (): string | undefined => {
    while (at < text.length && ' \t\r\n'.includes(text[at]!)) at++;
    return text[at];
  };
  const takeString = (): boolean => {
    const end = endOfString(text, at) + 1;
    try {
      JSON.parse(text.slice(at, end));
    } catch {
      if (end > text.length) at = text.length;
      return false;
    }
    at = end;
    return true;
  };
  const wellFormed = 'text that closes on its line, with each backslash doubled';
  for (;;) {
    if (closers.at(-1) === '}') {
      if (next() !== '"') return [at, 'a key in double quotes'];
      if (!takeString()) return [at, wellFormed];
      if (next() !== ':') return [at, 'a colon'];
      at++;
    }
    const first = next();
    literal.lastIndex = at;
    if (first === '{' || first === '[') {
      closers.push(first === '{' ? '}' : ']');
      at++;
      if (next() !== closers.at(-1)) continue;
    } else if (first === '"') {
      if (!takeString()) return [at, wellFormed];
    } else if (literal.test(text)) at = literal.lastIndex;
    else return [at, 'a value'];
    for (; closers.length > 0 && next() === closers.at(-1); at++) closers.pop();
    if (next() !== ',' || closers.length === 0) {
      return [at, closers.length > 0 ? `a comma or "${closers.at(-1)}"` : 'the end of the file'];
    }
    at++;
  }
}

/** Parses JSON, or names the line and column of its first fault. `blanked` says that its comments have been taken out. */
export function parseJson(text: string, file: string, blanked = false): unknown {
  if (text.trim() === '') throw new FoecraftError(`${file} is empty. Save it again, or restore it from a copy.`);
  refuseWebPage(text, file);
  checkNesting(text, file);
  try {
    return JSON.parse(text);
  } catch {
    const [at, expected] = findFault(text);
    const place = `${file}, ${positionIn(text, at)}`;
    if (at >= text.length) {
      throw new FoecraftError(`${place}: the JSON ends too soon. If the file was cut short, save or copy it again.`);
    }
    const found = show(text.slice(at, at + 20).split(/[\r\n]/)[0]);
    const hint =
      !blanked && /[\]}/]/.test(text[at]!) ? ' JSON allows no comments, and no comma after the last item.' : '';
    throw new FoecraftError(`${place}: this is not valid JSON. Expected ${expected}, but found ${found}.${hint}`);
  }
}

export function refuseWebPage(text: string, file: string): void {
  if (/^\s*(?:<!doctype html|<html)/i.test(text)) {
    throw new FoecraftError(`${file} is a web page. A server may send one for a missing file, so check the path.`);
  }
}
