import { Playable, Transform } from '../../core/bodies/index.ts';
import { slotOf } from '../../core/ecs/index.ts';
import { lengthOf } from '../../core/math/index.ts';
import type { World } from '../../core/world/index.ts';
import type { StepGrid } from './grid.ts';
import type { Reservations } from './reservations.ts';
import type { StepGoal, StepSearch } from './search.ts';
import type { Steppers } from './stepper.ts';

/** How a stepper's path ends: at its goal, as near as it can get, or at a stage on a long way. Saves hold these numbers. */
export const PATH_END = { goal: 0, short: 1, stage: 2 } as const;

/** A way longer than this many cells is planned by stages, along the navigator's path. */
const STAGE = 32;
/** A cell that another stepper holds costs this many steps, so that a way round is taken if there is one near. */
const HELD_PENALTY = 8;
/** The cells expanded after which no more searches start in a tick. */
const BUDGET = 8000;

/** Plans steppers' paths. It is also the goal of the search in hand. */
export class StepPlanner implements StepGoal {
  x = 0;
  y = 0;
  readonly #world: World;
  readonly #grid: StepGrid;
  readonly #steppers: Steppers;
  readonly #search: StepSearch;
  readonly #reservations: Reservations;
  #slot = 0;
  #goalCell = 0;
  #within = 0;
  #spent = 0;

  constructor(world: World, grid: StepGrid, steppers: Steppers, search: StepSearch, reservations: Reservations) {
    this.#world = world;
    this.#grid = grid;
    this.#steppers = steppers;
    this.#search = search;
    this.#reservations = reservations;
  }

  beginTick(): void {
    this.#spent = 0;
  }

  ends(cell: number): boolean {
    if (cell === this.#goalCell) return true;
    const { x, y } = this.#grid.centre(cell);
    return lengthOf(this.x - x, this.y - y) <= this.#within && !this.#isTaken(cell);
  }

  penalty(cell: number): number {
    return cell !== this.#goalCell && this.#isTaken(cell) ? HELD_PENALTY * this.#grid.level.tileWidth : 0;
  }

  /** Gives the selected stepper a path from its cell, unless this tick's budget is spent. It may grow the arena. */
  plan(slot: number): boolean {
    if (this.#spent >= BUDGET) return false;
    const { fields } = this.#steppers.steps;
    const search = this.#search;
    const start = fields.to[slot]!;
    this.#slot = slot;
    const staged = this.#aim(slot, start);
    const found = search.find(start, this);
    const { path } = search;
    this.#spent += search.work;
    // Beside a goal that somebody stands on is as near as anyone can get.
    const beside = found && path.length > 0 && path.items[0] === this.#goalCell && this.#isOccupied(this.#goalCell);
    if (beside) path.items.copyWithin(0, 1, path.length--);
    this.#steppers.setPath(slot, path);
    fields.end[slot] = staged && path.length > 0 ? PATH_END.stage : found && !staged ? PATH_END.goal : PATH_END.short;
    fields.stamp[slot] = this.#world.sim.level.stamp;
    fields.planned[slot] = 1;
    return true;
  }

  /** Whether a cell is held by another stepper, or has a player in it who moves freely. */
  #isOccupied(cell: number): boolean {
    if (this.#isTaken(cell)) return true;
    const { x, y } = this.#world.sim.transforms.fields;
    return this.#world.query(Playable, Transform).some((player) => {
      const slot = slotOf(player);
      return slot !== this.#slot && this.#grid.cellAt(x[slot]!, y[slot]!) === cell;
    });
  }

  #isTaken(cell: number): boolean {
    const holder = this.#reservations.holderOf(cell);
    return holder >= 0 && holder !== this.#slot;
  }

  /** Sets the goal of the search, and tells whether that is only a stage on the way. */
  #aim(slot: number, start: number): boolean {
    const { sim, services } = this.#world;
    const { goalX, goalY, stopWithin } = this.#steppers.steps.fields;
    const { width, height } = sim.colliders.fields;
    const { navigator } = services;
    const from = this.#grid.centre(start);
    this.x = goalX[slot]!;
    this.y = goalY[slot]!;
    this.#within = stopWithin[slot]!;
    const found = navigator.search(
      from.x,
      from.y,
      this.x,
      this.y,
      width[slot]! / 2,
      'any-angle',
      true,
      height[slot]! / 2,
    );
    this.#spent += navigator.work;
    let left = STAGE * sim.level.tileWidth;
    const staged = found && navigator.length > left;
    for (let at = 2, { points } = navigator; staged && left > 0 && at < 2 * navigator.pointCount; at += 2) {
      const [dx, dy] = [points[at]! - points[at - 2]!, points[at + 1]! - points[at - 1]!];
      const share = Math.min(1, left / lengthOf(dx, dy));
      this.x = points[at - 2]! + dx * share;
      this.y = points[at - 1]! + dy * share;
      this.#within = sim.level.tileWidth;
      left -= lengthOf(dx, dy);
    }
    this.#goalCell = this.#grid.cellAt(this.x, this.y);
    return staged;
  }
}
