import type { Bounds, Point } from '../core/math/index.ts';
import type { Level } from '../core/space/index.ts';
import type { World } from '../core/world/index.ts';
import { mapBounds } from '../modules/layouts/index.ts';

export type ToScreen = (point: Point) => Point;

/** Samples lie far apart, so that a host that rounds to whole pixels still gives its true scale. */
const SPAN = 4096;

/** A host's camera for one frame, as a matrix that can be inverted. */
export class Projection {
  /** The matrix as plain numbers, since each read of a DOMMatrix calls into the browser. */
  readonly #forward: Readonly<Record<'a' | 'b' | 'c' | 'd' | 'e' | 'f', number>>;
  readonly #backward: DOMMatrix;

  constructor(toScreen: ToScreen) {
    const origin = { ...toScreen({ x: 0, y: 0 }) };
    const axis = (x: number, y: number): number[] => {
      const end = toScreen({ x, y });
      return [(end.x - origin.x) / SPAN, (end.y - origin.y) / SPAN];
    };
    const matrix = new DOMMatrix([...axis(SPAN, 0), ...axis(0, SPAN), origin.x, origin.y]);
    const { a, b, c, d, e, f } = matrix;
    this.#forward = { a, b, c, d, e, f };
    this.#backward = matrix.inverse();
  }

  /** Pixels in a world unit. It is 0 or NaN while the game has no size. */
  get scale(): number {
    const { a, b, c, d, e, f } = this.#forward;
    return Number.isFinite(e + f) ? Math.sqrt(Math.abs(a * d - b * c)) : NaN;
  }

  readonly toScreen = ({ x, y }: Point): Point => {
    const { a, b, c, d, e, f } = this.#forward;
    return { x: a * x + c * y + e, y: b * x + d * y + f };
  };

  toWorld(point: Point): Point {
    const { x, y } = this.#backward.transformPoint(point);
    return { x, y };
  }

  /** The part of the world that a screen of this size shows. */
  view(width: number, height: number): Bounds {
    const corners = [0, width].flatMap((x) => [0, height].map((y) => this.toWorld({ x, y })));
    const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
  }
}

/** The level, or in open space the box round the bodies. */
export function extentOf({ level, sim }: World): Bounds {
  const { originX: left, originY: top } = level;
  if (level.bounded) {
    return { left, top, right: left + level.width * level.tileWidth, bottom: top + level.height * level.tileHeight };
  }
  const { fields, table } = sim.transforms;
  const reach = (values: Float32Array, most: (a: number, b: number) => number): number =>
    values.subarray(0, table.count).reduce((a, b) => most(a, b), 0);
  const [x, y] = [fields.x, fields.y];
  return {
    left: reach(x, Math.min) - 80,
    top: reach(y, Math.min) - 80,
    right: reach(x, Math.max) + 80,
    bottom: reach(y, Math.max) + 80,
  };
}

/** The debugger's own camera, for a replay: it fits an extent into a room on screen, and then pans and zooms. */
export class Camera {
  readonly #level: Level;
  /** In the level's picture. */
  readonly #extent: Bounds;
  #zoom = 1;
  #pan: Point = { x: 0, y: 0 };
  #room: Bounds = { left: 0, top: 0, right: 1, bottom: 1 };

  constructor(extent: Bounds, level: Level) {
    this.#level = level;
    this.#extent = mapBounds(extent, (point) => level.project(point));
  }

  within(room: Bounds): ToScreen {
    this.#room = room;
    const { left, top, right, bottom } = this.#extent;
    const fit = Math.min((room.right - room.left) / (right - left), (room.bottom - room.top) / (bottom - top));
    const scale = Math.max(fit, 1e-9) * this.#zoom;
    return (point) => {
      const { x, y } = this.#level.project(point);
      return {
        x: (x - (left + right) / 2) * scale + (room.left + room.right) / 2 + this.#pan.x,
        y: (y - (top + bottom) / 2) * scale + (room.top + room.bottom) / 2 + this.#pan.y,
      };
    };
  }

  move(x: number, y: number): void {
    this.#pan = { x: this.#pan.x + x, y: this.#pan.y + y };
  }

  /** Zooms and keeps what is at a point of the screen there. */
  zoomAt({ x, y }: Point, factor: number): void {
    const { left, top, right, bottom } = this.#room;
    const zoom = Math.min(Math.max(this.#zoom * factor, 0.5), 200);
    const change = 1 - zoom / this.#zoom;
    this.move((x - (left + right) / 2 - this.#pan.x) * change, (y - (top + bottom) / 2 - this.#pan.y) * change);
    this.#zoom = zoom;
  }
}
