import type { Simulation } from './simulation.ts';

/** Where bodies were before the last tick of `update`, for drawing between ticks. It is not state. */
export class Interpolation {
  /** How far time has run into the next tick, from 0 up to 1. */
  alpha = 0;
  readonly #sim: Simulation;
  #x = new Float32Array(0);
  #y = new Float32Array(0);
  /** The slots from here on have no earlier position. */
  #known = 0;

  constructor(sim: Simulation) {
    this.#sim = sim;
    sim.ecs.onRestore.push(() => this.forgetAll());
  }

  remember(): void {
    const { x, y } = this.#sim.transforms.fields;
    if (this.#x.length < x.length) {
      this.#x = new Float32Array(x.length);
      this.#y = new Float32Array(x.length);
    }
    this.#known = this.#sim.transforms.table.count;
    this.#x.set(x.subarray(0, this.#known));
    this.#y.set(y.subarray(0, this.#known));
  }

  /** Draws a body that was placed, not moved, where it is now. */
  forget(slot: number): void {
    if (slot >= this.#known) return;
    this.#x[slot] = this.#sim.transforms.fields.x[slot]!;
    this.#y[slot] = this.#sim.transforms.fields.y[slot]!;
  }

  forgetAll(): void {
    this.#known = 0;
  }

  xOf(slot: number): number {
    const now = this.#sim.transforms.fields.x[slot]!;
    return slot < this.#known ? this.#x[slot]! + (now - this.#x[slot]!) * this.alpha : now;
  }

  yOf(slot: number): number {
    const now = this.#sim.transforms.fields.y[slot]!;
    return slot < this.#known ? this.#y[slot]! + (now - this.#y[slot]!) * this.alpha : now;
  }
}
