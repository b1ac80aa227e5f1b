import { checkNumber, checkPair, FoecraftError, type Point, show } from '../../core/math/index.ts';

/** Refuses anything but an object with finite `x` and `y`. */
export function checkPoint(what: string, point: Point): void {
  if (typeof point !== 'object' || point === null || Array.isArray(point)) {
    throw new FoecraftError(`${what} must be a point, such as { x: 24, y: 40 }, but is ${show(point)}.`);
  }
  checkNumber(`${what}: x`, point.x);
  checkNumber(`${what}: y`, point.y);
}

/** The half-width and half-height of the body that `radius` or `size` gives. `whose` begins each error. */
export function checkBody(
  whose: string,
  body: { radius?: number; size?: readonly [number, number] },
): [number, number] {
  if (body.size === undefined) {
    const radius = checkNumber(`${whose} radius`, body.radius ?? 0, 0);
    return [radius, radius];
  }
  if (body.radius !== undefined) throw new FoecraftError(`${whose} options have both "radius" and "size". Keep one.`);
  const [width, height] = checkPair(`${whose} size`, body.size);
  return [checkNumber(`${whose} size: width`, width, 0) / 2, checkNumber(`${whose} size: height`, height, 0) / 2];
}
