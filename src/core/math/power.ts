// Portable stand-ins for Math.exp, Math.log and Math.pow.

const LN2 = Math.LN2;

/** e to the power of `x`, the same in every engine. */
export function exp(x: number): number {
  if (x > 710) return Infinity;
  if (x < -746) return 0;
  const doublings = Math.round(x / LN2);
  const rest = x - doublings * LN2;
  let sum = 1;
  for (let n = 14; n > 0; n--) sum = 1 + (sum * rest) / n;
  for (let n = Math.abs(doublings); n > 0; n--) sum *= doublings > 0 ? 2 : 0.5;
  return sum;
}

/** The natural logarithm, the same in every engine. */
export function log(x: number): number {
  if (x === 0) return -Infinity;
  if (!(x > 0 && x < Infinity)) return x > 0 ? x : NaN;
  let mantissa = x;
  let doublings = 0;
  for (; mantissa > Math.SQRT2; doublings++) mantissa *= 0.5;
  for (; mantissa < Math.SQRT1_2; doublings--) mantissa *= 2;
  const t = (mantissa - 1) / (mantissa + 1);
  let sum = 0;
  for (let n = 21; n > 0; n -= 2) sum = 1 / n + t * t * sum;
  return 2 * t * sum + doublings * LN2;
}

/** `base` to the power of `exponent`, the same in every engine. */
export function pow(base: number, exponent: number): number {
  if (!Number.isInteger(exponent)) return exp(exponent * log(base));
  let result = 1;
  let square = base;
  for (let left = Math.abs(exponent); left > 0; left = Math.floor(left / 2)) {
    if (left % 2 === 1) result *= square;
    square *= square;
  }
  return exponent < 0 ? 1 / result : result;
}
