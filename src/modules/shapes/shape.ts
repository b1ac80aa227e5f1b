import {
  checkBoolean,
  checkInteger,
  checkKeys,
  checkNumber,
  checkPositive,
  clamp,
  cosDegrees,
  FoecraftError,
  show,
  sinDegrees,
} from '../../core/math/index.ts';
import { Blocks, checkCost, type LevelShape } from '../../core/space/index.ts';

/** The left and top of a box, and its size, in world units. */
export type Rectangle = readonly [x: number, y: number, width: number, height: number];

/** A polygon, a thin wall, a box or an ellipse. Give one of `points`, `box` and `ellipse`. */
export interface ShapeOptions {
  /** Corners as `[x, y]`, in either winding. The polygon may be concave, and may cross itself. */
  points?: readonly (readonly number[])[];
  /** `[x, y, width, height]`. */
  box?: readonly number[];
  /** The box that the ellipse fills. It becomes a polygon of 8 to 64 sides. */
  ellipse?: readonly number[];
  /** Degrees clockwise that a box or an ellipse is turned about its centre. Default 0. */
  rotation?: number;
  /** False makes a thin wall along the points. Default true. */
  closed?: boolean;
  /** What it stops, as `Blocks` flags. Default: everything, or nothing if it has a `cost`. */
  blocks?: number;
  /** What crossing it costs a path, from 0.01 to 1,000. It goes to the cells whose centres it covers. */
  cost?: number;
}

/** Coordinates are kept this near the origin, where a 32-bit position is still exact to one unit. */
const FARTHEST = 1 << 24;

type Corner = readonly [number, number];

const checkCoordinate = (what: string, value: unknown): number => checkNumber(what, value, -FARTHEST, FARTHEST) + 0;

export function checkRectangle(what: string, value: unknown): Rectangle {
  if (!Array.isArray(value) || value.length !== 4) {
    throw new FoecraftError(`${what} must be [x, y, width, height], but is ${show(value)}.`);
  }
  const [x, y, width, height] = Array.from(value, (item, i) => checkCoordinate(`${what}[${i}]`, item));
  return [x!, y!, checkPositive(`${what}: the width`, width), checkPositive(`${what}: the height`, height)];
}

export function checkPoints(what: string, points: unknown, closed: boolean): Corner[] {
  if (!Array.isArray(points) || points.length < 2) {
    const example = closed ? '[[0, 0], [90, 20], [40, 70]]' : '[[0, 0], [90, 20]]';
    throw new FoecraftError(`${what} must be a list of corners, such as ${example}, but is ${show(points)}.`);
  }
  return Array.from(points, (point: unknown, i) => {
    if (!Array.isArray(point) || point.length !== 2) {
      throw new FoecraftError(`${what}[${i}] must be [x, y], but is ${show(point)}.`);
    }
    return [checkCoordinate(`${what}[${i}][0]`, point[0]), checkCoordinate(`${what}[${i}][1]`, point[1])];
  });
}

/** Lays corners that run from -1 to 1 over a box, and turns them about its centre. */
function laidOver([x, y, width, height]: Rectangle, rotation: number, corners: readonly Corner[]): Corner[] {
  const [cosine, sine] = [cosDegrees(rotation), sinDegrees(rotation)];
  return corners.map(([u, v]) => {
    if (rotation === 0) return [x + ((u + 1) / 2) * width, y + ((v + 1) / 2) * height];
    const [across, down] = [(u * width) / 2, (v * height) / 2];
    return [x + width / 2 + across * cosine - down * sine, y + height / 2 + across * sine + down * cosine];
  });
}

function cornersOf(what: string, shape: ShapeOptions, closed: boolean): Corner[] {
  const given = (['points', 'box', 'ellipse'] as const).filter((key) => shape[key] !== undefined);
  const [key] = given;
  if (!key || given.length > 1) throw new FoecraftError(`${what} needs exactly one of "points", "box" and "ellipse".`);
  if (key === 'points') {
    if (shape.rotation) throw new FoecraftError(`${what}: "rotation" turns a "box" or an "ellipse", not "points".`);
    return checkPoints(`${what}: points`, shape.points, closed);
  }
  const box = checkRectangle(`${what}: ${key}`, shape[key]);
  const sides = 4 * clamp(Math.ceil(Math.sqrt(Math.max(box[2], box[3]) / 2)), 2, 16);
  const corners: Corner[] =
    key === 'box'
      ? [0, 1, 2, 3].map((i) => [i % 3 ? 1 : -1, i < 2 ? -1 : 1])
      : Array.from({ length: sides }, (_, i) => [cosDegrees((360 * i) / sides), sinDegrees((360 * i) / sides)]);
  const outline = laidOver(box, checkNumber(`${what}: rotation`, shape.rotation ?? 0), corners);
  return closed ? outline : [...outline, outline[0]!];
}

/** Checks a shape, and gives it as a polygon or a thin wall. */
export function readShape(what: string, shape: ShapeOptions): LevelShape {
  checkKeys(what, shape, ['points', 'box', 'ellipse', 'rotation', 'closed', 'blocks', 'cost']);
  const closed = checkBoolean(`${what}: closed`, shape.closed ?? true);
  const points = cornersOf(what, shape, closed);
  const fallback = shape.cost === undefined ? Blocks.Everything : Blocks.Nothing;
  const blocks = checkInteger(`${what}: blocks`, shape.blocks ?? fallback, 0, Blocks.Everything);
  if (shape.cost === undefined) return { points, closed, blocks };
  if (!closed) throw new FoecraftError(`${what} is a thin wall, which has no inside to give a "cost". Close it.`);
  return { points, closed, blocks, cost: checkCost(`${what}: cost`, shape.cost) };
}
