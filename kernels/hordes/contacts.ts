import {
  FREE,
  HEADING_X,
  HEADING_Y,
  HELD,
  LEFT,
  NEXT_VX,
  PER_SPEED,
  PUSH_X,
  PUSH_Y,
  RADIUS,
  RIGHT,
  VX,
  VY,
  Y,
} from '../../src/modules/hordes/columns';
import { least, squareAt, squaredLength } from '../lanes';

// Twin: src/modules/hordes/contacts.ts, which explains the constants and the geometry.
const MARGIN: f32 = 1.0625;
const REST_DISTANCE: f32 = 0.96875;
const MAX_CONTACTS = 12;
/** Keeps rounding from making a test of squared distances too strict. */
const SLACK: f32 = 1.001;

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

/** A column's numbers for four entries, given as byte offsets. */
function lanesOf(column: usize, a: usize, b: usize, c: usize, d: usize): v128 {
  const two = v128.load32_lane(column + b, v128.load32_zero(column + a), 1);
  return v128.load32_lane(column + d, v128.load32_lane(column + c, two, 2), 3);
}

/**
 * For each entry, a first pass over the squares round it sums the overlaps and lists those that a step could press on.
 * The second finds the arcs that those shut. Both take four at a time. The columns at `bodies` are `stride` bytes apart.
 */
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
  swerveTicks: f32,
): void {
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  const offsets = i32x4(0, 4, 8, 12);
  const wideMargin = f32x4.splat(SLACK * MARGIN);
  const wideRest = f32x4.splat(SLACK * REST_DISTANCE);
  const restDistance = f32x4.splat(REST_DISTANCE);
  // This column is not in use yet.
  const list = bodies + NEXT_VX * stride;
  for (let entry = 0; entry < count; entry++) {
    const own = bodies + (entry << 2);
    const x = v128.load32_splat(own);
    const y = v128.load32_splat(own + Y * stride);
    const radius = v128.load32_splat(own + RADIUS * stride);
    const perSpeed = v128.load32_splat(own + PER_SPEED * stride);
    const step = f32x4.splat(SLACK / (f32x4.extract_lane(perSpeed, 0) * tickRate));
    const column = inline.always(squareAt(f32x4.extract_lane(x, 0), left, scale, columns));
    const middle = inline.always(squareAt(f32x4.extract_lane(y, 0), top, scale, rows));
    const first = starts + (max(0, column - 1) << 2);
    const last = starts + (min(columns, column + 2) << 2);
    let pushX = zero;
    let pushY = zero;
    let contacts = 0;
    let listed = list;
    for (let turn = 0; turn < 3 && contacts < MAX_CONTACTS; turn++) {
      const row = middle + (turn === 2 ? -1 : turn);
      if (u32(row) >= u32(rows)) continue;
      const end = load<i32>(last + ((row * columns) << 2)) << 2;
      let other = load<i32>(first + ((row * columns) << 2)) << 2;
      // An empty row costs less to try than a branch that is often mispredicted.
      do {
        const at = bodies + other;
        const dx = f32x4.sub(v128.load(at), x);
        const dy = f32x4.sub(v128.load(at + Y * stride), y);
        const square = squaredLength(dx, dy);
        const present = v128.and(i32x4.lt_s(offsets, i32x4.splat(end - other)), f32x4.gt(square, zero));
        const touching = f32x4.add(v128.load(at + RADIUS * stride), radius);
        const reach = f32x4.add(f32x4.mul(touching, wideMargin), step);
        const near = i32x4.bitmask(v128.and(present, f32x4.le(square, f32x4.mul(reach, reach))));
        store<i32>(listed, other);
        listed += (near & 1) << 2;
        store<i32>(listed, other + 4);
        listed += (near & 2) << 1;
        store<i32>(listed, other + 8);
        listed += near & 4;
        store<i32>(listed, other + 12);
        listed += (near & 8) >> 1;
        other += 16;
        const rest = f32x4.mul(touching, wideRest);
        if (!v128.any_true(v128.and(present, f32x4.le(square, f32x4.mul(rest, rest))))) continue;
        const distance = f32x4.sqrt(square);
        const overlapping = v128.and(present, f32x4.lt(distance, f32x4.mul(touching, restDistance)));
        const inverse = f32x4.div(one, distance);
        const push = f32x4.sub(touching, distance);
        pushX = f32x4.sub(pushX, v128.and(overlapping, f32x4.mul(f32x4.mul(dx, inverse), push)));
        pushY = f32x4.sub(pushY, v128.and(overlapping, f32x4.mul(f32x4.mul(dy, inverse), push)));
        contacts += popcnt(i32x4.bitmask(overlapping));
      } while (other < end && contacts < MAX_CONTACTS);
    }
    store<f32>(own + PUSH_X * stride, total(pushX));
    store<f32>(own + PUSH_Y * stride, total(pushY));
    if (listed === list) {
      store<f32>(own + FREE * stride, 1);
      store<f32>(own + LEFT * stride, 1);
      store<f32>(own + RIGHT * stride, 1);
      continue;
    }

    // The entry itself fills the last four, and counts for nothing.
    store<i32>(listed, entry << 2);
    store<i32>(listed, entry << 2, 4);
    store<i32>(listed, entry << 2, 8);
    const headingX = v128.load32_splat(own + HEADING_X * stride);
    const headingY = v128.load32_splat(own + HEADING_Y * stride);
    const avoidsBehind = f32x4.ge(v128.load32_splat(own + HELD * stride), f32x4.splat(swerveTicks));
    let free = one;
    let toLeft = one;
    let toRight = one;
    let wallLeft = one;
    let wallRight = one;
    for (let next = list; next < listed; next += 16) {
      const a = load<usize>(next);
      const b = load<usize>(next, 4);
      const c = load<usize>(next, 8);
      const d = load<usize>(next, 12);
      const dx = f32x4.sub(inline.always(lanesOf(bodies, a, b, c, d)), x);
      const dy = f32x4.sub(inline.always(lanesOf(bodies + Y * stride, a, b, c, d)), y);
      const distance = f32x4.sqrt(squaredLength(dx, dy));
      const present = f32x4.gt(distance, zero);
      const inverse = f32x4.div(one, distance);
      const normalX = f32x4.mul(dx, inverse);
      const normalY = f32x4.mul(dy, inverse);
      const touching = f32x4.add(inline.always(lanesOf(bodies + RADIUS * stride, a, b, c, d)), radius);
      const vx = inline.always(lanesOf(bodies + VX * stride, a, b, c, d));
      const vy = inline.always(lanesOf(bodies + VY * stride, a, b, c, d));
      const theirX = inline.always(lanesOf(bodies + HEADING_X * stride, a, b, c, d));
      const theirY = inline.always(lanesOf(bodies + HEADING_Y * stride, a, b, c, d));
      const gap = f32x4.mul(f32x4.sub(distance, f32x4.mul(touching, f32x4.splat(MARGIN))), f32x4.splat(tickRate));
      const leaving = f32x4.pmax(zero, dot(normalX, normalY, vx, vy));
      const cosHalf = f32x4.mul(f32x4.pmax(zero, f32x4.add(gap, leaving)), perSpeed);
      const sinHalf = f32x4.sqrt(f32x4.abs(f32x4.sub(one, f32x4.mul(cosHalf, cosHalf))));
      const cos = dot(normalX, normalY, headingX, headingY);
      const sin = f32x4.sub(f32x4.mul(normalY, headingX), f32x4.mul(normalX, headingY));
      const theirs = dot(normalX, normalY, theirX, theirY);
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
    store<f32>(own + FREE * stride, least(free));
    store<f32>(own + LEFT * stride, select<f32>(least(toLeft), -1, least(toLeft) >= -least(wallLeft)));
    store<f32>(own + RIGHT * stride, select<f32>(least(toRight), -1, least(toRight) >= -least(wallRight)));
  }
}
