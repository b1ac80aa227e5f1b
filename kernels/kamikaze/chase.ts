import { membersAt, squaredLength, storeLanes, wordAt } from '../lanes';

/** Shortens a last step that rounding would carry past the player. */
function withoutOvershoot(velocity: v128, from: v128, to: v128, dt: v128): v128 {
  const beyond = f32x4.sub(f32x4.add(from, f32x4.mul(velocity, dt)), to);
  const passes = f32x4.gt(f32x4.mul(beyond, velocity), f32x4.splat(0));
  return v128.bitselect(f32x4.mul(velocity, f32x4.splat(0.999999)), velocity, passes);
}

/** From four places to the player whose record this is. */
function squaredDistance(player: usize, x: v128, y: v128): v128 {
  return squaredLength(f32x4.sub(v128.load32_splat(player), x), f32x4.sub(v128.load32_splat(player, 4), y));
}

/**
 * Points each kamikaze at its nearest player, lists in `strikes` those that are within range, and
 * returns how many are. With `nearest` 0 it tries every player; else that array names the one to chase.
 * Twin: src/modules/kamikaze/chase-twin.ts.
 */
export function chase(
  bits: usize,
  words: i32,
  x: usize,
  y: usize,
  headingX: usize,
  headingY: usize,
  vx: usize,
  vy: usize,
  detection: usize,
  strikeRange: usize,
  speed: usize,
  target: usize,
  players: usize,
  playerCount: i32,
  nearest: usize,
  strikes: usize,
  scale: f32,
  tickRate: f32,
  dt: f32,
): i32 {
  const zero = f32x4.splat(0);
  const scales = f32x4.splat(scale);
  const tickRates = f32x4.splat(tickRate);
  let strikeCount = 0;
  for (let slot = 0; slot < words << 5; slot += 4) {
    const word = wordAt(bits, slot);
    if (((word >>> (slot & 31)) & 15) === 0) continue;
    const at = usize(slot << 2);
    const members = membersAt(word, slot);
    const atX = v128.load(x + at);
    const atY = v128.load(y + at);

    let index = zero;
    if (nearest !== 0) {
      index = v128.and(v128.load(nearest + at), members);
    } else {
      let best = squaredDistance(players, atX, atY);
      for (let player = 1; player < playerCount; player++) {
        const squared = squaredDistance(players + (player << 4), atX, atY);
        // Indices only rise, so the greatest one that was ever nearer is the nearest.
        index = i32x4.max_s(index, v128.and(i32x4.splat(player), f32x4.lt(squared, best)));
        best = f32x4.pmin(best, squared);
      }
    }
    const a = v128.load(players + (i32x4.extract_lane(index, 0) << 4));
    const b = v128.load(players + (i32x4.extract_lane(index, 1) << 4));
    const c = v128.load(players + (i32x4.extract_lane(index, 2) << 4));
    const d = v128.load(players + (i32x4.extract_lane(index, 3) << 4));
    const placesAB = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
    const placesCD = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
    const toX = v128.shuffle<f64>(placesAB, placesCD, 0, 2);
    const toY = v128.shuffle<f64>(placesAB, placesCD, 1, 3);
    const chosen = v128.shuffle<f64>(v128.shuffle<f32>(a, b, 2, 6, 3, 7), v128.shuffle<f32>(c, d, 2, 6, 3, 7), 0, 2);

    const dx = f32x4.sub(toX, atX);
    const dy = f32x4.sub(toY, atY);
    const distance = f32x4.sqrt(squaredLength(dx, dy));
    const detected = v128.and(
      v128.and(members, i32x4.gt_s(chosen, zero)),
      f32x4.le(distance, v128.load(detection + at)),
    );
    const range = v128.load(strikeRange + at);
    const striking = v128.and(detected, v128.and(f32x4.le(distance, range), f32x4.gt(range, zero)));
    const moving = v128.andnot(v128.and(detected, f32x4.gt(distance, f32x4.splat(1e-12))), striking);
    const unitX = f32x4.div(dx, distance);
    const unitY = f32x4.div(dy, distance);
    const wanted = f32x4.mul(v128.load(speed + at), scales);
    const arriving = f32x4.mul(distance, tickRates);
    const pace = f32x4.pmin(wanted, arriving);
    let velocityX = f32x4.mul(unitX, pace);
    let velocityY = f32x4.mul(unitY, pace);
    const close = v128.and(moving, f32x4.le(arriving, f32x4.add(wanted, wanted)));
    if (v128.any_true(v128.or(close, striking))) {
      velocityX = v128.bitselect(withoutOvershoot(velocityX, atX, toX, f32x4.splat(dt)), velocityX, close);
      velocityY = v128.bitselect(withoutOvershoot(velocityY, atY, toY, f32x4.splat(dt)), velocityY, close);
      for (let lanes = i32x4.bitmask(striking); lanes !== 0; lanes &= lanes - 1) {
        store<i32>(strikes + (strikeCount++ << 2), slot + ctz(lanes));
      }
    }
    if (i32x4.all_true(moving)) {
      v128.store(target + at, chosen);
      v128.store(vx + at, velocityX);
      v128.store(vy + at, velocityY);
      v128.store(headingX + at, unitX);
      v128.store(headingY + at, unitY);
    } else {
      storeLanes(target + at, v128.and(chosen, detected), members);
      storeLanes(vx + at, v128.and(velocityX, moving), members);
      storeLanes(vy + at, v128.and(velocityY, moving), members);
      storeLanes(headingX + at, unitX, moving);
      storeLanes(headingY + at, unitY, moving);
    }
  }
  return strikeCount;
}
