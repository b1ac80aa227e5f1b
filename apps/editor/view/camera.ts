import { signal } from '@preact/signals';
import type { Level, Point } from 'foecraft';

const FARTHEST = 1 / 512;
const NEAREST = 32;
/** CSS pixels left round a level that is fitted to the view. */
const MARGIN = 28;

/** A rectangle in world units, or in the pixels of a level's picture. */
export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export function overlap(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** The box round a box whose corners have been moved. */
function moveBox({ left, top, right, bottom }: Box, move: (point: Point) => Point): Box {
  const corners = [left, right].flatMap((x) => [top, bottom].map((y) => move({ x, y })));
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

/** Which part of the world the view shows. Screen points are CSS pixels from the view's top-left corner. */
export class Camera {
  /** The point of the level's picture at that corner, and CSS pixels to one of the picture's. */
  readonly view = signal({ x: 0, y: 0, zoom: 1 });
  readonly size = signal({ width: 0, height: 0 });

  readonly #level: () => Level;

  constructor(level: () => Level) {
    this.#level = level;
  }

  get zoom(): number {
    return this.view.value.zoom;
  }

  /** The part of the picture that is in view. */
  get box(): Box {
    const { x, y, zoom } = this.view.value;
    return { left: x, top: y, right: x + this.size.value.width / zoom, bottom: y + this.size.value.height / zoom };
  }

  /** A box of the world that holds all that is in view. */
  get ground(): Box {
    return moveBox(this.box, (point) => this.#level().unproject(point));
  }

  toWorld(screen: Point): Point {
    const { x, y, zoom } = this.view.value;
    return this.#level().unproject({ x: x + screen.x / zoom, y: y + screen.y / zoom });
  }

  toScreen(world: Point): Point {
    const { x, y, zoom } = this.view.value;
    const drawn = this.#level().project(world);
    return { x: (drawn.x - x) * zoom, y: (drawn.y - y) * zoom };
  }

  /** Slides the world by screen pixels. */
  pan(dx: number, dy: number): void {
    const { x, y, zoom } = this.view.value;
    this.view.value = { x: x - dx / zoom, y: y - dy / zoom, zoom };
  }

  /** Zooms so that the world point under `about` stays there. Default: the middle of the view. */
  zoomBy(factor: number, about: Point = { x: this.size.value.width / 2, y: this.size.value.height / 2 }): void {
    const fixed = this.#level().project(this.toWorld(about));
    const zoom = Math.min(NEAREST, Math.max(FARTHEST, this.zoom * factor));
    this.view.value = { x: fixed.x - about.x / zoom, y: fixed.y - about.y / zoom, zoom };
  }

  centreOn(point: Point, zoom = this.zoom): void {
    const { x, y } = this.#level().project(point);
    const { width, height } = this.size.value;
    this.view.value = { x: x - width / 2 / zoom, y: y - height / 2 / zoom, zoom };
  }

  /** Brings a point into view, near enough to see what stands there. */
  reveal(point: Point): void {
    const { x, y } = this.#level().project(point);
    const margin = MARGIN / this.zoom;
    const { left, top, right, bottom } = this.box;
    const inside = x > left + margin && x < right - margin && y > top + margin && y < bottom - margin;
    if (!inside || this.zoom < 0.5) this.centreOn(point, this.zoom < 0.5 ? 1.5 : this.zoom);
  }

  fit(left: number, top: number, width: number, height: number): void {
    const room = this.size.value;
    const drawn = moveBox({ left, top, right: left + width, bottom: top + height }, (point) =>
      this.#level().project(point),
    );
    const [across, down] = [drawn.right - drawn.left, drawn.bottom - drawn.top];
    const zoom = Math.min((room.width - 2 * MARGIN) / across, (room.height - 2 * MARGIN) / down, 6);
    this.centreOn({ x: left + width / 2, y: top + height / 2 }, Math.max(FARTHEST, zoom));
  }
}
