import type { Simulation } from '../../core/bodies/index.ts';
import { FARTHEST, RESTRAINT, SelfMoved } from '../../core/bodies/index.ts';
import type { Store } from '../../core/ecs/index.ts';
import { IntList } from '../../core/ecs/index.ts';
import type { Vector } from '../../core/math/index.ts';
import { clamp, F32_MAX } from '../../core/math/index.ts';
import type { Services } from '../../core/world/index.ts';
import { DASH, DIRECT, ForcedMove, LEAP, MOST_TICKS, PUSH, Weight } from './components.ts';

/** Starts and ends one world's forced moves. Inside a tick nothing here grows the arena. */
export class Pushes {
  readonly store: Store<typeof ForcedMove.schema>;
  /** The slots that a wall stopped in this tick. */
  readonly bumps = new IntList();
  /** Given by the status module: sets the way that a body runs in fear. */
  fleeing: ((slot: number, way: Vector) => void) | undefined = undefined;
  readonly #sim: Simulation;
  readonly #services: Services;
  readonly #weights: Store<typeof Weight.schema>;
  readonly #selfMoved: Store;

  constructor(sim: Simulation, services: Services) {
    this.#sim = sim;
    this.#services = services;
    this.store = sim.ecs.store(ForcedMove);
    this.#weights = sim.ecs.store(Weight);
    this.#selfMoved = sim.ecs.store(SelfMoved);
  }

  /** The kind of move under way, or 0. */
  modeOf(slot: number): number {
    return this.store.has(slot) ? this.store.fields.mode[slot]! : 0;
  }

  /** Whether a wall stopped an entity's push or dash in this tick. */
  bumpedNow(slot: number): boolean {
    for (let i = 0; i < this.bumps.length; i++) if (this.bumps.items[i] === slot) return true;
    return false;
  }

  weightOf(slot: number): number {
    return this.#weights.has(slot) ? this.#weights.fields.weight[this.#weights.rowOf(slot)]! : 1;
  }

  /**
   * Starts a move by `dx` and `dy` in place of any other, and tells whether it could. Nothing breaks off a leap, and a
   * body that is pushed, stunned or rooted can't move by its own will.
   */
  start(slot: number, mode: number, dx: number, dy: number, seconds: number): boolean {
    const sim = this.#sim;
    const current = this.modeOf(slot);
    const weight = mode === PUSH ? this.weightOf(slot) : 1;
    if (!sim.transforms.has(slot) || current === LEAP || weight === F32_MAX) return false;
    if (mode !== PUSH && (current === PUSH || sim.isStunned(slot) || sim.paceOf(slot) === 0)) return false;
    if (mode === DIRECT && current === DASH) return false;
    const ticks = ticksOf(sim, seconds);
    const { fields } = this.store;
    this.store.add(slot);
    fields.mode[slot] = mode;
    fields.ticks[slot] = ticks;
    fields.x[slot] = clamp((dx / weight / ticks) * sim.tickRate, -FARTHEST, FARTHEST) + 0;
    fields.y[slot] = clamp((dy / weight / ticks) * sim.tickRate, -FARTHEST, FARTHEST) + 0;
    if (mode !== DIRECT) this.#mark(slot, RESTRAINT.forced);
    return true;
  }

  /** Takes a leaping body off the ground, where walls that stop only movement don't stop it. */
  lift(slot: number): void {
    if (this.#selfMoved.has(slot)) return;
    this.#selfMoved.add(slot);
    this.store.fields.lifted[slot] = 1;
  }

  /** Ends the move under way, if there is one. */
  stop(slot: number): void {
    const mode = this.modeOf(slot);
    if (mode === 0) return;
    if (this.store.fields.lifted[slot]) this.#selfMoved.remove(slot);
    this.store.remove(slot);
    this.#mark(slot, 0);
    if (mode !== DIRECT) this.#services.locomotions.of(slot)?.replan?.(slot);
  }

  #mark(slot: number, forced: number): void {
    const { restraints } = this.#sim;
    const flags = restraints.fields.flags[slot]! & ~RESTRAINT.forced;
    this.#sim.restrain(slot, flags | forced, restraints.fields.slow[slot]!);
  }
}

/** A duration as whole ticks: the nearest number, and at least one. */
export function ticksOf({ tickRate }: Simulation, seconds: number): number {
  return clamp(Math.round(seconds * tickRate), 1, MOST_TICKS);
}
