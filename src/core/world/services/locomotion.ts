import type { ComponentData, ComponentType, Store } from '../../ecs/index.ts';
import type { Point } from '../../math/index.ts';
import { Vector } from '../../math/index.ts';

/** `'unreachable'` means that it has come as near as it can. One that is `'stuck'` keeps trying. */
export type WalkStatus = 'idle' | 'moving' | 'stuck' | 'arrived' | 'unreachable';

/** A `WalkStatus` as a number. Saves hold these, so they never change. */
export const IDLE = 0;
export const MOVING = 1;
export const STUCK = 2;
export const ARRIVED = 3;
export const UNREACHABLE = 4;
export const WALK_STATUSES: readonly WalkStatus[] = ['idle', 'moving', 'stuck', 'arrived', 'unreachable'];

export const isUnderWay = (status: number): boolean => status === MOVING || status === STUCK;

/** An order to go to a point. The object is reused, so copy what you keep. */
export interface MoveRequest extends Readonly<Point> {
  /** How near to the point is near enough, in world units. */
  readonly stopWithin: number;
  /** The share of its speed at which to go. */
  readonly pace: number;
  /** Whether to raise `arrived` at the end. Brains don't ask for it. `stuck` with the detail 'unreachable' is raised in any case. */
  readonly announce: boolean;
}

/** What statuses and pushes do to a body in one tick. The object is reused. */
export interface Force {
  /** The share of its own speed that it keeps, from 0 to 1. */
  readonly pace: number;
  /** Whether it must go at `x` and `y`, in world units a second, in place of its own movement. */
  readonly forced: boolean;
  readonly x: number;
  readonly y: number;
  /** Whether this is the first tick of that move. */
  readonly starts: boolean;
  /** How long the move has left, this tick included. */
  readonly seconds: number;
  /** Whether the move is its own, such as a dash, and not a knockback or a leap. */
  readonly dash: boolean;
}

/** @internal Where a body that needs a floor can stand, and how far it has to go to get there. */
export interface Ground {
  /** The result of `measure`: how far it could walk in the time that the way takes. */
  readonly distance: number;
  /** Starts on one body's questions, about places within a distance. */
  begin(slot: number, limit: number): void;
  /** Moves a spot to where the body would stand for it, and tells whether there is such a place. */
  settle(spot: Point): boolean;
  /** Whether the body can get to the spot that was last settled. */
  measure(): boolean;
}

/** @internal Where a body that needs a floor could be spawned. */
export interface Placement {
  /** Its centre when it stands on the floor below a point, if there is a safe one. */
  floorUnder(point: Point): Point | undefined;
  canReach(from: Point, to: Point): boolean;
}

/**
 * A way of moving, which `goTo` and every stock action drive. Its methods only note the order: a system of the module
 * carries it out by setting the Velocity.
 */
export interface Locomotion {
  /** Entities with this component move this way. Adding it takes away an entity's earlier way, such as Walker. */
  readonly component: ComponentType;
  /** It may be called in every tick, with a goal that moves. */
  goTo(slot: number, request: MoveRequest): void;
  stop(slot: number): void;
  status(slot: number): WalkStatus;
  /** Its goal, and what is left of its path from where it stands, for `journeyOf`, explanations and the overlay. */
  journey?(slot: number): { goal: Point; path: Point[] };
  /** Something else has moved the body, such as a throw by the host's physics, so its path may be of no use. */
  replan?(slot: number): void;
  /** With false, a brain has taken over the heading. With true, it should face the way it goes again. */
  faceAhead?(slot: number, ahead: boolean): void;
  /**
   * For bodies that fall or step: carries out a force, just before bodies move, and tells whether a wall stops it.
   * Without this method, the force is applied to the Velocity.
   */
  force?(slot: number, force: Force): boolean;
  /** @internal For bodies that can't stand just anywhere. */
  readonly ground?: Ground;
  /** @internal The same for a body that is yet to be spawned with these components. */
  placement?(components: readonly ComponentData[]): Placement;
}

/** A MoveRequest to fill in and reuse. */
export class MutableMoveRequest extends Vector implements MoveRequest {
  stopWithin = 0;
  pace = 1;
  announce = false;
}

/** A world's ways of moving. Each entity has at most one. */
export class Locomotions {
  readonly all: Locomotion[] = [];
  readonly #stores: Store[] = [];

  add(locomotion: Locomotion, store: Store): void {
    this.all.push(locomotion);
    this.#stores.push(store);
  }

  of(slot: number): Locomotion | undefined {
    const stores = this.#stores;
    for (let i = 0; i < stores.length; i++) if (stores[i]!.has(slot)) return this.all[i];
    return undefined;
  }

  /** Whether a component is that of a way of moving. */
  includes(store: Store): boolean {
    return this.#stores.includes(store);
  }

  /** Takes away an entity's way of moving. */
  removeFrom(slot: number): void {
    for (const store of this.#stores) store.remove(slot);
  }
}
