import {
  CAREFUL_CUT,
  CHECK_EVERY,
  CHECK_TILES,
  COASTING_SLACK,
  CUT,
  HAIR,
  HAIR_TIME,
  REACHED,
  ROUNDING,
  STUCK_TIME,
} from '../../src/modules/walkers/tuning';
import { greater, Ints, lesser } from './parts/columns';
import { sweep, UNSURE } from './parts/sweep';
import { ARRIVED, faceAlong, isUnderWay, MOVING, View } from './parts/view';

// Twin: src/modules/walkers/follow.ts, which explains each step. A function here returns false to leave a walker to
// the twin, and has then changed only what the twin would change in the same way.

/** The flag of a Restraint that hinders nobody. */
const INVULNERABLE = 4;

/** From the walker in hand to the point ahead of it, and whether that is the end of its path. */
let aheadX: f64 = 0;
let aheadY: f64 = 0;
let distance: f64 = 0;
let last = false;

function aim(view: View, slot: i32, row: i32, next: i32): void {
  const block = view.corners[row];
  last = block === 0 || 2 * next + 1 >= changetype<Ints>(view.heap)[block - 1];
  aheadX = (last ? view.endX[row] : view.heap[block + 2 * next]) - view.x[slot];
  aheadY = (last ? view.endY[row] : view.heap[block + 2 * next + 1]) - view.y[slot];
  distance = sqrt(aheadX * aheadX + aheadY * aheadY);
}

/** Goes on past the corners that are within `reach`, while the next point is in plain sight. */
function passCorners(view: View, slot: i32, row: i32, reach: f64, blur: f64): bool {
  while (!last && distance < reach) {
    const cornerX = aheadX;
    const cornerY = aheadY;
    const toCorner = distance;
    aim(view, slot, row, view.next[row] + 1);
    if (toCorner > blur) {
      const time = sweep(view, slot, aheadX, aheadY);
      if (time === UNSURE || (time === 1 && view.costly)) return false;
      if (time < 1) {
        aheadX = cornerX;
        aheadY = cornerY;
        distance = toCorner;
        last = false;
        break;
      }
    }
    const legX = aheadX - cornerX;
    const legY = aheadY - cornerY;
    view.next[row]++;
    view.beyond[row] = last ? 0 : view.beyond[row] - sqrt(legX * legX + legY * legY);
  }
  return true;
}

/** It leaves those to the twin whose goal has moved, who arrive, or who get stuck. */
function walk(view: View, slot: i32, row: i32): bool {
  if (view.goalX[row] !== view.plannedX[row] || view.goalY[row] !== view.plannedY[row]) return false;
  const tickRate = view.tickRate;
  const speed = view.speed[row] * view.pace[row];
  const step = speed / tickRate;
  const blur = ROUNDING * (abs(view.x[slot]) + abs(view.y[slot]));
  const near = REACHED * step + 2 * blur;
  const size = view.width[slot] + step;
  const stalled = view.stalled[row];
  const elapsed = view.detailed ? view.elapsed[slot] : 1;
  const checking = i32(u32(view.tick + slot) % CHECK_EVERY) < elapsed && view.bounded && size > step;
  const cut = view.costly && stalled < 0.25 * tickRate ? CAREFUL_CUT : CUT;
  aim(view, slot, row, view.next[row]);
  if (!passCorners(view, slot, row, checking && !view.costly ? Infinity : cut * size, blur)) return false;
  if (checking && distance < CHECK_TILES * view.tileWidth) {
    const time = sweep(view, slot, aheadX, aheadY);
    if (time === UNSURE) return false;
    if (time < 1) view.queued[row] = 1;
  }
  const margin = view.partial[row] ? 0 : view.stopWithin[row];
  const left = distance + view.beyond[row];
  if (left <= greater(greater(near, margin), stalled > HAIR_TIME * tickRate ? HAIR * size : 0) && last) return false;
  const toGo = greater(near, left - greater(0, margin - 2 * near));
  const acceleration = view.acceleration[row];
  const brake = acceleration / tickRate;
  let wanted = lesser(speed, tickRate * (last ? toGo : distance));
  // Twin: src/core/bodies/braking.ts.
  if (brake > 0) wanted = lesser(wanted, sqrt(brake * (brake / 4 + 1.8 * toGo * tickRate)) - brake / 2);
  const excused = speed === 0 || (view.restraint[slot] & ~INVULNERABLE) !== 0 || view.slow[slot] > 0;
  if (left < view.closest[row] - 0.1 * (acceleration !== 0 ? lesser(speed, acceleration) : speed) || excused) {
    view.closest[row] = left;
    view.stalled[row] = 0;
    view.status[row] = MOVING;
  } else if (f64(stalled) + elapsed >= STUCK_TIME * tickRate) return false;
  else view.stalled[row] = stalled + elapsed;
  view.wantX[slot] = (aheadX * wanted) / distance;
  view.wantY[slot] = (aheadY * wanted) / distance;
  view.left[slot] = toGo;
  return true;
}

/** It leaves those to the twin who give up their place. */
function keepPlace(view: View, slot: i32, row: i32): bool {
  const speed = view.speed[row];
  aim(view, slot, row, view.next[row]);
  const near = (REACHED * speed) / view.tickRate + 2 * ROUNDING * (abs(view.endX[row]) + abs(view.endY[row]));
  if (distance <= near || view.yieldRank[row] !== 0) {
    view.stalled[row] = 0;
    return true;
  }
  const closing = aheadX * view.vx[slot] + aheadY * view.vy[slot];
  const stalled = view.stalled[row] + i32(closing < 0.25 * speed * distance);
  if (stalled > STUCK_TIME * view.tickRate || sweep(view, slot, aheadX, aheadY) < 1) return false;
  const share = lesser(view.tickRate, (0.5 * speed) / distance);
  view.stalled[row] = stalled;
  view.wantX[slot] = aheadX * share;
  view.wantY[slot] = aheadY * share;
  return true;
}

/** Tells whether a far walker goes without avoidance until its next update. */
function coast(view: View, slot: i32, row: i32): bool {
  const x = view.wantX[slot];
  const y = view.wantY[slot];
  const left = view.left[slot];
  const wanted = sqrt(x * x + y * y);
  const dx = x - view.vx[slot];
  const dy = y - view.vy[slot];
  const acceleration = view.acceleration[row];
  const gradual = acceleration > 0;
  const slack = gradual ? acceleration / view.tickRate : COASTING_SLACK * view.speed[row];
  const astray = dx * dx + dy * dy > slack * slack;
  let dueIn = 255;
  if ((astray && gradual) || (wanted === 0 && isUnderWay(view.status[row]))) dueIn = 1;
  else if (wanted > 0) {
    const braking = gradual ? (wanted * wanted) / acceleration : 0;
    const free = lesser(distance, (left !== 0 ? left : Infinity) - braking);
    dueIn = i32(greater(1, lesser(255, (free * view.tickRate) / wanted)));
  }
  view.dueIn[slot] = min(view.dueIn[slot], dueIn);
  if (!astray || gradual || !view.far[slot]) return false;
  view.vx[slot] = x + 0;
  view.vy[slot] = y + 0;
  if (left > 0 && view.facesAhead[row]) faceAlong(view, slot, aheadX, aheadY);
  return true;
}

/** Takes a query's walkers from slot `first` on, until one needs the twin. Returns that one's slot, or -1 at the end. */
export function followPaths(view: View, query: Ints, words: i32, first: i32): i32 {
  for (let word = first >> 5, from = -1 << first; word < words; word++, from = -1) {
    for (let bits = query[word] & from; bits !== 0; bits &= bits - 1) {
      const slot = 32 * word + ctz(bits);
      if (view.detailed && view.elapsed[slot] === 0) continue;
      const row = view.rowOf[slot];
      const status = view.status[row];
      view.wantX[slot] = 0;
      view.wantY[slot] = 0;
      view.left[slot] = 0;
      if (view.hasPath[row] && isUnderWay(status)) {
        if (!walk(view, slot, row)) return slot;
      } else if (status >= ARRIVED && !keepPlace(view, slot, row)) return slot;
      if (!view.detailed || !coast(view, slot, row)) view.active[view.activeCount++] = slot;
    }
  }
  return -1;
}

/** Turns the active walkers the way they go. Twin: `#finish` of src/modules/walkers/avoid.ts. */
export function faceAhead(view: View): void {
  for (let i = 0; i < view.activeCount; i++) {
    const slot = view.active[i];
    const x = view.vx[slot] + 0;
    const y = view.vy[slot] + 0;
    view.vx[slot] = x;
    view.vy[slot] = y;
    if (view.left[slot] !== 0 && view.facesAhead[view.rowOf[slot]])
      faceAlong(view, slot, x + 0.5 * view.wantX[slot], y + 0.5 * view.wantY[slot]);
  }
}
