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

/** The length of the vector (x, y): a portable `Math.hypot`. */
export function lengthOf(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

/** `value`, or the nearer limit if it lies outside them. */
export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}
