import { loadTwo, sumOfProducts } from '../doubles';
import { membersAt, storeLanes, wordAt } from '../lanes';
import { CELLS, SIZE, STRIDE } from '../tiles';

// src/modules/combat/free-flight.ts explains the map of bodies. The twin is a sweep that meets nothing: `move` in
// src/modules/combat/projectiles.ts.
const SIDE = 256;
const FAR: f32 = 1e6;
const ROUNDING: f32 = 1.0 / 0x40000;
const MANY = -1;
const UNKNOWN_TEAM = 32;
/** `Blocks.Shots`, and the bit of a tile that holds an obstacle or a shape. */
const WALLS = 4 | 16;

// Where the offset of each column is, in bytes.
const X = 0;
const Y = 4;
const VX = 8;
const VY = 12;
const ROWS = 16;
const RADIUS = 20;
const RANGE = 24;
const TEAM = 28;
const FRIENDLY_FIRE = 32;
const LODGED = 36;
const HEADING_X = 40;
const HEADING_Y = 44;
const SCRATCH = 48;

// Where the parts of the map start, in bytes.
const FOES = 32;
const MARKS = 64;
const OWNERS = MARKS + SIDE * SIDE;

/** Whether what is in a tile, and has one of these bits, may touch the box from `low` to `high`. */
function mayTouch(map: usize, boxes: usize, tile: i32, bits: i32, low: v128, high: v128): bool {
  if (!(load<u8>(map + tile, MARKS) & bits)) return false;
  const owner = load<i32>(map + (tile << 2), OWNERS);
  if (owner === MANY) return true;
  const box = boxes + (owner << 3);
  return i64x2.bitmask(v128.and(f64x2.le(v128.load(box), high), f64x2.ge(v128.load(box, 16), low))) === 3;
}

/** The exact test for a projectile whose tiles have a foe's mark. `way` has its box: left, top, right and bottom. */
function meetsBody(map: usize, boxes: usize, bits: i32, upper: i32, lower: i32, wide: i32, way: v128): bool {
  const low = f64x2.promote_low_f32x4(way);
  const high = f64x2.promote_low_f32x4(v128.shuffle<f32>(way, way, 2, 3, 2, 3));
  for (let i = 0; i < 4; i++) {
    if (inline.always(mayTouch(map, boxes, (i & 2 ? lower : upper) + (i & wide), bits, low, high))) return true;
  }
  return false;
}

/** The 32 bits at each of four offsets from `base`. */
function wordsAt(base: usize, offsets: v128): v128 {
  let words = v128.load32_zero(base + i32x4.extract_lane(offsets, 0));
  words = v128.load32_lane(base + i32x4.extract_lane(offsets, 1), words, 1);
  words = v128.load32_lane(base + i32x4.extract_lane(offsets, 2), words, 2);
  return v128.load32_lane(base + i32x4.extract_lane(offsets, 3), words, 3);
}

/** In each lane's low byte, the bits of two tiles in a column, and where `wide` is set of those to their right. */
function bitsOfTiles(base: usize, upper: v128, lower: v128, wide: v128): v128 {
  const both = v128.or(inline.always(wordsAt(base, upper)), inline.always(wordsAt(base, lower)));
  return v128.or(both, v128.and(wide, i32x4.shr_u(both, 8)));
}

/** Whole numbers of less than 2^22 in size, as integers. Adding 1.5 times 2^23 leaves them in the low bits. */
function toIntegers(whole: v128): v128 {
  const shift = f32x4.splat(12582912);
  return i32x4.sub(f32x4.add(whole, shift), shift);
}

function tileOf(place: v128, map: usize): v128 {
  return f32x4.floor(
    f32x4.mul(f32x4.sub(place, f32x4.splat(f32(load<f64>(map)))), f32x4.splat(f32(load<f64>(map, 16)))),
  );
}

/** Rounds four doubles to a vector of 32-bit floats. */
function narrow(first: v128, second: v128): v128 {
  return v128.shuffle<f64>(f32x4.demote_f64x2_zero(first), f32x4.demote_f64x2_zero(second), 0, 2);
}

function advanced(place: usize, velocity: usize, dt: v128): v128 {
  const first = f64x2.add(loadTwo(place), f64x2.mul(loadTwo(velocity), dt));
  return narrow(first, f64x2.add(loadTwo(place + 8), f64x2.mul(loadTwo(velocity + 8), dt)));
}

function speedsAt(vx: usize, vy: usize): v128 {
  return f64x2.sqrt(sumOfProducts(loadTwo(vx), loadTwo(vx), loadTwo(vy), loadTwo(vy)));
}

/**
 * Moves the members of a query that can meet nothing in this tick. It lists the others at `rest`, each doubled and plus 1
 * if a body may be in its way, and returns how many they are. `tiles` is 0 in open space. `columns` holds the offsets of
 * the columns, followed by SCRATCH. Tests are in 32-bit floats with a margin, and moves in doubles like the twin's.
 */
export function flyFree(
  bits: usize,
  words: i32,
  columns: usize,
  doomed: usize,
  dt: f64,
  margin: f32,
  tiles: usize,
  map: usize,
  boxes: usize,
  rest: usize,
): i32 {
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  const byte = i32x4.splat(0xff);
  const step = f64x2.splat(dt);
  let count = 0;
  for (let slot = 0; slot < words << 5; slot += 4) {
    const word = wordAt(bits, slot) & ~wordAt(doomed, slot);
    if (((word >>> (slot & 31)) & 15) === 0) continue;
    const members = membersAt(word, slot);
    const at = usize(slot << 2);
    const x = load<usize>(columns, X) + at;
    const y = load<usize>(columns, Y) + at;
    const vx = load<usize>(columns, VX) + at;
    const vy = load<usize>(columns, VY) + at;
    const rows = v128.and(members, v128.load(load<usize>(columns, ROWS) + at));
    const offsets = i32x4.shl(rows, 2);

    const nextX = inline.always(advanced(x, vx, step));
    const nextY = inline.always(advanced(y, vy, step));
    const size = f32x4.add(f32x4.abs(nextX), f32x4.abs(nextY));
    const slack = f32x4.pmax(f32x4.splat(margin), f32x4.mul(size, f32x4.splat(ROUNDING)));
    const reach = f32x4.add(inline.always(wordsAt(load<usize>(columns, RADIUS), offsets)), slack);
    const fromX = f32x4.sub(f32x4.pmin(v128.load(x), nextX), reach);
    const fromY = f32x4.sub(f32x4.pmin(v128.load(y), nextY), reach);
    const toX = f32x4.add(f32x4.pmax(v128.load(x), nextX), reach);
    const toY = f32x4.add(f32x4.pmax(v128.load(y), nextY), reach);
    const leftTile = inline.always(tileOf(fromX, map));
    const topTile = inline.always(tileOf(fromY, map + 8));
    const rightTile = inline.always(tileOf(toX, map));
    const bottomTile = inline.always(tileOf(toY, map + 8));
    const small = v128.and(
      f32x4.le(f32x4.sub(rightTile, leftTile), one),
      f32x4.le(f32x4.sub(bottomTile, topTile), one),
    );
    const near = f32x4.lt(f32x4.add(f32x4.abs(leftTile), f32x4.abs(topTile)), f32x4.splat(FAR - 2));
    const left = toIntegers(leftTile);
    const top = toIntegers(topTile);
    const bottom = toIntegers(bottomTile);
    const wide = f32x4.gt(rightTile, leftTile);

    const teams = v128.and(byte, inline.always(wordsAt(load<usize>(columns, TEAM), rows)));
    const careful = i32x4.eq(zero, v128.and(byte, inline.always(wordsAt(load<usize>(columns, FRIENDLY_FIRE), rows))));
    const foes = v128.and(byte, v128.or(v128.not(careful), inline.always(wordsAt(map + FOES, teams))));
    const column = v128.and(left, byte);
    const upper = v128.or(i32x4.shl(v128.and(top, byte), 8), column);
    const lower = v128.or(i32x4.shl(v128.and(bottom, byte), 8), column);
    const wraps = v128.and(wide, i32x4.eq(column, byte));
    const known = v128.andnot(v128.and(v128.and(small, near), i32x4.lt_s(teams, i32x4.splat(UNKNOWN_TEAM))), wraps);
    const marked = i32x4.ne(zero, v128.and(foes, inline.always(bitsOfTiles(map + MARKS, upper, lower, wide))));
    let crowded = i32x4.bitmask(v128.andnot(members, known));
    let suspects = i32x4.bitmask(v128.and(v128.and(members, known), marked));
    if (suspects) {
      v128.store(columns, foes, SCRATCH);
      v128.store(columns, upper, SCRATCH + 16);
      v128.store(columns, lower, SCRATCH + 32);
      v128.store(columns, wide, SCRATCH + 48);
      v128.store(columns, fromX, SCRATCH + 64);
      v128.store(columns, fromY, SCRATCH + 80);
      v128.store(columns, toX, SCRATCH + 96);
      v128.store(columns, toY, SCRATCH + 112);
      for (; suspects; suspects &= suspects - 1) {
        const lane = columns + SCRATCH + (ctz(suspects) << 2);
        const way = inline.always(wordsAt(lane, i32x4(64, 80, 96, 112)));
        const met = inline.always(
          meetsBody(
            map,
            boxes,
            load<i32>(lane),
            load<i32>(lane, 16),
            load<i32>(lane, 32),
            load<i32>(lane, 48) & 1,
            way,
          ),
        );
        crowded |= i32(met) << ctz(suspects);
      }
    }

    let free = v128.andnot(members, membersAt(crowded, 0));
    if (tiles) {
      const begun = f32x4.ge(f32x4.pmin(leftTile, topTile), zero);
      const across = f32x4.lt(rightTile, f32x4.splat(f32(load<f64>(tiles, SIZE))));
      free = v128.and(
        v128.and(free, begun),
        v128.and(across, f32x4.lt(bottomTile, f32x4.splat(f32(load<f64>(tiles, SIZE + 8))))),
      );
      const stride = v128.load32_splat(tiles, STRIDE);
      const above = v128.and(free, i32x4.add(i32x4.mul(top, stride), left));
      const below = v128.and(free, i32x4.add(i32x4.mul(bottom, stride), left));
      const flags = inline.always(bitsOfTiles(tiles + CELLS + load<i32>(tiles, STRIDE) + 1, above, below, wide));
      free = v128.and(free, i32x4.eq(zero, v128.and(flags, i32x4.splat(WALLS))));
    }
    const first = inline.always(speedsAt(vx, vy));
    const second = inline.always(speedsAt(vx + 8, vy + 8));
    const range = load<usize>(columns, RANGE);
    const ranges = inline.always(wordsAt(range, offsets));
    const later = f64x2.promote_low_f32x4(v128.shuffle<f64>(ranges, ranges, 1, 1));
    const ahead = narrow(
      f64x2.sub(f64x2.promote_low_f32x4(ranges), f64x2.mul(first, step)),
      f64x2.sub(later, f64x2.mul(second, step)),
    );
    const flying = i32x4.eq(zero, v128.and(byte, inline.always(wordsAt(load<usize>(columns, LODGED), rows))));
    free = v128.and(v128.and(free, flying), v128.and(f32x4.gt(ahead, slack), f32x4.gt(narrow(first, second), zero)));

    storeLanes(x, nextX, free);
    storeLanes(y, nextY, free);
    storeLanes(
      load<usize>(columns, HEADING_X) + at,
      narrow(f64x2.div(loadTwo(vx), first), f64x2.div(loadTwo(vx + 8), second)),
      free,
    );
    storeLanes(
      load<usize>(columns, HEADING_Y) + at,
      narrow(f64x2.div(loadTwo(vy), first), f64x2.div(loadTwo(vy + 8), second)),
      free,
    );
    // The lanes that don't move write to the scratch.
    const targets = v128.bitselect(
      i32x4.add(offsets, i32x4.splat(i32(range))),
      i32x4.splat(i32(columns + SCRATCH)),
      free,
    );
    v128.store32_lane(i32x4.extract_lane(targets, 0), ahead, 0);
    v128.store32_lane(i32x4.extract_lane(targets, 1), ahead, 1);
    v128.store32_lane(i32x4.extract_lane(targets, 2), ahead, 2);
    v128.store32_lane(i32x4.extract_lane(targets, 3), ahead, 3);
    for (let others = i32x4.bitmask(v128.andnot(members, free)); others; others &= others - 1) {
      store<i32>(rest + (count++ << 2), 2 * (slot + ctz(others)) + ((crowded >> ctz(others)) & 1));
    }
  }
  return count;
}
