import { atan2Degrees, cosDegrees, lengthOf, type Point, sinDegrees } from '../../core/math/index.ts';
import { Blocks, type Level, Sweep } from '../../core/space/index.ts';
import { lookFrom, type Observer } from './check-sight.ts';

/** Degrees between rays on an open arc. The chord then strays by 0.015% of the range. */
const ARC_STEP = 2;
/** Degrees within which the edge of a shadow is found. */
const FINEST = 0.002;
/** How far an unlimited cone is drawn in open space, in world units. */
const HORIZON = 1e6;

interface Spoke extends Point {
  /** Degrees from the heading. */
  angle: number;
  /** Whether it ends on the cone's arc. If not, the normal and the offset along it identify its flat wall. */
  onArc: boolean;
  normalX: number;
  normalY: number;
  offset: number;
}

function sameSurface(a: Spoke, b: Spoke): boolean {
  if (a.onArc || b.onArc) return a.onArc === b.onArc;
  return a.normalX === b.normalX && a.normalY === b.normalY && a.offset === b.offset;
}

/** The corners near the eye at which a shadow can begin or a wall can turn. */
function cornersNear(level: Level, { x, y }: Point, reach: number): Point[] {
  const corners = level.geometry?.cornersNear(level, { x, y }, reach, Blocks.Sight) ?? [];
  const opaque = (column: number, row: number): number =>
    level.cells[level.cellIndex(column, row)]! & Blocks.Sight ? 1 : 0;
  const [lastColumn, lastRow] = [
    Math.min(level.width, level.columnAt(x + reach)),
    Math.min(level.height, level.rowAt(y + reach)),
  ];
  for (let row = Math.max(0, level.rowAt(y - reach)); row <= lastRow; row++) {
    for (let column = Math.max(0, level.columnAt(x - reach)); column <= lastColumn; column++) {
      const flat =
        opaque(column - 1, row - 1) + opaque(column, row) === opaque(column, row - 1) + opaque(column - 1, row);
      if (!flat)
        corners.push({ x: level.originX + column * level.tileWidth, y: level.originY + row * level.tileHeight });
    }
  }
  const { obstacles } = level;
  const count = obstacles.gather(x - reach, y - reach, x + reach, y + reach, Blocks.Sight);
  for (const box of obstacles.found.subarray(0, count)) {
    for (const side of [0, 2]) {
      for (const end of [1, 3])
        corners.push({ x: obstacles.boxes[4 * box + side]!, y: obstacles.boxes[4 * box + end]! });
    }
  }
  return corners.filter((corner) => lengthOf(corner.x - x, corner.y - y) <= reach);
}

/**
 * What an observer sees, as a triangle fan: the eye, then the rim clockwise. It is a polygon too. A point
 * is inside it when `checkSight` sees a target of radius 0 there. An eye inside a wall gives no points.
 */
export function sightCone(level: Level, observer: Observer): Point[] {
  const { look, sight } = lookFrom(level, observer);
  const eye = { x: look.eyeX, y: look.eyeY };
  if (Object.assign(look, { targetX: eye.x, targetY: eye.y }).count(1) === 0) return [];
  const sweep = Object.assign(new Sweep(level), { ...eye, mask: Blocks.Sight, ignore: look.ray.ignoreA });
  const facing = atan2Degrees(look.headingY, look.headingX);
  const far = Math.min(HORIZON, Math.max(look.range, sight.nearRadius));
  const corners = cornersNear(level, eye, far).map(
    ({ x, y }) => ((atan2Degrees(y - eye.y, x - eye.x) - facing + 540) % 360) - 180,
  );

  const cast = (angle: number, reach: number): Spoke => {
    sweep.dx = reach * cosDegrees(facing + angle);
    sweep.dy = reach * sinDegrees(facing + angle);
    const stopped = sweep.run();
    const end = { x: eye.x + sweep.dx * sweep.time, y: eye.y + sweep.dy * sweep.time };
    const { normalX, normalY } = sweep;
    const offset = Math.round(64 * (normalX * end.x + normalY * end.y));
    return { x: end.x, y: end.y, angle, onArc: !stopped, normalX, normalY, offset };
  };
  const between = (a: Spoke, b: Spoke, reach: number): Spoke[] => {
    if (sameSurface(a, b) || b.angle - a.angle <= FINEST) return [];
    const middle = cast((a.angle + b.angle) / 2, reach);
    return [...between(a, middle, reach), middle, ...between(middle, b, reach)];
  };
  // Plain loops, since the debugger draws fifty cones a frame and flatMap and spreads take longer than the rays.
  const sector = (from: number, to: number, reach: number): Point[] => {
    const steps = Math.max(1, Math.ceil((to - from) / ARC_STEP));
    const even: number[] = [];
    for (let i = 0; i <= steps; i++) even.push(from + ((to - from) * i) / steps);
    const angles = even.slice();
    for (const corner of corners) {
      for (const angle of [corner - FINEST / 2, corner + FINEST / 2])
        if (angle > from && angle < to) angles.push(angle);
    }
    const spokes: Spoke[] = [];
    for (const angle of Float64Array.from(angles).sort()) {
      const [last, spoke] = [spokes.at(-1), cast(angle, reach)];
      if (last && !sameSurface(last, spoke)) spokes.push(...between(last, spoke, reach));
      spokes.push(spoke);
    }
    const points: Point[] = [];
    for (let i = 0; i < spokes.length; i++) {
      const spoke = spokes[i]!;
      const isEnd =
        i === 0 ||
        i === spokes.length - 1 ||
        !sameSurface(spokes[i - 1]!, spoke) ||
        !sameSurface(spoke, spokes[i + 1]!);
      if (isEnd || (spoke.onArc && even.includes(spoke.angle))) points.push({ x: spoke.x, y: spoke.y });
    }
    return points;
  };

  const half = sight.fov / 2;
  const near = Math.min(HORIZON, sight.nearRadius);
  if (near === 0 || half === 180) return [eye, ...sector(-half, half, far)];
  return [eye, ...sector(-180, -half, near), ...sector(-half, half, far), ...sector(half, 180, near)];
}
