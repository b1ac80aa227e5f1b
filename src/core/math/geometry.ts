/** A position or a vector in world units. Y points down. */
export interface Point {
  x: number;
  y: number;
}

/** An axis-aligned box in world units. */
export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/**
 * A point that hot code writes again and again. Object literals share their layout with every other literal that has
 * the same keys, and once one of those holds a non-number, V8 boxes each fraction stored in any of them.
 */
export class Vector implements Point {
  x = 0;
  y = 0;
}

// Local names keep the two functions below under V8's size limit for inlining into any caller.
const sqrt = Math.sqrt;
const least = Math.min;
const most = Math.max;

/** The length of the vector (x, y): a portable `Math.hypot`. */
export function lengthOf(x: number, y: number): number {
  return sqrt(x * x + y * y);
}

/** `value`, or the nearer limit if it lies outside them. */
export function clamp(value: number, min: number, max: number): number {
  return least(most(value, min), max);
}
