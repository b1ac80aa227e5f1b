import { checkBoolean, checkInteger, checkNumber, FoecraftError, show } from '../math/index.ts';
import type { ArrayType, NumberArray } from './arena.ts';

/** A handle to an entity. It carries a generation, so it never comes to mean another entity. 0 means none. */
export type Entity = number;

interface ArrayOf {
  f32: Float32Array;
  f64: Float64Array;
  i32: Int32Array;
  u32: Uint32Array;
  u16: Uint16Array;
  u8: Uint8Array;
  bool: Uint8Array;
  entity: Float64Array;
  text: Uint32Array;
  list: Uint32Array;
}

type NumberType = 'f32' | 'f64' | 'i32' | 'u32' | 'u16' | 'u8' | 'entity';

/** A number of a given size, a boolean, an entity, a text, a list of any length, or `[type, length]` for a fixed array. */
export type FieldType = keyof ArrayOf | readonly [NumberType, number];

/** A component's fields and their types. */
export type Schema = Readonly<Record<string, FieldType>>;

type ValueOf<T extends FieldType> = T extends NumberType
  ? number
  : T extends 'bool'
    ? boolean
    : T extends 'text'
      ? string
      : readonly number[];

/** One entity's values for a schema. */
export type Values<S extends Schema> = { -readonly [Name in keyof S]: ValueOf<S[Name]> };

type BaseOf<T extends FieldType> = T extends readonly [infer Base extends NumberType, number]
  ? Base
  : T & keyof ArrayOf;

/** A typed array for each field of a schema. */
export type Columns<S extends Schema> = { readonly [Name in keyof S]: ArrayOf[BaseOf<S[Name]>] };

export type Value = ValueOf<FieldType>;
export type BaseType = keyof ArrayOf;
export type Range = readonly [min: number, max: number];

export const ARRAY_TYPES: Readonly<Record<BaseType, ArrayType<NumberArray>>> = {
  f32: Float32Array,
  f64: Float64Array,
  i32: Int32Array,
  u32: Uint32Array,
  u16: Uint16Array,
  u8: Uint8Array,
  bool: Uint8Array,
  entity: Float64Array,
  text: Uint32Array,
  list: Uint32Array,
};

const WHOLE_RANGES: Readonly<Partial<Record<BaseType, Range>>> = {
  i32: [-0x80000000, 0x7fffffff],
  u32: [0, 0xffffffff],
  u16: [0, 0xffff],
  u8: [0, 0xff],
  entity: [0, Number.MAX_SAFE_INTEGER],
};

/** The most characters in a text field, or numbers in a list field. */
const LONGEST = 1 << 20;

function checkList(
  what: string,
  base: NumberType,
  length: number | undefined,
  value: unknown,
  range?: Range,
): number[] {
  if (Array.isArray(value) && (length ? value.length === length : value.length <= LONGEST)) {
    return Array.from(value, (item, i) => checkValue(`${what}[${i}]`, base, item, range) as number);
  }
  throw new FoecraftError(`${what} must be a list of ${length ?? `up to ${LONGEST}`} numbers, but is ${show(value)}.`);
}

/** Returns `value`, or a copy of a list, if a field of this type can hold it. */
export function checkValue(what: string, type: FieldType, value: unknown, range?: Range): Value {
  if (type === 'bool') return checkBoolean(what, value);
  if (type === 'text') {
    if (typeof value === 'string' && value.length <= LONGEST) return value;
    throw new FoecraftError(`${what} must be a text of up to ${LONGEST} characters, but is ${show(value)}.`);
  }
  if (type === 'list') return checkList(what, 'f32', undefined, value, range);
  if (typeof type !== 'string') return checkList(what, type[0], type[1], value, range);
  const whole = WHOLE_RANGES[type];
  // Adding 0 turns -0 into 0, so that equal values have equal bytes.
  if (whole) return checkInteger(what, value, (range ?? whole)[0], (range ?? whole)[1]) + 0;
  if (type === 'f64' && !range && Number.isFinite(value)) return (value as number) + 0;
  return checkNumber(what, value, range?.[0], range?.[1]) + 0;
}
