import type { Simulation } from '../../core/bodies/index.ts';
import { IntList } from '../../core/ecs/index.ts';
import { lengthOf } from '../../core/math/index.ts';
import type { StepGrid } from './grid.ts';
import type { StepSearch } from './search.ts';
import type { Steppers } from './stepper.ts';

/** Who holds each cell. It is worked out in every tick from the steppers' own state, so a removed one frees its cells. */
export class Reservations {
  readonly #sim: Simulation;
  readonly #grid: StepGrid;
  readonly #steppers: Steppers;
  readonly #search: StepSearch;
  /** By cell, the holder's slot plus one. */
  #holders = new Int32Array(0);
  readonly #marked = new IntList();
  /** Those who hold no cell: they are new, or have been moved by something else. */
  readonly #unplaced = new IntList();

  constructor(sim: Simulation, grid: StepGrid, steppers: Steppers, search: StepSearch) {
    this.#sim = sim;
    this.#grid = grid;
    this.#steppers = steppers;
    this.#search = search;
  }

  /** The slot of the stepper that holds a cell in this tick, or -1. */
  holderOf(cell: number): number {
    return this.#holders[cell]! - 1;
  }

  hold(cell: number, slot: number): void {
    this.#holders[cell] = slot + 1;
    this.#marked.push(cell);
  }

  release(cell: number): void {
    this.#holders[cell] = 0;
  }

  /** Whether a stepper is still in the cells that it holds, or on the way between them. */
  isInPlace(slot: number): boolean {
    const grid = this.#grid;
    const { from, to } = this.#steppers.steps.fields;
    const [x, y] = [this.#sim.transforms.fields.x[slot]!, this.#sim.transforms.fields.y[slot]!];
    if (from[slot] === 0) return false;
    const under = grid.cellAt(x, y);
    if (under === from[slot] || under === to[slot])
      return grid.cell(grid.columnOf(to[slot]!), grid.rowOf(to[slot]!)) !== 0;
    // A diagonal step crosses the corner of a third cell.
    const [start, end] = [grid.centre(from[slot]!), grid.centre(to[slot]!)];
    const detour =
      lengthOf(x - start.x, y - start.y) + lengthOf(end.x - x, end.y - y) - lengthOf(end.x - start.x, end.y - start.y);
    return detour < 0.01 * grid.level.tileWidth;
  }

  /** Marks the cells of those who are in place, and gives the others the nearest free cell. The lowest slot wins a dispute. */
  refresh(slots: Int32Array, count: number): void {
    const { steps } = this.#steppers;
    const { from, to } = steps.fields;
    const { cells } = this.#grid.level;
    if (this.#holders.length === 0) this.#holders = new Int32Array(cells.length);
    for (let i = 0; i < this.#marked.length; i++) this.release(this.#marked.items[i]!);
    this.#marked.length = this.#unplaced.length = 0;
    for (let i = 0; i < count; i++) {
      const slot = slots[i]!;
      if (!steps.has(slot)) steps.add(slot);
      if (this.isInPlace(slot) && this.holderOf(from[slot]!) < 0 && this.holderOf(to[slot]!) < 0) {
        this.hold(from[slot]!, slot);
        this.hold(to[slot]!, slot);
      } else this.#unplaced.push(slot);
    }
    for (let i = 0; i < this.#unplaced.length; i++) this.#place(this.#unplaced.items[i]!);
  }

  #place(slot: number): void {
    const grid = this.#grid;
    const { options, steps } = this.#steppers;
    const { x, y } = this.#sim.transforms.fields;
    const under = grid.cellAt(x[slot]!, y[slot]!);
    grid.select(slot, options.fields.directions[slot]!);
    const free = this.#search.nearest(under, (cell) => this.holderOf(cell) < 0 && grid.fits(cell));
    // It heads for the first cell on the way there, and with nowhere to go it stays where it is and holds nothing.
    const { items, length } = this.#search.path;
    const cell = free === 0 ? 0 : length > 0 ? items[length - 1]! : under;
    steps.fields.from[slot] = steps.fields.to[slot] = cell;
    steps.fields.yieldsTo[slot] = steps.fields.ticksLeft[slot] = 0;
    this.#steppers.replan(slot);
    if (cell !== 0 && this.holderOf(cell) < 0) this.hold(cell, slot);
  }
}
