import type { Point } from '../../core/math/index.ts';
import type { JamGrid } from './jam-grid.ts';

/** One step of a plan: a walker, by its index in the jam, goes from a cell to the next. */
export interface JamStep {
  readonly walker: number;
  readonly from: number;
  readonly to: number;
}

/** The most cells at which the leader tries waiting while the others get out of its way. */
const MAX_WAITING_PLACES = 48;

/** Walkers on the grid, and the steps that have brought them there. Walker 0 is the leader. */
class Puzzle {
  readonly steps: JamStep[] = [];
  readonly #grid: JamGrid;
  readonly #cells: number[];

  constructor(grid: JamGrid, cells: readonly number[]) {
    this.#grid = grid;
    this.#cells = [...cells];
  }

  /** Clears a way that starts at the leader, and takes the leader along it. False if there is no room for the others. */
  lead(way: readonly number[]): boolean {
    const cells = this.#cells;
    const isRefuge = (cell: number): boolean => !way.includes(cell) && !cells.includes(cell);
    for (let i = way.length - 1; i > 0; i--) {
      if (!cells.includes(way[i]!)) continue;
      const wayOut = this.#grid.way(way[i]!, isRefuge, cells[0]);
      if (!wayOut) return false;
      // Those along the way out each move up to the place of the one ahead, which leaves its first cell free.
      for (let at = wayOut.length - 2, end = wayOut.length; at >= 0; at--) {
        if (!cells.includes(wayOut[at]!)) continue;
        this.#walk(wayOut.slice(at, end));
        end = at + 1;
      }
    }
    this.#walk(way);
    return true;
  }

  #walk(way: readonly number[]): void {
    const walker = this.#cells.indexOf(way[0]!);
    for (let i = 1; i < way.length; i++) this.steps.push({ walker, from: way[i - 1]!, to: way[i]! });
    this.#cells[walker] = way.at(-1)!;
  }
}

/**
 * Finds steps, to be taken one at a time, that bring the first of some walkers to a cell. The others are moved off its
 * way. Where they can only get out past it, as from a dead end, it first backs off to let them.
 */
export function planJam(grid: JamGrid, cells: readonly number[], target: number): JamStep[] | undefined {
  const start = cells[0]!;
  const places = new Set([start]);
  for (const place of places) {
    const onward = grid.way(place, (cell) => cell === target);
    if (!onward) return undefined;
    const puzzle = new Puzzle(grid, cells);
    if (puzzle.lead(grid.way(start, (cell) => cell === place)!) && puzzle.lead(onward)) return puzzle.steps;
    for (const next of grid.neighbours(place)) if (places.size < MAX_WAITING_PLACES) places.add(next);
  }
  return undefined;
}

/**
 * Gives each walker a cell of its own near where it stands, or -1. It keeps their order in a passage, by trading cells
 * while that shortens the sum of the squared distances. `lean` moves the point that each would like to be near.
 */
export function assignCells(grid: JamGrid, bodies: readonly Point[], lean: Point): number[] {
  const places = bodies.map(({ x, y }) => ({ x: x + lean.x, y: y + lean.y }));
  const options = bodies.map((body, i) =>
    grid.cellsNear(body).sort((a, b) => grid.distance(a, places[i]!) - grid.distance(b, places[i]!) || a - b),
  );
  const cells: number[] = places.map(() => -1);
  const take = (walker: number, tried: Set<number>): boolean => {
    const free = options[walker]!.slice(0, 4).find((cell) => !cells.includes(cell));
    const cell =
      free ??
      options[walker]!.find(
        (other) => !tried.has(other) && (!cells.includes(other) || take(cells.indexOf(other), tried.add(other))),
      );
    if (cell !== undefined) cells[walker] = cell;
    return cell !== undefined;
  };
  for (const walker of places.keys()) take(walker, new Set());
  const cost = (walker: number, cell: number): number => {
    const distance = options[walker]!.includes(cell) ? grid.distance(cell, places[walker]!) : Infinity;
    return distance * distance;
  };
  for (let traded = true; traded; ) {
    traded = false;
    for (const a of places.keys()) {
      for (let b = 0; b < a; b++) {
        const [first, second] = [cells[a]!, cells[b]!];
        if (!(cost(a, second) + cost(b, first) < cost(a, first) + cost(b, second) - 1e-6)) continue;
        [cells[a], cells[b], traded] = [second, first, true];
      }
    }
  }
  return cells;
}
