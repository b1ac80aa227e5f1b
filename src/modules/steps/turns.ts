import type { Simulation } from '../../core/bodies/index.ts';
import type { Table } from '../../core/ecs/index.ts';
import { clamp } from '../../core/math/index.ts';
import type { Steppers } from './stepper.ts';

/** The speed, in world units a second, of an actor that takes one step in a turn of one second. */
export const STANDARD_SPEED = 60;

/** One row, from the first turn on: its number, its length in ticks, and how many of those have not yet run. */
const TURN = { number: 'f64', length: 'i32', ticksLeft: 'i32' } as const;

/** Players step in the first quarter of a turn, and the others in the rest. No step takes longer. */
const STEP_SHARE = 0.25;

/** Rations steps while a turn is under way. Outside a turn, steppers move in real time. */
export class Turns {
  readonly table: Table<typeof TURN>;
  readonly #sim: Simulation;
  readonly #steppers: Steppers;

  constructor(sim: Simulation, steppers: Steppers) {
    this.#sim = sim;
    this.#steppers = steppers;
    this.table = sim.ecs.table('foecraft:Turn', TURN, {
      maxRows: 1,
      ranges: { length: [0, 0x7fffffff], ticksLeft: [0, 0x7fffffff] },
    });
  }

  /** The ticks that the turn still has, counting the one under way; 0 outside a turn. */
  get ticksLeft(): number {
    return this.table.fields.ticksLeft[0] ?? 0;
  }

  /** Begins a turn, and gives each stepper its energy: 1 pays for one step. It may grow the arena. */
  start(seconds: number): void {
    const sim = this.#sim;
    const { query, steps, options } = this.#steppers;
    const length = Math.max(2, Math.round(seconds * sim.tickRate));
    this.table.resize(1);
    this.table.write(0, { number: this.table.fields.number[0]! + 1, length, ticksLeft: length });
    for (let i = 0, count = query.refresh(); i < count; i++) {
      const slot = query.slots[i]!;
      if (!steps.has(slot)) steps.add(slot);
      const { energy } = steps.fields;
      const gain = (options.fields.speed[slot]! * sim.paceOf(slot) * seconds) / STANDARD_SPEED;
      const cost = this.#costOf(slot);
      // A part of a step carries over. One that let a whole step go unused keeps only enough to be ready.
      const kept = energy[slot]! < cost ? energy[slot]! : Math.max(0, cost - gain);
      energy[slot] = sim.playables.has(slot) ? 1 : Math.min(kept + gain, length * cost);
    }
  }

  /** Whether a stepper may begin a step now. */
  allows(slot: number): boolean {
    if (this.ticksLeft === 0) return true;
    const playersTime = this.table.fields.length[0]! - this.ticksLeft < this.#longestStep;
    return this.#stepsLeft(slot) > 0 && (this.#sim.playables.has(slot) || !playersTime);
  }

  /** Takes the energy for a step, and returns how many ticks the step may take: 0 outside a turn. */
  spend(slot: number): number {
    if (this.ticksLeft === 0) return 0;
    const ticks = clamp(Math.floor(this.ticksLeft / this.#stepsLeft(slot)), 1, this.#longestStep);
    const { energy } = this.#steppers.steps.fields;
    energy[slot] = Math.max(0, energy[slot]! - this.#costOf(slot));
    return ticks;
  }

  endTick(): void {
    if (this.ticksLeft > 0) this.table.fields.ticksLeft[0]!--;
  }

  get #longestStep(): number {
    return Math.ceil(STEP_SHARE * this.table.fields.length[0]!);
  }

  /** At half pace a step costs twice as much. */
  #costOf(slot: number): number {
    return this.#sim.playables.has(slot) ? 1 : 1 / (this.#steppers.steps.fields.pace[slot]! || 1);
  }

  /** The margin forgives energy that was added up in 32 bits. */
  #stepsLeft(slot: number): number {
    return Math.floor(this.#steppers.steps.fields.energy[slot]! / this.#costOf(slot) + 1e-4);
  }
}
