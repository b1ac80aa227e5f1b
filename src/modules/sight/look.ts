import { lengthOf, type Point } from '../../core/math/index.ts';
import { type Blocker, Blocks, LATTICE_LIMIT, type Level, Ray, SUBTILES } from '../../core/space/index.ts';
import type { SightRay, SightReason, SightVerdict } from '../../core/world/index.ts';

const REASONS: readonly SightReason[] = ['out-of-range', 'outside-cone', 'blocked', 'seen'];
const OUT_OF_RANGE = 0;
const OUTSIDE_CONE = 1;
const BLOCKED = 2;
const SEEN = 3;

/** Where the rounded x and y of each point are kept. */
const EYE = 0;
const BESIDE_EYE = 2;
const CENTRE = 4;
const SAMPLE = 6;

/** Where each ray meets the target, as a share of its radius. */
const OFFSETS = Float64Array.of(0, 1, -1, 0.5, -0.5);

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
  /** OFFSETS, or for a target that fills the cone `#narrowed`. */
  #offsets = OFFSETS;
  readonly #narrowed = new Float64Array(OFFSETS.length);
  readonly #lattice = new Int32Array(8);
  /** Lattice steps to a world unit. */
  readonly #perX: number;
  readonly #perY: number;

  constructor(level: Level) {
    this.#level = level;
    this.#perX = SUBTILES / level.tileWidth;
    this.#perY = SUBTILES / level.tileHeight;
    this.ray = new Ray(level, Blocks.Sight);
  }

  /** How many rays see the target. It stops counting at `enough`. */
  count(enough: number): number {
    const { ray } = this;
    const at = this.#lattice;
    this.#aim();
    let seen = 0;
    if (this.#inView(0) === SEEN) {
      if (ray.clear(at[EYE]!, at[EYE + 1]!, at[CENTRE]!, at[CENTRE + 1]!)) seen = 1;
      else if (ray.cell >= 0 && !this.parallel && this.#isShadowed()) return 0;
    }
    if (seen >= enough) return seen;
    if (this.radius === 0) return seen * this.rays;
    this.#findSide();
    this.#narrow();
    for (let i = this.#offsets[0] === 0 ? 1 : 0; i < this.rays && seen < enough; i++) {
      if (this.#inView(i) !== SEEN) continue;
      const from = this.parallel ? BESIDE_EYE : EYE;
      if (this.parallel) this.#round(BESIDE_EYE, i);
      this.#round(SAMPLE, i);
      if (!ray.clear(at[from]!, at[from + 1]!, at[SAMPLE]!, at[SAMPLE + 1]!)) continue;
      if (this.#clear(CENTRE, SAMPLE) && (!this.parallel || this.#clear(EYE, from))) seen++;
    }
    return seen;
  }

  /** The same test, with every ray's result. */
  verdict(minRays: number): SightVerdict {
    const eye = { x: this.eyeX, y: this.eyeY };
    const centre = { x: this.targetX, y: this.targetY };
    const at = this.#lattice;
    const between = (a: number, b: number): Blocker | undefined =>
      this.ray.blocker(at[a]!, at[a + 1]!, at[b]!, at[b + 1]!);
    this.#aim();
    this.#findSide();
    this.#narrow();
    const distance = lengthOf(centre.x - eye.x, centre.y - eye.y);
    const rays = Array.from(this.#offsets.subarray(0, this.rays), (offset, i): SightRay => {
      const beside = ({ x, y }: Point): Point => ({ x: x + offset * this.#sideX, y: y + offset * this.#sideY });
      const [from, to] = [this.parallel ? beside(eye) : { ...eye }, beside(centre)];
      const view = this.#inView(i);
      this.#round(BESIDE_EYE, this.parallel ? i : 0);
      this.#round(SAMPLE, i);
      const blocker =
        view === SEEN && (between(EYE, BESIDE_EYE) ?? between(BESIDE_EYE, SAMPLE) ?? between(CENTRE, SAMPLE));
      return blocker ? { from, to, result: 'blocked', blocker } : { from, to, result: REASONS[view]! };
    });
    const visible = rays.filter(({ result }) => result === 'seen').length >= minRays;
    const furthest = Math.max(...rays.map(({ result }) => REASONS.indexOf(result)));
    return { visible, reason: REASONS[visible ? SEEN : Math.min(furthest, BLOCKED)]!, distance, rays };
  }

  /** Whether the tile that stopped the central ray surely stops a ray to any other point of the target. It usually does. */
  #isShadowed(): boolean {
    const at = this.#lattice;
    const { stride } = this.#level;
    const row = (this.ray.cell / stride) | 0;
    const half = SUBTILES / 2;
    // From the eye to the tile's centre, and to the target's. The cells have a border of one.
    const tileX = (this.ray.cell - row * stride) * SUBTILES - half - at[EYE]!;
    const tileY = row * SUBTILES - half - at[EYE + 1]!;
    const dx = at[CENTRE]! - at[EYE]!;
    const dy = at[CENTRE + 1]! - at[EYE + 1]!;
    // The farthest that a ray's end is from the centre, with its rounding.
    const spread = this.radius * Math.max(this.#perX, this.#perY) + 2;
    const across = Math.abs(dx);
    const down = Math.abs(dy);
    const tileAcross = Math.abs(tileX);
    const tileDown = Math.abs(tileY);
    // On each axis the tile lies level with the eye, or short of every end.
    if (tileAcross > half && tileAcross - half > across - spread) return false;
    if (tileDown > half && tileDown - half > down - spread) return false;
    const offCentre = Math.abs(dx * tileY - dy * tileX) + spread * Math.sqrt(tileX * tileX + tileY * tileY);
    return offCentre <= half * (across + down - 2 * spread);
  }

  #findSide(): void {
    const dx = this.targetX - this.eyeX;
    const dy = this.targetY - this.eyeY;
    const distance = Math.sqrt(dx * dx + dy * dy);
    this.#sideX = distance > 0 ? (-dy * this.radius) / distance : 0;
    this.#sideY = distance > 0 ? (dx * this.radius) / distance : 0;
  }

  /** A cone may pass between the rays to a target's two sides. Then they are drawn in, to the part that lies in the cone. */
  #narrow(): void {
    const { headingX, headingY, cosine } = this;
    const dx = this.targetX - this.eyeX;
    const dy = this.targetY - this.eyeY;
    const aside = headingY * dx - headingX * dy;
    const side = headingX * this.#sideY - headingY * this.#sideX;
    if (!(Math.abs(aside) < Math.abs(side) && cosine > 0 && headingX * dx + headingY * dy > 0)) return;
    if (this.#inView(1) !== OUTSIDE_CONE || this.#inView(2) !== OUTSIDE_CONE) return;
    // Where the cone's axis crosses the target, as a share of its radius.
    const axis = aside / side;
    // Less than the cone's half width at the target, however that is turned.
    const width = (0.5 * Math.sqrt((dx * dx + dy * dy) * (1 - cosine * cosine))) / this.radius;
    const narrowed = this.#narrowed;
    for (let i = 0; i < OFFSETS.length; i++) narrowed[i] = axis + width * OFFSETS[i]!;
    if (this.#inView(0) === SEEN) narrowed[0] = 0;
    this.#offsets = narrowed;
  }

  /** Rounds one end of a sample's ray into its place in `#lattice`. */
  #round(place: number, sample: number): void {
    const offset = place < CENTRE && !this.parallel ? 0 : this.#offsets[sample]!;
    const x = (place < CENTRE ? this.eyeX : this.targetX) + offset * this.#sideX;
    const y = (place < CENTRE ? this.eyeY : this.targetY) + offset * this.#sideY;
    this.#lattice[place] = Math.floor(
      Math.min(Math.max((x - this.#level.originX) * this.#perX, -LATTICE_LIMIT), LATTICE_LIMIT) + 0.5,
    );
    this.#lattice[place + 1] = Math.floor(
      Math.min(Math.max((y - this.#level.originY) * this.#perY, -LATTICE_LIMIT), LATTICE_LIMIT) + 0.5,
    );
  }

  #clear(from: number, to: number): boolean {
    const at = this.#lattice;
    return this.ray.clear(at[from]!, at[from + 1]!, at[to]!, at[to + 1]!);
  }

  #inView(sample: number): number {
    const dx = this.targetX + this.#offsets[sample]! * this.#sideX - this.eyeX;
    const dy = this.targetY + this.#offsets[sample]! * this.#sideY - this.eyeY;
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (distance <= this.nearRadius) return SEEN;
    if (distance > this.range) return OUT_OF_RANGE;
    return this.headingX * dx + this.headingY * dy >= distance * (this.cosine - EDGE) ? SEEN : OUTSIDE_CONE;
  }

  /** Rounds the eye and the target's centre, and picks the obstacles that lie about them. */
  #aim(): void {
    if (this.#offsets !== OFFSETS) this.#offsets = OFFSETS;
    const at = this.#lattice;
    const { originX, originY, obstacles } = this.#level;
    const eyeX = (this.eyeX - originX) * this.#perX;
    const eyeY = (this.eyeY - originY) * this.#perY;
    const centreX = (this.targetX - originX) * this.#perX;
    const centreY = (this.targetY - originY) * this.#perY;
    // Every look comes here, and next to none needs its points kept within the lattice.
    if (Math.abs(eyeX) + Math.abs(eyeY) + Math.abs(centreX) + Math.abs(centreY) < LATTICE_LIMIT) {
      at[EYE] = Math.floor(eyeX + 0.5);
      at[EYE + 1] = Math.floor(eyeY + 0.5);
      at[CENTRE] = Math.floor(centreX + 0.5);
      at[CENTRE + 1] = Math.floor(centreY + 0.5);
    } else {
      this.#round(EYE, 0);
      this.#round(CENTRE, 0);
    }
    if (obstacles.count > 0) this.#focus();
  }

  #focus(): void {
    const at = this.#lattice;
    const reach = Math.min(Math.ceil(this.radius * Math.max(this.#perX, this.#perY)), LATTICE_LIMIT) | 0;
    this.ray.focus(
      Math.min(at[EYE]!, at[CENTRE]!) - reach,
      Math.min(at[EYE + 1]!, at[CENTRE + 1]!) - reach,
      Math.max(at[EYE]!, at[CENTRE]!) + reach,
      Math.max(at[EYE + 1]!, at[CENTRE + 1]!) + reach,
    );
  }
}

/** A look with no cone and no end to its range, so that only walls and obstacles stop it. */
export const allRoundLook = (level: Level): Look => Object.assign(new Look(level), { nearRadius: Infinity });
