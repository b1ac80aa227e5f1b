import { Obstacle, type Simulation } from '../core/bodies/index.ts';
import type { Store } from '../core/ecs/index.ts';
import { nextFacing, UNFACED } from './facing.ts';
import { LOOK_BITS, type Look, type Track } from './look.ts';

/** Slower than one world unit a second counts as standing still. */
export function isMoving(x: Float32Array, y: Float32Array, slot: number): boolean {
  return x[slot]! * x[slot]! + y[slot]! * y[slot]! >= 1;
}

/** Reads what an entity is doing, and picks the action that shows it. It changes nothing. */
export class Chooser {
  readonly #sim: Simulation;
  readonly #looks: ReadonlyMap<number, Look>;
  readonly #obstacles: Store<typeof Obstacle.schema>;

  constructor(sim: Simulation, looks: ReadonlyMap<number, Look>) {
    this.#sim = sim;
    this.#looks = looks;
    this.#obstacles = sim.ecs.store(Obstacle);
  }

  /** The look named after an entity's kind, or else after the nearest kind that it extends. */
  lookOfKind(slot: number): Look | undefined {
    const kind = this.#sim.identities.fields.kind[slot]!;
    let look = this.#looks.get(kind & LOOK_BITS);
    const ancestors = look ? undefined : this.#sim.kindAncestors.get(kind);
    for (let i = 0; ancestors && !look && i < ancestors.length; i++) look = this.#looks.get(ancestors[i]! & LOOK_BITS);
    return look;
  }

  /** The action for an entity that is not attacking. */
  actionFor(look: Look, slot: number): number {
    if (look.open !== 0 && this.#obstacles.fields.open[slot] === 1) return look.open;
    const { x, y } = this.#sim.velocities.fields;
    const moving = isMoving(x, y, slot);
    // Asking for a status makes an object, so only looks that name states do it.
    const clips = look.states.size > 0 ? look.states.get(this.#stateOf(slot)) : undefined;
    if (clips) return moving ? clips.walk : clips.idle;
    return moving ? look.walk : look.idle;
  }

  /** What an entity shows until it is first animated. */
  firstTrack(look: Look, slot: number): Track {
    const { headingX, headingY } = this.#sim.transforms.fields;
    return look.tracks[8 * this.actionFor(look, slot) + nextFacing(UNFACED, headingX, headingY, slot)]!;
  }

  #stateOf(slot: number): string {
    const readers = this.#sim.statusReaders;
    for (let i = readers.length - 1; i >= 0; i--) {
      const status = readers[i]!(slot);
      if (status) return status.state;
    }
    return '';
  }
}
