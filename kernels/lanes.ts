// What all kernels share. They work on four entities at a time, and a query gives them one bit an entity, 32 to a word.

/** Whether each of the four entities from `slot` is in the query, as a lane mask. */
export function membersAt(word: i32, slot: i32): v128 {
  const lanes = i32x4(1, 2, 4, 8);
  return i32x4.eq(v128.and(i32x4.splat(word >>> (slot & 31)), lanes), lanes);
}

/** The word of a query that holds `slot`'s bit. */
export function wordAt(bits: usize, slot: i32): i32 {
  return load<i32>(bits + ((slot >> 5) << 2));
}

/** Stores the lanes of `value` that are in `mask`, and keeps the others. */
export function storeLanes(at: usize, value: v128, mask: v128): void {
  v128.store(at, v128.bitselect(value, v128.load(at), mask));
}

export function squaredLength(x: v128, y: v128): v128 {
  return f32x4.add(f32x4.mul(x, x), f32x4.mul(y, y));
}

export function least(lanes: v128): f32 {
  const pairs = f32x4.pmin(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmin(pairs, v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2)), 0);
}

/** The square of a grid that holds `coordinate`, or the nearest of `count`. */
export function squareAt(coordinate: f32, start: f32, scale: f32, count: i32): i32 {
  const square = (coordinate - start) * scale;
  return square > 0 ? (square < f32(count) ? i32(square) : count - 1) : 0;
}

/** The same for four coordinates. */
export function squaresAt(coordinates: v128, start: f32, scale: f32, count: i32): v128 {
  const squares = f32x4.mul(f32x4.sub(coordinates, f32x4.splat(start)), f32x4.splat(scale));
  return i32x4.max_s(i32x4.splat(0), i32x4.min_s(i32x4.splat(count - 1), i32x4.trunc_sat_f32x4_s(squares)));
}

/** A column's 32-bit numbers at four byte offsets. */
export function gather(column: usize, a: i32, b: i32, c: i32, d: i32): v128 {
  const two = v128.load32_lane(column + b, v128.load32_zero(column + a), 1);
  return v128.load32_lane(column + d, v128.load32_lane(column + c, two, 2), 3);
}

/** The same with the offsets in a vector. */
export function gatherAt(column: usize, at: v128): v128 {
  const a = i32x4.extract_lane(at, 0);
  const b = i32x4.extract_lane(at, 1);
  return inline.always(gather(column, a, b, i32x4.extract_lane(at, 2), i32x4.extract_lane(at, 3)));
}
