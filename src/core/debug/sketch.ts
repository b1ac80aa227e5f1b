import type { Interpolation, Simulation } from '../../core/bodies/index.ts';
import { type Store, slotOf } from '../../core/ecs/index.ts';
import type { Bounds, Point } from '../../core/math/index.ts';
import type { OverlayGeometry, OverlayStyle, World } from '../../core/world/index.ts';
import type { Overlay, OverlayLayer } from './shapes.ts';

/** An overlay in the making: what is in view, who is selected, and the shapes so far. */
export class Sketch {
  readonly overlay: Overlay = { shapes: [], limited: [] };
  readonly world: World;
  readonly sim: Simulation;
  readonly view: Bounds;
  /** The slot of the selected entity, or -1. */
  readonly selected: number;
  readonly limit: number;
  layer: OverlayLayer = 'tiles';
  readonly #interpolation: Interpolation;

  constructor(world: World, view: Bounds, selected: number, limit: number) {
    this.world = world;
    this.sim = world.sim;
    this.view = view;
    this.selected = world.isAlive(selected) && world.sim.transforms.has(slotOf(selected)) ? slotOf(selected) : -1;
    this.limit = limit;
    this.#interpolation = world.sim.interpolation;
  }

  /** The columns and rows of the tiles in view, each from the first up to the last. */
  get tilesInView(): [number, number, number, number] {
    const {
      view,
      sim: { level },
    } = this;
    return [
      Math.max(0, level.columnAt(view.left)),
      Math.max(0, level.rowAt(view.top)),
      Math.min(level.width - 1, level.columnAt(view.right)),
      Math.min(level.height - 1, level.rowAt(view.bottom)),
    ];
  }

  /** Where a body is drawn, which during `update` is between its last two ticks. */
  at(slot: number): Point {
    return { x: this.#interpolation.xOf(slot), y: this.#interpolation.yOf(slot) };
  }

  /** Whether anything within `reach` of a point may be in view. */
  shows(x: number, y: number, reach = 0): boolean {
    const { left, top, right, bottom } = this.view;
    return x + reach >= left && x - reach <= right && y + reach >= top && y - reach <= bottom;
  }

  /** Whether the box round some points meets the view. */
  showsAny(points: readonly Point[]): boolean {
    const { left, top, right, bottom } = this.view;
    const across = points.some(({ x }) => x >= left) && points.some(({ x }) => x <= right);
    return across && points.some(({ y }) => y >= top) && points.some(({ y }) => y <= bottom);
  }

  /**
   * Offers each body with a component to `draw`, which tells whether it drew anything, until `most` have
   * been drawn. The selected one comes first, so it is never left out. With `reachOf`, only those within that of the
   * view are offered.
   */
  each(store: Store, most: number, draw: (slot: number) => boolean, reachOf?: (slot: number) => number): void {
    const { selected, sim } = this;
    const { x, y } = sim.transforms.fields;
    const { shapes } = this.overlay;
    const isNear = (slot: number): boolean => !reachOf || this.shows(x[slot]!, y[slot]!, reachOf(slot));
    let drawn = selected >= 0 && store.has(selected) && isNear(selected) && draw(selected) ? 1 : 0;
    for (let word = 0; word < store.members.count; word++) {
      let left = store.members.fields.bits[word]! & sim.transforms.members.fields.bits[word]!;
      for (; left !== 0; left &= left - 1) {
        const slot = 32 * word + 31 - Math.clz32(left & -left);
        const before = shapes.length;
        if (slot === selected || !isNear(slot) || !draw(slot) || ++drawn <= most) continue;
        shapes.length = before;
        this.overflow();
        return;
      }
    }
  }

  /** The same for those within `reachOf` the view, for whom `draw` always draws. */
  eachNear(store: Store, most: number, reachOf: (slot: number) => number, draw: (slot: number) => void): void {
    const drawAlways = (slot: number): boolean => {
      draw(slot);
      return true;
    };
    this.each(store, most, drawAlways, reachOf);
  }

  overflow(): void {
    if (!this.overlay.limited.includes(this.layer)) this.overlay.limited.push(this.layer);
  }

  add(slot: number, geometry: OverlayGeometry, style: OverlayStyle): void {
    const entity = slot < 0 ? 0 : this.sim.ecs.handleAt(slot);
    this.overlay.shapes.push({ layer: this.layer, entity, ...geometry, ...style });
  }

  /** Adds a line if it may be in view, and tells whether it did. */
  line(slot: number, points: Point[], color: number, stroke: number, dashed = false): boolean {
    const shown = points.length > 1 && this.showsAny(points);
    if (shown) this.add(slot, { type: 'line', points }, { color, fill: 0, stroke, dashed });
    return shown;
  }

  /** Adds a marker if it is in view, and tells whether it did. */
  marker(slot: number, { x, y }: Point, symbol: 'dot' | 'cross' | 'diamond', size: number, color: number): boolean {
    const shown = this.shows(x, y);
    if (shown) this.add(slot, { type: 'marker', x, y, symbol, size }, { color, fill: 0.85, stroke: 1 });
    return shown;
  }
}
