import { Probe } from './shape-index.ts';

/** A box may sink this share of the skin into a wall without meeting it, so that it can follow a slanted one. */
const GIVE = 0.5;
/** One that is already deeper may sink this much more: the rounding of a move along the wall. */
const DRIFT = 1 / 1024;

/** Tests a moving box, or a ray, against one edge at a time, on three separating axes: x, y and the edge's normal. */
export class EdgeTest extends Probe {
  /** An overlap this thin counts as touching. */
  skin = 0;
  /** The share of the move at which the last test met its edge. */
  time = 0;
  /** The axis on which it did, not of unit length and in either direction. */
  normalX = 0;
  normalY = 0;
  /** How far the box is into the loaded edge: the least on any axis, and negative when they are apart. */
  depth = 0;
  /** For each axis: its x and y, the way from the box to the edge's middle, and the distance at which they touch. */
  readonly axes = Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0);

  load(edges: Float64Array, edge: number): void {
    const { axes, reachX, reachY } = this;
    const at = 4 * edge;
    const halfX = 0.5 * (edges[at + 2]! - edges[at]!);
    const halfY = 0.5 * (edges[at + 3]! - edges[at + 1]!);
    const toX = edges[at]! - this.x + halfX;
    const toY = edges[at + 1]! - this.y + halfY;
    // Scaled so that a box which shrinks by 1 on every side backs off by 1 on this axis too.
    const size = Math.abs(halfX) + Math.abs(halfY);
    const normalX = size > 0 ? halfY / size : 1;
    const normalY = size > 0 ? -halfX / size : 0;
    axes[2] = toX;
    axes[3] = Math.abs(halfX) + reachX;
    axes[6] = toY;
    axes[7] = Math.abs(halfY) + reachY;
    axes[8] = normalX;
    axes[9] = normalY;
    axes[10] = toX * normalX + toY * normalY;
    axes[11] = Math.abs(normalX) * reachX + Math.abs(normalY) * reachY;
    this.depth = Math.min(axes[3] - Math.abs(toX), axes[7] - Math.abs(toY), axes[11] - Math.abs(axes[10]));
  }

  /** Whether the box runs into the loaded edge. One that it overlaps at the start doesn't stop it. */
  meets(): boolean {
    const { axes, dx, dy, depth, skin } = this;
    if (depth > skin) return false;
    const give = Math.max(GIVE * skin, depth + DRIFT * skin);
    let enter = -Infinity;
    let leave = 1;
    let contact = 0;
    let last = 0;
    for (let at = 0; at < 12; at += 4) {
      const rate = dx * axes[at]! + dy * axes[at + 1]!;
      const ahead = rate < 0 ? -axes[at + 2]! : axes[at + 2]!;
      const reach = axes[at + 3]!;
      const speed = Math.abs(rate);
      if (speed === 0) {
        if (Math.abs(ahead) > reach - give) return false;
        continue;
      }
      const sunk = (ahead - reach + give) / speed;
      // The edge's own normal wins a tie, or an edge along an axis would be met at its end.
      if (sunk >= enter) {
        enter = sunk;
        last = at;
      }
      leave = Math.min(leave, (ahead + reach - give) / speed);
      contact = Math.max(contact, (ahead - reach) / speed);
    }
    if (enter > leave || enter < 0) return false;
    this.time = contact;
    this.normalX = axes[last]!;
    this.normalY = axes[last + 1]!;
    return true;
  }

  /** Makes the normal one unit long, and turns it against the move. */
  finishNormal(): void {
    const { normalX, normalY } = this;
    const length = Math.sqrt(normalX * normalX + normalY * normalY);
    const scale = normalX * this.dx + normalY * this.dy > 0 ? -length : length;
    this.normalX = normalX / scale + 0;
    this.normalY = normalY / scale + 0;
  }
}
