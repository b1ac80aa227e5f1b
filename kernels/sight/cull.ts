import { squareAt, squaredLength } from '../lanes';

/**
 * Lists the pairs of an observer and a target that pass a generous test of team, range and cone. An
 * observer is 32 bytes: x, y, heading x and y, reach, the cosine of half its cone, near radius, and the
 * teams it looks for. `out` gets the count, then the pairs. Returns the first observer that might not
 * have had room. Twin: src/modules/sight/cull.ts.
 */
export function cull(
  observers: usize,
  first: i32,
  count: i32,
  left: f32,
  top: f32,
  scale: f32,
  columns: i32,
  rows: i32,
  starts: usize,
  x: usize,
  y: usize,
  margins: usize,
  teams: usize,
  targetCount: i32,
  out: usize,
  room: i32,
): i32 {
  let pairs = 0;
  let observer = first;
  for (; observer < count && pairs + targetCount <= room; observer++) {
    const record = observers + (observer << 5);
    const eyeX = load<f32>(record);
    const eyeY = load<f32>(record, 4);
    const reach = load<f32>(record, 16);
    const firstColumn = squareAt(eyeX - reach, left, scale, columns);
    const lastColumn = squareAt(eyeX + reach, left, scale, columns);
    const lastRow = squareAt(eyeY + reach, top, scale, rows);
    for (let row = squareAt(eyeY - reach, top, scale, rows); row <= lastRow; row++) {
      const end = load<i32>(starts + ((row * columns + lastColumn + 1) << 2));
      for (let entry = load<i32>(starts + ((row * columns + firstColumn) << 2)); entry < end; entry += 4) {
        const at = usize(entry << 2);
        const dx = f32x4.sub(v128.load(x + at), f32x4.splat(eyeX));
        const dy = f32x4.sub(v128.load(y + at), f32x4.splat(eyeY));
        const distance = f32x4.sqrt(squaredLength(dx, dy));
        const ahead = f32x4.add(
          f32x4.mul(dx, v128.load32_splat(record, 8)),
          f32x4.mul(dy, v128.load32_splat(record, 12)),
        );
        const inCone = f32x4.ge(
          f32x4.add(ahead, v128.load(margins + at)),
          f32x4.mul(distance, v128.load32_splat(record, 20)),
        );
        const inView = v128.and(
          f32x4.le(distance, f32x4.splat(reach)),
          v128.or(inCone, f32x4.le(distance, v128.load32_splat(record, 24))),
        );
        const ignored = i32x4.eq(v128.and(v128.load(teams + at), v128.load32_splat(record, 28)), i32x4.splat(0));
        let lanes = i32x4.bitmask(v128.andnot(inView, ignored)) & ((1 << min(end - entry, 4)) - 1);
        for (; lanes !== 0; lanes &= lanes - 1) {
          store<i32>(out + (pairs << 3), observer, 4);
          store<i32>(out + (pairs++ << 3), entry + ctz(lanes), 8);
        }
      }
    }
  }
  store<i32>(out, pairs);
  return observer;
}
