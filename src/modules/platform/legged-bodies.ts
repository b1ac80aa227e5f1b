import {
  Collider,
  FARTHEST,
  Obstacle,
  SelfMoved,
  type Simulation,
  Transform,
  Velocity,
} from '../../core/bodies/index.ts';
import type { ComponentType, Query, Store } from '../../core/ecs/index.ts';
import { clamp, FoecraftError, lengthOf, type Point } from '../../core/math/index.ts';
import type { Force, Ground, Locomotion, MoveRequest, WalkStatus } from '../../core/world/index.ts';
import { ARRIVED, IDLE, isUnderWay, MOVING, WALK_STATUSES } from '../../core/world/index.ts';
import { FROM_X, FROM_Y, GRAB, moveSize, TO_X, TO_Y } from './graph/link.ts';
import { GOAL_MOVED, LegState, Legs, MOST, SEARCH } from './legs.ts';
import type { Lifts } from './lifts.ts';
import { Body } from './physics/body.ts';

/** A level knockback lifts a body off the ground by at most this share of a tile. */
const KNOCKBACK_HOP = 0.5;

export function needGravity({ gravity }: Simulation): void {
  if (gravity > 0) return;
  throw new FoecraftError(
    'A body with "legs" needs gravity. Give the scene, the map or createWorld a "gravity", such as 900.',
  );
}

/** One world's bodies with legs, and the orders that they take. Only `adopt` grows the arena. */
export class LeggedBodies implements Locomotion {
  readonly component: ComponentType = Legs;
  ground: Ground | undefined = undefined;
  placement: Locomotion['placement'];
  readonly legs: Store<typeof Legs.schema>;
  readonly states: Store<typeof LegState.schema>;
  readonly query: Query;
  readonly #sim: Simulation;
  readonly #selfMoved: Store;
  readonly #obstacles: Store;
  readonly #newcomers: Query;
  readonly #leavers: Query;
  #body: Body | undefined;

  constructor(
    sim: Simulation,
    readonly lifts: Lifts,
  ) {
    const { ecs } = sim;
    this.#sim = sim;
    this.legs = ecs.store(Legs);
    this.states = ecs.store(LegState);
    this.#selfMoved = ecs.store(SelfMoved);
    this.#obstacles = ecs.store(Obstacle);
    this.query = ecs.query([Legs, LegState, Transform, Velocity, Collider]);
    this.#newcomers = ecs.query([Legs], [LegState]);
    this.#leavers = ecs.query([LegState], [Legs]);
  }

  /** The integrator that they share. */
  get body(): Body {
    return this.#body ?? this.#makeBody();
  }

  /** Gives working state to those whom the game has given Legs, and takes it from those who have lost them. */
  adopt(): void {
    if (this.legs.size + this.states.size === 0) return;
    for (let i = 0, count = this.#leavers.refresh(); i < count; i++) {
      this.states.remove(this.#leavers.slots[i]!);
      this.#selfMoved.remove(this.#leavers.slots[i]!);
    }
    for (let i = 0, count = this.#newcomers.refresh(); i < count; i++) {
      needGravity(this.#sim);
      this.states.table.write(this.states.add(this.#newcomers.slots[i]!), LegState().values);
      this.#selfMoved.add(this.#newcomers.slots[i]!);
    }
  }

  /** The row of a body's working state. */
  rowOf(slot: number): number {
    if (!this.states.has(slot)) this.adopt();
    return this.states.rowOf(slot);
  }

  /** Puts the integrator in a body's place and state. */
  load(slot: number): Body {
    const { body } = this;
    const { transforms, colliders, ecs } = this.#sim;
    const legs = this.legs.fields;
    const state = this.states.fields;
    const own = this.legs.rowOf(slot);
    const row = this.states.rowOf(slot);
    body.x = transforms.fields.x[slot]!;
    body.y = transforms.fields.y[slot]!;
    body.halfWidth = Math.max(0.5 * colliders.fields.width[slot]!, 4 * body.skin);
    body.halfHeight = Math.max(0.5 * colliders.fields.height[slot]!, 4 * body.skin);
    body.maxFall = legs.maxFall[own]!;
    body.grounded = legs.grounded[own] === 1;
    body.onLadder = legs.onLadder[own] === 1;
    body.vy = state.vy[row]!;
    body.support = state.support[row]!;
    body.grips = state.grips[row] === 1;
    body.dropping = state.dropping[row] === 1;
    body.near.ignore = this.#obstacles.has(slot) ? ecs.handleAt(slot) : 0;
    return body;
  }

  /** Whether it is in a move that it must see through: a jump or a drop, and not a climb. */
  isFlying(row: number): boolean {
    const { flown, moves, next } = this.states.fields;
    if (flown[row] === 0) return false;
    const grab = this.#sim.ecs.heap.floats[moves[row]! + next[row]! + GRAB]!;
    return grab < 0 || flown[row]! <= grab;
  }

  goTo(slot: number, { x, y, stopWithin, pace, announce }: MoveRequest): void {
    const row = this.rowOf(slot);
    const state = this.states.fields;
    const { level, transforms, tick } = this.#sim;
    const status = state.status[row]!;
    const moved = lengthOf(Math.fround(x) - state.goalX[row]!, Math.fround(y) - state.goalY[row]!);
    const nearer = Math.fround(stopWithin) < state.stopWithin[row]!;
    state.goalX[row] = clamp(x, -FARTHEST, FARTHEST);
    state.goalY[row] = clamp(y, -FARTHEST, FARTHEST);
    state.stopWithin[row] = stopWithin;
    state.pace[row] = pace;
    if (isUnderWay(status)) {
      if (moved === 0) return;
      state.announce[row] = +announce;
      state.request[row] = Math.max(state.request[row]!, GOAL_MOVED);
      return;
    }
    if (status !== IDLE && !nearer) {
      const atX = transforms.fields.x[slot]!;
      const atY = transforms.fields.y[slot]!;
      const drift = lengthOf(x - state.plannedX[row]!, y - state.plannedY[row]!);
      const strayed = lengthOf(atX - state.endX[row]!, atY - state.endY[row]!);
      // One that waits behind an ally tries again now and then.
      const waits = state.stalled[row]! > 0 && (tick + slot) % 16 === 0;
      const content = status === ARRIVED ? drift === 0 : drift < level.tileWidth;
      if (status === ARRIVED && lengthOf(x - atX, y - atY) <= stopWithin) return;
      if (content && !waits && strayed <= 2 * level.tileWidth) return;
    }
    state.announce[row] = +announce;
    state.status[row] = MOVING;
    state.request[row] = SEARCH;
    state.stalled[row] = 0;
  }

  /** Drops the goal. A jump under way still lands, and one on a ladder holds on. */
  stop(slot: number): void {
    this.end(this.rowOf(slot), IDLE);
  }

  status(slot: number): WalkStatus {
    return this.states.has(slot) ? WALK_STATUSES[this.states.fields.status[this.states.rowOf(slot)]!]! : 'idle';
  }

  faceAhead(slot: number, ahead: boolean): void {
    const row = this.rowOf(slot);
    this.states.fields.facesAhead[row] = +ahead;
  }

  journey(slot: number): { goal: Point; path: Point[] } {
    const here = { x: this.#sim.transforms.fields.x[slot]!, y: this.#sim.transforms.fields.y[slot]! };
    if (!this.states.has(slot)) return { goal: here, path: [] };
    const { goalX, goalY, moves, next, flown, endX, endY, hasPath } = this.states.table.read(this.states.rowOf(slot));
    const path = hasPath ? [here] : [];
    for (let at = next; hasPath && at < moves.length; at += moveSize(moves, at)) {
      if (at > next || flown === 0) path.push({ x: moves[at + FROM_X]!, y: moves[at + FROM_Y]! });
      path.push({ x: moves[at + TO_X]!, y: moves[at + TO_Y]! });
    }
    return { goal: { x: goalX, y: goalY }, path: hasPath ? [...path, { x: endX, y: endY }] : path };
  }

  /** A push moves it across as it says, and up in an arc. Gravity acts throughout. Slows are applied as it steers. */
  force(slot: number, force: Force): boolean {
    if (!this.states.has(slot) || (!force.forced && force.pace > 0)) return false;
    const { gravity, dt, velocities, level } = this.#sim;
    const state = this.states.fields;
    const row = this.states.rowOf(slot);
    const grounded = this.legs.fields.grounded[this.legs.rowOf(slot)] === 1;
    this.replan(slot);
    velocities.fields.x[slot] = force.forced ? clamp(force.x, -MOST, MOST) : 0;
    if (!force.forced) return false;
    if (force.starts && !force.dash) {
      // This much more than the push's own speed brings it to the push's height just as that ends.
      const lift = 0.5 * gravity * force.seconds;
      const hop =
        grounded && force.x !== 0 ? Math.min(lift, Math.sqrt(2 * gravity * KNOCKBACK_HOP * level.tileHeight)) : 0;
      state.vy[row] = clamp(force.y < 0 ? force.y - lift : force.y - hop, -MOST, MOST);
      state.cuttable[row] = 0;
    }
    const body = this.load(slot);
    const wanted = velocities.fields.x[slot]! * dt;
    body.dx = wanted;
    body.dy = 0;
    body.look();
    body.sweepAcross();
    return Math.abs(body.dx - wanted) > body.skin;
  }

  /** Makes it let go of any ladder and forget its way, which it looks for again once it has landed. */
  replan(slot: number): void {
    if (!this.states.has(slot)) return;
    const row = this.states.rowOf(slot);
    const state = this.states.fields;
    state.grips[row] = state.dropping[row] = state.drift[row] = 0;
    this.dropPath(row);
    if (isUnderWay(state.status[row]!)) state.request[row] = SEARCH;
  }

  dropPath(row: number): void {
    const state = this.states.fields;
    state.moves[row] = state.next[row] = state.flown[row] = state.hasPath[row] = 0;
  }

  /** Makes every body look for its way again, when the ways have changed and the level has not. */
  outdateAll(): void {
    this.states.fields.plannedStamp.fill(~this.#sim.level.stamp, 0, this.states.size);
  }

  /** Ends a journey. */
  end(row: number, status: number): void {
    const state = this.states.fields;
    if (!this.isFlying(row)) this.dropPath(row);
    state.status[row] = status;
    state.request[row] = state.hasPath[row] = state.stalled[row] = 0;
  }

  #makeBody(): Body {
    const { level, gravity, dt } = this.#sim;
    this.#body = Object.assign(new Body(level), { gravity, dt });
    this.#body.near.decks = this.lifts.decks;
    return this.#body;
  }
}
