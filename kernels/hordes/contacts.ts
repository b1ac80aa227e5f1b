import { least, squareAt, squaredLength } from '../lanes';

// Twin: src/modules/hordes/contacts.ts, which explains the columns, the constants and the geometry.
const MARGIN: f32 = 1.0625;
const REST_DISTANCE: f32 = 0.96875;
const MAX_CONTACTS = 12;

function total(lanes: v128): f32 {
  const pairs = f32x4.add(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

function dot(x: v128, y: v128, u: v128, v: v128): v128 {
  return f32x4.add(f32x4.mul(x, u), f32x4.mul(y, v));
}

function lower(lanes: v128, to: v128, mask: v128): v128 {
  return v128.bitselect(to, lanes, v128.and(mask, f32x4.lt(to, lanes)));
}

/** Tries four neighbours of an entry at a time. The columns at `bodies` are `stride` bytes apart. */
export function surveyContacts(
  bodies: usize,
  stride: usize,
  count: i32,
  starts: usize,
  left: f32,
  top: f32,
  scale: f32,
  columns: i32,
  rows: i32,
  tickRate: f32,
): void {
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  for (let entry = 0; entry < count; entry++) {
    const own = bodies + (entry << 2);
    const x = v128.load32_splat(own);
    const y = v128.load32_splat(own + stride);
    const radius = v128.load32_splat(own + 2 * stride);
    const headingX = v128.load32_splat(own + 3 * stride);
    const headingY = v128.load32_splat(own + 4 * stride);
    const perSpeed = v128.load32_splat(own + 7 * stride);
    const avoidsBehind = f32x4.gt(v128.load32_splat(own + 8 * stride), zero);
    const column = squareAt(f32x4.extract_lane(x, 0), left, scale, columns);
    const middle = squareAt(f32x4.extract_lane(y, 0), top, scale, rows);
    let free = one;
    let toLeft = one;
    let toRight = one;
    let wallLeft = one;
    let wallRight = one;
    let pushX = zero;
    let pushY = zero;
    let contacts = 0;
    for (let turn = 0; turn < 3; turn++) {
      const row = middle + (turn === 2 ? -1 : turn);
      if (u32(row) >= u32(rows)) continue;
      const end = load<i32>(starts + ((row * columns + min(columns, column + 2)) << 2));
      let other = load<i32>(starts + ((row * columns + max(0, column - 1)) << 2));
      for (; other < end && contacts < MAX_CONTACTS; other += 4) {
        const at = bodies + (other << 2);
        const dx = f32x4.sub(v128.load(at), x);
        const dy = f32x4.sub(v128.load(at + stride), y);
        const distance = f32x4.sqrt(squaredLength(dx, dy));
        const present = v128.and(i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(end - other)), f32x4.gt(distance, zero));
        const inverse = f32x4.div(one, distance);
        const normalX = f32x4.mul(dx, inverse);
        const normalY = f32x4.mul(dy, inverse);
        const touching = f32x4.add(v128.load(at + 2 * stride), radius);
        const overlapping = v128.and(present, f32x4.lt(distance, f32x4.mul(touching, f32x4.splat(REST_DISTANCE))));
        const push = f32x4.sub(touching, distance);
        pushX = f32x4.sub(pushX, v128.and(overlapping, f32x4.mul(normalX, push)));
        pushY = f32x4.sub(pushY, v128.and(overlapping, f32x4.mul(normalY, push)));
        contacts += popcnt(i32x4.bitmask(overlapping));
        const gap = f32x4.mul(f32x4.sub(distance, f32x4.mul(touching, f32x4.splat(MARGIN))), f32x4.splat(tickRate));
        const leaving = f32x4.pmax(zero, dot(normalX, normalY, v128.load(at + 5 * stride), v128.load(at + 6 * stride)));
        const cosHalf = f32x4.mul(f32x4.pmax(zero, f32x4.add(gap, leaving)), perSpeed);
        const sinHalf = f32x4.sqrt(f32x4.abs(f32x4.sub(one, f32x4.mul(cosHalf, cosHalf))));
        const cos = dot(normalX, normalY, headingX, headingY);
        const sin = f32x4.sub(f32x4.mul(normalY, headingX), f32x4.mul(normalX, headingY));
        const theirs = dot(normalX, normalY, v128.load(at + 3 * stride), v128.load(at + 4 * stride));
        const ahead = f32x4.ge(f32x4.add(cos, theirs), zero);
        const heeded = v128.and(v128.and(present, f32x4.lt(cosHalf, one)), v128.or(ahead, avoidsBehind));
        const covers = v128.and(heeded, f32x4.gt(cos, cosHalf));
        const beside = v128.andnot(heeded, covers);
        const leftEdge = dot(cos, sin, cosHalf, sinHalf);
        const rightEdge = f32x4.sub(f32x4.mul(cos, cosHalf), f32x4.mul(sin, sinHalf));
        free = lower(free, f32x4.div(cosHalf, cos), v128.and(covers, ahead));
        toLeft = lower(toLeft, leftEdge, covers);
        toRight = lower(toRight, rightEdge, covers);
        wallLeft = lower(wallLeft, f32x4.neg(rightEdge), v128.and(beside, f32x4.lt(sin, zero)));
        wallRight = lower(wallRight, f32x4.neg(leftEdge), v128.and(beside, f32x4.gt(sin, zero)));
      }
    }
    store<f32>(own + 9 * stride, least(free));
    store<f32>(own + 10 * stride, select<f32>(least(toLeft), -1, least(toLeft) >= -least(wallLeft)));
    store<f32>(own + 11 * stride, select<f32>(least(toRight), -1, least(toRight) >= -least(wallRight)));
    store<f32>(own + 12 * stride, total(pushX));
    store<f32>(own + 13 * stride, total(pushY));
  }
}
