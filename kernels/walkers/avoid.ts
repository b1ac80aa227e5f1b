import {
  EFFECTIVE_RANK,
  JOB_ENTRY,
  JOB_PRESSING,
  JOB_SIZE,
  JOB_WALLS,
  JOB_WALLS_END,
  JOB_WANT_X,
  JOB_WANT_Y,
  JOB_YIELDS,
  LEFT,
  LIST_SIZE,
  MEETS,
  OVERLAPS,
  PRIORITY,
  PUSH_X,
  PUSH_Y,
  PUSHING,
  RADIUS,
  RANK,
  SIZE,
  SPEED,
  THREATENED,
  VEERS,
  VX,
  VY,
  WANT_X,
  WANT_Y,
  X,
  Y,
} from '../../src/modules/walkers/crowd-layout';
import { MARGIN, MOVING_YIELD_RADIUS, PARALLEL, TIME_HORIZON, YIELD_RADIUS } from '../../src/modules/walkers/tuning';
import { differenceOfProducts, sumOfProducts } from '../doubles';
import { Doubles, Ints } from './parts/columns';
import { View } from './parts/view';

// Twins: encounters.ts, orca.ts and half-planes.ts in src/modules/walkers, which explain the geometry. Each lane is one
// of two walkers, in 64-bit floats, so the twins need no rounding.

const BODY_BYTES = 8 * SIZE;
const LIST_BYTES = 4 * LIST_SIZE;
/** The bytes of a half-plane: a vector each for its normal's x and y, and its limit. */
const LINE = 48;

/** One number of two bodies, or of two jobs. */
function pair(a: usize, b: usize, place: i32): v128 {
  return v128.load64_lane(b + 8 * place, v128.load64_zero(a + 8 * place), 1);
}

function all(value: f64): v128 {
  return f64x2.splat(value);
}

function dot(x: v128, y: v128, u: v128, v: v128): v128 {
  return sumOfProducts(x, u, y, v);
}

function cross(x: v128, y: v128, u: v128, v: v128): v128 {
  return differenceOfProducts(x, v, y, u);
}

function squared(value: v128): v128 {
  return f64x2.mul(value, value);
}

/** Which of two neighbours are others than the walkers themselves, who fill the rest of their lists. */
function areOthers(toA: usize, toB: usize, a: usize, b: usize): v128 {
  return i64x2.replace_lane(i64x2.splat(-i64(toA !== a)), 1, -i64(toB !== b));
}

function flag(mask: v128, bit: i64): v128 {
  return v128.and(mask, i64x2.splat(bit));
}

/** Stores a half-plane in the lanes of `mask`, and in the others one that forbids nothing. */
function storeLine(at: usize, normalX: v128, normalY: v128, limit: v128, mask: v128): void {
  v128.store(at, v128.and(normalX, mask));
  v128.store(at, v128.and(normalY, mask), 16);
  v128.store(at, v128.and(limit, mask), 32);
}

export function surveyEncounters(bodies: usize, lists: usize, flags: usize, count: i32, dt: f64): void {
  const zero = all(0);
  for (let first = 0; first < count; first += 2) {
    const second = min(first + 1, count - 1);
    const a = bodies + first * BODY_BYTES;
    const b = bodies + second * BODY_BYTES;
    const wantX = pair(a, b, WANT_X);
    const wantY = pair(a, b, WANT_Y);
    const wanted = f64x2.sqrt(dot(wantX, wantY, wantX, wantY));
    const left = pair(a, b, LEFT);
    const x = pair(a, b, X);
    const y = pair(a, b, Y);
    const radius = pair(a, b, RADIUS);
    const priority = pair(a, b, PRIORITY);
    const rank = pair(a, b, RANK);
    const steps = f64x2.mul(all(2 * dt), pair(a, b, SPEED));
    const yieldRadius = v128.bitselect(all(YIELD_RADIUS), all(MOVING_YIELD_RADIUS), f64x2.eq(left, zero));
    let found = zero;
    for (let place = 0; ; place++) {
      const toA = bodies + load<i32>(lists + first * LIST_BYTES + (place << 2)) * BODY_BYTES;
      const toB = bodies + load<i32>(lists + second * LIST_BYTES + (place << 2)) * BODY_BYTES;
      if (((toA ^ a) | (toB ^ b)) === 0) break;
      const dx = f64x2.sub(pair(toA, toB, X), x);
      const dy = f64x2.sub(pair(toA, toB, Y), y);
      const square = dot(dx, dy, dx, dy);
      const theirRadius = pair(toA, toB, RADIUS);
      const touching = f64x2.add(radius, theirRadius);
      const close = f64x2.pmax(f64x2.mul(all(YIELD_RADIUS), touching), f64x2.add(touching, steps));
      const vx = f64x2.sub(wantX, pair(toA, toB, VX));
      const vy = f64x2.sub(wantY, pair(toA, toB, VY));
      const closing = dot(dx, dy, vx, vy);
      const time = f64x2.pmin(f64x2.div(closing, dot(vx, vy, vx, vy)), all(TIME_HORIZON));
      const missX = f64x2.sub(dx, f64x2.mul(vx, time));
      const missY = f64x2.sub(dy, f64x2.mul(vy, time));
      const grazes = f64x2.lt(dot(missX, missY, missX, missY), f64x2.mul(all(1.5), squared(touching)));
      const threat = v128.or(f64x2.lt(square, squared(close)), v128.and(f64x2.gt(closing, zero), grazes));
      const pushX = pair(toA, toB, PUSH_X);
      const pushY = pair(toA, toB, PUSH_Y);
      const front = dot(dx, dy, wantX, wantY);
      const veers = v128.or(f64x2.eq(pair(toA, toB, SPEED), zero), f64x2.ge(pair(toA, toB, PRIORITY), priority));
      const ahead = v128.and(f64x2.gt(front, zero), f64x2.lt(front, f64x2.mul(left, wanted)));
      const inLine = f64x2.lt(f64x2.abs(cross(dx, dy, wantX, wantY)), f64x2.mul(touching, wanted));
      const meets = v128.and(v128.and(ahead, inLine), f64x2.le(dot(pushX, pushY, wantX, wantY), zero));
      const near = f64x2.le(square, squared(f64x2.mul(yieldRadius, touching)));
      const comes = f64x2.lt(dot(dx, dy, pushX, pushY), f64x2.pmin(front, zero));
      const pushing = v128.and(comes, f64x2.lt(pair(toA, toB, EFFECTIVE_RANK), rank));
      let bits = i64x2.shl(v128.and(near, v128.or(i64x2.splat(1), flag(pushing, 1 << PUSHING))), place);
      bits = v128.or(bits, v128.and(veers, v128.or(i64x2.splat(VEERS), flag(meets, MEETS))));
      bits = v128.or(bits, flag(f64x2.lt(square, squared(touching)), OVERLAPS));
      bits = v128.or(v128.and(bits, f64x2.ne(theirRadius, zero)), flag(threat, THREATENED));
      found = v128.or(found, v128.and(bits, areOthers(toA, toB, a, b)));
    }
    v128.store32_lane(flags + (first << 2), found, 0);
    v128.store32_lane(flags + (second << 2), found, 2);
  }
}

/** Stores the walls of two jobs from `lines` on, and returns where they end. */
function copyWalls(jobA: usize, jobB: usize, lines: usize): usize {
  for (let i = 0; ; i += 3, lines += LINE) {
    const present = f64x2.lt(all(i), pair(jobA, jobB, JOB_WALLS_END));
    if (!v128.any_true(present)) break;
    const at = JOB_WALLS + i;
    storeLine(lines, pair(jobA, jobB, at), pair(jobA, jobB, at + 1), pair(jobA, jobB, at + 2), present);
  }
  return lines;
}

/** Stores the half-planes that keep the bodies `a` and `b` from touching their neighbours, and returns where they end. */
function keepApart(bodies: usize, a: usize, b: usize, listA: usize, listB: usize, end: usize, tickRate: f64): usize {
  const zero = all(0);
  let free = zero;
  for (let place = 0; ; place += 4) {
    const toA = bodies + load<i32>(listA + place) * BODY_BYTES;
    const toB = bodies + load<i32>(listB + place) * BODY_BYTES;
    if (((toA ^ a) | (toB ^ b)) === 0) break;
    const dx = f64x2.sub(pair(toA, toB, X), pair(a, b, X));
    const dy = f64x2.sub(pair(toA, toB, Y), pair(a, b, Y));
    const distance = f64x2.sqrt(dot(dx, dy, dx, dy));
    const radius = pair(toA, toB, RADIUS);
    const solid = v128.and(areOthers(toA, toB, a, b), f64x2.gt(radius, zero));
    const gap = f64x2.sub(distance, f64x2.mul(all(1.001), f64x2.add(pair(a, b, RADIUS), radius)));
    const inside = v128.and(
      f64x2.lt(gap, f64x2.mul(all(-0.01), radius)),
      f64x2.lt(pair(toA, toB, RANK), all(Infinity)),
    );
    free = v128.or(free, v128.and(solid, inside));
    const limit = f64x2.mul(f64x2.mul(f64x2.pmax(gap, zero), all(0.5)), all(tickRate));
    const binds = v128.and(
      v128.andnot(solid, free),
      v128.and(f64x2.lt(limit, pair(a, b, SPEED)), f64x2.gt(distance, zero)),
    );
    storeLine(end, f64x2.div(dx, distance), f64x2.div(dy, distance), limit, binds);
    end += LINE * i32(v128.any_true(binds));
  }
  return end;
}

/** Stores the ORCA half-planes of those of the bodies `a` and `b` that are `looking`, and returns where they end. */
function lookAhead(
  bodies: usize,
  a: usize,
  b: usize,
  listA: usize,
  listB: usize,
  end: usize,
  tickRate: f64,
  looking: v128,
): usize {
  const zero = all(0);
  const speed = pair(a, b, SPEED);
  const ownVx = pair(a, b, VX);
  const ownVy = pair(a, b, VY);
  const standing = f64x2.eq(pair(a, b, LEFT), zero);
  const arriving = f64x2.pmax(all(1 / TIME_HORIZON), f64x2.div(speed, pair(a, b, LEFT)));
  const urgency = f64x2.pmin(all(tickRate), v128.bitselect(all(4 / TIME_HORIZON), arriving, standing));
  for (let place = 0; ; place += 4) {
    const toA = bodies + load<i32>(listA + place) * BODY_BYTES;
    const toB = bodies + load<i32>(listB + place) * BODY_BYTES;
    if (((toA ^ a) | (toB ^ b)) === 0) break;
    const dx = f64x2.sub(pair(toA, toB, X), pair(a, b, X));
    const dy = f64x2.sub(pair(toA, toB, Y), pair(a, b, Y));
    const square = dot(dx, dy, dx, dy);
    const radius = pair(toA, toB, RADIUS);
    const apart = f64x2.mul(all(MARGIN), f64x2.add(pair(a, b, RADIUS), radius));
    const ignored = v128.or(f64x2.eq(radius, zero), v128.and(standing, f64x2.eq(pair(toA, toB, RANK), all(Infinity))));
    // A walker is never this far from itself, so the end of its list needs no test.
    const heeded = v128.and(v128.andnot(looking, ignored), f64x2.gt(square, squared(apart)));
    const vx = f64x2.sub(ownVx, pair(toA, toB, VX));
    const vy = f64x2.sub(ownVy, pair(toA, toB, VY));
    const wx = f64x2.sub(vx, f64x2.mul(dx, urgency));
    const wy = f64x2.sub(vy, f64x2.mul(dy, urgency));
    const along = dot(wx, wy, dx, dy);
    const wSquare = dot(wx, wy, wx, wy);
    const round = v128.and(f64x2.lt(along, zero), f64x2.gt(squared(along), f64x2.mul(squared(apart), wSquare)));
    // The length of w by the round end, and that of a leg by a leg.
    const length = f64x2.sqrt(v128.bitselect(wSquare, f64x2.sub(square, squared(apart)), round));
    const leg = v128.xor(length, v128.and(all(-0.0), f64x2.lt(f64x2.mul(dx, wy), f64x2.mul(dy, wx))));
    const divisor = v128.bitselect(f64x2.neg(length), square, round);
    const normalX = f64x2.div(v128.bitselect(wx, dot(dx, dy, apart, leg), round), divisor);
    const normalY = f64x2.div(v128.bitselect(wy, cross(dy, dx, leg, apart), round), divisor);
    const room = v128.bitselect(
      f64x2.sub(length, f64x2.mul(apart, urgency)),
      f64x2.neg(dot(vx, vy, normalX, normalY)),
      round,
    );
    const lead = f64x2.sub(pair(a, b, PRIORITY), pair(toA, toB, PRIORITY));
    const unequal = v128.andnot(all(1), f64x2.lt(f64x2.mul(lead, room), zero));
    const shared = v128.bitselect(all(0.5), unequal, f64x2.eq(lead, zero));
    const share = v128.bitselect(all(1), shared, f64x2.eq(pair(toA, toB, SPEED), zero));
    const limit = f64x2.add(dot(ownVx, ownVy, normalX, normalY), f64x2.mul(share, room));
    const binds = v128.and(heeded, f64x2.lt(limit, speed));
    storeLine(end, normalX, normalY, limit, binds);
    end += LINE * i32(v128.any_true(binds));
  }
  return end;
}

/** Stores one walker's velocity and, if it yields, the one that it has before it heeds its neighbours. */
function storeAnswer(view: View, slot: i32, job: usize, velocity: v128, unhindered: v128): void {
  view.vx[slot] = f64x2.extract_lane(velocity, 0);
  view.vy[slot] = f64x2.extract_lane(velocity, 1);
  if (load<f64>(job, 8 * JOB_YIELDS) === 0) return;
  view.yieldX[view.rowOf[slot]] = f64x2.extract_lane(unhindered, 0);
  view.yieldY[view.rowOf[slot]] = f64x2.extract_lane(unhindered, 1);
}

/** Sets the velocity of each job's walker, none of whom overlaps a neighbour. `lines` is scratch. */
export function solveVelocities(
  view: View,
  bodies: usize,
  lists: usize,
  slots: Ints,
  jobs: Doubles,
  count: i32,
  lines: usize,
): void {
  const tickRate = view.tickRate;
  for (let job = 0; job < count; job += 2) {
    const jobA = changetype<usize>(jobs.from(JOB_SIZE * job));
    const jobB = changetype<usize>(jobs.from(JOB_SIZE * min(job + 1, count - 1)));
    const first = i32(load<f64>(jobA, 8 * JOB_ENTRY));
    const second = i32(load<f64>(jobB, 8 * JOB_ENTRY));
    const a = bodies + first * BODY_BYTES;
    const b = bodies + second * BODY_BYTES;
    const listA = lists + first * LIST_BYTES;
    const listB = lists + second * LIST_BYTES;
    const looking = f64x2.eq(pair(jobA, jobB, JOB_PRESSING), all(0));
    const wallsEnd = copyWalls(jobA, jobB, lines);
    let end = keepApart(bodies, a, b, listA, listB, wallsEnd, tickRate);
    if (v128.any_true(looking)) end = lookAhead(bodies, a, b, listA, listB, end, tickRate, looking);
    const speed = pair(a, b, SPEED);
    let x = pair(jobA, jobB, JOB_WANT_X);
    let y = pair(jobA, jobB, JOB_WANT_Y);
    // The answer among the walls alone.
    let freeX = x;
    let freeY = y;
    for (let line = lines; line < end; line += LINE) {
      const normalX = v128.load(line);
      const normalY = v128.load(line, 16);
      const limit = v128.load(line, 32);
      const broken = f64x2.gt(dot(x, y, normalX, normalY), limit);
      if (!v128.any_true(broken)) continue;
      let most = f64x2.sqrt(f64x2.sub(squared(speed), squared(limit)));
      let least = f64x2.neg(most);
      let fails = f64x2.lt(limit, f64x2.neg(speed));
      for (let at = lines; at < line; at += LINE) {
        const slope = cross(normalX, normalY, v128.load(at), v128.load(at, 16));
        const room = f64x2.sub(
          v128.load(at, 32),
          f64x2.mul(limit, dot(v128.load(at), v128.load(at, 16), normalX, normalY)),
        );
        const t = f64x2.div(room, slope);
        const rises = f64x2.gt(slope, all(PARALLEL));
        const falls = f64x2.lt(slope, all(-PARALLEL));
        // A lane of all ones is NaN, which `pmin` and `pmax` pass over.
        most = f64x2.pmin(most, v128.or(t, v128.not(rises)));
        least = f64x2.pmax(least, v128.or(t, v128.not(falls)));
        fails = v128.or(fails, v128.andnot(f64x2.lt(room, all(-PARALLEL)), v128.or(rises, falls)));
      }
      fails = v128.and(broken, v128.or(fails, f64x2.gt(least, f64x2.add(most, all(1e-6)))));
      const wanted = cross(normalX, normalY, pair(jobA, jobB, JOB_WANT_X), pair(jobA, jobB, JOB_WANT_Y));
      const t = f64x2.pmax(least, f64x2.pmin(most, wanted));
      const moves = v128.andnot(broken, fails);
      x = v128.bitselect(cross(limit, t, normalY, normalX), x, moves);
      y = v128.bitselect(dot(limit, t, normalY, normalX), y, moves);
      storeLine(line, normalX, normalY, limit, v128.not(fails));
      if (line >= wallsEnd) continue;
      freeX = x;
      freeY = y;
    }
    storeAnswer(view, slots[first], jobA, v128.shuffle<f64>(x, y, 0, 2), v128.shuffle<f64>(freeX, freeY, 0, 2));
    storeAnswer(view, slots[second], jobB, v128.shuffle<f64>(x, y, 1, 3), v128.shuffle<f64>(freeX, freeY, 1, 3));
  }
}
