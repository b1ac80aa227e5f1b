import { least, membersAt, squareAt, wordAt } from '../lanes';

// Twins: src/modules/kamikaze/nearest.ts. A player is 16 bytes: x, y, and its slot plus one. Players come in slot
// order, and only a smaller distance replaces the best, so the lowest slot wins a tie.

/** Writes the least x and y, then the greatest, of the members to `out`. */
export function measureBounds(bits: usize, words: i32, x: usize, y: usize, out: usize): void {
  let left = f32x4.splat(Infinity);
  let top = left;
  let right = f32x4.neg(left);
  let bottom = right;
  for (let slot = 0; slot < words << 5; slot += 4) {
    const members = membersAt(wordAt(bits, slot), slot);
    const atX = v128.load(x + (slot << 2));
    const atY = v128.load(y + (slot << 2));
    left = f32x4.pmin(left, v128.bitselect(atX, left, members));
    top = f32x4.pmin(top, v128.bitselect(atY, top, members));
    right = f32x4.pmax(right, v128.bitselect(atX, right, members));
    bottom = f32x4.pmax(bottom, v128.bitselect(atY, bottom, members));
  }
  store<f32>(out, least(left));
  store<f32>(out, least(top), 4);
  store<f32>(out, -least(f32x4.neg(right)), 8);
  store<f32>(out, -least(f32x4.neg(bottom)), 12);
}

/**
 * Writes to `nearest` the index of the player nearest to each member. The candidates for square s of the
 * grid are the indices in `lists` from `squares[2s]` up to `squares[2s + 1]`.
 */
export function nearestByGrid(
  bits: usize,
  words: i32,
  x: usize,
  y: usize,
  players: usize,
  left: f32,
  top: f32,
  scaleX: f32,
  scaleY: f32,
  side: i32,
  squares: usize,
  lists: usize,
  nearest: usize,
): void {
  for (let first = 0; first < words << 5; first += 32) {
    for (let word = wordAt(bits, first); word !== 0; word &= word - 1) {
      const at = usize((first + ctz(word)) << 2);
      const atX = load<f32>(x + at);
      const atY = load<f32>(y + at);
      const square = squares + ((squareAt(atY, top, scaleY, side) * side + squareAt(atX, left, scaleX, side)) << 3);
      // A distance is never negative, so its bits sort as it does, and the index below them breaks ties.
      let best = u64.MAX_VALUE;
      for (let entry = load<i32>(square), end = load<i32>(square, 4); entry < end; entry++) {
        const player = load<u32>(lists + (entry << 2));
        const dx = load<f32>(players + (player << 4)) - atX;
        const dy = load<f32>(players + (player << 4), 4) - atY;
        best = min(best, (u64(reinterpret<u32>(dx * dx + dy * dy)) << 32) | player);
      }
      store<u32>(nearest + at, u32(best));
    }
  }
}
