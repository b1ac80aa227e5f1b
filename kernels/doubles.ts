// For kernels that work on two 64-bit floats at a time, and so round as plain TypeScript does.

/** The two 32-bit floats at an offset. */
export function loadTwo(at: usize): v128 {
  return f64x2.promote_low_f32x4(v128.load64_zero(at));
}

export function storeTwo(at: usize, value: v128): void {
  v128.store64_lane(at, f32x4.demote_f64x2_zero(value), 0);
}

/** The two 32-bit integers at an offset, as 64-bit ones. */
export function loadTwoIntegers(at: usize): v128 {
  return v128.load32x2_s(at);
}

/** `value`, negated where `mask` is set. */
export function negateWhere(value: v128, mask: v128): v128 {
  return v128.xor(value, i64x2.shl(mask, 63));
}

export function sumOfProducts(a: v128, b: v128, c: v128, d: v128): v128 {
  return f64x2.add(f64x2.mul(a, b), f64x2.mul(c, d));
}

export function differenceOfProducts(a: v128, b: v128, c: v128, d: v128): v128 {
  return f64x2.sub(f64x2.mul(a, b), f64x2.mul(c, d));
}
