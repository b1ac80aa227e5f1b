import { membersAt, storeLanes, wordAt } from '../lanes';

/** Adds `velocity * dt` to one axis of each member's position, within `limit`. Twin: src/core/bodies/move.ts. */
export function integrate(bits: usize, words: i32, position: usize, velocity: usize, dt: f32, limit: f32): void {
  const step = f32x4.splat(dt);
  const high = f32x4.splat(limit);
  const low = f32x4.neg(high);
  for (let first = 0; first < words << 5; first += 32) {
    const word = wordAt(bits, first);
    if (word === 0) continue;
    for (let slot = first; slot < first + 32; slot += 4) {
      const at = usize(slot << 2);
      const moved = f32x4.add(v128.load(position + at), f32x4.mul(v128.load(velocity + at), step));
      const kept = f32x4.pmin(f32x4.pmax(moved, low), high);
      if (word === -1) v128.store(position + at, kept);
      else storeLanes(position + at, kept, membersAt(word, slot));
    }
  }
}
