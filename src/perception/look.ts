import type { Point } from '../math/index.ts';
import { type Blocker, Blocks, type Level, latticeX, latticeY, Ray } from '../space/index.ts';

/** How far a test of sight got: range first, then the cone, then walls. */
export type SightReason = 'out-of-range' | 'outside-cone' | 'blocked' | 'seen';
const REASONS: readonly SightReason[] = ['out-of-range', 'outside-cone', 'blocked', 'seen'];
const [OUT_OF_RANGE, OUTSIDE_CONE, BLOCKED, SEEN] = [0, 1, 2, 3];

/** One ray of a verdict. */
export interface SightRay {
  from: Point;
  to: Point;
  result: SightReason;
  /** What was in the way, when the result is 'blocked'. */
  blocker?: Blocker;
}

/** Whether a target is seen, and why. */
export interface SightVerdict {
  visible: boolean;
  /** 'seen', or else the furthest test that any ray reached. */
  reason: SightReason;
  /** From the eye to the target's centre, in world units. */
  distance: number;
  /** The ray to the centre, then those to each side. */
  rays: SightRay[];
}

/** Where each ray meets the target, as a share of its radius. */
const OFFSETS = [0, 1, -1, 0.5, -0.5];

/** Keeps a point on the very edge of the cone inside it, whichever way the cosine was rounded. */
const EDGE = 1e-12;

/**
 * The one test of sight, for bare levels and worlds alike. Set the fields, then count rays or ask for a
 * verdict: numbers passed in fields are not boxed.
 */
export class Look {
  eyeX = 0;
  eyeY = 0;
  /** A unit vector. */
  headingX = 1;
  headingY = 0;
  range = 0;
  /** The cosine of half the cone. */
  cosine = 0;
  nearRadius = 0;
  rays = 3;
  parallel = false;
  targetX = 0;
  targetY = 0;
  radius = 0;
  readonly ray: Ray;
  readonly #level: Level;
  /** The target's radius, at right angles to the line of sight. */
  #sideX = 0;
  #sideY = 0;

  constructor(level: Level) {
    this.#level = level;
    this.ray = new Ray(level, Blocks.Sight);
  }

  /** How many rays see the target. It stops counting at `enough`. */
  count(enough: number): number {
    const level = this.#level;
    const { ray } = this;
    const eyeX = latticeX(level, this.eyeX);
    const eyeY = latticeY(level, this.eyeY);
    const centreX = latticeX(level, this.targetX);
    const centreY = latticeY(level, this.targetY);
    if (level.obstacles.count > 0) this.#focus();
    let seen = this.#inView(0) === SEEN && ray.clear(eyeX, eyeY, centreX, centreY) ? 1 : 0;
    if (seen >= enough) return seen;
    if (this.radius === 0) return seen * this.rays;
    this.#findSide();
    for (let i = 1; i < this.rays && seen < enough; i++) {
      if (this.#inView(i) !== SEEN) continue;
      const x = latticeX(level, this.targetX + OFFSETS[i]! * this.#sideX);
      const y = latticeY(level, this.targetY + OFFSETS[i]! * this.#sideY);
      const fromX = this.parallel ? latticeX(level, this.eyeX + OFFSETS[i]! * this.#sideX) : eyeX;
      const fromY = this.parallel ? latticeY(level, this.eyeY + OFFSETS[i]! * this.#sideY) : eyeY;
      if (!ray.clear(fromX, fromY, x, y) || !ray.clear(centreX, centreY, x, y)) continue;
      if (!this.parallel || ray.clear(eyeX, eyeY, fromX, fromY)) seen++;
    }
    return seen;
  }

  /** The same test, with every ray's result. */
  verdict(minRays: number): SightVerdict {
    const level = this.#level;
    const eye = { x: this.eyeX, y: this.eyeY };
    const centre = { x: this.targetX, y: this.targetY };
    const between = (a: Point, b: Point): Blocker | undefined =>
      this.ray.blocker(latticeX(level, a.x), latticeY(level, a.y), latticeX(level, b.x), latticeY(level, b.y));
    this.#focus();
    const distance = this.#findSide();
    const rays = OFFSETS.slice(0, this.rays).map((offset, i): SightRay => {
      const beside = ({ x, y }: Point): Point => ({ x: x + offset * this.#sideX, y: y + offset * this.#sideY });
      const [from, to] = [this.parallel ? beside(eye) : { ...eye }, beside(centre)];
      const view = this.#inView(i);
      const blocker = view === SEEN ? (between(eye, from) ?? between(from, to) ?? between(centre, to)) : undefined;
      return blocker ? { from, to, result: 'blocked', blocker } : { from, to, result: REASONS[view]! };
    });
    const visible = rays.filter(({ result }) => result === 'seen').length >= minRays;
    const furthest = Math.max(...rays.map(({ result }) => REASONS.indexOf(result)));
    return { visible, reason: REASONS[visible ? SEEN : Math.min(furthest, BLOCKED)]!, distance, rays };
  }

  #findSide(): number {
    const dx = this.targetX - this.eyeX;
    const dy = this.targetY - this.eyeY;
    const distance = Math.sqrt(dx * dx + dy * dy);
    this.#sideX = distance > 0 ? (-dy * this.radius) / distance : 0;
    this.#sideY = distance > 0 ? (dx * this.radius) / distance : 0;
    return distance;
  }

  #inView(sample: number): number {
    const dx = this.targetX + OFFSETS[sample]! * this.#sideX - this.eyeX;
    const dy = this.targetY + OFFSETS[sample]! * this.#sideY - this.eyeY;
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (distance <= this.nearRadius) return SEEN;
    if (distance > this.range) return OUT_OF_RANGE;
    return this.headingX * dx + this.headingY * dy >= distance * (this.cosine - EDGE) ? SEEN : OUTSIDE_CONE;
  }

  #focus(): void {
    const level = this.#level;
    this.ray.focus(
      latticeX(level, Math.min(this.eyeX, this.targetX) - this.radius),
      latticeY(level, Math.min(this.eyeY, this.targetY) - this.radius),
      latticeX(level, Math.max(this.eyeX, this.targetX) + this.radius),
      latticeY(level, Math.max(this.eyeY, this.targetY) + this.radius),
    );
  }
}
