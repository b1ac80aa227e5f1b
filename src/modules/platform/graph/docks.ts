import { clamp, lengthOf, type Point } from '../../../core/math/index.ts';
import type { Level } from '../../../core/space/index.ts';
import { type Body, launchSpeed } from '../physics/body.ts';
import { bodyFor, type Gait } from './gait.ts';
import { HEADER, Link, Pilot, RIDE, TICKS, TO_X, TO_Y, WALK } from './link.ts';
import { Surface, type Surfaces } from './surfaces.ts';

/** A lift, with the middle of its top at each of its stops. */
export interface Ride {
  readonly slot: number;
  readonly width: number;
  readonly speed: number;
  readonly pause: number;
  readonly stops: readonly Point[];
}

/** A ride's move has one waypoint, whose tick would mean nothing. It holds the slot of the lift to land on, or -1. */
export const BOARDS = HEADER;

/** Seconds that a body is taken to wait for a lift. */
const WAIT = 2;

interface Dock {
  readonly ride: Ride;
  readonly stop: Point;
  readonly surface: Surface;
}

/** The stops of lifts as surfaces, and the jumps onto and off a lift that waits at one. */
export class Docks {
  #all: readonly Dock[] = [];
  readonly #gait: Gait;
  readonly #surfaces: Surfaces;
  readonly #body: Body;
  readonly #pilot: Pilot;
  /** How far across a full jump goes, before it has fallen by its own height. */
  readonly #reach: number;

  constructor(level: Level, gait: Gait, surfaces: Surfaces) {
    this.#gait = gait;
    this.#surfaces = surfaces;
    this.#body = bodyFor(level, gait);
    this.#pilot = new Pilot(this.#body);
    this.#reach = (2.4 * gait.speed * launchSpeed(gait.jumpHeight, gait.gravity, gait.dt)) / gait.gravity;
  }

  get count(): number {
    return this.#all.length;
  }

  get surfaces(): Surface[] {
    return this.#all.map(({ surface }) => surface);
  }

  setRides(rides: readonly Ride[]): void {
    this.#all = rides.flatMap((ride) =>
      ride.stops.map((stop) => {
        const half = Math.max(0, ride.width / 2 - this.#body.halfWidth);
        const surface = new Surface(
          Math.fround(stop.x - half),
          Math.fround(stop.x + half),
          stop.y - this.#body.halfHeight,
          0,
        );
        surface.docked = true;
        return { ride, stop, surface };
      }),
    );
  }

  /** The stop of a lift that is nearest to a point. */
  nearest(slot: number, x: number, y: number): Surface | undefined {
    const distance = ({ stop }: Dock): number => lengthOf(stop.x - x, stop.y - y);
    return this.#all.filter(({ ride }) => ride.slot === slot).sort((a, b) => distance(a) - distance(b))[0]?.surface;
  }

  /** The ways from a surface onto lifts, and from a stop to the lift's other stops and to the floors round it. */
  linksOf(from: Surface): Link[] {
    const own = this.#all.find(({ surface }) => surface === from);
    const links = this.#all.flatMap((dock) => {
      const { ride, stop, surface } = dock;
      if (ride !== own?.ride) return from.ladder > 0 ? [] : this.#jump(from, surface, dock);
      const seconds = ride.pause + lengthOf(stop.x - own.stop.x, stop.y - own.stop.y) / ride.speed;
      return dock === own
        ? []
        : [new Link(surface, [WALK, own.stop.x, from.y, stop.x, surface.y, 0, 0, -1, 0, 0], seconds)];
    });
    if (!own) return links;
    const surfaces = this.#surfaces;
    const { jumpHeight } = this.#gait;
    for (let row = surfaces.rowOf(from.y - jumpHeight); row <= surfaces.rowOf(from.y + jumpHeight); row++) {
      for (
        let chunk = surfaces.chunkOf(from.left - this.#reach);
        chunk <= surfaces.chunkOf(from.right + this.#reach);
        chunk++
      ) {
        for (const to of surfaces.in(row, chunk)) if (to.ladder === 0) links.push(...this.#leave(from, to));
      }
    }
    return links;
  }

  /** A jump off a lift. To rise clear of a ledge that overhangs it, the body starts from the middle and goes slowly. */
  #leave(from: Surface, to: Surface): Link[] {
    let links = this.#jump(from, to, undefined);
    for (const pace of [0.6, 0.35]) if (links.length === 0) links = this.#jump(from, to, undefined, pace);
    return links;
  }

  /** The lowest jump that lands on a floor, or on the middle of a lift that waits at a dock. */
  #jump(from: Surface, to: Surface, dock: Dock | undefined, pace = 1): Link[] {
    const { speed, jumpHeight, gravity, dt, maxDrop } = this.#gait;
    const body = this.#body;
    const toX = dock?.stop.x ?? clamp((from.left + from.right) / 2, to.safeLeft, to.safeRight);
    const fromX = pace < 1 ? (from.left + from.right) / 2 : clamp(toX, from.safeLeft, from.safeRight);
    const [fromY, toY] = [from.yAt(fromX), to.yAt(toX)];
    if (Math.abs(toX - fromX) > this.#reach || fromY - toY > jumpHeight || toY - fromY > Math.min(maxDrop, jumpHeight))
      return [];
    const { decks } = body.near;
    decks.count = dock ? 1 : 0;
    if (dock) decks.values.set([toX - dock.ride.width / 2, toX + dock.ride.width / 2, dock.stop.y, 1, 0]);
    for (const share of [0.25, 0.5, 1]) {
      const launch = launchSpeed(share * jumpHeight, gravity, dt);
      const ticks = Math.ceil((4 * launchSpeed(jumpHeight, gravity, dt)) / gravity / dt);
      const move = Float32Array.of(
        RIDE,
        fromX,
        fromY,
        toX,
        toY,
        launch,
        0,
        -1,
        ticks,
        1,
        dock?.ride.slot ?? -1,
        toX,
        pace * speed,
      );
      body.place(fromX, fromY, false);
      if (
        !this.#pilot.fly(move, 0) ||
        Math.abs(body.x - move[TO_X]!) + Math.abs(body.y - move[TO_Y]!) > body.halfWidth / 2
      )
        continue;
      if (dock && body.support === 0) continue;
      move[TICKS] = 2 * ticks;
      return [new Link(to, [...move], this.#pilot.ticks * dt + (dock ? WAIT : 0))];
    }
    return [];
  }
}
