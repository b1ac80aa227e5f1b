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
