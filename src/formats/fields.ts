import { FoecraftError, show } from '../core/math/index.ts';

/** The furthest from zero that a coordinate or size in a level file may be. */
const MAX_COORDINATE = 1e9;

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** Whether a parsed value is an object with keys. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Turns text that spells a number into that number, and leaves anything else as it is. */
export function numberFromText(value: unknown): unknown {
  return typeof value === 'string' && DECIMAL.test(value.trim()) ? Number(value) : value;
}

/** A copy of parsed JSON with numbers that were written as text as numbers, and without the keys that are null. */
export function tidied(value: unknown, keepNull = false): unknown {
  if (Array.isArray(value)) return value.map((item) => tidied(item, keepNull));
  if (!isRecord(value)) return numberFromText(value);
  const entries = Object.entries(value).filter(([, inner]) => keepNull || inner !== null);
  // Among attacks, null takes away what is inherited.
  return Object.fromEntries(entries.map(([key, inner]) => [key, tidied(inner, keepNull || key === 'attacks')]));
}

/** Reads a boolean, or the text true or false in any letter case. */
export function booleanFromText(value: unknown): boolean | undefined {
  if (typeof value === 'boolean') return value;
  const word = typeof value === 'string' ? value.trim().toLowerCase() : '';
  return word === 'true' ? true : word === 'false' ? false : undefined;
}

/**
 * An object in an editor's file, and its place there. Each method reads one key, takes numbers written as
 * text, and refuses a wrong value by its place. A key without a fallback is required; null counts as absent.
 */
export class Fields {
  readonly values: Record<string, unknown>;
  readonly place: string;

  constructor(values: unknown, place: string) {
    if (!isRecord(values)) {
      throw new FoecraftError(
        `${place} must be an object, but is ${show(values)}. Save the file again from its editor.`,
      );
    }
    this.values = values;
    this.place = place;
  }

  /** Throws an error that begins with this place. */
  fail(message: string): never {
    throw new FoecraftError(`${this.place}: ${message}`);
  }

  /** Throws because `key` is not what it must be. */
  expected(key: string, what: string): never {
    const found = this.has(key) ? show(this.values[key]) : 'missing';
    return this.fail(`"${key}" must be ${what}, but is ${found}. Correct it, or save the file again from its editor.`);
  }

  has(key: string): boolean {
    return this.values[key] !== undefined && this.values[key] !== null;
  }

  number(key: string, fallback?: number, min = -MAX_COORDINATE, max = MAX_COORDINATE): number {
    const value = numberFromText(this.values[key] ?? fallback);
    if (typeof value === 'number' && value >= min && value <= max) return value;
    return this.expected(key, `a number from ${min} to ${max}`);
  }

  integer(key: string, fallback?: number, min = 0, max = MAX_COORDINATE): number {
    const value = numberFromText(this.values[key] ?? fallback);
    if (typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max) return value;
    return this.expected(key, `a whole number from ${min} to ${max}`);
  }

  text(key: string, fallback?: string): string {
    const value = this.values[key] ?? fallback;
    return typeof value === 'string' || typeof value === 'number' ? String(value) : this.expected(key, 'text');
  }

  flag(key: string, fallback: boolean): boolean {
    const value = numberFromText(this.values[key] ?? fallback);
    return value === 0 || value === 1 ? value === 1 : (booleanFromText(value) ?? this.expected(key, 'true or false'));
  }

  /** Reads #RRGGBB or #AARRGGBB. */
  color(key: string): { rgb: number; alpha: number } | undefined {
    const text = this.text(key, '').trim();
    if (text === '') return undefined;
    const [, alpha = 'ff', rgb] = /^#?([\da-f]{2})?([\da-f]{6})$/i.exec(text) ?? this.expected(key, 'like "#ff8800"');
    return { rgb: Number.parseInt(rgb!, 16), alpha: Number.parseInt(alpha, 16) / 255 };
  }

  /** Reads a list, which is empty when absent. */
  list(key: string): readonly unknown[] {
    const value = this.values[key] ?? [];
    return Array.isArray(value) ? value : this.expected(key, 'a list');
  }

  /** Reads a list of two numbers. */
  pair(key: string, fallback?: [number, number]): [number, number] {
    if (fallback && !this.has(key)) return fallback;
    const [x, y] = this.list(key).map(numberFromText);
    const valid = [x, y].every((value) => typeof value === 'number' && Math.abs(value) <= MAX_COORDINATE);
    return valid ? [x as number, y as number] : this.expected(key, 'a list of two numbers');
  }

  /** Reads an object, which is empty when absent. */
  child(key: string): Fields {
    return new Fields(this.values[key] ?? {}, `${this.place}, "${key}"`);
  }

  /** Reads a list of objects. Each one's place is `noun` and its value for `label`, or else its position. */
  children(key: string, noun: string, label?: string): Fields[] {
    return this.list(key).map((item, index) => {
      const name = label && isRecord(item) ? item[label] : undefined;
      const named = typeof name === 'number' || (typeof name === 'string' && name !== '');
      return new Fields(item, `${this.place}, ${noun} ${named ? show(name) : `number ${index + 1}`}`);
    });
  }
}
