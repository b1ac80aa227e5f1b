import { wordAt } from '../lanes';
import { flagsUnder, IMPASSABLE, pairAt } from '../tiles';

/**
 * Moves the boxes whose way lies among free tiles. It lists the others at `rest`, and returns how many those are.
 * Twin: src/core/bodies/move.ts.
 */
export function moveFreeBoxes(
  bits: usize,
  words: i32,
  x: usize,
  y: usize,
  vx: usize,
  vy: usize,
  width: usize,
  height: usize,
  dt: f32,
  tiles: usize,
  rest: usize,
): i32 {
  const half = f64x2.splat(0.5);
  let count = 0;
  for (let first = 0; first < words << 5; first += 32) {
    for (let word = wordAt(bits, first); word !== 0; word &= word - 1) {
      const slot = first + ctz(word);
      const at = usize(slot << 2);
      const step = f32x4.mul(v128.load32_lane(vy + at, v128.load32_zero(vx + at), 1), f32x4.splat(dt));
      const place = v128.load32_lane(y + at, v128.load32_zero(x + at), 1);
      const move = f64x2.promote_low_f32x4(step);
      const from = f64x2.promote_low_f32x4(place);
      const span = f64x2.add(f64x2.abs(move), inline.always(pairAt(width + at, height + at)));
      const low = f64x2.add(from, f64x2.mul(half, f64x2.sub(move, span)));
      const high = f64x2.add(from, f64x2.mul(half, f64x2.add(move, span)));
      const moves = i32(i64x2.bitmask(f64x2.ne(move, f64x2.splat(0))) !== 0);
      const walled = i32((inline.always(flagsUnder(tiles, low, high)) & IMPASSABLE) !== 0);
      const next = v128.bitselect(f32x4.add(place, step), place, i32x4.splat(-(moves & ~walled)));
      v128.store32_lane(x + at, next, 0);
      v128.store32_lane(y + at, next, 1);
      store<i32>(rest + (count << 2), slot);
      count += moves & walled;
    }
  }
  return count;
}
