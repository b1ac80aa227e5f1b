import { HEADING_X, HEADING_Y, PER_SPEED, SPEED } from '../../src/modules/hordes/columns';
import { loadTwo, loadTwoIntegers, negateWhere, storeTwo, sumOfProducts } from '../doubles';

// Twin: `sampleAt` of src/modules/paths/flow-field.ts, which explains the geometry. The numbers at `axes` are those
// of its `describeAxes`.
const MARGIN = 1.0 / 1024;
const ROUNDING = 1.2e-7;

const ORIGIN = 0;
const TILE = 8;
const HALF_BLOCK = 16;
const HALF_BODY = 24;
const TILES = 32;
const AXIS_BYTES = 40;

/** Two places in tiles, counted from the level's border. */
function inTiles(places: usize, axis: usize): v128 {
  const from = f64x2.sub(loadTwo(places), v128.load64_splat(axis, ORIGIN));
  return f64x2.add(f64x2.div(from, v128.load64_splat(axis, TILE)), f64x2.splat(1));
}

function blockAt(place: v128, axis: usize): v128 {
  return f64x2.floor(f64x2.add(f64x2.sub(place, v128.load64_splat(axis, HALF_BLOCK)), f64x2.splat(0.5)));
}

function isInside(block: v128, axis: usize): v128 {
  return v128.and(f64x2.ge(block, f64x2.splat(1)), f64x2.le(block, v128.load64_splat(axis, TILES)));
}

/** Stores the cell of each entry of a group, and 0 for other entries and for those outside the level. */
export function findCells(count: i32, x: usize, y: usize, groups: usize, group: i32, axes: usize, cells: usize): void {
  const stride = f64x2.splat(load<f64>(axes, TILES) + 2);
  for (let at = 0; at < count << 2; at += 8) {
    const column = inline.always(blockAt(inline.always(inTiles(x + at, axes)), axes));
    const row = inline.always(blockAt(inline.always(inTiles(y + at, axes + AXIS_BYTES)), axes + AXIS_BYTES));
    const inside = v128.and(inline.always(isInside(column, axes)), inline.always(isInside(row, axes + AXIS_BYTES)));
    const cell = i32x4.trunc_sat_f64x2_s_zero(v128.and(inside, f64x2.add(f64x2.mul(row, stride), column)));
    v128.store64_lane(cells + at, v128.and(cell, i32x4.eq(v128.load64_zero(groups + at), i32x4.splat(group))), 0);
  }
}

/** Whether the diagonal neighbour on two sides is shut. `open` has the bits of `Wavefront.readCells`. */
function isShut(open: v128, left: v128, up: v128): v128 {
  const column = v128.xor(i64x2.splat(0b1010), left);
  const row = v128.xor(i64x2.splat(0b1100), up);
  return i64x2.eq(v128.and(v128.and(open, i64x2.splat(15)), v128.and(column, row)), i64x2.splat(0));
}

/** Turns the heading of each entry with a cell past the corner that it would catch on, and sets its speed. */
export function lineUp(
  bodies: usize,
  stride: usize,
  count: i32,
  xs: usize,
  ys: usize,
  axes: usize,
  cells: usize,
  ways: usize,
  tickRate: f64,
): void {
  const zero = f64x2.splat(0);
  const down = axes + AXIS_BYTES;
  const slackX = f64x2.splat(load<f64>(axes, HALF_BLOCK) - load<f64>(axes, HALF_BODY));
  const slackY = f64x2.splat(load<f64>(down, HALF_BLOCK) - load<f64>(down, HALF_BODY));
  const originX = f64x2.splat(abs(load<f64>(axes, ORIGIN)) / load<f64>(axes, TILE));
  const originY = f64x2.splat(abs(load<f64>(down, ORIGIN)) / load<f64>(down, TILE));
  const margin = f64x2.splat(MARGIN);
  const rounding = f64x2.splat(ROUNDING);
  for (let at = 0; at < count << 2; at += 8) {
    const own = bodies + at;
    const read = i64x2.ne(loadTwoIntegers(cells + at), zero);
    const open = loadTwoIntegers(ways + at);
    const x = inline.always(inTiles(xs + at, axes));
    const y = inline.always(inTiles(ys + at, down));
    const offX = f64x2.sub(f64x2.sub(x, inline.always(blockAt(x, axes))), v128.load64_splat(axes, HALF_BLOCK));
    const offY = f64x2.sub(f64x2.sub(y, inline.always(blockAt(y, down))), v128.load64_splat(down, HALF_BLOCK));
    const headingX = loadTwo(own + HEADING_X * stride);
    const headingY = loadTwo(own + HEADING_Y * stride);
    const isLeft = f64x2.lt(offX, zero);
    const isUp = f64x2.lt(offY, zero);
    const goesLeft = f64x2.lt(headingX, zero);
    const goesUp = f64x2.lt(headingY, zero);
    const roomX = f64x2.pmax(f64x2.sub(slackX, margin), f64x2.mul(rounding, f64x2.add(originX, x)));
    const roomY = f64x2.pmax(f64x2.sub(slackY, margin), f64x2.mul(rounding, f64x2.add(originY, y)));
    const overX = f64x2.sub(f64x2.abs(offX), roomX);
    const overY = f64x2.sub(f64x2.abs(offY), roomY);
    const catchesX = v128.and(
      inline.always(isShut(open, isLeft, goesUp)),
      v128.and(f64x2.ne(headingY, zero), f64x2.gt(overX, zero)),
    );
    const catchesY = v128.and(
      inline.always(isShut(open, goesLeft, isUp)),
      v128.and(f64x2.ne(headingX, zero), f64x2.gt(overY, zero)),
    );
    const catches = v128.and(read, v128.or(catchesX, catchesY));
    const speed = loadTwo(own + SPEED * stride);
    const unread = loadTwo(own + PER_SPEED * stride);
    if (!v128.any_true(catches)) {
      storeTwo(own + PER_SPEED * stride, v128.bitselect(f64x2.div(f64x2.splat(1), speed), unread, read));
      continue;
    }
    const aheadX = negateWhere(f64x2.pmax(zero, f64x2.sub(slackX, negateWhere(offX, goesLeft))), goesLeft);
    const aheadY = negateWhere(f64x2.pmax(zero, f64x2.sub(slackY, negateWhere(offY, goesUp))), goesUp);
    const dx = f64x2.mul(
      v128.bitselect(negateWhere(f64x2.neg(overX), isLeft), aheadX, catchesX),
      v128.load64_splat(axes, TILE),
    );
    const dy = f64x2.mul(
      v128.bitselect(aheadY, negateWhere(f64x2.neg(overY), isUp), catchesX),
      v128.load64_splat(down, TILE),
    );
    const stretch = f64x2.div(f64x2.abs(v128.bitselect(offX, offY, catchesX)), v128.bitselect(overX, overY, catchesX));
    const length = f64x2.sqrt(sumOfProducts(dx, dx, dy, dy));
    const limited = f64x2.pmin(speed, f64x2.mul(f64x2.mul(stretch, length), f64x2.splat(tickRate)));
    const perSpeed = f64x2.div(f64x2.splat(1), v128.bitselect(limited, speed, catches));
    storeTwo(own + HEADING_X * stride, v128.bitselect(f64x2.div(dx, length), headingX, catches));
    storeTwo(own + HEADING_Y * stride, v128.bitselect(f64x2.div(dy, length), headingY, catches));
    storeTwo(own + PER_SPEED * stride, v128.bitselect(perSpeed, unread, read));
  }
}

/** For each entry with a cell, copies a part of its heading back to slot order. */
export function face(slots: usize, count: i32, cells: usize, bySlot: usize, byEntry: usize): void {
  for (let at = 0; at < count << 2; at += 4) {
    if (load<i32>(cells + at)) store<f32>(bySlot + (load<i32>(slots + at) << 2), load<f32>(byEntry + at) + 0);
  }
}

/** Gives each entry with a cell the entity of its goal as its target. */
export function setTargets(slots: usize, count: i32, cells: usize, ways: usize, entities: usize, target: usize): void {
  for (let at = 0; at < count << 2; at += 4) {
    if (!load<i32>(cells + at)) continue;
    store<f64>(target + (load<i32>(slots + at) << 3), load<f64>(entities + ((load<i32>(ways + at) >> 4) << 3)));
  }
}
