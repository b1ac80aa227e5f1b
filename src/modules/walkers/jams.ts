import type { Simulation } from '../../core/bodies/index.ts';
import type { Entity, Table } from '../../core/ecs/index.ts';
import { IntList, slotOf } from '../../core/ecs/index.ts';
import { lengthOf } from '../../core/math/index.ts';
import { isUnderWay } from '../../core/world/index.ts';
import type { Crowd } from './crowd.ts';
import { SCRIPT_SETTLES, SCRIPT_STEPS, SCRIPT_WALKS } from './crowd-layout.ts';
import type { PathFollower } from './follow.ts';
import { JAM_MOVE, JamSurvey } from './jam-survey.ts';
import type { Walkers } from './walker.ts';

/**
 * The moves that are still to be made, jam by jam and in order. `leader` is whom a jam's plan gets through, and the goal
 * is the one that it had then. `ticks` is the time that a move under way has left.
 */
const MOVES = {
  leader: 'entity',
  goalX: 'f32',
  goalY: 'f32',
  walker: 'entity',
  kind: 'u8',
  fromX: 'f32',
  fromY: 'f32',
  x: 'f32',
  y: 'f32',
  ticks: 'i32',
} as const;

/** Seconds without headway after which a walker looks for a plan, and the ticks between one look and the next. */
const JAM_TIME = 1.25;
const RETRY_TICKS = 16;
/** A move may take twice as long as it should, and this many seconds more, before the plan is dropped. */
const GRACE = 0.75;
/** How near to a cell's centre counts as on it, in world units. */
const ON_CENTRE = 0.1;

/**
 * Clears the jams that avoidance can't: in a passage one body wide, a dead end, or a doorway that somebody fills. The
 * walkers there follow a plan on a grid, and a move starts once no earlier one shares its walker or a cell.
 */
export class Jams {
  readonly table: Table<typeof MOVES>;
  readonly #sim: Simulation;
  readonly #walkers: Walkers;
  readonly #follower: PathFollower;
  readonly #survey: JamSurvey;
  /** The slots of those whom a plan moves in this tick. */
  readonly #scripted = new IntList();

  constructor(sim: Simulation, walkers: Walkers, follower: PathFollower, crowd: Crowd) {
    this.#sim = sim;
    this.#walkers = walkers;
    this.#follower = follower;
    this.#survey = new JamSurvey(sim, walkers, crowd);
    this.table = sim.ecs.table('foecraft:Jam moves', MOVES, { maxRows: 1 << 16, ranges: { kind: [0, 3] } });
  }

  /** The leader of the jam that a walker is in, or 0. */
  leaderOf(slot: number): Entity {
    const { walker, leader } = this.table.fields;
    return leader[walker.subarray(0, this.table.count).indexOf(this.#sim.ecs.handleAt(slot))] ?? 0;
  }

  /** Plans for at most one walker in a tick. The crowd must have been gathered. It may grow the arena. */
  plan(): void {
    const { store } = this.#walkers;
    const { active, activeCount } = this.#follower;
    const { rows } = store;
    const { ecs, level, tickRate } = this.#sim;
    const first = Math.ceil(JAM_TIME * tickRate);
    const { stalled, status, yieldRank, goalX, goalY } = store.fields;
    for (let i = 0, count = level.bounded ? activeCount : 0; i < count; i++) {
      const slot = active[i]!;
      const row = rows[slot]!;
      if (stalled[row]! < first || (stalled[row]! - first) % RETRY_TICKS !== 0) continue;
      if (!isUnderWay(status[row]!) || yieldRank[row] !== 0 || this.#sim.playables.has(slot)) continue;
      const jam = { leader: ecs.handleAt(slot), goalX: goalX[row]!, goalY: goalY[row]! };
      for (const { slot: walker, kind, from, to } of this.#survey.plan(slot, (other) => this.leaderOf(other) !== 0)) {
        this.table.write(this.table.add(), {
          ...jam,
          walker: ecs.handleAt(walker),
          kind,
          fromX: from.x,
          fromY: from.y,
          ...to,
        });
      }
      return;
    }
  }

  /** Replaces what the walkers of each jam want by their next move. */
  follow(): void {
    const { table } = this;
    const { scripts } = this.#follower;
    for (let i = 0; i < this.#scripted.length; i++) scripts[this.#scripted.items[i]!] = 0;
    this.#scripted.length = 0;
    for (let end = table.count, start = end; end > 0; end = start) {
      while (start > 0 && table.fields.leader[start - 1] === table.fields.leader[end - 1]) start--;
      if (!this.#isValid(start, end) || !this.#advance(start, end))
        for (let row = end - 1; row >= start; row--) this.#finish(row);
    }
  }

  #isValid(start: number, end: number): boolean {
    const sim = this.#sim;
    const { store } = this.#walkers;
    const { leader, walker, goalX, goalY } = this.table.fields;
    const canWalk = (entity: Entity): boolean => {
      const slot = slotOf(entity);
      return (
        sim.ecs.isAlive(entity) &&
        store.has(slot) &&
        sim.transforms.has(slot) &&
        sim.velocities.has(slot) &&
        !sim.isHindered(slot)
      );
    };
    if (!canWalk(leader[start]!) || !walker.subarray(start, end).every(canWalk)) return false;
    const row = store.rowOf(slotOf(leader[start]!));
    const drift = lengthOf(store.fields.goalX[row]! - goalX[start]!, store.fields.goalY[row]! - goalY[start]!);
    return isUnderWay(store.fields.status[row]!) && drift <= 2 * sim.level.tileWidth;
  }

  /** Makes one jam's moves that can start, and ends those that are done. False if one has taken too long. */
  #advance(start: number, end: number): boolean {
    const { leader, walker, kind, ticks } = this.table.fields;
    const { scripts } = this.#follower;
    const done: number[] = [];
    for (let row = start; row < end; row++) {
      const slot = slotOf(walker[row]!);
      // Only each walker's first move counts.
      if (scripts[slot] !== 0) continue;
      this.#scripted.push(slot);
      this.#follower.script(
        slot,
        kind[row] === JAM_MOVE.walk ? SCRIPT_WALKS : kind[row] === JAM_MOVE.settle ? SCRIPT_SETTLES : SCRIPT_STEPS,
        slotOf(leader[row]!),
      );
      if (this.#mustWait(start, row)) continue;
      if (kind[row] === JAM_MOVE.hold || this.#approach(slot, row)) done.push(row);
      else if (ticks[row]! < 0) return false;
    }
    for (const row of done.reverse()) this.#finish(row);
    return true;
  }

  #mustWait(start: number, row: number): boolean {
    const { kind, fromX, fromY, x, y } = this.table.fields;
    if (kind[row] === JAM_MOVE.settle || kind[row] === JAM_MOVE.walk)
      return kind[row] !== kind[start] && kind[start] === JAM_MOVE.settle;
    const touches = (earlier: number, cellX: number, cellY: number): boolean =>
      (fromX[earlier] === cellX && fromY[earlier] === cellY) || (x[earlier] === cellX && y[earlier] === cellY);
    for (let earlier = start; earlier < row; earlier++) {
      if (kind[earlier] === JAM_MOVE.hold) continue;
      if (
        kind[earlier] === JAM_MOVE.settle ||
        touches(earlier, fromX[row]!, fromY[row]!) ||
        touches(earlier, x[row]!, y[row]!)
      )
        return true;
    }
    return false;
  }

  /** Heads for the end of a move, and tells whether it is there. It counts the move's `ticks` down. */
  #approach(slot: number, row: number): boolean {
    const { transforms, tickRate } = this.#sim;
    const { store } = this.#walkers;
    const { kind, x, y, ticks } = this.table.fields;
    const { wantX, wantY, left } = this.#follower;
    const [dx, dy] = [x[row]! - transforms.fields.x[slot]!, y[row]! - transforms.fields.y[slot]!];
    const distance = lengthOf(dx, dy);
    const speed = store.fields.speed[store.rowOf(slot)]!;
    if (ticks[row] === 0) ticks[row] = Math.min(1e6, Math.ceil(((2 * distance) / speed + GRACE) * tickRate));
    ticks[row] = ticks[row]! - 1 || -1;
    // A small error across the way is mended at once, or a body as wide as a doorway would catch on its corner.
    const along = (offset: number): number =>
      Math.abs(offset) < 0.2 * (speed / tickRate)
        ? offset * tickRate
        : (offset * Math.min(speed, distance * tickRate)) / distance;
    wantX[slot] = along(dx);
    wantY[slot] = along(dy);
    left[slot] = distance;
    // A step ends with the tick that completes it, so that the next follows without a pause.
    return distance <= (kind[row] === JAM_MOVE.settle ? ON_CENTRE : Math.max(ON_CENTRE, speed / tickRate));
  }

  /** Removes a move. A walker whose last that was goes on with its own journey. */
  #finish(row: number): void {
    const { table } = this;
    const { store } = this.#walkers;
    const entity = table.fields.walker[row]!;
    const slot = slotOf(entity);
    table.copyWithin(row, row + 1, table.count);
    table.resize(table.count - 1);
    if (!this.#sim.ecs.isAlive(entity) || !store.has(slot) || this.leaderOf(slot) !== 0) return;
    if (isUnderWay(store.fields.status[store.rowOf(slot)]!)) this.#walkers.setOut(store.rowOf(slot));
  }
}
