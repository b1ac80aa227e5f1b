/** What Foecraft throws for bad input. The message names the place and the mend. */
export class FoecraftError extends Error {
  override readonly name: string = 'FoecraftError';
}

/** The largest finite number that a 32-bit float holds. It stands for "unlimited" in state. */
export const F32_MAX = 3.4028234663852886e38;

/** A value as an error message shows it. */
export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** Returns `value` if it is a number from `min` to `max` that a 32-bit float can hold. */
export function checkNumber(what: string, value: unknown, min = -F32_MAX, max = F32_MAX): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  const range = max < F32_MAX ? ` from ${min} to ${max}` : min > -F32_MAX ? ` of at least ${min}` : '';
  const huge = Number.isFinite(value) && Math.abs(value as number) > F32_MAX ? ', which overflows 32 bits' : '';
  throw new FoecraftError(`${what} must be a finite number${range}, but is ${show(value)}${huge}.`);
}

/** Returns `value` if it is a finite number above zero. */
export function checkPositive(what: string, value: unknown): number {
  if (Math.fround(checkNumber(what, value)) > 0) return value as number;
  throw new FoecraftError(`${what} must be above 0, but is ${show(value)}.`);
}

/** Returns a distance of at least zero, with Infinity as `F32_MAX`. */
export function checkReach(what: string, value: unknown): number {
  return value === Infinity ? F32_MAX : checkNumber(what, value, 0);
}

/** Returns `value` if it is a whole number from `min` to `max`. */
export function checkInteger(what: string, value: unknown, min: number, max: number): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max) return value;
  throw new FoecraftError(`${what} must be a whole number from ${min} to ${max}, but is ${show(value)}.`);
}

/** Returns `value` if it is one of `choices`. */
export function checkChoice<T>(what: string, value: unknown, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  throw new FoecraftError(`${what} must be one of ${choices.map(show).join(', ')}, but is ${show(value)}.`);
}

/** Returns `value` if it is true or false. */
export function checkBoolean(what: string, value: unknown): boolean {
  return checkChoice(what, value, [true, false]);
}

/** Returns `value` if it is a list of two finite numbers of at least `min`. */
export function checkPair(what: string, value: unknown, min?: number): readonly [number, number] {
  if (!Array.isArray(value) || value.length !== 2) {
    throw new FoecraftError(`${what} must be a list of two numbers, such as [12, 12], but is ${show(value)}.`);
  }
  return [checkNumber(`${what}[0]`, value[0], min), checkNumber(`${what}[1]`, value[1], min)];
}

/** The error for using something of a built-in module, such as 'sight', in a world that lacks it. */
export function missingModule(what: string, module: string): FoecraftError {
  return new FoecraftError(`${what} needs ${module}Module, which this world lacks. Add it to the world's "modules".`);
}
