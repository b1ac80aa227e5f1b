import { ARRAY_TYPES, type BaseType, type Column, type Heap } from '../../core/ecs/index.ts';
import { FoecraftError, show } from '../../core/math/index.ts';
import { decodeBase64 } from '../base64.ts';
import { isRecord } from '../fields.ts';
import { damaged, listAt, textAt, wholeAt } from './envelope.ts';

/** Up to this many rows are written as plain JSON, for people to read. */
const MOST_PLAIN = 64;

/** The most characters in a text, or numbers in a list. */
const LONGEST = 1 << 20;

/** A field's values as a file gave them, before they are fitted to this release's type for it. */
export type Cells =
  /** `width` numbers a row. */
  | { readonly kind: 'numbers'; readonly width: number; readonly values: ArrayLike<number>; readonly same: boolean }
  | { readonly kind: 'texts'; readonly values: readonly string[]; readonly same: boolean }
  | { readonly kind: 'lists'; readonly values: readonly (readonly number[])[]; readonly same: boolean };

/** JSON has no -0 and no Infinity, so those are texts. A 32-bit float gets no more digits than it needs. */
function encodeNumber(value: number, single: boolean): number | string {
  if (Object.is(value, -0)) return '-0';
  if (!Number.isFinite(value)) return String(value);
  for (let digits = 6; single && digits < 10; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}

function decodeNumber(place: string, value: unknown): number {
  if (typeof value === 'number') return value;
  if (value === '-0' || value === 'Infinity' || value === '-Infinity') return Number(value);
  throw damaged(place, `expected a number, but found ${show(value)}`);
}

export function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let at = 0; at < bytes.length; at += 8192) {
    binary += String.fromCharCode.apply(null, bytes.subarray(at, at + 8192) as unknown as number[]);
  }
  return btoa(binary);
}

export function fromBase64(place: string, text: unknown): Uint8Array<ArrayBuffer> {
  const bytes = decodeBase64(textAt(place, text));
  if (!bytes) throw damaged(place, 'this is not base64');
  return bytes;
}

function refuseNaN(what: string): never {
  throw new FoecraftError(`${what} holds NaN, so the world can't be saved. Find the system that wrote it.`);
}

/** Encodes `width` numbers for each of `rows`. */
export function encodeNumbers(
  what: string,
  { type, width, isArray }: Pick<Column, 'type' | 'width' | 'isArray'>,
  view: ArrayLike<number>,
  rows: ArrayLike<number>,
): unknown {
  const size = ARRAY_TYPES[type].BYTES_PER_ELEMENT;
  const values = new ARRAY_TYPES[type](new ArrayBuffer(rows.length * width * size), 0, rows.length * width);
  let same = rows.length > 1;
  for (let i = 0, at = 0; i < rows.length; i++) {
    for (let j = 0; j < width; j++, at++) {
      const value = view[rows[i]! * width + j]!;
      if (Number.isNaN(value)) refuseNaN(what);
      values[at] = value;
      same &&= Object.is(value, values[j]);
    }
  }
  const plain = (row: number): unknown => {
    const numbers = Array.from(values.subarray(row * width, (row + 1) * width), (n) => encodeNumber(n, type === 'f32'));
    return isArray ? numbers : numbers[0];
  };
  const form = isArray ? { width } : {};
  if (same) return { ...form, all: plain(0) };
  if (rows.length > MOST_PLAIN) return { ...form, type, base64: toBase64(new Uint8Array(values.buffer)) };
  const list = Array.from(rows, (_, row) => plain(row));
  return isArray ? { width, values: list } : list;
}

/** Encodes a field's values in the given rows. */
export function encodeColumn(what: string, column: Column, heap: Heap, rows: ArrayLike<number>): unknown {
  const { view } = column.region;
  if (!column.inHeap) return encodeNumbers(what, column, view, rows);
  const cell = (row: number): string | unknown[] =>
    column.type === 'text'
      ? heap.textAt(view[row]!)
      : heap.listAt(view[row]!).map((n) => (Number.isNaN(n) ? refuseNaN(what) : encodeNumber(n, true)));
  const values = Array.from(rows, cell);
  const empty = values.length > 1 && values.every(({ length }) => length === 0);
  return { type: column.type, ...(empty ? { all: values[0] } : { values }) };
}

function decodePacked(place: string, data: Record<string, unknown>, length: number): ArrayLike<number> {
  const type = textAt(`${place}, "type"`, data.type);
  if (!Object.hasOwn(ARRAY_TYPES, type)) throw damaged(place, `there is no type ${show(type)}`);
  const Type = ARRAY_TYPES[type as BaseType];
  const bytes = fromBase64(place, data.base64);
  if (bytes.length !== length * Type.BYTES_PER_ELEMENT) {
    throw damaged(place, `expected ${length * Type.BYTES_PER_ELEMENT} bytes, but found ${bytes.length}`);
  }
  const values = new Type(bytes.buffer, 0, length);
  for (let i = 0; i < length; i++) if (Number.isNaN(values[i])) throw damaged(place, 'it holds NaN');
  return values;
}

/** Reads a field of `count` rows in any of its forms. With `same`, one row stands for them all. */
export function decodeColumn(place: string, encoded: unknown, count: number): Cells {
  const data = isRecord(encoded) ? encoded : { values: encoded };
  const width = data.width === undefined ? 1 : wholeAt(`${place}, "width"`, data.width, 1, 4096);
  if (data.base64 !== undefined) {
    return { kind: 'numbers', width, values: decodePacked(place, data, count * width), same: false };
  }
  const same = data.all !== undefined;
  const rows = same ? [data.all] : listAt(place, data.values);
  if (!same && rows.length !== count) throw damaged(place, `expected ${count} values, but found ${rows.length}`);
  const numbers = (row: unknown): number[] => listAt(place, row).map((value) => decodeNumber(place, value));
  const limited = <T extends { length: number }>(cell: T): T => {
    // One long value for millions of rows would make a tiny file fill the memory.
    if (cell.length * (same ? count : 1) > LONGEST) throw damaged(place, `a value is longer than ${LONGEST}`);
    return cell;
  };
  if (data.type === 'text') return { kind: 'texts', values: rows.map((row) => limited(textAt(place, row))), same };
  if (data.type === 'list') return { kind: 'lists', values: rows.map((row) => limited(numbers(row))), same };
  const values = rows.flatMap((row) => {
    const cell = data.width === undefined ? [decodeNumber(place, row)] : numbers(row);
    if (cell.length !== width) throw damaged(place, `expected ${width} numbers a row, but found ${cell.length}`);
    return cell;
  });
  return { kind: 'numbers', width, values, same };
}

/** Ascending slots as the start and length of each run. */
export function encodeSlots(slots: ArrayLike<number>): number[] {
  const runs: number[] = [];
  for (let i = 0; i < slots.length; i++) {
    if (i > 0 && slots[i] === slots[i - 1]! + 1) runs[runs.length - 1]!++;
    else runs.push(slots[i]!, 1);
  }
  return runs;
}

/** Reads ascending slots below `limit`. */
export function decodeSlots(place: string, encoded: unknown, limit: number): Int32Array {
  const runs = listAt(place, encoded) as readonly number[];
  let count = 0;
  for (let i = 0, end = 0; i < runs.length; i += 2) {
    const start = wholeAt(place, runs[i], end, limit - 1);
    end = start + wholeAt(place, runs[i + 1], 1, limit - start);
    count += end - start;
  }
  const slots = new Int32Array(count);
  for (let i = 0, at = 0; i < runs.length; i += 2) for (let n = 0; n < runs[i + 1]!; n++) slots[at++] = runs[i]! + n;
  return slots;
}
