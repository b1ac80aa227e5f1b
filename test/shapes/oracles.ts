import fc from 'fast-check';

export const SIDE = 160;
export const bounds = [0, 0, SIDE, SIDE];

const cross = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

export const edgesOf = ({ points, closed = true }) =>
  points.map((point, i) => [points.at(i - 1), point]).slice(closed ? 0 : 1);

/** Whether two closed segments share a point. It is exact for whole numbers. */
export function segmentsTouch(a, b, c, d) {
  const apart = (axis) =>
    Math.max(a[axis], b[axis]) < Math.min(c[axis], d[axis]) || Math.max(c[axis], d[axis]) < Math.min(a[axis], b[axis]);
  return !apart(0) && !apart(1) && cross(a, b, c) * cross(a, b, d) <= 0 && cross(c, d, a) * cross(c, d, b) <= 0;
}

export function holds(shape, point) {
  if (shape.closed === false) return false;
  const turns = edgesOf(shape).map(([a, b]) => {
    if (a[1] > point[1] === b[1] > point[1]) return 0;
    return Math.sign(cross(a, b, point)) === Math.sign(b[1] - a[1]) ? Math.sign(b[1] - a[1]) : 0;
  });
  return turns.reduce((sum, turn) => sum + turn, 0) !== 0;
}

/** Tries every edge. */
export const rayTouches = (shapes, from, to) =>
  shapes.some((shape) => holds(shape, from) || edgesOf(shape).some(([a, b]) => segmentsTouch(from, to, a, b)));

/** Whether a box that moves from `from` to `to` ever touches a shape, or leaves the bounds. */
export function boxTouches(shapes, from, to, [halfX, halfY]) {
  const outside = ([x, y]) => x < halfX || y < halfY || x > SIDE - halfX || y > SIDE - halfY;
  if (outside(from) || outside(to)) return true;
  const separates = (a, b, [x, y]) => {
    const along = (point) => point[0] * x + point[1] * y;
    const reach = Math.abs(x) * halfX + Math.abs(y) * halfY;
    return (
      Math.min(along(a), along(b)) > Math.max(along(from), along(to)) + reach ||
      Math.max(along(a), along(b)) < Math.min(along(from), along(to)) - reach
    );
  };
  const normal = (a, b) => [b[1] - a[1], a[0] - b[0]];
  const meets = ([a, b]) => ![[1, 0], [0, 1], normal(a, b), normal(from, to)].some((axis) => separates(a, b, axis));
  return shapes.some((shape) => edgesOf(shape).some(meets) || holds(shape, from));
}

/** The length of the shortest way for a box, over the graph of every corner that sees another. */
export function shortestLength(shapes, from, to, [halfX, halfY]) {
  // A box may touch a wall and a point may not, so the tested box is a hair smaller, and corners lie a hair outside it.
  const tested = [Math.max(halfX - 1e-7, 1e-7), Math.max(halfY - 1e-7, 1e-7)];
  const [outX, outY] = [Math.max(halfX, 2e-7), Math.max(halfY, 2e-7)];
  const corners = shapes
    .flatMap(({ points }) => points)
    .flatMap(([x, y]) => [-1, 1].flatMap((u) => [-1, 1].map((v) => [x + u * outX, y + v * outY])))
    .filter((corner) => !boxTouches(shapes, corner, corner, tested));
  const nodes = [from, to, ...corners];
  const lengths = nodes.map((_, i) => (i === 0 ? 0 : Infinity));
  for (const open = new Set(nodes.keys()); open.size > 0; ) {
    const near = [...open].reduce((a, b) => (lengths[b] < lengths[a] ? b : a));
    if (near === 1 || lengths[near] === Infinity) break;
    open.delete(near);
    for (const far of open) {
      const length = lengths[near] + Math.hypot(nodes[far][0] - nodes[near][0], nodes[far][1] - nodes[near][1]);
      if (length < lengths[far] && !boxTouches(shapes, nodes[near], nodes[far], tested)) lengths[far] = length;
    }
  }
  return lengths[1];
}

/** Shapes near one another, with corners on multiples of `step`. A large step gives shared edges and repeated points. */
const shapesOn = (step) => {
  const within = (least, most) => fc.integer({ min: least / step, max: most / step }).map((n) => n * step);
  const offset = fc.tuple(within(-32, 32), within(-32, 32));
  const shape = fc
    .tuple(within(0, SIDE), within(0, SIDE), fc.array(offset, { minLength: 2, maxLength: 6 }), fc.nat(3))
    .map(([x, y, offsets, kind]) => ({ points: offsets.map(([u, v]) => [x + u, y + v]), closed: kind > 0 }));
  return fc.noBias(fc.array(shape, { minLength: 1, maxLength: 10 }));
};

export const anyShapes = fc.oneof(shapesOn(16), shapesOn(8), shapesOn(1), shapesOn(1 / 1024));

/** A point inside the bounds, on multiples of `step`. */
export const pointOn = (step) => {
  const coordinate = fc.noBias(fc.integer({ min: 1, max: SIDE / step - 1 })).map((n) => n * step);
  return fc.tuple(coordinate, coordinate);
};

/** Each wall tile as a box. */
export const tilesAsShapes = (rows) => ({
  bounds: [0, 0, 16 * rows[0].length, 16 * rows.length],
  shapes: rows.flatMap((row, y) =>
    [...row].flatMap((tile, x) => (tile === '#' ? [{ box: [16 * x, 16 * y, 16, 16] }] : [])),
  ),
});
