import {
  FREE,
  HEADING_X,
  HEADING_Y,
  HEIGHT,
  HELD,
  LEFT,
  NEXT_HELD,
  NEXT_VX,
  NEXT_VY,
  PER_SPEED,
  PUSH_X,
  PUSH_Y,
  RIGHT,
  SPEED,
  VX,
  VY,
  WIDTH,
  X,
  Y,
} from '../../src/modules/hordes/columns';
import { differenceOfProducts, loadTwo, negateWhere, storeTwo, sumOfProducts } from '../doubles';
import { flagsUnder, IMPASSABLE, pairAt, SOLID, UNKNOWN } from '../tiles';

// Twin: src/modules/hordes/separation.ts, which explains the constants and the rules.
const DETOUR_HEADWAY = 0.6;
const MIN_HEADWAY = 0.1;
const WIDEST_DETOUR = -0.4;
const SIDE_CHANGE_COST = 0.3;
const SWERVE_RECOVERY = 8.0;
const SWERVE_ACCELERATION = 12.0;
const SEPARATION_RATE = 0.3;

/** Zero in place of NaN. */
function orZero(value: v128): v128 {
  return v128.and(value, f64x2.gt(f64x2.abs(value), f64x2.splat(0)));
}

/**
 * Finds next velocities as if there were no walls: for the first `count` entries, or if `only` is not 0, for the `count`
 * that are listed there. It lists those that swerve at `list`, each doubled and plus 1 if to the left, and returns how
 * many they are. The step that each tries takes the place of its X and Y, which the survey has finished with.
 */
export function settle(
  bodies: usize,
  stride: usize,
  only: usize,
  count: i32,
  swerveTicks: f64,
  tickRate: f64,
  list: usize,
): i32 {
  const zero = f64x2.splat(0);
  const one = f64x2.splat(1);
  const detourHeadway = f64x2.splat(DETOUR_HEADWAY);
  const minHeadway = f64x2.splat(MIN_HEADWAY);
  const tired = f64x2.splat(swerveTicks);
  const exhausted = f64x2.splat(2 * swerveTicks);
  const mostHeld = f64x2.splat(3 * swerveTicks);
  const gain = f64x2.splat(SWERVE_ACCELERATION / tickRate);
  const changeCost = f64x2.splat(SIDE_CHANGE_COST * tickRate);
  const pushRate = f64x2.splat(SEPARATION_RATE * tickRate);
  const dt = f64x2.splat(1 / tickRate);
  let listed = 0;
  for (let i = 0; i < count; i += only ? 1 : 2) {
    // Doing the entry after a listed one again changes nothing.
    const entry = only ? load<i32>(only + (i << 2)) : i;
    const own = bodies + (entry << 2);
    const headingX = loadTwo(own + HEADING_X * stride);
    const headingY = loadTwo(own + HEADING_Y * stride);
    const perSpeed = loadTwo(own + PER_SPEED * stride);
    const wanted = f64x2.div(one, perSpeed);
    const vx = loadTwo(own + VX * stride);
    const vy = loadTwo(own + VY * stride);
    const wasAlong = orZero(f64x2.mul(sumOfProducts(headingX, vx, headingY, vy), perSpeed));
    const wasAcross = orZero(f64x2.mul(differenceOfProducts(headingX, vy, headingY, vx), perSpeed));
    const held = loadTwo(own + HELD * stride);
    const free = loadTwo(own + FREE * stride);
    const toLeft = loadTwo(own + LEFT * stride);
    const toRight = loadTwo(own + RIGHT * stride);

    const mayDetour = v128.and(f64x2.lt(free, detourHeadway), f64x2.lt(held, tired));
    const least = v128.bitselect(f64x2.splat(WIDEST_DETOUR), f64x2.pmax(free, minHeadway), mayDetour);
    const bothWide = f64x2.lt(f64x2.pmax(toLeft, toRight), detourHeadway);
    const keepsSide = v128.and(v128.and(mayDetour, f64x2.ne(wasAcross, zero)), bothWide);
    const prefersLeft = v128.bitselect(f64x2.lt(wasAcross, zero), f64x2.lt(toRight, toLeft), keepsSide);
    const leftOpen = f64x2.gt(toLeft, least);
    const rightOpen = f64x2.gt(toRight, least);
    const goesLeft = v128.bitselect(leftOpen, v128.not(rightOpen), prefersLeft);
    const swerves = v128.and(v128.or(leftOpen, rightOpen), v128.and(f64x2.lt(free, one), f64x2.lt(held, exhausted)));
    const cos = v128.bitselect(toLeft, toRight, goesLeft);
    const sin = negateWhere(f64x2.sqrt(f64x2.abs(f64x2.sub(one, f64x2.mul(cos, cos)))), goesLeft);
    const step = f64x2.mul(wanted, dt);
    storeTwo(own + X * stride, f64x2.mul(differenceOfProducts(headingX, cos, headingY, sin), step));
    storeTwo(own + Y * stride, f64x2.mul(sumOfProducts(headingY, cos, headingX, sin), step));
    const lanes = i64x2.bitmask(swerves);
    const sides = i64x2.bitmask(goesLeft);
    store<i32>(list + (listed << 2), 2 * entry + (sides & 1));
    listed += lanes & 1;
    store<i32>(list + (listed << 2), 2 * entry + 2 + (sides >> 1));
    listed += (lanes >> 1) & i32(entry + 1 < count) & i32(!only);

    const share = f64x2.pmin(one, f64x2.add(f64x2.pmax(zero, sumOfProducts(cos, wasAlong, sin, wasAcross)), gain));
    const along = v128.bitselect(f64x2.mul(share, cos), v128.andnot(free, f64x2.lt(free, minHeadway)), swerves);
    const across = v128.and(f64x2.mul(share, sin), swerves);
    const cost = v128.bitselect(changeCost, v128.and(one, mayDetour), f64x2.lt(f64x2.mul(across, wasAcross), zero));
    const change = f64x2.add(f64x2.mul(f64x2.splat(-SWERVE_RECOVERY), wasAlong), v128.and(cost, swerves));
    const spent = f64x2.add(change, f64x2.add(held, f64x2.splat(0.5)));
    storeTwo(own + NEXT_HELD * stride, f64x2.floor(f64x2.pmin(mostHeld, f64x2.pmax(zero, spent))));

    const wayX = differenceOfProducts(headingX, along, headingY, across);
    const wayY = sumOfProducts(headingY, along, headingX, across);
    const x = sumOfProducts(wayX, wanted, pushRate, loadTwo(own + PUSH_X * stride));
    const y = sumOfProducts(wayY, wanted, pushRate, loadTwo(own + PUSH_Y * stride));
    const square = sumOfProducts(x, x, y, y);
    const speed = loadTwo(own + SPEED * stride);
    const tooFast = f64x2.gt(square, f64x2.mul(f64x2.mul(f64x2.splat(1.00001), speed), speed));
    const kept = v128.bitselect(f64x2.div(speed, f64x2.sqrt(square)), one, tooFast);
    storeTwo(own + NEXT_VX * stride, f64x2.add(f64x2.mul(x, kept), zero));
    storeTwo(own + NEXT_VY * stride, f64x2.add(f64x2.mul(y, kept), zero));
  }
  return listed;
}

/**
 * Tries the listed swerves against the tiles. One that clearly ends in a wall has its side shut, and its entry goes to
 * `again` to settle again: it returns how many those are. One that only a sweep can judge is added to `rest`, whose first
 * number is its length. `skin` is the sweep's. A side of the box that doesn't lead may lie `give` deep in a wall.
 */
export function checkSwerves(
  bodies: usize,
  stride: usize,
  x: usize,
  y: usize,
  list: usize,
  count: i32,
  tiles: usize,
  skin: f64,
  give: f64,
  again: usize,
  rest: usize,
): i32 {
  const zero = f64x2.splat(0);
  const margin = f64x2.splat(skin);
  const trailing = f64x2.splat(-give);
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const swerve = load<i32>(list + (i << 2));
    const at = usize((swerve >> 1) << 2);
    const own = bodies + at;
    const place = inline.always(pairAt(x + at, y + at));
    const step = inline.always(pairAt(own + X * stride, own + Y * stride));
    const size = inline.always(pairAt(own + WIDTH * stride, own + HEIGHT * stride));
    const reach = f64x2.pmax(f64x2.mul(size, f64x2.splat(0.5)), f64x2.add(margin, margin));
    const leading = f64x2.add(f64x2.abs(step), margin);
    const low = f64x2.sub(place, f64x2.add(reach, v128.bitselect(leading, trailing, f64x2.lt(step, zero))));
    const high = f64x2.add(place, f64x2.add(reach, v128.bitselect(leading, trailing, f64x2.gt(step, zero))));
    if (!(inline.always(flagsUnder(tiles, low, high)) & IMPASSABLE)) continue;
    const outer = f64x2.sub(reach, f64x2.mul(margin, f64x2.splat(0.5)));
    const inner = f64x2.sub(reach, f64x2.add(margin, margin));
    const end = f64x2.add(place, step);
    const before = flagsUnder(tiles, f64x2.sub(place, outer), f64x2.add(place, outer));
    const after = flagsUnder(tiles, f64x2.sub(end, inner), f64x2.add(end, inner));
    if (!(before & SOLID) && after & SOLID && after !== UNKNOWN) {
      store<f32>(own + (RIGHT - (swerve & 1)) * stride, -1);
      store<i32>(again + (kept++ << 2), swerve >> 1);
    } else {
      const length = load<i32>(rest) + 1;
      store<i32>(rest, length);
      store<i32>(rest + (length << 2), swerve >> 1);
    }
  }
  return kept;
}
