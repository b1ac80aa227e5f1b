import { arenaTilesOf, FEWEST_FOR_KERNELS, type Simulation } from '../../core/bodies/index.ts';
import type { Kernels, Region, Store } from '../../core/ecs/index.ts';
import { Sweep } from '../../core/space/index.ts';
import type { PathFollower } from './follow.ts';
import { KERNEL_TEXT } from './kernel-bytes.ts';
import type { Walkers } from './walker.ts';

export type WalkerKernels = Kernels<
  | 'followPaths'
  | 'commonFoes'
  | 'measureMembers'
  | 'sortMembers'
  | 'copyMembers'
  | 'findNearest'
  | 'surveyEncounters'
  | 'chooseVelocities'
  | 'solveVelocities'
  | 'faceAhead'
>;

/** The view begins with this many doubles, and has room for so many integers after them. */
const DOUBLES = 7;
const INTEGERS = 64;

const WALKER_FIELDS = [
  'speed',
  'acceleration',
  'priority',
  'facesAhead',
  'status',
  'goalX',
  'goalY',
  'stopWithin',
  'pace',
  'corners',
  'next',
  'endX',
  'endY',
  'beyond',
  'plannedX',
  'plannedY',
  'partial',
  'hasPath',
  'queued',
  'closest',
  'stalled',
  'deference',
  'yieldX',
  'yieldY',
  'yieldRank',
  'yieldHands',
] as const;

/** Tells the walkers' kernels where a world's columns are. It fills the `View` of kernels/walkers/parts/view.ts. */
export class KernelView {
  readonly kernels: WalkerKernels;
  /** Whether the kernels that sweep may run. They know only tiles, and a few walkers don't repay a copy of those. */
  sweeps = false;
  readonly #sim: Simulation;
  readonly #walkers: Walkers;
  readonly #region: Region<Int32Array>;
  readonly #sweep: Sweep;
  #doubles!: Float64Array;
  /** Tells whether a column may have moved. */
  #arenaUsed = 0;

  constructor(sim: Simulation, walkers: Walkers) {
    const { arena } = sim.ecs;
    this.kernels = arena.startKernels(KERNEL_TEXT);
    this.#sim = sim;
    this.#walkers = walkers;
    this.#sweep = new Sweep(sim.level);
    this.#region = arena.region(Int32Array, 2 * DOUBLES + INTEGERS, ({ buffer, byteOffset }) => {
      this.#doubles = new Float64Array(buffer, byteOffset, DOUBLES);
    });
  }

  get pointer(): number {
    return this.#region.pointer;
  }

  /** How many walkers the kernels take to be active. */
  get activeCount(): number {
    return this.#region.view[2 * DOUBLES]!;
  }

  set activeCount(count: number) {
    this.#region.view[2 * DOUBLES] = count;
  }

  /** Call it before a system uses the kernels, with the level synced. It may grow the arena. */
  refresh(follower: PathFollower): void {
    const sim = this.#sim;
    const { level, detail } = sim;
    const occupied = level.obstacles.count > 0 || level.geometry !== null;
    if (!this.kernels) return;
    this.sweeps = this.#walkers.store.size >= FEWEST_FOR_KERNELS && (level.bounded || !occupied);
    const tiles = this.sweeps && level.bounded ? arenaTilesOf(sim) : 0;
    const doubles = this.#doubles;
    this.#sweep.measure();
    doubles[0] = sim.tickRate;
    doubles[1] = sim.dt;
    doubles[2] = level.originX;
    doubles[3] = level.originY;
    doubles[4] = level.tileWidth;
    doubles[5] = level.tileHeight;
    doubles[6] = this.#sweep.skin;
    const integers = this.#region.view;
    let at = 2 * DOUBLES;
    integers[at++] = follower.activeCount;
    integers[at++] = sim.tick | 0;
    integers[at++] = level.width;
    integers[at++] = level.height;
    integers[at++] = +level.bounded;
    integers[at++] = +occupied;
    integers[at++] = level.costs ? 1 : 0;
    integers[at++] = detail ? 1 : 0;
    integers[at++] = tiles;
    if (this.#arenaUsed === sim.ecs.arena.used) return;
    this.#arenaUsed = sim.ecs.arena.used;
    integers.set(
      this.#columns(follower).map((column) => column.byteOffset),
      at,
    );
  }

  #columns({ wantX, wantY, left, scripts, active }: PathFollower): ArrayBufferView[] {
    const { ecs, globals, transforms, velocities, colliders, turnings, teams, restraints, playables, detail } =
      this.#sim;
    const { store } = this.#walkers;
    const { x, y, headingX, headingY } = transforms.fields;
    return [
      [ecs.heap.floats, globals.fields.hostility, x, y, headingX, headingY],
      [velocities.fields.x, velocities.fields.y, colliders.fields.width, colliders.fields.height],
      [turnings.fields.towardX, turnings.fields.towardY, teams.fields.id],
      [restraints.fields.flags, restraints.fields.slow, store.rows],
      [store, turnings, teams, playables].map(membersOf),
      WALKER_FIELDS.map((name) => store.fields[name]),
      [wantX, wantY, left, scripts, active],
      detail ? [detail.elapsed, detail.far, detail.updates.fields.dueIn] : [],
    ].flat();
  }
}

/** One bit a slot. */
export const membersOf = (store: Pick<Store, 'members'>): Int32Array => store.members.fields.bits;
