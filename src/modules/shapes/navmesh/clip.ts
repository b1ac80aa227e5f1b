import type { Bounds, Point } from '../../../core/math/index.ts';

/** The inside of each of a window's four sides: an axis, a limit, and which way from it. */
const sidesOf = ({ left, top, right, bottom }: Bounds) =>
  [
    ['x', left, 1],
    ['x', right, -1],
    ['y', top, 1],
    ['y', bottom, -1],
  ] as const;

function crossing(a: Point, b: Point, axis: 'x' | 'y', limit: number): Point {
  const share = (limit - a[axis]) / (b[axis] - a[axis]);
  return axis === 'x' ? { x: limit, y: a.y + share * (b.y - a.y) } : { x: a.x + share * (b.x - a.x), y: limit };
}

/** The part of a polygon within a window, by Sutherland and Hodgman's method. It keeps the winding of every point. */
export function clipPolygon(polygon: Point[], window: Bounds): Point[] {
  let points = polygon;
  for (const [axis, limit, way] of sidesOf(window)) {
    const inside = (point: Point): boolean => (point[axis] - limit) * way >= 0;
    if (points.every(inside)) continue;
    const kept: Point[] = [];
    let before = points.at(-1)!;
    for (const point of points) {
      if (inside(point) !== inside(before)) kept.push(crossing(before, point, axis, limit));
      if (inside(point)) kept.push(point);
      before = point;
    }
    points = kept;
  }
  return points;
}

/** The part of a segment within a window, if it has any. */
export function clipSegment(from: Point, to: Point, window: Bounds): [Point, Point] | undefined {
  const ends: [Point, Point] = [from, to];
  for (const [axis, limit, way] of sidesOf(window)) {
    const [first, second] = [(ends[0][axis] - limit) * way < 0, (ends[1][axis] - limit) * way < 0];
    if (first && second) return undefined;
    if (first || second) ends[first ? 0 : 1] = crossing(from, to, axis, limit);
  }
  return ends;
}
