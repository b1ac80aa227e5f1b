import type Phaser from 'phaser';
import type { Bounds, Point } from '../core/math/index.ts';

type Camera = Phaser.Cameras.Scene2D.Camera;

/** A camera moves as it is rendered, after the overlay is drawn, so this share of its view is added all round. */
const MARGIN = 0.25;

/** The box round what some cameras show. */
export function viewOf(cameras: readonly Camera[]): Bounds {
  const corners = cameras.flatMap((camera) =>
    [-MARGIN, 1 + MARGIN].flatMap((across) =>
      [-MARGIN, 1 + MARGIN].map((down) =>
        camera.getWorldPoint(camera.x + across * camera.width, camera.y + down * camera.height),
      ),
    ),
  );
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

/** Where a point of the world is in the game's pixels. The matrices differ by version, so it inverts `getWorldPoint`. */
export function project(camera: Camera, point: Point): Point {
  const origin = camera.getWorldPoint(0, 0);
  const across = camera.getWorldPoint(1, 0).subtract(origin);
  const down = camera.getWorldPoint(0, 1).subtract(origin);
  const [x, y, area] = [point.x - origin.x, point.y - origin.y, across.cross(down)];
  return { x: (x * down.y - y * down.x) / area, y: (y * across.x - x * across.y) / area };
}
