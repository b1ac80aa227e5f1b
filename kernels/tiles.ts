// Reads a level's copy in the arena, which src/core/bodies/arena-tiles.ts lays out. Vectors here hold an x and a y.

const ORIGIN = 0;
const TILES_PER_UNIT = 16;
export const SIZE = 32;
export const STRIDE = 48;
export const CELLS = 64;

/** The flags of a box that leaves the level, or lies on more than two columns or rows. */
export const UNKNOWN = 0xff;

/** The bit of a tile that stops movement, and with it the bit of one that holds an obstacle or a shape. */
export const SOLID = 1;
export const IMPASSABLE = 17;

/** Two 32-bit floats as a vector of 64-bit ones. */
export function pairAt(x: usize, y: usize): v128 {
  return f64x2.promote_low_f32x4(v128.load32_lane(y, v128.load32_zero(x), 1));
}

/** The flags of all the tiles under the box from `low` to `high`, in world units. */
export function flagsUnder(tiles: usize, low: v128, high: v128): i32 {
  const origin = v128.load(tiles, ORIGIN);
  const scale = v128.load(tiles, TILES_PER_UNIT);
  const from = f64x2.mul(f64x2.sub(low, origin), scale);
  const to = f64x2.mul(f64x2.sub(high, origin), scale);
  const first = f64x2.floor(from);
  const last = f64x2.floor(to);
  const inside = v128.and(f64x2.gt(from, f64x2.splat(0)), f64x2.lt(to, v128.load(tiles, SIZE)));
  if (i64x2.bitmask(v128.and(inside, f64x2.lt(f64x2.sub(last, first), f64x2.splat(2)))) !== 3) return UNKNOWN;
  // Adding 2^52 leaves a whole number in the low bits.
  const shift = f64x2.splat(4503599627370496);
  const start = f64x2.add(first, shift);
  const end = f64x2.add(last, shift);
  const stride = load<i32>(tiles, STRIDE);
  const above = tiles + (i32x4.extract_lane(start, 2) + 1) * stride;
  const below = tiles + (i32x4.extract_lane(end, 2) + 1) * stride;
  const left = i32x4.extract_lane(start, 0);
  const right = i32x4.extract_lane(end, 0);
  return (
    i32(load<u8>(above + left, CELLS + 1)) |
    i32(load<u8>(above + right, CELLS + 1)) |
    i32(load<u8>(below + left, CELLS + 1)) |
    i32(load<u8>(below + right, CELLS + 1))
  );
}
