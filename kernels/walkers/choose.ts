import {
  BATCH,
  CHAIN_LENGTH,
  EACH,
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
  NEAR,
  NO_SCRIPT,
  OVERLAPS,
  PUSH_X,
  PUSH_Y,
  PUSHING,
  RADIUS,
  RANK,
  SIZE,
  SPEED,
  STALLED,
  THREATENED,
  VEERS,
  VX,
  VY,
  WANT_X,
  WANT_Y,
  X,
  Y,
} from '../../src/modules/walkers/crowd-layout';
import {
  INHERIT_PENALTY,
  JOIN_AFTER,
  MAX_CHAIN_LENGTH,
  MAX_VEER,
  PRESS_AFTER,
  SLOW_VEER,
  SMOOTHING_TIME,
  TRY_LEFT_AFTER,
  VEER,
  VEER_PER_SECOND,
} from '../../src/modules/walkers/tuning';
import { solveVelocities } from './avoid';
import { Doubles, Ints, lesser } from './parts/columns';
import { sidesNearWalls, sweep, UNSURE } from './parts/sweep';
import { ARRIVED, View } from './parts/view';

// Twins: avoid.ts and right-of-way.ts in src/modules/walkers, which explain each step.

/** The velocity that the walker in hand wants. */
let wantX: f64 = 0;
let wantY: f64 = 0;
/** Set by a step that must leave the walker in hand to the twin. Nothing is stored for it then. */
let unsure = false;

function isClear(view: View, slot: i32, dx: f64, dy: f64): bool {
  const time = sweep(view, slot, dx, dy);
  if (time === UNSURE) unsure = true;
  return time === 1;
}

function sharesGoal(view: View, row: i32, otherSlot: i32, apart: f64): bool {
  if (!view.walkers.has(otherSlot)) return false;
  const dx = view.goalX[view.rowOf[otherSlot]] - view.goalX[row];
  const dy = view.goalY[view.rowOf[otherSlot]] - view.goalY[row];
  return dx * dx + dy * dy < apart * apart;
}

/** Twin: `mix` of src/core/math/random.ts. */
function mix(state: i32, word: i32): i32 {
  let hash = (state * 0x9e3779b1 + 0x7f4a7c15) ^ word;
  hash = (hash ^ (hash >>> 16)) * 0x85ebca6b;
  hash = (hash ^ (hash >>> 13)) * 0xc2b2ae35;
  return hash ^ (hash >>> 16);
}

function stepAside(view: View, slot: i32, own: Doubles, other: Doubles): bool {
  const push = sqrt(other[PUSH_X] * other[PUSH_X] + other[PUSH_Y] * other[PUSH_Y]);
  const aheadX = other[PUSH_X] / push;
  const aheadY = other[PUSH_Y] / push;
  const dx = own[X] - other[X];
  const dy = own[Y] - other[Y];
  const apart = own[RADIUS] + other[RADIUS];
  const aside = dy * aheadX - dx * aheadY;
  const otherLeft = other[EFFECTIVE_RANK] === other[RANK] ? other[LEFT] : Infinity;
  if (abs(aside) > apart || dx * aheadX + dy * aheadY > apart + otherLeft) return false;
  const speed = own[SPEED];
  const going = own[VY] * aheadX - own[VX] * aheadY;
  const again = own[EFFECTIVE_RANK] !== own[RANK];
  let side = (again && abs(going) > 0.1 * speed ? going : aside) > 0 ? 1.0 : -1.0;
  if (again && sqrt(own[VX] * own[VX] + own[VY] * own[VY]) < 0.05 * speed) side = f64((mix(slot, view.tick) & 2) - 1);
  for (let tries = 0; tries < 2; tries++, side = -side)
    if (isClear(view, slot, -aheadY * (side * apart - aside), aheadX * (side * apart - aside))) break;
  wantX = speed * (0.6 * aheadX - 0.8 * side * aheadY);
  wantY = speed * (0.6 * aheadY + 0.8 * side * aheadX);
  return true;
}

/** Returns the entry that it yields to, or -1. It is unsure of one that joins others at their goal. */
function giveWay(view: View, bodies: Doubles, lists: Ints, slots: Ints, entry: i32, encounter: i32): i32 {
  const own = bodies.from(SIZE * entry);
  const heldUp = own[STALLED] > JOIN_AFTER * view.tickRate && own[LEFT] > 0;
  let rank = own[RANK];
  let yieldsTo = -1;
  for (let places = (encounter >> (heldUp ? NEAR : PUSHING)) & EACH; places !== 0; places &= places - 1) {
    const row = view.rowOf[slots[entry]];
    const to = lists[LIST_SIZE * entry + ctz(places)];
    const other = bodies.from(SIZE * to);
    const arrived = view.status[row] >= ARRIVED;
    const sameGoal = (heldUp || arrived) && sharesGoal(view, row, slots[to], own[RADIUS] + other[RADIUS]);
    if (heldUp && sameGoal && view.status[view.rowOf[slots[to]]] >= ARRIVED) unsure = true;
    if (((encounter >> (PUSHING + ctz(places))) & 1) === 0 || other[EFFECTIVE_RANK] >= rank) continue;
    if (other[CHAIN_LENGTH] >= MAX_CHAIN_LENGTH || (arrived && sameGoal)) continue;
    if (!stepAside(view, slots[entry], own, other)) continue;
    rank = other[EFFECTIVE_RANK];
    yieldsTo = to;
  }
  return yieldsTo;
}

function keepRight(view: View, slot: i32, own: Doubles, encounter: i32, nearWalls: bool): void {
  const wanted = wantX * wantX + wantY * wantY;
  if ((encounter & VEERS) === 0 || own[LEFT] === 0 || wanted === 0) return;
  const slowed = 1 - sqrt(lesser(1, (own[VX] * own[VX] + own[VY] * own[VY]) / wanted));
  const stalled = own[STALLED] * view.dt;
  const veer = lesser(MAX_VEER, VEER * f64((encounter & MEETS) !== 0) + SLOW_VEER * slowed + VEER_PER_SECOND * stalled);
  const sin = stalled > TRY_LEFT_AFTER && wantX * own[VY] - wantY * own[VX] < 0.1 * wanted ? -veer : veer;
  const cos = sqrt(1 - sin * sin);
  const x = cos * wantX - sin * wantY;
  const y = cos * wantY + sin * wantX;
  if (nearWalls && !isClear(view, slot, x * view.dt, y * view.dt)) return;
  wantX = x;
  wantY = y;
}

/** Stores a job's walls. Twin: `fence` of src/core/bodies/body-sweep.ts. */
function fence(view: View, slot: i32, sides: i32, speed: f64, job: Doubles): void {
  const step = speed * view.dt;
  let end = 0;
  for (; sides !== 0; sides &= sides - 1) {
    const side = ctz(sides);
    const normalX = f64(side < 2 ? 2 * side - 1 : 0);
    const normalY = f64(side < 2 ? 0 : 2 * side - 5);
    const time = sweep(view, slot, normalX * step, normalY * step);
    if (time === UNSURE) unsure = true;
    if (time * speed >= speed) continue;
    job[JOB_WALLS + end] = normalX;
    job[JOB_WALLS + end + 1] = normalY;
    job[JOB_WALLS + end + 2] = time * speed;
    end += 3;
  }
  job[JOB_WALLS_END] = end;
}

/** Writes an entry's job, unless it is unsure. */
function choose(view: View, bodies: Doubles, lists: Ints, slots: Ints, entry: i32, encounter: i32, job: Doubles): void {
  const own = bodies.from(SIZE * entry);
  const slot = slots[entry];
  const speed = own[SPEED];
  const sides = sidesNearWalls(view, slot, own[X], own[Y], speed * view.dt);
  unsure = view.scripts[slot] !== NO_SCRIPT || (encounter & OVERLAPS) !== 0;
  if (unsure) return;
  wantX = own[WANT_X];
  wantY = own[WANT_Y];
  const yieldsTo = giveWay(view, bodies, lists, slots, entry, encounter);
  const yields = yieldsTo >= 0;
  if (!yields) keepRight(view, slot, own, encounter, sides !== 0);
  if (yields || own[LEFT] > 4 * SMOOTHING_TIME * speed) {
    const kept = SMOOTHING_TIME / (SMOOTHING_TIME + view.dt);
    wantX += kept * (own[VX] - wantX);
    wantY += kept * (own[VY] - wantY);
  }
  fence(view, slot, sides, speed, job);
  job[JOB_ENTRY] = entry;
  job[JOB_PRESSING] = f64(yields || own[STALLED] > PRESS_AFTER * view.tickRate);
  job[JOB_WANT_X] = wantX;
  job[JOB_WANT_Y] = wantY;
  job[JOB_YIELDS] = f64(yields);
  if (!yields || unsure) return;
  const other = bodies.from(SIZE * yieldsTo);
  const rank = other[EFFECTIVE_RANK] + INHERIT_PENALTY;
  view.yieldRank[view.rowOf[slot]] = rank !== 0 ? rank : INHERIT_PENALTY;
  view.yieldHands[view.rowOf[slot]] = i32(other[CHAIN_LENGTH]) + 1;
}

/**
 * Sets the velocities of the threatened entries from `entry` on, until one needs the twin. Returns that one, or `count`.
 * `jobs` and `lines` are scratch.
 */
export function chooseVelocities(
  view: View,
  bodies: Doubles,
  lists: Ints,
  slots: Ints,
  encounters: Ints,
  entry: i32,
  count: i32,
  jobs: Doubles,
  lines: usize,
): i32 {
  unsure = false;
  while (entry < count && !unsure) {
    let waiting = 0;
    for (; entry < count && waiting < BATCH; entry++) {
      if ((encounters[entry] & THREATENED) === 0) continue;
      choose(view, bodies, lists, slots, entry, encounters[entry], jobs.from(JOB_SIZE * waiting));
      if (unsure) break;
      waiting++;
    }
    solveVelocities(view, changetype<usize>(bodies), changetype<usize>(lists), slots, jobs, waiting, lines);
  }
  return entry;
}
