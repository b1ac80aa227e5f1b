import type { Simulation } from '../core/bodies/index.ts';
import type { Store } from '../core/ecs/index.ts';
import type { Services } from '../core/world/index.ts';

/** Values of `phase`, which both sorts of attack share. Every later phase of an Attack begins with a blow or a shot. */
const [WINDING_UP, ACTIVE] = [2, 3];

type Timing = Store<{ phase: 'u8'; ticks: 'u32'; length: 'u32' }>;

/**
 * Where attacks stand: those of Melee and Weapon, and named ones. Their components are read as a save would read them,
 * by the names of the component and its fields. Nothing in the simulation then has to know of art.
 */
export class WindUps {
  readonly #sim: Simulation;
  readonly #services: Services;
  readonly #attacks: Timing | undefined;
  readonly #named: Timing | undefined;

  constructor(sim: Simulation, services: Services) {
    this.#sim = sim;
    this.#services = services;
    this.#attacks = this.#storeNamed('Attack');
    this.#named = this.#storeNamed('foecraft:AttackState');
  }

  /** The name of the attack that an entity has under way, or '' if that is none or has no name. */
  nameOf(slot: number): string {
    return this.#named?.fields.phase[slot] ? this.#services.attacker!.nameOf(slot) : '';
  }

  isWindingUp(slot: number): boolean {
    return this.#timingOf(slot)?.fields.phase[slot] === WINDING_UP;
  }

  /** Whether a blow landed or a shot left in the tick under way, or a named attack is still active. */
  hasReleased(slot: number): boolean {
    const timing = this.#timingOf(slot);
    if (!timing) return false;
    const { phase, ticks } = timing.fields;
    return timing === this.#named ? phase[slot] === ACTIVE : phase[slot]! > WINDING_UP && ticks[slot] === 0;
  }

  /** Whether a named attack was active in the last tick too, so that its frame of impact stays. */
  isHeld(slot: number): boolean {
    return this.#named?.fields.phase[slot] === ACTIVE && this.#named.fields.ticks[slot]! > 0;
  }

  /** The step to show, when the first `count` of these durations are stretched over the wind-up. */
  stepOf(slot: number, durations: Float64Array, count: number): number {
    const { ticks, length } = this.#timingOf(slot)!.fields;
    let whole = 0;
    for (let step = 0; step < count; step++) whole += durations[step]!;
    let left = (whole * ticks[slot]!) / length[slot]! + 1e-9;
    let step = 0;
    while (step < count - 1 && left >= durations[step]!) left -= durations[step++]!;
    return step;
  }

  #timingOf(slot: number): Timing | undefined {
    return this.#named?.fields.phase[slot] ? this.#named : this.#attacks;
  }

  #storeNamed(name: string): Timing | undefined {
    return this.#sim.ecs.stores.find(({ type }) => type.componentName === name) as Timing | undefined;
  }
}
