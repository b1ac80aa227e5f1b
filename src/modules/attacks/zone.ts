import type { Point } from '../../core/math/index.ts';
import { clamp, cosDegrees, lengthOf, sinDegrees } from '../../core/math/index.ts';

/**
 * The ground that an attack covers: a sector of a circle, or a box that is turned to a heading. Hits and telegraphs
 * both read it, so they agree.
 */
export class Zone {
  round = false;
  /** The centre of a sector, or the middle of a box's near side. */
  x = 0;
  y = 0;
  headingX = 0;
  headingY = 0;
  /** A sector's radius, or a box's length. */
  length = 0;
  /** A box's width. */
  width = 0;
  /** A sector's full angle, in degrees. */
  arc = 0;

  /** The body that `covers` tests: its centre and half its size. */
  bodyX = 0;
  bodyY = 0;
  halfWidth = 0;
  halfHeight = 0;

  /** Makes it a whole circle about its `x` and `y`. */
  setCircle(radius: number): void {
    this.round = true;
    this.length = radius;
    this.arc = 360;
  }

  /** Whether it touches the body's box. */
  covers(): boolean {
    const { headingX, headingY } = this;
    if (!this.round) return this.#crosses(headingX, headingY, 0.5 * this.width);
    const dx = clamp(this.x, this.bodyX - this.halfWidth, this.bodyX + this.halfWidth) - this.x;
    const dy = clamp(this.y, this.bodyY - this.halfHeight, this.bodyY + this.halfHeight) - this.y;
    const distance = lengthOf(dx, dy);
    if (distance > this.length) return false;
    if (this.arc >= 360) return true;
    const cos = cosDegrees(0.5 * this.arc);
    const sin = sinDegrees(0.5 * this.arc);
    // Of a body that stands on the attacker's centre, its own centre tells the side.
    if (distance === 0) {
      const toX = this.bodyX - this.x;
      const toY = this.bodyY - this.y;
      return toX * headingX + toY * headingY >= cos * lengthOf(toX, toY);
    }
    // A box whose nearest point is outside the angle can only come in across one of the two edges.
    return (
      dx * headingX + dy * headingY >= cos * distance ||
      this.#crosses(headingX * cos - headingY * sin, headingY * cos + headingX * sin, 0) ||
      this.#crosses(headingX * cos + headingY * sin, headingY * cos - headingX * sin, 0)
    );
  }

  /** Its corners, with a curve in steps of at most 10 degrees. */
  outline(): Point[] {
    const { x, y, headingX, headingY, length, arc } = this;
    const at = (ahead: number, aside: number): Point => ({
      x: x + ahead * headingX - aside * headingY,
      y: y + ahead * headingY + aside * headingX,
    });
    const half = 0.5 * this.width;
    if (!this.round) return [at(0, -half), at(length, -half), at(length, half), at(0, half)];
    const steps = Math.max(1, Math.ceil(arc / 10));
    const curve = Array.from({ length: steps + 1 }, (_, step) => {
      const angle = arc * (step / steps - 0.5);
      return at(length * cosDegrees(angle), length * sinDegrees(angle));
    });
    return arc < 360 ? [{ x, y }, ...curve] : curve.slice(1);
  }

  /** The separating axis test of the body against a box of the zone's length along a heading. */
  #crosses(headingX: number, headingY: number, half: number): boolean {
    const { halfWidth, halfHeight } = this;
    const ahead = 0.5 * this.length;
    const dx = this.bodyX - this.x - ahead * headingX;
    const dy = this.bodyY - this.y - ahead * headingY;
    const cos = Math.abs(headingX);
    const sin = Math.abs(headingY);
    return (
      Math.abs(dx) <= halfWidth + ahead * cos + half * sin &&
      Math.abs(dy) <= halfHeight + ahead * sin + half * cos &&
      Math.abs(dx * headingX + dy * headingY) <= ahead + halfWidth * cos + halfHeight * sin &&
      Math.abs(dy * headingX - dx * headingY) <= half + halfWidth * sin + halfHeight * cos
    );
  }
}
