import { FoecraftError, hashText, show } from '../../core/math/index.ts';
import { isRecord } from '../fields.ts';
import { MAX_FILE_BYTES } from '../files.ts';
import { decodeText, parseJson } from '../text.ts';

/** The two kinds of file that hold a world. */
export type FileKind = 'save' | 'replay';

/** The newest format of each kind that this release reads. A file is written in the oldest that can hold it. */
const NEWEST_FORMAT = { save: 1, replay: 2 };

/** The checksum with which a file says that it was edited on purpose. */
const EDITED = 'edited';

/** A 32-bit number as eight hexadecimal digits. */
export const toHex = (word: number): string => (word >>> 0).toString(16).padStart(8, '0');

/** The error for a file that makes no sense at `place`. */
export function damaged(place: string, fault: string): FoecraftError {
  return new FoecraftError(`${place}: ${fault}. The file is damaged or wrongly edited: use an earlier copy.`);
}

export function recordAt(place: string, value: unknown): Record<string, unknown> {
  if (isRecord(value)) return value;
  throw damaged(place, `expected an object, but found ${show(value)}`);
}

export function listAt(place: string, value: unknown): readonly unknown[] {
  if (Array.isArray(value)) return value;
  throw damaged(place, `expected a list, but found ${show(value)}`);
}

export function textAt(place: string, value: unknown): string {
  if (typeof value === 'string') return value;
  throw damaged(place, `expected a text, but found ${show(value)}`);
}

export function wholeAt(place: string, value: unknown, min: number, max: number): number {
  if (Number.isInteger(value) && (value as number) >= min && (value as number) <= max) return (value as number) + 0;
  throw damaged(place, `expected a whole number from ${min} to ${max}, but found ${show(value)}`);
}

/** It ignores white space and the order of keys, which formatters and databases change. */
function checksumOf(body: object): string {
  const sorted = (_: string, value: unknown): unknown =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return toHex(hashText(JSON.stringify(body, sorted)));
}

/** Writes a file's JSON, with its kind and format first and its checksum last. */
export function sealFile(kind: FileKind, body: object, format = 1): string {
  const whole = { foecraft: kind, format, ...body };
  const text = JSON.stringify(whole);
  if (text.length > MAX_FILE_BYTES) {
    throw new FoecraftError(`This ${kind} would be over the limit of ${MAX_FILE_BYTES >> 20} MiB. Store less in it.`);
  }
  return `${text.slice(0, -1)},"checksum":"${checksumOf(whole)}"}\n`;
}

/** Parses a file and checks its kind, format and checksum. */
export function openFile(kind: FileKind, source: string | Uint8Array, file: string): Record<string, unknown> {
  if (typeof source !== 'string' && !ArrayBuffer.isView(source)) {
    throw new FoecraftError(`${file} must be the text or bytes of a ${kind}, but is ${show(source)}.`);
  }
  if (source.length > MAX_FILE_BYTES) {
    throw new FoecraftError(`${file} is over the limit of ${MAX_FILE_BYTES >> 20} MiB, so it is not a ${kind}.`);
  }
  const parsed = parseJson(typeof source === 'string' ? source.replace(/^\ufeff/, '') : decodeText(source, file), file);
  const { checksum, ...body } = isRecord(parsed) ? parsed : ({} as Record<string, unknown>);
  if (body.foecraft !== kind) {
    const other = kind === 'save' ? 'replay' : 'save';
    const what = body.foecraft === other ? `a ${other}, not a ${kind}` : `not a Foecraft ${kind}`;
    const maker = kind === 'save' ? 'saveWorld or "foecraft run --save"' : 'the debugger or a Timeline';
    throw new FoecraftError(`${file} is ${what}. Give a file that ${maker} made.`);
  }
  const format = wholeAt(`${file}, "format"`, body.format, 1, Number.MAX_SAFE_INTEGER);
  if (format > NEWEST_FORMAT[kind]) {
    throw new FoecraftError(
      `${file} has format ${format}, and this release reads up to ${NEWEST_FORMAT[kind]}. Update Foecraft.`,
    );
  }
  if (checksum !== EDITED && checksum !== checksumOf(body)) {
    throw new FoecraftError(
      `${file} is damaged: its checksum doesn't match. Use an earlier copy, or if you changed it on purpose, ` +
        `set "checksum" to "${EDITED}".`,
    );
  }
  return body;
}
