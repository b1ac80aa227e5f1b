import type { Entity } from '../ecs/index.ts';
import type { Bounds, Point } from '../math/index.ts';
import { clamp, lengthOf } from '../math/index.ts';
import { Blocks, type Level } from './level.ts';
import type { Blocker } from './ray.ts';
import { Ray, roundToLattice } from './ray.ts';
import { Sweep } from './sweep.ts';

/** Where a ray or a swept box was stopped. */
export interface CastHit extends Point {
  /** The unit vector that points out of the surface. For a ray that starts inside it, back along the ray. */
  normal: Point;
  /** How much of the way was free, from 0 to 1. */
  fraction: number;
  /** The same in world units. */
  distance: number;
  /** The tile or entity that was hit. A tile outside the level stands for its edge. */
  blocker: Blocker;
}

/** The hit at `fraction` of the way. With a zero normal, the normal points back along the way. */
export function hitAt(from: Point, to: Point, fraction: number, normal: Point, blocker: Blocker): CastHit {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = lengthOf(dx, dy);
  const back = length > 0 ? { x: 0 - dx / length, y: 0 - dy / length } : { x: 0, y: 0 };
  const facing = normal.x === 0 && normal.y === 0 ? back : normal;
  return {
    x: from.x + dx * fraction,
    y: from.y + dy * fraction,
    normal: facing,
    fraction,
    distance: fraction * length,
    blocker,
  };
}

/** When a segment enters and leaves a box, as shares of its length, and the normal of the side that it enters by. */
export function crossBox(from: Point, to: Point, box: Bounds): { enter: number; leave: number; normal: Point } {
  const along = (start: number, end: number, low: number, high: number): [number, number] => {
    if (start === end) return [-Infinity, start >= low && start <= high ? Infinity : -Infinity];
    const times = [(low - start) / (end - start), (high - start) / (end - start)];
    return [Math.min(...times), Math.max(...times)];
  };
  const [enterX, leaveX] = along(from.x, to.x, box.left, box.right);
  const [enterY, leaveY] = along(from.y, to.y, box.top, box.bottom);
  const enter = Math.max(enterX, enterY);
  const axis = enterX >= enterY ? 'x' : 'y';
  const normal = { x: 0, y: 0, ...(enter >= 0 && { [axis]: Math.sign(from[axis] - to[axis]) }) };
  return { enter, leave: Math.min(leaveX, leaveY), normal };
}

function boxOf(level: Level, blocker: Blocker): Bounds {
  if ('entity' in blocker) {
    const at = 4 * level.obstacles.entities.indexOf(blocker.entity);
    const [left = 0, top = 0, right = 0, bottom = 0] = level.obstacles.boxes.subarray(at, at + 4);
    return { left, top, right, bottom };
  }
  const left = level.originX + blocker.column * level.tileWidth;
  const top = level.originY + blocker.row * level.tileHeight;
  return { left, top, right: left + level.tileWidth, bottom: top + level.tileHeight };
}

/** A ray that is ready to test a segment, and the segment's ends on the lattice. */
function rayAlong(level: Level, from: Point, to: Point, mask: number): [Ray, number, number, number, number] {
  const ends = Float64Array.of(from.x, from.y, to.x, to.y);
  roundToLattice(level, ends);
  const [x0 = 0, y0 = 0, x1 = 0, y1 = 0] = ends;
  const ray = new Ray(level, mask);
  ray.focus(Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1));
  return [ray, x0, y0, x1, y1];
}

/** Whether a segment touches anything with any of `mask`. */
export function isRayBlocked(level: Level, from: Point, to: Point, mask: number): boolean {
  const [ray, x0, y0, x1, y1] = rayAlong(level, from, to, mask);
  return Boolean(ray.blocker(x0, y0, x1, y1));
}

/** The first thing with any of `mask` that a segment touches. It is the test that sight uses, so the two agree. */
export function castRay(level: Level, from: Point, to: Point, mask: number, ignore: Entity): CastHit | null {
  const [ray, x0, y0, x1, y1] = rayAlong(level, from, to, mask);
  ray.ignoreA = ignore;
  const blocker = ray.blocker(x0, y0, x1, y1);
  if (!blocker) return null;
  const touch = level.geometry?.firstTouch(ray, x0, y0, x1, y1);
  if (touch && ('entity' in blocker ? blocker.entity === touch.entity : blocker.shape !== undefined)) {
    // The ray's ends were rounded, so the place is that where the true segment meets the same wall.
    const { normal, fraction } = touch;
    const rate = (to.x - from.x) * normal.x + (to.y - from.y) * normal.y;
    const exact = ((touch.x - from.x) * normal.x + (touch.y - from.y) * normal.y) / rate;
    return hitAt(from, to, rate < 0 ? clamp(exact, 0, 1) + 0 : fraction, normal, blocker);
  }
  const { enter, normal } = crossBox(from, to, boxOf(level, blocker));
  const outside = level.bounded && !level.contains(level.columnAt(from.x), level.rowAt(from.y));
  return outside
    ? hitAt(from, to, 0, { x: 0, y: 0 }, blocker)
    : hitAt(from, to, clamp(enter, 0, 1) + 0, normal, blocker);
}

/** Whether a point is in a tile or a shape that stops movement, or outside the level. Obstacles don't count. */
export function isInWall(level: Level, point: Point): boolean {
  const { column, row } = level.cellAt(point);
  if (!level.geometry || !level.contains(column, row)) return level.isSolid(column, row);
  const hit = castRay(level, point, point, Blocks.Movement, 0);
  return hit !== null && !('entity' in hit.blocker);
}

/** Where a box that moves along a segment is stopped. It is the test that bodies move by, so the two agree. */
export function castBox(
  level: Level,
  from: Point,
  to: Point,
  half: Point,
  mask: number,
  ignore: Entity,
): CastHit | null {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const sweep = Object.assign(new Sweep(level), {
    x: from.x,
    y: from.y,
    dx,
    dy,
    halfWidth: half.x,
    halfHeight: half.y,
    mask,
    ignore,
  });
  if (!sweep.run()) return null;
  const tile = { column: sweep.hitColumn, row: sweep.hitRow, ...(sweep.hitShape >= 0 && { shape: sweep.hitShape }) };
  const blocker = sweep.hitEntity ? { entity: sweep.hitEntity } : tile;
  return hitAt(from, to, sweep.time, { x: sweep.normalX, y: sweep.normalY }, blocker);
}
