import { Sweep } from './sweep.ts';

/** A sweep that goes on along whatever it meets. `slide` leaves the box's new centre in `x` and `y`. */
export class Slide extends Sweep {
  /** Whether the move was cut short on each axis. */
  stoppedX = false;
  stoppedY = false;
  /** Whether it ended sliding along a slanted wall, whose normal is then the sweep's. */
  slanted = false;
  /** Shifts worth trying along x, then along y, to get out of a wall. */
  readonly #shifts = new Float64Array(10);

  slide(): void {
    const { dx, dy } = this;
    const { geometry } = this.level;
    if (this.overlaps() && !geometry?.pushOut(this)) this.#pushOut();
    this.dx = dx;
    this.dy = dy;
    this.stoppedX = this.stoppedY = this.slanted = false;
    if (geometry) geometry.slide(this);
    else this.#slideOnAxes();
  }

  #slideOnAxes(): void {
    const { dx, dy } = this;
    if (!this.#advance()) return;
    const restX = dx * (1 - this.time);
    const restY = dy * (1 - this.time);
    const hitX = this.hitAxis === 'x';
    this.dx = hitX ? 0 : restX;
    this.dy = hitX ? restY : 0;
    const stoppedAlong = this.#advance();
    let stoppedAcross = true;
    if (stoppedAlong && this.time === 0) {
      // The first hit may have been only the corner of the next box in a flat wall.
      this.dx = hitX ? restX : 0;
      this.dy = hitX ? 0 : restY;
      stoppedAcross = this.#advance();
    }
    this.stoppedX = hitX ? stoppedAcross : stoppedAlong;
    this.stoppedY = hitX ? stoppedAlong : stoppedAcross;
  }

  #advance(): boolean {
    const stopped = this.run();
    this.x += this.dx * this.time;
    this.y += this.dy * this.time;
    return stopped;
  }

  /** Takes the shortest way out of what the box overlaps, if an edge is near, so it cannot walk on through. */
  #pushOut(): void {
    const { x, y } = this;
    const shifts = this.#shifts;
    this.#listShifts();
    let best = -1;
    let shortest = Infinity;
    for (let pair = 1; pair < 25; pair++) {
      this.dx = shifts[pair % 5]!;
      this.dy = shifts[5 + Math.floor(pair / 5)]!;
      const length = this.dx * this.dx + this.dy * this.dy;
      this.x = x + this.dx;
      this.y = y + this.dy;
      if (length >= shortest || this.overlaps()) continue;
      this.x = x;
      this.y = y;
      if (this.run() && this.time < 0.999) continue;
      best = pair;
      shortest = length;
    }
    this.x = best < 0 ? x : x + shifts[best % 5]!;
    this.y = best < 0 ? y : y + shifts[5 + Math.floor(best / 5)]!;
  }

  #listShifts(): void {
    const { level } = this;
    const left = this.x - this.halfWidth;
    const right = this.x + this.halfWidth;
    const top = this.y - this.halfHeight;
    const bottom = this.y + this.halfHeight;
    const shifts = this.#shifts.fill(0);
    shifts[1] = level.originX + level.columnAt(right) * level.tileWidth - right;
    shifts[2] = level.originX + (level.columnAt(left) + 1) * level.tileWidth - left;
    shifts[6] = level.originY + level.rowAt(bottom) * level.tileHeight - bottom;
    shifts[7] = level.originY + (level.rowAt(top) + 1) * level.tileHeight - top;
    const count = level.obstacles.gather(left, top, right, bottom, this.mask);
    const { boxes, entities, found } = level.obstacles;
    for (let i = 0; i < count; i++) {
      const box = found[i]!;
      if (entities[box] === this.ignore) continue;
      shifts[3] = Math.min(shifts[3]!, boxes[4 * box]! - right);
      shifts[4] = Math.max(shifts[4]!, boxes[4 * box + 2]! - left);
      shifts[8] = Math.min(shifts[8]!, boxes[4 * box + 1]! - bottom);
      shifts[9] = Math.max(shifts[9]!, boxes[4 * box + 3]! - top);
    }
  }
}
