import { gather, membersAt, squaredLength, squaresAt, wordAt } from '../lanes';

/** Covers the rounding of 32 bits, as a share of a distance. */
const GENEROUS: f32 = 1e-4;

/** The farthest that any of the observers senses. */
export function farthestReach(bits: usize, end: i32, range: usize, loseRange: usize, nearRadius: usize): f32 {
  let most = f32x4.splat(0);
  for (let slot = 0; slot < end; slot += 4) {
    const members = membersAt(wordAt(bits, slot), slot);
    if (!v128.any_true(members)) continue;
    const at = usize(slot << 2);
    const reach = f32x4.pmax(v128.load(nearRadius + at), f32x4.pmax(v128.load(range + at), v128.load(loseRange + at)));
    most = f32x4.pmax(most, v128.and(reach, members));
  }
  return max(
    max(f32x4.extract_lane(most, 0), f32x4.extract_lane(most, 1)),
    max(f32x4.extract_lane(most, 2), f32x4.extract_lane(most, 3)),
  );
}

/**
 * The range and cone test of `cull` where targets are sparse, on four observers at a time and straight from their
 * columns. `lists` has 16 bytes a square: how many targets may be seen from it, and then each one. `out` gets the
 * count, then each pair's slot and target, whatever their teams. Returns the first slot that might not have had room.
 * Without kernels, `cull`'s twin serves: both only spare rays, so no result can differ.
 */
export function sparseCull(
  bits: usize,
  first: i32,
  end: i32,
  x: usize,
  y: usize,
  headingX: usize,
  headingY: usize,
  range: usize,
  loseRange: usize,
  nearRadius: usize,
  fov: usize,
  left: f32,
  top: f32,
  scale: f32,
  columns: i32,
  rows: i32,
  lists: usize,
  targetX: usize,
  targetY: usize,
  margins: usize,
  out: usize,
  room: i32,
): i32 {
  const one = f32x4.splat(1);
  const generous = f32x4.splat(1 + GENEROUS);
  let pairs = 0;
  let slot = first;
  for (; slot < end && pairs + 64 <= room; slot += 4) {
    const members = membersAt(wordAt(bits, slot), slot);
    if (!v128.any_true(members)) continue;
    const at = usize(slot << 2);
    const near = f32x4.mul(v128.load(nearRadius + at), generous);
    const reach = f32x4.pmax(near, f32x4.mul(f32x4.pmax(v128.load(range + at), v128.load(loseRange + at)), generous));
    // The same series as `leastCosine` in src/modules/sight/candidates.ts.
    const half = f32x4.mul(v128.load(fov + at), f32x4.splat(Mathf.PI / 360));
    const squared = f32x4.mul(half, half);
    let cosine = f32x4.sub(one, f32x4.mul(squared, f32x4.splat(1.0 / 30)));
    cosine = f32x4.sub(one, f32x4.mul(f32x4.mul(squared, f32x4.splat(1.0 / 12)), cosine));
    cosine = f32x4.sub(f32x4.splat(1 - GENEROUS), f32x4.mul(f32x4.mul(squared, f32x4.splat(0.5)), cosine));
    const eyeX = v128.load(x + at);
    const eyeY = v128.load(y + at);
    const rowStarts = i32x4.mul(squaresAt(eyeY, top, scale, rows), i32x4.splat(columns));
    const squares = i32x4.add(rowStarts, squaresAt(eyeX, left, scale, columns));
    const own = i32x4.add(i32x4.splat(i32(lists)), i32x4.shl(squares, 4));
    const listA = usize(i32x4.extract_lane(own, 0));
    const listB = usize(i32x4.extract_lane(own, 1));
    const listC = usize(i32x4.extract_lane(own, 2));
    const listD = usize(i32x4.extract_lane(own, 3));
    const counts = v128.and(members, i32x4(load<u8>(listA), load<u8>(listB), load<u8>(listC), load<u8>(listD)));
    // Each lane gathers a bit for each place in its list, so that pairs come out in order of observer.
    let found = i32x4.splat(0);
    for (let place = 1; ; place++) {
      const listed = i32x4.ge_s(counts, i32x4.splat(place));
      if (!v128.any_true(listed)) break;
      const a = i32(load<u8>(listA + place)) << 2;
      const b = i32(load<u8>(listB + place)) << 2;
      const c = i32(load<u8>(listC + place)) << 2;
      const d = i32(load<u8>(listD + place)) << 2;
      const dx = f32x4.sub(gather(targetX, a, b, c, d), eyeX);
      const dy = f32x4.sub(gather(targetY, a, b, c, d), eyeY);
      const distance = f32x4.sqrt(squaredLength(dx, dy));
      const ahead = f32x4.add(f32x4.mul(dx, v128.load(headingX + at)), f32x4.mul(dy, v128.load(headingY + at)));
      const inCone = f32x4.ge(f32x4.add(ahead, gather(margins, a, b, c, d)), f32x4.mul(distance, cosine));
      const inView = v128.and(f32x4.le(distance, reach), v128.or(inCone, f32x4.le(distance, near)));
      found = v128.or(found, v128.and(v128.and(inView, listed), i32x4.splat(1 << place)));
    }
    // Sixteen bits an observer, side by side.
    for (let rest = i64x2.extract_lane(i16x8.narrow_i32x4_u(found, found), 0); rest !== 0; rest &= rest - 1) {
      const bit = i32(ctz(rest));
      const list = select(select(listA, listB, bit < 16), select(listC, listD, bit < 48), bit < 32);
      store<i32>(out + (pairs << 3), slot + (bit >> 4), 4);
      store<i32>(out + (pairs++ << 3), load<u8>(list + (bit & 15)), 8);
    }
  }
  store<i32>(out, pairs);
  return slot;
}
