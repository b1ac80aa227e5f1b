import { IntList, PriorityQueue } from '../../core/ecs/index.ts';
import type { Point } from '../../core/math/index.ts';
import { lengthOf } from '../../core/math/index.ts';
import type { StepGrid } from './grid.ts';

/** The most cells that one search expands. Farther goals are reached by stages. */
const MAX_EXPANDED = 16384;
/** The most cells that a search for somewhere to stand expands. */
const MAX_NEARBY = 256;

/** What a search is looking for. */
export interface StepGoal extends Point {
  /** Whether the search ends in this cell. */
  ends(cell: number): boolean;
  /** What entering a cell costs besides the ground, in world units. */
  penalty(cell: number): number;
}

/** A* and breadth-first search over the cells that the grid's selected body can step between. */
export class StepSearch {
  /** The cells of the last way found, the last first, without the start. */
  readonly path = new IntList();
  /** How many cells the last `find` expanded. */
  work = 0;
  readonly #grid: StepGrid;
  readonly #open = new PriorityQueue();
  /** By cell: the cell before it, or 0 if it has not been reached; the cost of getting there; whether it has been expanded. */
  #parents = new Int32Array(0);
  #costs = new Float64Array(0);
  #closed = new Uint8Array(0);
  readonly #reached = new IntList();

  constructor(grid: StepGrid) {
    this.#grid = grid;
  }

  /** Finds the cheapest way to a cell that ends the search, and returns true; or else the way to the nearest cell. */
  find(start: number, goal: StepGoal): boolean {
    const grid = this.#grid;
    const open = this.#open;
    const distanceOf = (cell: number): number => {
      const { x, y } = grid.centre(cell);
      return lengthOf(goal.x - x, goal.y - y);
    };
    // Ground may cost less than 1, and then only a search with no estimate is sure to find the cheapest way.
    const { costs } = grid.level;
    const trust = costs ? 0 : 1;
    this.#begin(start);
    open.size = open.key = this.work = 0;
    open.push(start);
    let nearest = start;
    let least = Infinity;
    while (open.size > 0 && this.work < MAX_EXPANDED) {
      const cell = open.pop();
      if (this.#closed[cell]) continue;
      this.#closed[cell] = 1;
      this.work++;
      if (goal.ends(cell)) return this.#trace(start, cell) !== 0;
      if (distanceOf(cell) < least) [nearest, least] = [cell, distanceOf(cell)];
      const here = grid.centre(cell);
      for (let i = 0, count = grid.neighbours(cell); i < count; i++) {
        const next = grid.found[i]!;
        if (this.#closed[next] || !grid.canStep(cell, next)) continue;
        const { x, y } = grid.centre(next);
        const ground = costs ? (costs[cell]! + costs[next]!) / 2 : 1;
        const cost = this.#costs[cell]! + ground * lengthOf(x - here.x, y - here.y) + goal.penalty(next);
        if (this.#parents[next] !== 0 && cost >= this.#costs[next]!) continue;
        this.#reach(next, cell);
        this.#costs[next] = cost;
        open.key = cost + trust * lengthOf(goal.x - x, goal.y - y);
        open.push(next);
      }
    }
    this.#trace(start, nearest);
    return false;
  }

  /** The cell fewest steps away that is `wanted`, by way of `passable` ones, or 0. */
  nearest(start: number, wanted: (cell: number) => boolean, passable: (cell: number) => boolean = () => true): number {
    const grid = this.#grid;
    const reached = this.#reached;
    this.#begin(start);
    for (let head = 0; head < Math.min(reached.length, MAX_NEARBY); head++) {
      const cell = reached.items[head]!;
      if (wanted(cell)) return this.#trace(start, cell);
      for (let i = 0, count = grid.neighbours(cell); i < count; i++) {
        const next = grid.found[i]!;
        if (this.#parents[next] === 0 && passable(next) && grid.canStep(cell, next)) this.#reach(next, cell);
      }
    }
    return 0;
  }

  #begin(start: number): void {
    const { length } = this.#grid.level.cells;
    if (this.#parents.length === 0) {
      this.#parents = new Int32Array(length);
      this.#costs = new Float64Array(length);
      this.#closed = new Uint8Array(length);
    }
    for (let i = 0; i < this.#reached.length; i++) {
      const cell = this.#reached.items[i]!;
      this.#parents[cell] = this.#closed[cell] = 0;
    }
    this.#reached.length = this.path.length = this.#costs[start] = 0;
    this.#reach(start, start);
  }

  #reach(cell: number, parent: number): void {
    if (this.#parents[cell] === 0) this.#reached.push(cell);
    this.#parents[cell] = parent;
  }

  #trace(start: number, end: number): number {
    for (let cell = end; cell !== start; cell = this.#parents[cell]!) this.path.push(cell);
    return end;
  }
}
