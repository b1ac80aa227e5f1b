import type { Body } from '../server/world-state.ts';

export interface Pose {
  kind: string;
  x: number;
  y: number;
  angle: number;
  /** The tick of the first patch that showed it. */
  born: number;
}

/** How far the picture runs behind the newest patch, in ticks: two patches, so that one may be late. */
const DELAY = 4;
/** A body that goes further between two patches was put there, and is not drawn on the way. */
const JUMP = 48;

/** Keeps the last few patches and draws between them, so that 30 a second look smooth at any frame rate. */
export class Glide {
  /** The moment being shown, in ticks. */
  tick = 0;
  #patches: { tick: number; poses: Map<string, Pose> }[] = [];

  add(tick: number, bodies: Iterable<[string, Body]>): void {
    // The ticks start again with each round.
    if (tick < (this.#patches.at(-1)?.tick ?? 0)) this.#patches = [];
    const last = this.#patches.at(-1)?.poses;
    const poses = new Map<string, Pose>();
    for (const [key, { kind, x, y, angle }] of bodies) {
      poses.set(key, { kind, x, y, angle, born: last?.get(key)?.born ?? tick });
    }
    this.#patches = [...this.#patches.slice(-7), { tick, poses }];
  }

  /** Moves on by some ticks, a little faster or slower to stay `DELAY` behind, and gives the poses there. */
  advance(ticks: number): Map<string, Pose> {
    const [oldest, newest] = [this.#patches[0], this.#patches.at(-1)];
    if (!oldest || !newest) return new Map();
    this.tick += ticks + 0.05 * (newest.tick - DELAY - this.tick - ticks);
    this.tick = Math.min(Math.max(this.tick, oldest.tick), newest.tick);
    const next = this.#patches.findIndex(({ tick }) => tick > this.tick);
    if (next < 0) return newest.poses;
    const [from, to] = [this.#patches[next - 1]!, this.#patches[next]!];
    const share = (this.tick - from.tick) / (to.tick - from.tick);
    return new Map(
      [...from.poses].map(([key, pose]) => {
        const { x, y } = to.poses.get(key) ?? pose;
        if (Math.hypot(x - pose.x, y - pose.y) > JUMP) return [key, pose];
        return [key, { ...pose, x: pose.x + share * (x - pose.x), y: pose.y + share * (y - pose.y) }];
      }),
    );
  }
}
