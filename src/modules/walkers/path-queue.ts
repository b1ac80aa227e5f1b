import type { Simulation } from '../../core/bodies/index.ts';
import { BodySweep, greatestCostAlong } from '../../core/bodies/index.ts';
import type { Table } from '../../core/ecs/index.ts';
import { lengthOf } from '../../core/math/index.ts';
import type { BodySize, Services } from '../../core/world/index.ts';
import { UNREACHABLE } from '../../core/world/index.ts';
import type { Walkers } from './walker.ts';

/** `budget` is the work allowed in a tick, and `resume` the slot at which the last tick ran out of it. */
const QUEUE = { budget: 'i32', resume: 'i32' } as const;

/** Work is counted in nodes that a search expands. These put other jobs in the same terms. */
const WORK_PER_SEARCH = 16;
const WORK_PER_TILE = 1 / 8;

/** Shows searches the level as one walker may pass it. */
export interface DoorKeys {
  /** Opens the doors that the entity in a slot may open, until the next call of this or of `relock`. */
  unlockFor(slot: number): void;
  /** Shuts the first one-way door that its new path takes the wrong way, and tells whether there was one. */
  bar(slot: number): boolean;
  relock(): void;
}

/** Serves walkers' requests for paths, and checks paths after the level changes, under a budget of work a tick. */
export class PathQueue {
  readonly table: Table<typeof QUEUE>;
  keys: DoorKeys | undefined = undefined;
  readonly #sim: Simulation;
  readonly #walkers: Walkers;
  readonly #sweep: BodySweep;
  readonly #services: Services;
  #spent = 0;

  constructor(sim: Simulation, walkers: Walkers, services: Services) {
    this.#sim = sim;
    this.#walkers = walkers;
    this.#sweep = new BodySweep(sim);
    this.table = sim.ecs.table('Path queue', QUEUE, { rows: 1, defaults: { budget: 8000 } });
    this.#services = services;
  }

  /** Takes walkers in turn, from where the last tick stopped, so that none waits for ever. */
  serve(): void {
    const { query, store } = this.#walkers;
    const count = query.refresh();
    if (count === 0) return;
    const { level } = this.#sim;
    const { slots } = query;
    const queue = this.table.fields;
    level.sync();
    const { stamp } = level;
    let first = 0;
    while (first < count && slots[first]! < queue.resume[0]!) first++;
    queue.resume[0] = this.#spent = 0;
    const end = first + count;
    for (let i = this.#nextWanting(first, end, stamp); i < end; i = this.#nextWanting(i + 1, end, stamp)) {
      const slot = slots[i % count]!;
      const row = store.rowOf(slot);
      if (this.#spent >= queue.budget[0]!) {
        queue.resume[0] = slot;
        break;
      }
      this.keys?.unlockFor(slot);
      if (store.fields.queued[row] || this.#isAffected(slot, row)) {
        do this.#plan(slot, row);
        while (this.keys?.bar(slot));
      }
      store.fields.stamp[row] = stamp;
    }
    this.keys?.relock();
  }

  /** The first place from `start` up to `end`, counting on round the query, whose walker wants a path or has one from before the stamp `now`. */
  #nextWanting(start: number, end: number, now: number): number {
    const { query, store } = this.#walkers;
    const count = query.refresh();
    const { slots } = query;
    const { rows } = store;
    const { queued, stamp, hasPath, status } = store.fields;
    for (let i = start; i < end; i++) {
      const row = rows[slots[i < count ? i : i - count]!]!;
      if (queued[row] || (stamp[row] !== now && (hasPath[row] || status[row] === UNREACHABLE))) return i;
    }
    return end;
  }

  /** A job for each size among the walkers that there are and those that are still to come. */
  warmUps(later: readonly BodySize[]): Iterable<number>[] {
    const { query } = this.#walkers;
    const { width, height } = this.#sim.colliders.fields;
    const sizes = new Map(later.map((size) => [size.join(), size]));
    for (let i = 0, count = query.refresh(); i < count; i++) {
      const size = [width[query.slots[i]!]!, height[query.slots[i]!]!] as const;
      sizes.set(size.join(), size);
    }
    return [...sizes.values()].map(([across, down]) => this.#services.navigator.warmUp?.(across / 2, down / 2) ?? []);
  }

  /** Whether the path is blocked or costly now, or fell short of a goal that has come within reach. */
  #isAffected(slot: number, row: number): boolean {
    const { ecs, level } = this.#sim;
    const { corners, next, endX, endY, goalX, goalY, partial, hasPath } = this.#walkers.store.fields;
    const { width, height } = this.#sim.colliders.fields;
    const box = this.#sweep.from(slot);
    this.#spent++;
    if (
      partial[row] &&
      this.#services.navigator.reachable(box.x, box.y, goalX[row]!, goalY[row]!, width[slot]! / 2, height[slot]! / 2)
    ) {
      this.#walkers.setOut(row);
      return true;
    }
    if (!hasPath[row]) return false;
    const { floats } = ecs.heap;
    const end = corners[row]! + ecs.heap.lengthAt(corners[row]!);
    for (let at = corners[row]! + 2 * next[row]!; ; at += 2) {
      const clear = at < end ? box.reaches(floats, at, floats, at + 1) : box.reaches(endX, row, endY, row);
      this.#spent += 1 + (((WORK_PER_TILE * lengthOf(box.dx, box.dy)) / level.tileWidth) & 0xffff);
      // Whether that ground cost as much when the path was found is not known, so any costly ground is a reason.
      if (!clear || greatestCostAlong(box) > 1) return true;
      if (at >= end) return false;
      box.x += box.dx;
      box.y += box.dy;
    }
  }

  /** It may grow the arena. */
  #plan(slot: number, row: number): void {
    const { ecs, level, transforms, colliders } = this.#sim;
    const walker = this.#walkers.store.fields;
    const x = transforms.fields.x[slot]!;
    const y = transforms.fields.y[slot]!;
    walker.endX[row] = walker.plannedX[row] = walker.goalX[row]!;
    walker.endY[row] = walker.plannedY[row] = walker.goalY[row]!;
    walker.corners[row] = walker.next[row] = walker.queued[row] = walker.partial[row] = walker.beyond[row] = 0;
    walker.hasPath[row] = 1;
    walker.closest[row] = lengthOf(walker.goalX[row]! - x, walker.goalY[row]! - y);
    if (!(level.bounded || level.obstacles.count > 0) || !colliders.has(slot)) return;
    const search = this.#services.navigator;
    const halfWidth = colliders.fields.width[slot]! / 2;
    const halfHeight = colliders.fields.height[slot]! / 2;
    const found = search.search(x, y, walker.goalX[row]!, walker.goalY[row]!, halfWidth, 'any-angle', true, halfHeight);
    this.#spent += WORK_PER_SEARCH + search.work;
    // In open space it goes straight instead, and feels its way along what it meets.
    if (!found && !level.bounded) return;
    const { points, pointCount } = search;
    walker.partial[row] = +(!found || search.partial);
    walker.endX[row] = found ? points[2 * pointCount - 2]! : x;
    walker.endY[row] = found ? points[2 * pointCount - 1]! : y;
    walker.closest[row] = search.length;
    // The nearest point to a goal out of reach is found by looking in rings round it.
    const short = lengthOf(walker.endX[row]! - walker.goalX[row]!, walker.endY[row]! - walker.goalY[row]!);
    const tiles = search.length / level.tileWidth + Math.min(level.cells.length, (short * short) / level.tileWidth / 4);
    this.#spent += (WORK_PER_TILE * tiles) | 0;
    if (pointCount <= 2) return;
    const block = ecs.heap.allocate(2 * pointCount - 4);
    walker.corners[row] = block;
    for (let i = 2; i < 2 * pointCount - 2; i++) ecs.heap.floats[block + i - 2] = points[i]!;
    walker.beyond[row] = search.length - lengthOf(points[2]! - points[0]!, points[3]! - points[1]!);
  }
}
