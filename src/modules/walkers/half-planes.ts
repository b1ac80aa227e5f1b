import { mix } from '../../core/math/index.ts';
import { PARALLEL } from './tuning.ts';

/**
 * Finds the velocity nearest to a wanted one, within a top speed and a list of half-planes, by
 * incremental linear programming. A half-plane that contradicts earlier ones is left out, so those that
 * matter most go first. Numbers travel in fields, where they are not boxed.
 */
export class HalfPlanes {
  wantX = 0;
  wantY = 0;
  speed = 0;
  /** The answer so far. */
  x = 0;
  y = 0;
  /** What `add` adds: the velocities whose part along this unit normal is at most `limit`. */
  normalX = 0;
  normalY = 0;
  limit = 0;
  /** The normal and the limit of each half-plane so far, up to `end`. */
  readonly lines: Float64Array;
  end = 0;

  constructor(most: number) {
    this.lines = new Float64Array(3 * most);
  }

  /** Starts afresh, from a wanted velocity that is within `speed`. */
  begin(): void {
    this.end = 0;
    this.x = this.wantX;
    this.y = this.wantY;
  }

  /** Sets the normal from one of two bodies on the same spot to the other: any way, and the opposite for the other. */
  aimByPair(own: number, other: number): void {
    const hash = mix(Math.min(own, other), Math.max(own, other));
    const x = (hash >> 16) + 0.5;
    const y = (hash << 16) >> 16;
    const length = (own < other ? 1 : -1) * Math.sqrt(x * x + y * y);
    this.normalX = x / length;
    this.normalY = y / length;
  }

  add(): void {
    const { normalX, normalY, limit } = this;
    if (limit >= this.speed || (this.x * normalX + this.y * normalY > limit && !this.#moveOntoLine())) return;
    const { lines } = this;
    lines[this.end] = normalX;
    lines[this.end + 1] = normalY;
    lines[this.end + 2] = limit;
    this.end += 3;
  }

  #moveOntoLine(): boolean {
    const { normalX, normalY, limit, speed } = this;
    if (limit < -speed) return false;
    const { lines } = this;
    // The line is limit * normal + t * (-normalY, normalX).
    let most = Math.sqrt(speed * speed - limit * limit);
    let least = -most;
    for (let at = 0; at < this.end; at += 3) {
      const slope = lines[at + 1]! * normalX - lines[at]! * normalY;
      const room = lines[at + 2]! - limit * (lines[at]! * normalX + lines[at + 1]! * normalY);
      if (slope > PARALLEL) most = Math.min(most, room / slope);
      else if (slope < -PARALLEL) least = Math.max(least, room / slope);
      else if (room < -PARALLEL) return false;
    }
    if (least > most + 1e-6) return false;
    const t = Math.max(least, Math.min(most, this.wantY * normalX - this.wantX * normalY));
    this.x = limit * normalX - t * normalY;
    this.y = limit * normalY + t * normalX;
    return true;
  }
}
