import type { Simulation } from '../../core/bodies/index.ts';
import type { StepGrid } from './grid.ts';
import type { Reservations } from './reservations.ts';
import type { StepSearch } from './search.ts';
import type { Steppers } from './stepper.ts';
import { STEP } from './stepper.ts';

/** Seconds after which one that has stepped aside stops waiting for the other. */
const YIELD_TIME = 4;

/** Lets steppers pass each other where there is no way round: one backs out to a cell off the other's path. */
export class Yielding {
  readonly #sim: Simulation;
  readonly #grid: StepGrid;
  readonly #steppers: Steppers;
  readonly #search: StepSearch;
  readonly #reservations: Reservations;

  constructor(sim: Simulation, grid: StepGrid, steppers: Steppers, search: StepSearch, reservations: Reservations) {
    this.#sim = sim;
    this.#grid = grid;
    this.#steppers = steppers;
    this.#search = search;
    this.#reservations = reservations;
  }

  /** Settles who makes way, when `other` holds the cell that `slot` wants. It may grow the arena. */
  resolve(slot: number, other: number): void {
    const sim = this.#sim;
    const steppers = this.#steppers;
    const { from, to, status, yieldsTo, goalX, goalY } = steppers.steps.fields;
    if (from[other] !== to[other] || sim.playables.has(other) || sim.isHostile(slot, other)) return;
    if (yieldsTo[other] === slot + 1 || (yieldsTo[other] !== 0 && steppers.cellAhead(other) !== 0)) return;
    const underWay = status[other] === STEP.moving || status[other] === STEP.stuck;
    const headOn = underWay && steppers.cellAhead(other) === to[slot];
    // One that has got to the same goal is the front of a queue, and stays.
    const sameGoal = this.#grid.cellAt(goalX[slot]!, goalY[slot]!) === this.#grid.cellAt(goalX[other]!, goalY[other]!);
    if (underWay ? !headOn : sameGoal && status[other] !== STEP.idle) return;
    const [first, second] = headOn && slot > other ? [slot, other] : [other, slot];
    if (!this.#stepAside(first, second) && headOn) this.#stepAside(second, first);
  }

  /** Whether a stepper that has got out of the way should stay there, since the other has yet to pass. */
  keepsWaiting(slot: number): boolean {
    const steppers = this.#steppers;
    const { yieldsTo, waited, to } = steppers.steps.fields;
    const other = yieldsTo[slot]! - 1;
    if (++waited[slot]! > YIELD_TIME * this.#sim.tickRate || !steppers.options.has(other)) return false;
    const grid = this.#grid;
    const beside = grid.found.subarray(0, grid.neighbours(to[slot]!));
    return steppers.cellsAhead(other).some((cell) => beside.includes(cell));
  }

  #stepAside(slot: number, other: number): boolean {
    const steppers = this.#steppers;
    const { fields } = steppers.steps;
    const way = new Set(steppers.cellsAhead(other));
    const isFree = (cell: number): boolean => this.#reservations.holderOf(cell) < 0;
    this.#grid.select(slot, steppers.options.fields.directions[slot]!);
    if (this.#search.nearest(fields.to[slot]!, (cell) => isFree(cell) && !way.has(cell), isFree) === 0) return false;
    steppers.setPath(slot, this.#search.path);
    fields.yieldsTo[slot] = other + 1;
    fields.waited[slot] = 0;
    return true;
  }
}
