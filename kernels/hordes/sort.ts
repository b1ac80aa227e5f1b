import { HEIGHT, HELD, NEXT_HELD, RADIUS, WIDTH, X, Y } from '../../src/modules/hordes/columns';
import { loadTwo, storeTwo } from '../doubles';
import { least, membersAt, squaresAt, wordAt } from '../lanes';

// Twins: src/core/space/neighbour-grid.ts and src/modules/hordes/horde-grid.ts. Loops that jump about in memory are
// kept short, so that the processor can wait for many of their reads at once.

/** Stores the least and the greatest of a column among a query's members. */
export function findRange(bits: usize, words: i32, column: usize, range: usize): void {
  let low = f32x4.splat(Infinity);
  let high = f32x4.splat(-Infinity);
  for (let first = 0; first < words << 5; first += 32) {
    const word = wordAt(bits, first);
    for (let slot = first; slot < first + 32; slot += 4) {
      const values = v128.load(column + (slot << 2));
      if (word === -1) {
        low = f32x4.pmin(low, values);
        high = f32x4.pmax(high, values);
        continue;
      }
      const members = membersAt(word, slot);
      low = v128.bitselect(f32x4.pmin(low, values), low, members);
      high = v128.bitselect(f32x4.pmax(high, values), high, members);
    }
  }
  store<f32>(range, least(low));
  store<f32>(range, -least(f32x4.neg(high)), 4);
}

/** A counting sort of a query's members by square. `starts` is zeroed, and `squares` has room for every slot. */
export function sortIntoSquares(
  bits: usize,
  words: i32,
  x: usize,
  y: usize,
  left: f32,
  top: f32,
  scale: f32,
  columns: i32,
  rows: i32,
  squares: usize,
  starts: usize,
  slots: usize,
): void {
  for (let at = 0; at < words << 7; at += 16) {
    const row = inline.always(squaresAt(v128.load(y + at), top, scale, rows));
    const square = i32x4.add(
      i32x4.mul(row, i32x4.splat(columns)),
      inline.always(squaresAt(v128.load(x + at), left, scale, columns)),
    );
    v128.store(squares + at, i32x4.add(i32x4.shl(square, 2), i32x4.splat(i32(starts))));
  }
  for (let first = 0; first < words << 5; first += 32) {
    for (let word = wordAt(bits, first); word !== 0; word &= word - 1) {
      const start = load<i32>(squares + ((first + ctz(word)) << 2));
      store<i32>(start, load<i32>(start, 8) + 1, 8);
    }
  }
  const zero = i32x4.splat(0);
  let sum = zero;
  for (let at = starts, end = starts + ((columns * rows) << 2); at <= end; at += 16) {
    let four = v128.load(at);
    four = i32x4.add(four, i64x2.shl(four, 32));
    four = i32x4.add(four, v128.shuffle<i32>(four, zero, 4, 4, 1, 1));
    v128.store(at, i32x4.add(four, sum));
    sum = i32x4.add(sum, v128.shuffle<i32>(four, four, 3, 3, 3, 3));
  }
  for (let first = 0; first < words << 5; first += 32) {
    for (let word = wordAt(bits, first); word !== 0; word &= word - 1) {
      const at = squares + ((first + ctz(word)) << 2);
      const start = load<i32>(at);
      const entry = load<i32>(start, 4);
      store<i32>(start, entry + 1, 4);
      store<i32>(at, entry);
    }
  }
  for (let first = 0; first < words << 5; first += 32) {
    for (let word = wordAt(bits, first); word !== 0; word &= word - 1) {
      const slot = first + ctz(word);
      store<i32>(slots + (load<i32>(squares + (slot << 2)) << 2), slot);
    }
  }
}

/** Copies a 32-bit column from slot order to the grid's. */
export function copyIn(slots: usize, count: i32, bySlot: usize, byEntry: usize): void {
  for (let at = 0; at < count << 2; at += 4) store<i32>(byEntry + at, load<i32>(bySlot + (load<i32>(slots + at) << 2)));
}

/** Copies it back. */
export function copyOut(slots: usize, count: i32, bySlot: usize, byEntry: usize): void {
  for (let at = 0; at < count << 2; at += 4) store<i32>(bySlot + (load<i32>(slots + at) << 2), load<i32>(byEntry + at));
}

export function copyHeldOut(slots: usize, count: i32, held: usize, bodies: usize, stride: usize): void {
  const next = bodies + NEXT_HELD * stride;
  for (let at = 0; at < count << 2; at += 4) store<u16>(held + (load<i32>(slots + at) << 1), i32(load<f32>(next + at)));
}

function scattered(places: usize, amount: v128, slots: v128, factor: i32): v128 {
  const noise = f64x2.convert_low_i32x4_s(i32x4.mul(slots, i32x4.splat(factor)));
  return f64x2.add(loadTwo(places), f64x2.mul(amount, noise));
}

/** Fills the columns of the radius, the place as others see it, and the ticks held. */
export function describe(
  slots: usize,
  count: i32,
  x: usize,
  y: usize,
  held: usize,
  bodies: usize,
  stride: usize,
): void {
  for (let at = 0; at < count << 2; at += 8) {
    const own = bodies + at;
    const side = f64x2.pmin(loadTwo(own + WIDTH * stride), loadTwo(own + HEIGHT * stride));
    const radius = f64x2.mul(f64x2.splat(0.5), side);
    const amount = f64x2.mul(radius, f64x2.splat(4.6e-12));
    const two = v128.load64_zero(slots + at);
    storeTwo(own + X * stride, inline.always(scattered(x + at, amount, two, 0xc13fa9a9)));
    storeTwo(own + Y * stride, inline.always(scattered(y + at, amount, two, 0x91e10da5)));
    storeTwo(own + RADIUS * stride, radius);
  }
  const copy = bodies + HELD * stride;
  for (let at = 0; at < count << 2; at += 4)
    store<f32>(copy + at, f32(i32(load<u16>(held + (load<i32>(slots + at) << 1)))));
}
