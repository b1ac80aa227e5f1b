/** Stirs 16-byte blocks into four running hashes. Twin: src/core/ecs/hash.ts. */
export function hashBlocks(lanes: usize, from: usize, blocks: i32): void {
  let state = v128.load(lanes);
  for (let block = 0; block < blocks; block++) {
    const sum = i32x4.add(state, i32x4.mul(v128.load(from + (block << 4)), i32x4.splat(0x85ebca77)));
    state = i32x4.mul(v128.or(i32x4.shl(sum, 13), i32x4.shr_u(sum, 19)), i32x4.splat(0x9e3779b1));
  }
  v128.store(lanes, state);
}
