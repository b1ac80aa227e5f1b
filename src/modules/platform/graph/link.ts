import type { Body } from '../physics/body.ts';
import type { Surface } from './surfaces.ts';

/** The kinds of link. Saves hold their indices, so the order never changes. */
export const LINK_KINDS = ['walk', 'drop', 'jump', 'climb', 'ride', 'spring', 'teleport'] as const;
export const [WALK, DROP, JUMP, CLIMB, RIDE, SPRING, TELEPORT] = [0, 1, 2, 3, 4, 5, 6];

// A move is a run of 32-bit floats, so that a path can be kept in the world's heap. These are their places.
export const KIND = 0;
/** Where the body's centre is at the start and at the end. */
export const FROM_X = 1;
export const FROM_Y = 2;
export const TO_X = 3;
export const TO_Y = 4;
/** The upward speed of each of its jumps. */
export const LAUNCH = 5;
/** The ticks between jumps in the air, or 0. */
export const AGAIN = 6;
/** The tick from which it holds a ladder, or -1. */
export const GRAB = 7;
export const TICKS = 8;
/** How many waypoints follow. Each is a tick, and the x to head for and the speed to go at until that tick. */
export const WAYPOINTS = 9;
export const HEADER = 10;
export const WAYPOINT_SIZE = 3;

/** No move is followed for longer than this, whatever a damaged save says. */
const MOST_TICKS = 100_000;

/** How many numbers the move at a place has. */
export const moveSize = (moves: ArrayLike<number>, at: number): number =>
  HEADER + WAYPOINT_SIZE * Math.max(0, moves[at + WAYPOINTS]! | 0);

/** A proved way from one surface to another. */
export class Link {
  /** A move straight up or down may start at any x from `left` to `right`. For others both are its start. */
  left: number;
  right: number;
  readonly toX: number;
  /** Whether it ends with the body's middle over the floor, and not only its edge. */
  safe = true;

  constructor(
    readonly to: Surface,
    readonly move: readonly number[],
    /** Seconds, and a little more for leaving the ground. */
    readonly cost: number,
  ) {
    this.left = this.right = move[FROM_X]!;
    this.toX = move[TO_X]!;
  }
}

/** Steers a body through a move. The graph proves moves with it, and the world's bodies follow them with it. */
export class Pilot {
  /** The body's top speed, and how many jumps it has in the air. */
  speed = 0;
  airJumps = 0;
  /** Whether the last `steer` began a jump. */
  jumped = false;
  /** How many ticks the last `fly` took. */
  ticks = 0;

  constructor(readonly body: Body) {}

  /** Sets the body's velocity and grip for a tick of the move, counted from 0. */
  steer(moves: Float32Array, at: number, tick: number): void {
    const { body, speed } = this;
    const grab = moves[at + GRAB]!;
    const again = moves[at + AGAIN]! | 0;
    body.grips = grab >= 0 && tick >= grab;
    body.dropping = tick === 0 && moves[at + KIND] === DROP;
    this.jumped = false;
    if (body.grips) {
      body.vx = Math.fround(Math.min(Math.max((moves[at + TO_X]! - body.x) / body.dt, -speed), speed));
      const climb = Math.abs(moves[at + TO_X]! - body.x) > body.skin ? 0 : (moves[at + TO_Y]! - body.y) / body.dt;
      body.vy = Math.fround(Math.min(Math.max(climb, -speed), speed));
      return;
    }
    this.jumped =
      tick === 0
        ? moves[at + KIND] !== DROP && moves[at + LAUNCH]! > 0
        : again > 0 && tick % again === 0 && tick <= again * this.airJumps;
    if (this.jumped) body.vy = -moves[at + LAUNCH]!;
    else if (tick === 0) body.vy = 0;
    const count = moves[at + WAYPOINTS]! | 0;
    body.vx = 0;
    if (count === 0) return;
    let point = at + HEADER;
    for (let i = 1; i < count && tick >= moves[point]!; i++) point += WAYPOINT_SIZE;
    const most = moves[point + 2]!;
    body.vx = Math.fround(Math.min(Math.max((moves[point + 1]! - body.x) / body.dt, -most), most));
  }

  /** Whether the body is where a move that ends on a ladder, or steps off one, should leave it. */
  hasClimbed(moves: Float32Array, at: number): boolean {
    const { body } = this;
    const there = Math.abs(moves[at + TO_X]! - body.x) + Math.abs(moves[at + TO_Y]! - body.y) <= 4 * body.skin;
    return there && (body.onLadder || body.grounded);
  }

  /**
   * Steps the body through a whole move from where it is, and tells whether it ended in time and unharmed: on a
   * floor, or for a move with a ladder at its very end. `trace` gets the x and y of each tick.
   */
  fly(moves: Float32Array, at: number, trace?: number[]): boolean {
    const { body } = this;
    const grab = moves[at + GRAB]!;
    const most = Math.min(moves[at + TICKS]! | 0, MOST_TICKS) + 2;
    for (let tick = 0; tick < most; tick++) {
      this.steer(moves, at, tick);
      body.step();
      trace?.push(body.x, body.y);
      this.ticks = tick + 1;
      if (body.touchesHazard()) return false;
      if (!body.grips) {
        if (body.grounded) return grab < 0;
      } else if (this.hasClimbed(moves, at)) return true;
      else if (!body.onLadder && !body.grounded) return false;
    }
    return false;
  }
}
