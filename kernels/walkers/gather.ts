import {
  CHAIN_LENGTH,
  EFFECTIVE_RANK,
  LEFT,
  NO_SCRIPT,
  PRIORITY,
  PUSH_X,
  PUSH_Y,
  RADIUS,
  RANK,
  SCRIPT_WALKS,
  SIZE,
  SPEED,
  STALLED,
  VX,
  VY,
  WANT_X,
  WANT_Y,
  X,
  Y,
} from '../../src/modules/walkers/crowd-layout';
import {
  MARGIN,
  RANK_PER_PRIORITY,
  RANK_PER_SLOT,
  STANDING_RANK,
  TIME_HORIZON,
  YIELD_RADIUS,
} from '../../src/modules/walkers/tuning';
import { squareAt } from '../lanes';
import { Doubles, Floats, greater, Ints, lesser } from './parts/columns';
import { isUnderWay, View } from './parts/view';

// Twins: crowd-grid.ts and crowd.ts in src/modules/walkers, and src/core/space/neighbour-grid.ts. The members of the
// crowd are the first `count` slots of `view.active`: the active walkers, and then those who stand firm.

function radiusOf(view: View, slot: i32): f64 {
  return 0.5 * lesser(view.width[slot], view.height[slot]);
}

function teamOf(view: View, slot: i32): i32 {
  return view.teamed.has(slot) ? view.team[slot] : i32(!view.players.has(slot));
}

/** `minds` is the set of those who have a Memory, or 0 if nobody can. */
function foesOf(view: View, slot: i32, minds: Ints): i32 {
  return changetype<usize>(minds) !== 0 && minds.has(slot) ? view.hostility[teamOf(view, slot)] : 0;
}

export function commonFoes(view: View, minds: Ints): i32 {
  let foes = -1;
  for (let i = 0; i < view.activeCount && foes !== 0; i++) foes &= foesOf(view, view.active[i], minds);
  return foes;
}

/** Stores the members' least x and y, the greatest, and then the sum and the greatest of their radii. */
export function measureMembers(view: View, count: i32, results: Doubles): void {
  let low = f64x2.splat(Infinity);
  let high = f64x2.neg(low);
  let sum = 0.0;
  let widest = 0.0;
  for (let i = 0; i < count; i++) {
    const slot = view.active[i];
    const place = f64x2(view.x[slot], view.y[slot]);
    const radius = radiusOf(view, slot);
    low = f64x2.pmin(low, place);
    high = f64x2.pmax(high, place);
    sum += radius;
    widest = greater(radius, widest);
  }
  v128.store(changetype<usize>(results), low);
  v128.store(changetype<usize>(results), high, 16);
  results[4] = sum;
  results[5] = widest;
}

/** A counting sort of the members by square. `starts` is zeroed. `entries` is by slot, and holds the squares at first. */
export function sortMembers(
  view: View,
  count: i32,
  left: f32,
  top: f32,
  scale: f32,
  columns: i32,
  rows: i32,
  starts: Ints,
  entries: Ints,
  slots: Ints,
  xs: Floats,
  ys: Floats,
  places: Floats,
): void {
  for (let i = 0; i < count; i++) {
    const slot = view.active[i];
    const square =
      squareAt(f32(view.y[slot]), top, scale, rows) * columns + squareAt(f32(view.x[slot]), left, scale, columns);
    entries[slot] = square;
    starts[square + 2]++;
  }
  for (let square = 2, sum = 0; square <= columns * rows; square++) {
    sum += starts[square];
    starts[square] = sum;
  }
  for (let i = 0; i < count; i++) {
    const slot = view.active[i];
    const entry = starts[entries[slot] + 1];
    starts[entries[slot] + 1] = entry + 1;
    entries[slot] = entry;
    slots[entry] = slot;
    xs[entry] = view.x[slot];
    ys[entry] = view.y[slot];
  }
  for (let entry = 0; entry < count; entry++) {
    places[count + entry] = (xs[entry] - left) * scale;
    places[2 * count + entry] = (ys[entry] - top) * scale;
  }
}

/** Fills in what a walker wants, and returns how far it looks. */
function copyWalker(view: View, slot: i32, body: Doubles, widest: f64): f64 {
  const row = view.rowOf[slot];
  const script = view.scripts[slot];
  const wantX = view.wantX[slot];
  const wantY = view.wantY[slot];
  const way = view.left[slot];
  const most = script > SCRIPT_WALKS ? 0 : view.acceleration[row] * view.dt;
  const dx = wantX - body[VX];
  const dy = wantY - body[VY];
  const excess = most > 0 ? greater(1 - most / sqrt(dx * dx + dy * dy), 0) : 0;
  body[WANT_X] = wantX - dx * excess;
  body[WANT_Y] = wantY - dy * excess;
  view.vx[slot] = body[WANT_X];
  view.vy[slot] = body[WANT_Y];
  body[LEFT] = way;
  body[STALLED] = view.stalled[row];
  const firm = view.players.has(slot) || script !== NO_SCRIPT;
  let range = 0.0;
  if (!firm || way > 0) {
    const top = view.speed[row] * (isUnderWay(view.status[row]) ? greater(1, view.pace[row]) : 1);
    const level = firm ? 256.0 : f64(view.priority[row]);
    const rank =
      (way !== 0 ? way : STANDING_RANK) + view.deference[row] - RANK_PER_PRIORITY * level + RANK_PER_SLOT * slot;
    body[SPEED] = top;
    body[PRIORITY] = level;
    body[RANK] = rank;
    body[EFFECTIVE_RANK] = rank;
    body[CHAIN_LENGTH] = view.yieldHands[row];
    if (view.yieldRank[row] !== 0) {
      body[EFFECTIVE_RANK] = view.yieldRank[row];
      body[PUSH_X] = view.yieldX[row];
      body[PUSH_Y] = view.yieldY[row];
    } else if (way > 0) {
      body[PUSH_X] = wantX;
      body[PUSH_Y] = wantY;
    }
    const touching = body[RADIUS] + widest;
    const ahead = greater(2 * view.dt * top, lesser(way, TIME_HORIZON * top));
    if (top > 0 && body[RADIUS] > 0) range = greater(YIELD_RADIUS * touching, MARGIN * touching + ahead);
  }
  view.yieldX[row] = 0;
  view.yieldY[row] = 0;
  view.yieldRank[row] = 0;
  view.yieldHands[row] = 0;
  return range;
}

/** Writes to both cache lines of some members' bodies, so that the processor fetches them all at once. */
function claim(view: View, first: i32, end: i32, entries: Ints, bodies: Doubles): void {
  for (let i = first; i < end; i++) {
    const body = bodies.from(SIZE * entries[view.active[i]]);
    body[SPEED] = 0;
    body[PUSH_X] = 0;
  }
}

export function copyMembers(
  view: View,
  count: i32,
  entries: Ints,
  bodies: Doubles,
  ranges: Floats,
  groups: Ints,
  foes: Ints,
  minds: Ints,
  widest: f64,
): void {
  for (let i = 0; i < count; i++) {
    if ((i & 31) === 0) claim(view, i, min(i + 32, count), entries, bodies);
    const slot = view.active[i];
    const entry = entries[slot];
    const body = bodies.from(SIZE * entry);
    groups[entry] = 1 << teamOf(view, slot);
    foes[entry] = foesOf(view, slot, minds);
    body[X] = view.x[slot];
    body[Y] = view.y[slot];
    body[VX] = view.vx[slot];
    body[VY] = view.vy[slot];
    body[RADIUS] = radiusOf(view, slot);
    body[RANK] = Infinity;
    body[EFFECTIVE_RANK] = Infinity;
    body[PUSH_Y] = 0;
    ranges[entry] = i < view.activeCount ? copyWalker(view, slot, body, widest) : 0;
  }
}
