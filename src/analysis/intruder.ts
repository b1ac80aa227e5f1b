import { type Entity, slotOf } from '../core/ecs/index.ts';
import type { World } from '../core/world/index.ts';
import type { Look } from '../modules/sight/index.ts';
import { type Surroundings, visibilitiesIn } from '../modules/visibility/index.ts';

/** How hard the player is to see at any place. It keeps the stance that it starts in, and never hides. */
export class Intruder {
  /** Whether a watcher sees it whenever their boxes touch. */
  readonly isFelt: boolean;
  readonly #own: number;
  readonly #crouches: boolean;
  readonly #surroundings: Surroundings | undefined;
  /** The last place asked about, and the light there. The solver asks about one place for every moment. */
  readonly #last = { x: NaN, y: NaN, light: 1 };

  constructor(world: World, player: Entity | undefined) {
    const visibilities = visibilitiesIn(world);
    const slot = slotOf(player ?? 0);
    this.#surroundings = visibilities.surroundings?.isActive ? visibilities.surroundings : undefined;
    this.isFelt = player !== undefined && visibilities.isFelt(slot);
    this.#own = player === undefined ? 1 : visibilities.own(slot);
    this.#crouches = player !== undefined && (this.#surroundings?.crouches(slot) ?? false);
  }

  /** Its visibility at the place that a look is aimed at. */
  visibilityIn({ targetX: x, targetY: y }: Look): number {
    const last = this.#last;
    if (this.#surroundings && (last.x !== x || last.y !== y)) {
      Object.assign(last, { x, y });
      last.light = this.#surroundings.lightAt(last, 0);
    }
    return this.#own * last.light;
  }

  isCovered(look: Look): boolean {
    return this.#crouches && this.#surroundings!.coverIn(look) !== 0;
  }
}
