import type { Entity } from '../../../core/ecs/index.ts';
import { Probe } from './probe.ts';
import { STEEPEST } from './terrain.ts';

/** A jump peaks this far above its height, so that a jump of 48 gets onto a ledge that is 48 up. */
const CLEARANCE = 0.5;

/** The upward speed with which a jump peaks at `height`, in ticks of `dt` seconds. */
export function launchSpeed(height: number, gravity: number, dt: number): number {
  if (height <= 0) return 0;
  const peak = height + CLEARANCE;
  const rise = dt * Math.max(1, Math.round(Math.sqrt((2 * peak) / gravity) / dt));
  return Math.fround(peak / rise + 0.5 * gravity * rise);
}

/**
 * The integrator of bodies with legs. The world moves them with it and the graph proves its links with it, and it
 * rounds as the world's columns do, so the two agree to the last bit.
 */
export class Body extends Probe {
  gravity = -0;
  dt = -0;
  maxFall = -0;
  /** World units a second. Set `vx` before each step, and `vy` to jump or climb. */
  vx = -0;
  vy = -0;
  /** Whether it takes hold of a ladder that it is at, or keeps hold. */
  grips = false;
  grounded = false;
  onLadder = false;
  /** The entity that it stands on, or 0. */
  support: Entity = 0;
  /** Whether a wall cut the last step short. */
  blocked = false;

  /** Puts it at rest at a point. */
  place(x: number, y: number, onLadder: boolean): void {
    this.x = Math.fround(x);
    this.y = Math.fround(y);
    this.vx = this.vy = this.support = 0;
    this.grips = this.onLadder = onLadder;
    this.grounded = !onLadder;
    this.dropping = false;
  }

  /** Moves it by one tick: across, and then up or down. */
  step(): void {
    const { dt, x } = this;
    const wanted = this.vx * dt;
    this.dx = wanted;
    this.dy = (Math.abs(this.vy) + this.gravity * dt) * dt;
    this.look();
    if (wanted !== 0) this.sweepAcross();
    this.blocked = this.dx !== wanted;
    this.x = Math.fround(x + this.dx);
    this.dx = this.x - x;
    const held = this.onLadder;
    this.onLadder = this.grips && (this.atLadder(false) || (this.vy > 0 && this.atLadder(true)));
    if (this.onLadder) this.#climb();
    else {
      if (held && this.grips) this.vy = 0;
      this.#fall();
    }
  }

  /** Moves it by `dx` and `dy` with what it stands on, as far as walls and ceilings allow. */
  carry(): void {
    this.look();
    if (this.dy < 0) this.sweepUp();
    const { y, dy } = this;
    if (dy > 0) {
      const { dx } = this;
      this.dx = 0;
      if (this.findFloor()) this.dy = this.floorY - y - this.halfHeight;
      this.dx = dx;
    }
    this.y = Math.fround(y + this.dy);
    if (this.dx !== 0) this.sweepAcross();
    this.x = Math.fround(this.x + this.dx);
  }

  /** Whether it has a floor under its feet where it is. */
  hasFooting(): boolean {
    this.dx = this.dy = 0;
    this.look();
    return this.findFloor();
  }

  /** Takes the shortest way out of a wall that it is in, if there is one within a tile and its own size. */
  escape(): void {
    if (this.fits()) return;
    const { x, y, level } = this;
    const stride = level.tileHeight / 16;
    const most = level.tileHeight + 2 * Math.max(this.halfWidth, this.halfHeight);
    for (let shift = stride, tries = 0; shift <= most && tries < 256; shift += stride, tries++) {
      // Up, left, right and down.
      for (let way = 0; way < 4; way++) {
        this.x = Math.fround(x + (way === 1 ? -shift : way === 2 ? shift : 0));
        this.y = Math.fround(y + (way === 0 ? -shift : way === 3 ? shift : 0));
        if (this.fits()) return;
      }
    }
    this.x = x;
    this.y = y;
  }

  #fall(): void {
    const { y, vy, dt } = this;
    const next = Math.fround(Math.min(vy + this.gravity * dt, this.maxFall));
    // The mean of the two speeds makes the arc the same at every tick rate.
    const dy = 0.5 * (vy + next) * dt;
    const walking = this.grounded && vy >= 0;
    const sloped = this.near.end > 0;
    this.vy = next;
    this.grounded = false;
    this.support = 0;
    this.dy = dy;
    if (dy < 0) {
      this.sweepUp();
      if (this.dy !== dy) this.vy = 0;
      const rise = this.dy;
      // Rising more slowly than a slope does, it meets the slope.
      if (!sloped || !this.findFloor()) {
        this.y = Math.fround(y + rise);
        return;
      }
    } else {
      const fall = walking || this.dropping ? Math.max(dy, 4 * this.skin) : dy;
      this.dy = walking && sloped ? Math.max(fall, STEEPEST * Math.abs(this.dx)) : fall;
      if (!this.findFloor()) {
        this.y = Math.fround(y + fall);
        return;
      }
    }
    this.#land();
  }

  /** Stands it on the floor that was found, unless that is up a slope and there is no room for its head. */
  #land(): void {
    const rise = this.floorY - this.halfHeight - this.y;
    this.grounded = true;
    this.vy = 0;
    this.support = this.floorEntity;
    if (rise < -this.skin) {
      this.dy = rise;
      this.sweepUp();
      if (this.dy > rise + this.skin) {
        this.x = Math.fround(this.x - this.dx);
        this.blocked = true;
        return;
      }
    }
    this.y = Math.fround(this.floorY - this.halfHeight);
  }

  #climb(): void {
    const { y } = this;
    this.grounded = false;
    this.support = 0;
    this.dx = 0;
    this.dy = this.vy * this.dt;
    if (this.dy < 0) {
      this.sweepUp();
      this.y = Math.fround(y + this.dy);
      if (this.atLadder(false)) return;
      // Past the top, it stands on the ladder.
      this.dy = y - this.y;
      this.dropping = false;
    } else if (this.dy > 0) {
      // One-way platforms let it by for as long as the ladder goes on.
      this.y = Math.fround(y + this.dy);
      const goesOn = this.atLadder(true);
      this.y = y;
      this.dropping = goesOn;
    } else return;
    if (this.findFloor()) {
      this.onLadder = false;
      this.#land();
    } else if (this.vy > 0) this.y = Math.fround(y + this.dy);
    this.dropping = false;
  }
}
