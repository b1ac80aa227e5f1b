import { checkNumber, FoecraftError, type Point, show } from '../../core/math/index.ts';

/** Refuses anything but an object with finite `x` and `y`. */
export function checkPoint(what: string, point: Point): void {
  if (typeof point !== 'object' || point === null || Array.isArray(point)) {
    throw new FoecraftError(`${what} must be a point, such as { x: 24, y: 40 }, but is ${show(point)}.`);
  }
  checkNumber(`${what}: x`, point.x);
  checkNumber(`${what}: y`, point.y);
}
