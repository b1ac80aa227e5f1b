import { Transform } from '../core/bodies/index.ts';
import { type Entity, slotOf } from '../core/ecs/index.ts';
import type { Bounds, Point } from '../core/math/index.ts';
import type { World } from '../core/world/index.ts';
import type { Look } from '../modules/sight/index.ts';
import { HidingPlace } from '../modules/stealth/index.ts';
import { type Surroundings, visibilitiesIn } from '../modules/visibility/index.ts';

/** How hard the player is to see at any place. It keeps the stance that it starts in. */
export class Intruder {
  /** Whether a watcher sees it whenever their boxes touch. */
  readonly isFelt: boolean;
  readonly #hidingPlaces: (Bounds & { entity: Entity })[];
  readonly #own: number;
  readonly #crouches: boolean;
  readonly #surroundings: Surroundings | undefined;
  /** The last place asked about, and the light there. The solver asks about one place for every moment. */
  readonly #last = { x: NaN, y: NaN, light: 1 };

  constructor(world: World, player: Entity | undefined) {
    const visibilities = visibilitiesIn(world);
    const slot = slotOf(player ?? 0);
    this.#surroundings = visibilities.surroundings?.isActive ? visibilities.surroundings : undefined;
    this.#hidingPlaces = (visibilities.surroundings ? world.query(HidingPlace, Transform) : [])
      .filter((entity) => world.get(entity, HidingPlace).capacity > 0)
      .map((entity) => ({ entity, ...world.transform(entity).getBounds() }));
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

  /** The hiding place that a box with this centre touches, or 0. */
  hidingPlaceAt({ x, y }: Point, halfWidth = 0, halfHeight = 0): Entity {
    const touched = ({ left, top, right, bottom }: Bounds): boolean =>
      x + halfWidth >= left && x - halfWidth <= right && y + halfHeight >= top && y - halfHeight <= bottom;
    return this.#hidingPlaces.find(touched)?.entity ?? 0;
  }

  isCovered(look: Look): boolean {
    return this.#crouches && this.#surroundings!.coverIn(look) !== 0;
  }
}
