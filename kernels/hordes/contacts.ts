import {
  FREE,
  HEADING_X,
  HEADING_Y,
  HELD,
  LEFT,
  PER_SPEED,
  PUSH_X,
  PUSH_Y,
  RADIUS,
  RIGHT,
  VX,
  VY,
  Y,
} from '../../src/modules/hordes/columns';
import { gather, gatherAt, squaredLength, squaresAt, storeLanes } from '../lanes';

// Twin: src/modules/hordes/contacts.ts, which explains the constants and the geometry.
const MARGIN: f32 = 1.0625;
const REST_DISTANCE: f32 = 0.96875;
const MAX_CONTACTS = 12;
/** Keeps rounding from making a test of squared distances too strict. */
const SLACK: f32 = 1.001;

// The scratch space, in bytes. Entries are named by their byte offset in a column, and a vector has a lane for each of four.
/** For each mask of four bits, the offsets of the lanes that are set. */
const PACKED_LANES = 0;
/** For each of three rows of squares, a vector of the first neighbours and a vector of the ends. */
const RANGES = 256;
const RANGE_BYTES = 32;
const END = 16;
/** The length of each entry's list, in bytes. */
const LENGTHS = 352;
/** Four lists of near neighbours, each as long as a column. */
const LISTS = 368;

function total(lanes: v128): f32 {
  const pairs = f32x4.add(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

function dot(x: v128, y: v128, u: v128, v: v128): v128 {
  return f32x4.add(f32x4.mul(x, u), f32x4.mul(y, v));
}

/** The lesser of two, in the lanes of `mask`. The other lanes of `to` become NaN, which `pmin` passes over. */
function lower(lanes: v128, to: v128, mask: v128): v128 {
  return f32x4.pmin(lanes, v128.or(to, v128.not(mask)));
}

/** Sums one entry's overlaps in the twin's order, and cuts its ranges short where it has met MAX_CONTACTS. */
function sumOverlaps(bodies: usize, stride: usize, own: usize, ranges: usize): void {
  const zero = f32x4.splat(0);
  let pushX = zero;
  let pushY = zero;
  let contacts = 0;
  for (let range = ranges; range < ranges + 3 * RANGE_BYTES; range += RANGE_BYTES) {
    const end = load<i32>(range, END);
    let other = load<i32>(range);
    for (; other < end && contacts < MAX_CONTACTS; other += 16) {
      const at = bodies + other;
      const dx = f32x4.sub(v128.load(at), v128.load32_splat(own));
      const dy = f32x4.sub(v128.load(at + Y * stride), v128.load32_splat(own + Y * stride));
      const distance = f32x4.sqrt(squaredLength(dx, dy));
      const present = v128.and(i32x4.lt_s(i32x4(0, 4, 8, 12), i32x4.splat(end - other)), f32x4.gt(distance, zero));
      const touching = f32x4.add(v128.load(at + RADIUS * stride), v128.load32_splat(own + RADIUS * stride));
      const overlapping = v128.and(present, f32x4.lt(distance, f32x4.mul(touching, f32x4.splat(REST_DISTANCE))));
      const inverse = f32x4.div(f32x4.splat(1), distance);
      const push = f32x4.sub(touching, distance);
      pushX = f32x4.sub(pushX, v128.and(overlapping, f32x4.mul(f32x4.mul(dx, inverse), push)));
      pushY = f32x4.sub(pushY, v128.and(overlapping, f32x4.mul(f32x4.mul(dy, inverse), push)));
      contacts += popcnt(i32x4.bitmask(overlapping));
    }
    store<i32>(range, min(other, end), END);
  }
  store<f32>(own + PUSH_X * stride, total(pushX));
  store<f32>(own + PUSH_Y * stride, total(pushY));
}

/** Does that for each of the four entries at `own` that is in `mask`. */
function sumOverlapsOf(mask: i32, bodies: usize, stride: usize, own: usize, scratch: usize): void {
  for (; mask; mask &= mask - 1)
    sumOverlaps(bodies, stride, own + (ctz(mask) << 2), scratch + RANGES + (ctz(mask) << 2));
}

/** Lists, for each of the four entries at `own`, the neighbours that a step could press on. Returns the longest length. */
function listNear(bodies: usize, stride: usize, own: usize, scratch: usize, tickRate: f32): i32 {
  const zero = f32x4.splat(0);
  const offsets = v128.load(scratch, PACKED_LANES + 15 * 16);
  const margin = f32x4.splat(SLACK * MARGIN);
  const step = f32x4.div(f32x4.splat(SLACK / tickRate), v128.load(own + PER_SPEED * stride));
  // This column is not in use yet.
  const reaches = own + FREE * stride;
  v128.store(reaches, f32x4.add(f32x4.mul(v128.load(own + RADIUS * stride), margin), step));
  const ys = bodies + Y * stride;
  const radii = bodies + RADIUS * stride;
  let longest = 0;
  for (let lane = 0; lane < 16; lane += 4) {
    const x = v128.load32_splat(own + lane);
    const y = v128.load32_splat(own + lane + Y * stride);
    const ownReach = v128.load32_splat(reaches + lane);
    const list = scratch + (lane >> 2) * stride;
    let listed = list;
    let range = scratch + lane;
    const last = range + 3 * RANGE_BYTES;
    do {
      const end = load<i32>(range, RANGES + END);
      let other = load<i32>(range, RANGES);
      // An empty row costs less to try than a branch that is often mispredicted.
      do {
        const square = squaredLength(f32x4.sub(v128.load(bodies + other), x), f32x4.sub(v128.load(ys + other), y));
        const reach = f32x4.add(f32x4.mul(v128.load(radii + other), margin), ownReach);
        const present = v128.and(i32x4.lt_s(offsets, i32x4.splat(end - other)), f32x4.gt(square, zero));
        const near = i32x4.bitmask(v128.and(present, f32x4.le(square, f32x4.mul(reach, reach))));
        v128.store(listed, i32x4.add(v128.load(scratch + (near << 4), PACKED_LANES), i32x4.splat(other)), LISTS);
        listed += popcnt(near) << 2;
        other += 16;
      } while (other < end);
      range += RANGE_BYTES;
    } while (range < last);
    store<i32>(scratch + lane, listed - list, LENGTHS);
    longest = max(longest, i32(listed - list));
  }
  return longest;
}

/**
 * Finds the arcs that the listed neighbours shut, and the pushes of the `unsummed` lanes. Returns the mask of those of
 * them that have over two overlaps.
 */
function findArcs(
  bodies: usize,
  stride: usize,
  own: usize,
  scratch: usize,
  longest: i32,
  tickRate: f32,
  swerveTicks: f32,
  unsummed: v128,
): i32 {
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  const avoidsBehind = f32x4.ge(v128.load(own + HELD * stride), f32x4.splat(swerveTicks));
  let pushX = zero;
  let pushY = zero;
  let overlaps = zero;
  let free = one;
  let toLeft = one;
  let toRight = one;
  let wallLeft = one;
  let wallRight = one;
  for (let next = 0; next < longest; next += 4) {
    // Past the end of a list lie older entries, which count for nothing.
    const listed = i32x4.gt_s(v128.load(scratch, LENGTHS), i32x4.splat(next));
    const a = load<i32>(scratch + next, LISTS);
    const b = load<i32>(scratch + next + stride, LISTS);
    const c = load<i32>(scratch + next + 2 * stride, LISTS);
    const d = load<i32>(scratch + next + 3 * stride, LISTS);
    const dx = f32x4.sub(inline.always(gather(bodies, a, b, c, d)), v128.load(own));
    const dy = f32x4.sub(inline.always(gather(bodies + Y * stride, a, b, c, d)), v128.load(own + Y * stride));
    const distance = f32x4.sqrt(squaredLength(dx, dy));
    const inverse = f32x4.div(one, distance);
    const normalX = f32x4.mul(dx, inverse);
    const normalY = f32x4.mul(dy, inverse);
    const touching = f32x4.add(
      inline.always(gather(bodies + RADIUS * stride, a, b, c, d)),
      v128.load(own + RADIUS * stride),
    );
    const overlapping = v128.and(listed, f32x4.lt(distance, f32x4.mul(touching, f32x4.splat(REST_DISTANCE))));
    const push = f32x4.sub(touching, distance);
    pushX = f32x4.sub(pushX, v128.and(overlapping, f32x4.mul(normalX, push)));
    pushY = f32x4.sub(pushY, v128.and(overlapping, f32x4.mul(normalY, push)));
    overlaps = i32x4.sub(overlaps, overlapping);

    const gap = f32x4.mul(f32x4.sub(distance, f32x4.mul(touching, f32x4.splat(MARGIN))), f32x4.splat(tickRate));
    const vx = inline.always(gather(bodies + VX * stride, a, b, c, d));
    const vy = inline.always(gather(bodies + VY * stride, a, b, c, d));
    const leaving = f32x4.pmax(zero, dot(normalX, normalY, vx, vy));
    const cosHalf = f32x4.mul(f32x4.pmax(zero, f32x4.add(gap, leaving)), v128.load(own + PER_SPEED * stride));
    const sinHalf = f32x4.sqrt(f32x4.sub(one, f32x4.mul(cosHalf, cosHalf)));
    const headingX = v128.load(own + HEADING_X * stride);
    const headingY = v128.load(own + HEADING_Y * stride);
    const cos = dot(normalX, normalY, headingX, headingY);
    const sin = f32x4.sub(f32x4.mul(normalY, headingX), f32x4.mul(normalX, headingY));
    const theirX = inline.always(gather(bodies + HEADING_X * stride, a, b, c, d));
    const theirY = inline.always(gather(bodies + HEADING_Y * stride, a, b, c, d));
    const ahead = f32x4.ge(f32x4.add(cos, dot(normalX, normalY, theirX, theirY)), zero);
    const heeded = v128.and(v128.and(listed, f32x4.lt(cosHalf, one)), v128.or(ahead, avoidsBehind));
    const covers = v128.and(heeded, f32x4.gt(cos, cosHalf));
    const beside = v128.xor(heeded, covers);
    const leftEdge = dot(cos, sin, cosHalf, sinHalf);
    const rightEdge = f32x4.sub(f32x4.mul(cos, cosHalf), f32x4.mul(sin, sinHalf));
    free = lower(free, f32x4.div(cosHalf, cos), v128.and(covers, ahead));
    toLeft = lower(toLeft, leftEdge, covers);
    toRight = lower(toRight, rightEdge, covers);
    wallLeft = lower(wallLeft, f32x4.sub(zero, rightEdge), v128.and(beside, f32x4.lt(sin, zero)));
    wallRight = lower(wallRight, f32x4.sub(zero, leftEdge), v128.and(beside, f32x4.gt(sin, zero)));
  }
  const shut = f32x4.neg(one);
  storeLanes(own + PUSH_X * stride, pushX, unsummed);
  storeLanes(own + PUSH_Y * stride, pushY, unsummed);
  v128.store(own + FREE * stride, free);
  v128.store(own + LEFT * stride, v128.bitselect(toLeft, shut, f32x4.ge(toLeft, f32x4.neg(wallLeft))));
  v128.store(own + RIGHT * stride, v128.bitselect(toRight, shut, f32x4.ge(toRight, f32x4.neg(wallRight))));
  return i32x4.bitmask(v128.and(unsummed, i32x4.gt_s(overlaps, i32x4.splat(2))));
}

/**
 * Surveys four entries at a time. The columns at `bodies` are `stride` bytes apart, and `scratch` has room for four
 * columns and LISTS bytes.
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
  scratch: usize,
): void {
  for (let mask = 0; mask < 16; mask++) {
    let at = scratch + (mask << 4);
    for (let lanes = mask; lanes; lanes &= lanes - 1, at += 4) store<i32>(at, ctz(lanes) << 2, PACKED_LANES);
  }
  const zero = i32x4.splat(0);
  for (let own = bodies; own < bodies + (count << 2); own += 16) {
    const column = inline.always(squaresAt(v128.load(own), left, scale, columns));
    const middle = inline.always(squaresAt(v128.load(own + Y * stride), top, scale, rows));
    const first = i32x4.shl(i32x4.max_s(zero, i32x4.sub(column, i32x4.splat(1))), 2);
    const last = i32x4.shl(i32x4.min_s(i32x4.splat(columns), i32x4.add(column, i32x4.splat(2))), 2);
    let neighbours = zero;
    for (let turn = 0; turn < 3; turn++) {
      const row = i32x4.add(middle, i32x4.splat(turn === 2 ? -1 : turn));
      // A row outside the grid gets the empty range at its start.
      const inside = i32x4.lt_u(row, i32x4.splat(rows));
      const start = i32x4.mul(row, i32x4.splat(columns << 2));
      const from = inline.always(gatherAt(starts, v128.and(inside, i32x4.add(start, first))));
      const to = inline.always(gatherAt(starts, v128.and(inside, i32x4.add(start, last))));
      v128.store(scratch + turn * RANGE_BYTES, i32x4.shl(from, 2), RANGES);
      v128.store(scratch + turn * RANGE_BYTES, i32x4.shl(to, 2), RANGES + END);
      neighbours = i32x4.add(neighbours, i32x4.sub(to, from));
    }
    const crowded = i32x4.gt_s(neighbours, i32x4.splat(MAX_CONTACTS));
    if (v128.any_true(crowded)) sumOverlapsOf(i32x4.bitmask(crowded), bodies, stride, own, scratch);
    const longest = listNear(bodies, stride, own, scratch, tickRate);
    // Only a sum of over two depends on its order.
    const pressed = findArcs(bodies, stride, own, scratch, longest, tickRate, swerveTicks, v128.not(crowded));
    if (pressed) sumOverlapsOf(pressed, bodies, stride, own, scratch);
  }
}
