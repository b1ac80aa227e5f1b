import type { Simulation } from '../core/bodies/index.ts';
import type { Store } from '../core/ecs/index.ts';

/** Values of an Attack's `phase`. Those after the wind-up each begin with a blow or a shot. */
const WINDING_UP = 2;

/**
 * Where attacks stand. Combat lies in a later layer, so its Attack component is read as a save would read it, by
 * the names of the component and its fields. Nothing in the simulation then has to know of art.
 */
export class WindUps {
  readonly #attacks: Store<{ phase: 'u8'; ticks: 'u32'; length: 'u32' }>;

  constructor(sim: Simulation) {
    this.#attacks = sim.ecs.stores.find(({ type }) => type.componentName === 'Attack') as never;
  }

  isWindingUp(slot: number): boolean {
    return this.#attacks.fields.phase[slot] === WINDING_UP;
  }

  /** Whether a blow landed or a shot left in the tick under way. */
  hasReleased(slot: number): boolean {
    const { phase, ticks } = this.#attacks.fields;
    return phase[slot]! > WINDING_UP && ticks[slot] === 0;
  }

  /** The step to show, when the first `count` of these durations are stretched over the wind-up. */
  stepOf(slot: number, durations: Float64Array, count: number): number {
    const { ticks, length } = this.#attacks.fields;
    let whole = 0;
    for (let step = 0; step < count; step++) whole += durations[step]!;
    let left = (whole * ticks[slot]!) / length[slot]! + 1e-9;
    let step = 0;
    while (step < count - 1 && left >= durations[step]!) left -= durations[step++]!;
    return step;
  }
}
