import { Collider, Transform } from '../core/bodies/index.ts';
import type { Entity } from '../core/ecs/index.ts';
import type { Bounds } from '../core/math/index.ts';
import type { World } from '../core/world/index.ts';
import type { Projection } from './projection.ts';
import { BAR_HEIGHT } from './styles.ts';

/** The room that is kept round the selected entity for its sprite and label, in CSS pixels. */
const MARGIN = 20;

/** An entity's box and margin, in CSS pixels from the game's corner. */
function screenBoxOf(world: World, entity: Entity, projection: Projection): Bounds {
  const { x, y } = projection.toScreen(world.get(entity, Transform));
  const { width, height } = world.hasComponent(entity, Collider)
    ? world.get(entity, Collider)
    : { width: 0, height: 0 };
  const [across, down] = [(width * projection.scale) / 2 + MARGIN, (height * projection.scale) / 2 + MARGIN];
  return { left: x - across, top: y - down, right: x + across, bottom: y + down };
}

/** Where a card is, in CSS pixels from the game's corner. */
function boxOf({ offsetLeft: left, offsetTop: top, offsetWidth, offsetHeight }: HTMLElement): Bounds {
  return { left, top, right: left + offsetWidth, bottom: top + offsetHeight };
}

function overlap(a: Bounds, b: Bounds): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** Moves the panel and the timeline off the selected entity. Each then stays where it is until it is in the way again. */
export class Dock {
  readonly #host: HTMLElement;
  #selected: Entity = 0;

  constructor(host: HTMLElement) {
    this.#host = host;
  }

  keepClearOf(world: World, selected: Entity, projection: Projection): void {
    const root = this.#host.shadowRoot!;
    const [panel, bar] = [root.querySelector<HTMLElement>('.panel'), root.querySelector<HTMLElement>('.bar')];
    if (!panel || !bar) return;
    const isNew = selected !== this.#selected;
    this.#selected = selected;
    if (isNew) panel.style.cssText = '';
    if (!world.isAlive(selected) || !world.hasComponent(selected, Transform)) return;
    // A card never moves from under a pointer that is using it, except for a new selection.
    const inUse = matchMedia('(hover: hover)').matches ? ':hover, :active' : ':active';
    const box = screenBoxOf(world, selected, projection);
    const mustMove = (card: HTMLElement): boolean => overlap(boxOf(card), box) && (isNew || !card.matches(inUse));
    if (mustMove(bar) && this.#flip('bar-on-top', bar, box)) panel.style.cssText = '';
    if (mustMove(panel) && !this.#flip('panel-on-left', panel, box)) this.#shorten(panel, box);
  }

  /** Puts a card on the opposite side if it is clear of the box there, and tells whether it did. */
  #flip(attribute: string, card: HTMLElement, box: Bounds): boolean {
    this.#host.toggleAttribute(attribute);
    const clear = !overlap(boxOf(card), box);
    if (!clear) this.#host.toggleAttribute(attribute);
    return clear;
  }

  /** In a game too narrow for either side, the panel takes the room above or below the box, whichever is more. */
  #shorten(panel: HTMLElement, box: Bounds): void {
    panel.style.cssText = '';
    const { top } = boxOf(panel);
    const bottom = this.#host.clientHeight - (this.#host.hasAttribute('bar-on-top') ? 8 : BAR_HEIGHT + 16);
    const [above, below] = [box.top - top, bottom - box.bottom];
    const room = Math.floor(Math.max(above, below)) - MARGIN;
    // With less, not even the tabs would fit.
    if (room < 2 * MARGIN) return;
    panel.style.maxHeight = `${room}px`;
    if (below > above) panel.style.top = `${bottom - room}px`;
  }
}
