import { Playable, type Simulation, Transform } from '../body/index.ts';
import { IntList, type Query } from '../ecs/index.ts';
import { lengthOf } from '../math/index.ts';
import { Follower } from './follow.ts';
import { HalfPlanes } from './half-planes.ts';
import { Lookahead } from './lookahead.ts';
import { Neighbours } from './neighbours.ts';
import { ARRIVED, isUnderWay, Walker, Walkers } from './walker.ts';

const MOST_NEIGHBOURS = 7;
/** How many seconds ahead a walker sees a collision coming. */
const HORIZON = 0.75;
/** Walkers plan to pass this many times their summed radii apart. */
const BERTH = 1.05;
/** The lower rank has the right of way: by priority, then those under way, then the nearer to its goal. */
const A_PRIORITY = 2e7;
const STANDING = 1e7;
const A_SLOT = 1e-6;

/** The numbers kept for each entry of the grid. A player's speed is 0, as it gives no way. */
const VX = 0;
const VY = 1;
const RADIUS = 2;
const SPEED = 3;
const RANK = 4;
const PUSH_X = 5;
const PUSH_Y = 6;
const PRIORITY = 7;
const SIZE = 8;

/**
 * Turns the velocities that walkers want into ones that don't collide: optimal reciprocal collision
 * avoidance (ORCA), under firm limits that keep bodies out of walls and each other during this tick.
 */
export class Avoidance {
  readonly #sim: Simulation;
  readonly #walkers: Walkers;
  readonly #follower: Follower;
  readonly #lookahead: Lookahead;
  readonly #players: Query;
  readonly #grid: Neighbours;
  readonly #planes = new HalfPlanes(4 + 2 * MOST_NEIGHBOURS);
  readonly #slots = new IntList();
  #bodies = new Float64Array(0);
  #widest = 0.5;

  constructor(sim: Simulation) {
    this.#sim = sim;
    this.#walkers = sim.shared(Walkers);
    this.#follower = sim.shared(Follower);
    this.#lookahead = sim.shared(Lookahead);
    this.#players = sim.ecs.query([Playable, Transform], [Walker]);
    this.#grid = new Neighbours(sim.ecs.arena, MOST_NEIGHBOURS);
  }

  avoid(): void {
    if (this.#walkers.query.refresh() === 0) return;
    const { store } = this.#walkers;
    const grid = this.#grid;
    this.#sim.level.sync();
    this.#sort();
    this.#gather();
    for (let entry = 0; entry < grid.count; entry++) {
      const slot = grid.slots.view[entry]!;
      if (store.has(slot)) this.#settle(entry, slot, store.rowOf(slot));
    }
  }

  #sort(): void {
    const sim = this.#sim;
    const slots = this.#slots;
    slots.length = 0;
    this.#widest = 0;
    for (let list = 0; list < 2; list++) {
      const query = list ? this.#players : this.#walkers.query;
      for (let i = 0, count = query.refresh(); i < count; i++) {
        slots.push(query.slots[i]!);
        this.#widest = Math.max(this.#widest, sim.radiusOf(query.slots[i]!));
      }
    }
    this.#grid.build(slots.items, slots.length, sim.transforms.fields, 3 * this.#widest);
    if (this.#bodies.length < SIZE * slots.length) this.#bodies = new Float64Array(SIZE * slots.items.length);
  }

  /** Copies what others need to know of each body, so that all decide from the same moment. */
  #gather(): void {
    const sim = this.#sim;
    const { store } = this.#walkers;
    const { speed, pace, priority, status, yieldX, yieldY, yieldRank } = store.fields;
    const { wantX, wantY, left } = this.#follower;
    const velocity = sim.velocities.fields;
    const slots = this.#grid.slots.view;
    const bodies = this.#bodies;
    for (let entry = 0, at = 0; entry < this.#grid.count; entry++, at += SIZE) {
      const slot = slots[entry]!;
      bodies[at + VX] = velocity.x[slot]!;
      bodies[at + VY] = velocity.y[slot]!;
      bodies[at + RADIUS] = sim.radiusOf(slot);
      bodies[at + SPEED] = 0;
      bodies[at + RANK] = Infinity;
      if (!store.has(slot)) continue;
      const row = store.rowOf(slot);
      const yielding = yieldRank[row] !== 0;
      bodies[at + SPEED] = speed[row]! * (isUnderWay(status[row]!) ? Math.max(1, pace[row]!) : 1);
      bodies[at + PRIORITY] = priority[row]!;
      bodies[at + RANK] = yielding
        ? yieldRank[row]!
        : (left[slot]! || STANDING) - A_PRIORITY * priority[row]! + A_SLOT * slot;
      bodies[at + PUSH_X] = yielding ? yieldX[row]! : left[slot] ? wantX[slot]! : 0;
      bodies[at + PUSH_Y] = yielding ? yieldY[row]! : left[slot] ? wantY[slot]! : 0;
    }
  }

  #settle(entry: number, slot: number, row: number): void {
    const sim = this.#sim;
    const walker = this.#walkers.store.fields;
    const { wantX, wantY } = this.#follower;
    const bodies = this.#bodies;
    const planes = this.#planes;
    const grid = this.#grid;
    const at = SIZE * entry;
    const dx = wantX[slot]! - bodies[at + VX]!;
    const dy = wantY[slot]! - bodies[at + VY]!;
    const most = walker.acceleration[row]! * sim.dt;
    const excess = most > 0 ? Math.max(0, 1 - most / lengthOf(dx, dy)) : 0;
    planes.x = planes.wantX = wantX[slot]! - dx * excess;
    planes.y = planes.wantY = wantY[slot]! - dy * excess;
    planes.speed = bodies[at + SPEED]!;
    walker.yieldX[row] = walker.yieldY[row] = walker.yieldRank[row] = 0;
    grid.range = BERTH * (bodies[at + RADIUS]! + this.#widest) + Math.max(HORIZON, 2 * sim.dt) * planes.speed;
    const count = bodies[at + RADIUS]! > 0 && planes.speed > 0 ? grid.find(entry) : 0;
    if (count > 0) {
      this.#giveWay(entry, slot, row, count);
      planes.begin();
      this.#keepOffWalls(slot);
      this.#keepApart(entry, count);
      this.#lookAhead(entry, slot, count, walker.stalled[row]! > 0.3 * sim.tickRate || walker.yieldRank[row] !== 0);
    }
    sim.velocities.fields.x[slot] = planes.x + 0;
    sim.velocities.fields.y[slot] = planes.y + 0;
    // The wanted velocity steadies the heading of one that is jostled, and one that only steps aside doesn't turn.
    if (walker.facesAhead[row] && this.#follower.left[slot]! > 0) {
      sim.face(slot, planes.x + 0.5 * wantX[slot]!, planes.y + 0.5 * wantY[slot]!);
    }
  }

  /**
   * Changes the wanted velocity. A walker steps out of the way of one with a lower rank, and borrows
   * that rank, so that a whole queue backs out of a passage. Otherwise it keeps right of those it meets.
   */
  #giveWay(entry: number, slot: number, row: number, count: number): void {
    const { store } = this.#walkers;
    const walker = store.fields;
    const bodies = this.#bodies;
    const planes = this.#planes;
    const grid = this.#grid;
    const xs = grid.x.view;
    const ys = grid.y.view;
    const at = SIZE * entry;
    const { wantX, wantY, speed } = planes;
    const left = this.#follower.left[slot]!;
    const wanted = lengthOf(wantX, wantY);
    let rank = (left || STANDING) - A_PRIORITY * walker.priority[row]! + A_SLOT * slot;
    let meets = false;
    for (let i = 0; i < count; i++) {
      const other = grid.found[i]!;
      const to = SIZE * other;
      if (bodies[to + RADIUS] === 0) continue;
      const dx = xs[entry]! - xs[other]!;
      const dy = ys[entry]! - ys[other]!;
      const apart = bodies[at + RADIUS]! + bodies[to + RADIUS]!;
      const pushX = bodies[to + RANK] === Infinity ? 0 : bodies[to + PUSH_X]!;
      const pushY = bodies[to + RANK] === Infinity ? 0 : bodies[to + PUSH_Y]!;
      const front = -(dx * wantX + dy * wantY);
      meets ||=
        front > 0 &&
        front < left * wanted &&
        Math.abs(dx * wantY - dy * wantX) < apart * wanted &&
        pushX * wantX + pushY * wantY <= 0;
      const reach = left ? 1.3 * apart : 2 * apart;
      if (grid.squares[i]! > reach * reach) continue;
      const outranked = bodies[to + RANK]! < rank;
      const waiting = walker.stalled[row]! > 0.3 * this.#sim.tickRate;
      const otherSlot = grid.slots.view[other]!;
      if ((left ? waiting : outranked) && store.has(otherSlot)) {
        const otherRow = store.rowOf(otherSlot);
        const between = lengthOf(
          walker.goalX[otherRow]! - walker.goalX[row]!,
          walker.goalY[otherRow]! - walker.goalY[row]!,
        );
        // Those who share a goal gather round it, and the first to come keep their places.
        if (between < apart && walker.status[left ? otherRow : row]! >= ARRIVED) {
          if (!left) continue;
          this.#follower.arrive(slot, row, walker.status[otherRow]!);
          planes.wantX = planes.wantY = 0;
          return;
        }
      }
      const toward = dx * pushX + dy * pushY;
      if (!outranked || toward <= 0 || -front >= toward) continue;
      const push = lengthOf(pushX, pushY);
      const aside = (dy * pushX - dx * pushY) / push;
      if (Math.abs(aside) > apart || toward / push > apart + (this.#follower.left[otherSlot]! || reach)) continue;
      const side = aside > 0 ? 0.8 : -0.8;
      rank = bodies[to + RANK]!;
      walker.yieldRank[row] = rank + 0.25 * apart || 1;
      walker.yieldX[row] = planes.wantX = (speed * (0.6 * pushX - side * pushY)) / push;
      walker.yieldY[row] = planes.wantY = (speed * (0.6 * pushY + side * pushX)) / push;
    }
    if (!meets || walker.yieldRank[row] !== 0) return;
    planes.wantX = 0.96 * wantX - 0.28 * wantY;
    planes.wantY = 0.96 * wantY + 0.28 * wantX;
  }

  #keepOffWalls(slot: number): void {
    const { level, dt } = this.#sim;
    if (!level.bounded && level.obstacles.count === 0) return;
    const planes = this.#planes;
    const box = this.#lookahead.from(slot);
    const step = planes.speed * dt;
    box.halfWidth += step;
    box.halfHeight += step;
    if (!box.overlaps()) return;
    box.from(slot);
    for (let side = 0; side < 4; side++) {
      planes.normalX = side < 2 ? 2 * side - 1 : 0;
      planes.normalY = side < 2 ? 0 : 2 * side - 5;
      box.dx = planes.normalX * step;
      box.dy = planes.normalY * step;
      if (!box.run()) continue;
      planes.limit = box.time * planes.speed;
      planes.add();
    }
  }

  /** Each may use half of the gap between two. Standing still always obeys that, so it is never left out. */
  #keepApart(entry: number, count: number): void {
    const bodies = this.#bodies;
    const planes = this.#planes;
    const { found, squares, x, y } = this.#grid;
    for (let i = 0; i < count; i++) {
      const other = found[i]!;
      const distance = Math.sqrt(squares[i]!);
      const radius = bodies[SIZE * other + RADIUS]!;
      planes.limit =
        Math.max(0, distance - 1.001 * (bodies[SIZE * entry + RADIUS]! + radius)) * 0.5 * this.#sim.tickRate;
      if (planes.limit >= planes.speed || distance === 0 || radius === 0) continue;
      planes.normalX = (x.view[other]! - x.view[entry]!) / distance;
      planes.normalY = (y.view[other]! - y.view[entry]!) / distance;
      planes.add();
    }
  }

  /** Adds each neighbour's ORCA half-plane, the nearest first. */
  #lookAhead(entry: number, slot: number, count: number, pressing: boolean): void {
    const { tickRate } = this.#sim;
    const bodies = this.#bodies;
    const planes = this.#planes;
    const { found, squares } = this.#grid;
    const xs = this.#grid.x.view;
    const ys = this.#grid.y.view;
    const at = SIZE * entry;
    const left = this.#follower.left[slot]!;
    // What would happen after it has stopped is no concern.
    const urgency = Math.min(tickRate, left ? Math.max(1 / HORIZON, planes.speed / left) : 4 / HORIZON);
    for (let i = 0; i < count; i++) {
      const other = found[i]!;
      const to = SIZE * other;
      const fixed = bodies[to + SPEED] === 0;
      if (bodies[to + RADIUS] === 0 || (!left && bodies[to + RANK] === Infinity)) continue;
      const dx = xs[other]! - xs[entry]!;
      const dy = ys[other]! - ys[entry]!;
      const square = squares[i]!;
      const touching = bodies[at + RADIUS]! + bodies[to + RADIUS]!;
      const apart = BERTH * touching;
      if (square <= apart * apart) {
        const distance = Math.sqrt(square);
        if (distance >= touching) continue;
        // Two on one spot part in a direction that their places in the grid decide.
        const turn = (entry + other) % 3;
        const sign = other > entry ? 1 : -1;
        planes.normalX = distance > 0 ? dx / distance : sign * (turn - 1) * 0.8;
        planes.normalY = distance > 0 ? dy / distance : sign * (turn === 1 ? 1 : 0.6);
        planes.limit = -Math.min(0.5 * planes.speed, (1.01 * touching - distance) * 0.5 * tickRate);
        planes.add();
        continue;
      }
      if (pressing) return;
      const vx = bodies[at + VX]! - bodies[to + VX]!;
      const vy = bodies[at + VY]! - bodies[to + VY]!;
      const wx = vx - dx * urgency;
      const wy = vy - dy * urgency;
      const along = wx * dx + wy * dy;
      const wSquare = wx * wx + wy * wy;
      // How far the relative velocity lies outside the velocity obstacle.
      let room = 0;
      if (along < 0 && along * along > apart * apart * wSquare) {
        const length = Math.sqrt(wSquare);
        planes.normalX = -wx / length;
        planes.normalY = -wy / length;
        room = length - apart * urgency;
      } else {
        const leg = (dx * wy > dy * wx ? 1 : -1) * Math.sqrt(square - apart * apart);
        planes.normalX = (dx * apart + dy * leg) / square;
        planes.normalY = (dy * apart - dx * leg) / square;
        room = -(vx * planes.normalX + vy * planes.normalY);
      }
      const lead = bodies[at + PRIORITY]! - bodies[to + PRIORITY]!;
      const share = fixed ? 1 : lead === 0 ? 0.5 : lead > 0 === room < 0 ? 0 : 1;
      planes.limit = bodies[at + VX]! * planes.normalX + bodies[at + VY]! * planes.normalY + share * room;
      planes.add();
    }
  }
}
