import { FARTHEST, NOT_NEGATIVE, type Simulation, Transform, Velocity } from '../../core/bodies/index.ts';
import type { ComponentType } from '../../core/ecs/index.ts';
import { defineComponentWith, type Query, type Store } from '../../core/ecs/index.ts';
import { checkKeys, checkPair, clamp, lengthOf, type Point } from '../../core/math/index.ts';
import type { Locomotion, MoveRequest, WalkStatus } from '../../core/world/index.ts';
import { ARRIVED, IDLE, isUnderWay, MOVING, UNREACHABLE, WALK_STATUSES } from '../../core/world/index.ts';

export interface WalkerOptions {
  /** World units a second. Default 60. */
  speed?: number;
  /** World units a second, each second; 0 for no limit. Dodging may exceed it. Default 0. */
  acceleration?: number;
  /** From 0 to 255. A walker gives way to those with more. Default 0. */
  priority?: number;
  /** Where to go, as `[x, y]`. Default: nowhere. */
  goal?: readonly [number, number];
  /** Whether it faces the way it goes. Default true. */
  facesAhead?: boolean;
}

/**
 * With Transform and Velocity, finds its way to a goal round walls and other walkers. Fields after
 * `facesAhead` are working state, and deprecated: use `journeyOf`, `goTo` and `stopWalking` instead.
 */
export const Walker = defineComponentWith(
  'Walker',
  {
    speed: 'f32',
    acceleration: 'f32',
    priority: 'u8',
    facesAhead: 'bool',
    status: 'u8',
    goalX: 'f32',
    goalY: 'f32',
    stopWithin: 'f32',
    pace: 'f32',
    announce: 'bool',
    // The path: its corners, the index of the one ahead, its end, and its length after that corner.
    corners: 'list',
    next: 'i32',
    endX: 'f32',
    endY: 'f32',
    beyond: 'f32',
    // The goal and the level's stamp that the path is good for, and whether it falls short.
    plannedX: 'f32',
    plannedY: 'f32',
    stamp: 'i32',
    partial: 'bool',
    hasPath: 'bool',
    queued: 'bool',
    // The least that was ever left of the way (at its end, the distance to the goal), and the ticks since that shrank.
    closest: 'f32',
    stalled: 'i32',
    // What it has added to its rank by getting stuck while it had the right of way.
    deference: 'f32',
    // While it yields: its velocity, the rank that it has inherited, and through how many walkers.
    yieldX: 'f32',
    yieldY: 'f32',
    yieldRank: 'f64',
    yieldHands: 'u8',
  },
  {
    module: 'walker',
    pooled: true,
    defaults: { speed: 60, facesAhead: true, pace: 1 },
    ranges: {
      speed: [0, FARTHEST],
      acceleration: NOT_NEGATIVE,
      status: [IDLE, UNREACHABLE],
      next: [0, 0x7fffffff],
      goalX: [-FARTHEST, FARTHEST],
      goalY: [-FARTHEST, FARTHEST],
    },
  },
  (options: WalkerOptions = {}) => {
    checkKeys('Walker', options, ['speed', 'acceleration', 'priority', 'goal', 'facesAhead']);
    const { goal, ...limits } = options;
    if (goal === undefined) return limits;
    const [goalX, goalY] = checkPair('"goal"', goal);
    return { ...limits, goalX, goalY, status: MOVING, queued: true, announce: true };
  },
);

/** Gives one world's walkers their orders. Nothing here grows the arena, so a brain may call it. */
export class Walkers implements Locomotion {
  readonly component: ComponentType = Walker;
  readonly store: Store<typeof Walker.schema>;
  readonly query: Query;
  readonly #sim: Simulation;

  constructor(sim: Simulation) {
    this.#sim = sim;
    this.store = sim.ecs.store(Walker);
    this.query = sim.ecs.query([Walker, Transform, Velocity]);
  }

  /**
   * Sends a walker to a point, or as near as it can get, at `pace` times its speed. The same point again,
   * or one less than a tile from it, is the same journey, so this may be called every tick.
   */
  goTo(slot: number, { x, y, stopWithin, pace, announce }: MoveRequest): void {
    const walker = this.store.fields;
    const row = this.store.rowOf(slot);
    const status = walker.status[row]!;
    const moved = lengthOf(Math.fround(x) - walker.goalX[row]!, Math.fround(y) - walker.goalY[row]!);
    const nearer = Math.fround(stopWithin) < walker.stopWithin[row]!;
    walker.goalX[row] = clamp(x, -FARTHEST, FARTHEST);
    walker.goalY[row] = clamp(y, -FARTHEST, FARTHEST);
    walker.stopWithin[row] = stopWithin;
    walker.pace[row] = pace;
    const { level, transforms } = this.#sim;
    const distance = lengthOf(x - transforms.fields.x[slot]!, y - transforms.fields.y[slot]!);
    const carriedOff = status >= ARRIVED && distance > walker.closest[row]! + 2 * level.tileWidth;
    if (status !== IDLE && moved === 0 && !nearer && !carriedOff) return;
    walker.announce[row] = +announce;
    walker.closest[row] = Math.min(walker.closest[row]! + moved, FARTHEST);
    if (status !== IDLE && moved < level.tileWidth && !carriedOff) {
      if (isUnderWay(status)) return;
      const done =
        status === ARRIVED
          ? distance <= stopWithin
          : lengthOf(x - walker.plannedX[row]!, y - walker.plannedY[row]!) < level.tileWidth;
      if (done) return;
    }
    this.#sim.detail?.wake(slot, 0);
    this.setOut(row);
  }

  /** Drops the goal. The walker slows to a stand, and still makes way for others. */
  stop(slot: number): void {
    if (this.status(slot) !== 'idle') this.#sim.detail?.wake(slot, 0);
    this.end(this.store.rowOf(slot), IDLE);
  }

  /** Asks for a new path, even to a goal that it had reached. */
  replan(slot: number): void {
    this.#sim.detail?.wake(slot, 0);
    if (this.status(slot) !== 'idle') this.setOut(this.store.rowOf(slot));
  }

  status(slot: number): WalkStatus {
    return WALK_STATUSES[this.store.fields.status[this.store.rowOf(slot)]!]!;
  }

  /** With false, the walker leaves its heading to whoever calls `sim.face`. */
  faceAhead(slot: number, ahead: boolean): void {
    this.store.fields.facesAhead[this.store.rowOf(slot)] = +ahead;
  }

  journey(slot: number): { goal: Point; path: Point[] } {
    const { goalX, goalY } = this.store.fields;
    const row = this.store.rowOf(slot);
    return { goal: { x: goalX[row]! + 0, y: goalY[row]! + 0 }, path: this.pathOf(slot) };
  }

  /** What is left of the way, starting where the walker stands. Empty while it has no path. */
  pathOf(slot: number): Point[] {
    const { corners, next, endX, endY, hasPath } = this.store.fields;
    const row = this.store.rowOf(slot);
    if (!hasPath[row]) return [];
    const { x, y } = this.#sim.transforms.fields;
    const ahead = this.#sim.ecs.heap.listAt(corners[row]!).slice(2 * next[row]!);
    const xy = [x[slot]!, y[slot]!, ...ahead, endX[row]!, endY[row]!];
    return Array.from({ length: xy.length >> 1 }, (_, i) => ({ x: xy[2 * i]!, y: xy[2 * i + 1]! }));
  }

  /** Starts a journey to the stored goal. A walker that has a path keeps to it until the new one comes. */
  setOut(row: number): void {
    const { status, queued, stalled } = this.store.fields;
    status[row] = MOVING;
    queued[row] = 1;
    stalled[row] = 0;
  }

  /** Ends a journey. */
  end(row: number, status: number): void {
    const walker = this.store.fields;
    walker.status[row] = status;
    walker.deference[row] = 0;
    walker.corners[row] = walker.next[row] = walker.hasPath[row] = walker.queued[row] = walker.stalled[row] = 0;
  }
}
