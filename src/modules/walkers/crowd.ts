import { Collider, Health, Obstacle, Playable, type Simulation, Transform, Velocity } from '../../core/bodies/index.ts';
import { IntList, type Query } from '../../core/ecs/index.ts';
import { lengthOf } from '../../core/math/index.ts';
import { Neighbours } from '../../core/space/index.ts';
import type { Services } from '../../core/world/index.ts';
import type { PathFollower } from './follow.ts';
import { isUnderWay, Walker, type Walkers } from './walker.ts';

export const MAX_NEIGHBOURS = 7;

/** A body is a giant if its radius is over this many times the mean. Everyone checks each giant, so only so many count. */
const GIANT_RATIO = 2;
const MAX_GIANTS = 64;

/** The places of an entry's numbers among its `SIZE` in `Crowd.bodies`. */
export const VX = 0;
export const VY = 1;
export const RADIUS = 2;
/** Its top speed; 0 for a player or a sentry, which gives no way. */
export const SPEED = 3;
/** The lower has the right of way: by priority, then those under way, then the nearer to its goal. A player has none. */
export const RANK = 4;
/** The rank that it acts on, which it may have inherited from one it yields to, and the velocity that others should make room for. */
export const EFFECTIVE_RANK = 5;
export const PUSH_X = 6;
export const PUSH_Y = 7;
export const PRIORITY = 8;
/** Through how many yielding walkers that rank was inherited. */
export const CHAIN_LENGTH = 9;
/** The length of its velocity. */
export const PACE = 10;
export const SIZE = 11;

/** A rank is the distance left to go, plus these. One step of priority outweighs all else, and the slot breaks ties. */
const RANK_PER_PRIORITY = 2e7;
const STANDING_RANK = 1e7;
const RANK_PER_SLOT = 1e-6;

/** The walkers, players and sentries of one tick, in grid order, copied so that all decide from the same moment. */
export class Crowd extends Neighbours {
  bodies = new Float64Array(0);
  /** The greatest radius, giants aside. */
  widest = 0;
  readonly #sim: Simulation;
  readonly #walkers: Walkers;
  readonly #follower: PathFollower;
  readonly #services: Services;
  readonly #players: Query;
  /** Living bodies that never move, such as sentries. */
  readonly #standing: Query;
  readonly #members = new IntList();
  /** The entries of the giants, whose centres may be far off when their edges are near. */
  readonly #giants = new IntList();
  #giantRadius = Infinity;

  constructor(sim: Simulation, walkers: Walkers, follower: PathFollower, services: Services) {
    super(sim.ecs.arena, MAX_NEIGHBOURS);
    this.#sim = sim;
    this.#walkers = walkers;
    this.#follower = follower;
    this.#services = services;
    this.#players = sim.ecs.query([Playable, Transform], [Walker]);
    this.#standing = sim.ecs.query([Health, Collider, Transform], [Velocity, Playable, Walker, Obstacle]);
  }

  /** It may grow the arena. */
  gather(): void {
    const sim = this.#sim;
    const members = this.#members;
    members.length = this.#giants.length = 0;
    const { active } = this.#follower;
    for (let i = 0; i < active.length; i++) members.push(active.items[i]!);
    this.#addMembers(this.#players, true);
    this.#addMembers(this.#standing);
    this.#measure();
    this.build(members.items, members.length, sim.transforms.fields, 4 * this.widest);
    if (this.bodies.length < SIZE * members.length) this.bodies = new Float64Array(SIZE * members.items.length);
    if (this.groups.length < members.length) this.groups = new Int32Array(members.items.length);
    this.#copy();
  }

  /** Finds the neighbours that an entry knows of. One with Memory doesn't know of a foe that it doesn't perceive. */
  findKnown(entry: number): number {
    const sim = this.#sim;
    const slot = this.slots.view[entry]!;
    this.screened = this.#services.stimuli?.store.has(slot) ? sim.globals.fields.hostility[sim.teamOf(slot)]! : 0;
    return this.find(entry);
  }

  protected override admits(entry: number, other: number): boolean {
    return this.#services.stimuli!.perceives(this.slots.view[entry]!, this.slots.view[other]!);
  }

  /** A player whom no walker knows of stays out of the grid, where its place would decide the order of the others. */
  #isKnown(player: number): boolean {
    const { stimuli } = this.#services;
    const { items, length } = this.#follower.active;
    if (!stimuli || stimuli.isPerceived(player)) return true;
    for (let i = 0; i < length; i++)
      if (!stimuli.store.has(items[i]!) || !this.#sim.isHostile(items[i]!, player)) return true;
    return false;
  }

  /** `find`, and then any giant whose edge is within `range`, in place of the farthest. */
  override find(entry: number): number {
    let count = super.find(entry);
    const { found, squares, bodies } = this;
    for (let i = 0, added = 0; i < this.#giants.length && added < MAX_NEIGHBOURS; i++) {
      const giant = this.#giants.items[i]!;
      const dx = this.x.view[giant]! - this.x.view[entry]!;
      const dy = this.y.view[giant]! - this.y.view[entry]!;
      const reach = this.range + bodies[SIZE * giant + RADIUS]!;
      if (giant === entry || dx * dx + dy * dy >= reach * reach) continue;
      if ((this.screened & this.groups[giant]!) !== 0 && !this.admits(entry, giant)) continue;
      let at = 0;
      while (at < count && found[at] !== giant) at++;
      if (at === count) at = count < MAX_NEIGHBOURS ? count++ : count - 1;
      // It goes first, since the limits of earlier neighbours count for more.
      found.copyWithin(1, 0, at);
      squares.copyWithin(1, 0, at);
      found[0] = giant;
      squares[0] = dx * dx + dy * dy;
      added++;
    }
    return count;
  }

  /** The slots of the other bodies whose edges are within `radius` of an entity's centre, the nearest first. */
  around(slot: number, radius: number): number[] {
    const { x, y } = this.#sim.transforms.fields;
    const gapOf = (other: number): number =>
      lengthOf(x[other]! - x[slot]!, y[other]! - y[slot]!) - this.#sim.radiusOf(other);
    const slots = this.slots.view;
    const near = new Set(Array.from(this.#giants.items.subarray(0, this.#giants.length), (entry) => slots[entry]!));
    const [left, right] = [this.columnAt(this.packX(x[slot]! - radius)), this.columnAt(this.packX(x[slot]! + radius))];
    for (let row = this.rowAt(this.packY(y[slot]! - radius)); row <= this.rowAt(this.packY(y[slot]! + radius)); row++) {
      const end = this.starts.view[row * this.columns + right + 1]!;
      for (let entry = this.starts.view[row * this.columns + left]!; entry < end; entry++) near.add(slots[entry]!);
    }
    return [...near]
      .filter((other) => other !== slot && gapOf(other) <= radius)
      .sort((a, b) => gapOf(a) - gapOf(b) || a - b);
  }

  #addMembers(query: Query, onlyKnown = false): void {
    for (let i = 0, count = query.refresh(); i < count; i++)
      if (!onlyKnown || this.#isKnown(query.slots[i]!)) this.#members.push(query.slots[i]!);
  }

  /** Sets `widest`, and the radius above which a body is a giant. */
  #measure(): void {
    const { items, length } = this.#members;
    const sim = this.#sim;
    let sum = 0;
    this.widest = 0;
    for (let i = 0; i < length; i++) {
      sum += sim.radiusOf(items[i]!);
      this.widest = Math.max(this.widest, sim.radiusOf(items[i]!));
    }
    this.#giantRadius = (GIANT_RATIO * sum) / length;
    if (this.widest <= this.#giantRadius) return;
    let [giants, widest] = [0, 0];
    for (let i = 0; i < length; i++) {
      if (sim.radiusOf(items[i]!) > this.#giantRadius) giants++;
      else widest = Math.max(widest, sim.radiusOf(items[i]!));
    }
    if (giants <= MAX_GIANTS) this.widest = widest;
    else this.#giantRadius = Infinity;
  }

  #copy(): void {
    const sim = this.#sim;
    const { store } = this.#walkers;
    const { speed, pace, priority, status, deference, yieldX, yieldY, yieldRank, yieldHands } = store.fields;
    const { wantX, wantY, left, scripts } = this.#follower;
    const { x: vx, y: vy } = sim.velocities.fields;
    const slots = this.slots.view;
    const { bodies, count } = this;
    for (let entry = 0, at = 0; entry < count; entry++, at += SIZE) {
      const slot = slots[entry]!;
      this.groups[entry] = 1 << sim.teamOf(slot);
      bodies[at + VX] = vx[slot]!;
      bodies[at + VY] = vy[slot]!;
      bodies[at + PACE] = Math.sqrt(vx[slot]! * vx[slot]! + vy[slot]! * vy[slot]!);
      bodies[at + RADIUS] = sim.radiusOf(slot);
      if (bodies[at + RADIUS]! > this.#giantRadius) this.#giants.push(entry);
      bodies[at + SPEED] = bodies[at + PUSH_X] = bodies[at + PUSH_Y] = 0;
      bodies[at + RANK] = bodies[at + EFFECTIVE_RANK] = Infinity;
      // A player who is a walker too stands firm, and under way outranks all others.
      const player = sim.playables.has(slot);
      // So does one that a jam's plan keeps waiting.
      if (!store.has(slot) || ((player || scripts[slot]) && !left[slot])) continue;
      const row = store.rowOf(slot);
      const yielding = yieldRank[row] !== 0;
      bodies[at + SPEED] = speed[row]! * (isUnderWay(status[row]!) ? Math.max(1, pace[row]!) : 1);
      bodies[at + PRIORITY] = player || scripts[slot] ? 256 : priority[row]!;
      bodies[at + RANK] =
        (left[slot]! || STANDING_RANK) +
        deference[row]! -
        RANK_PER_PRIORITY * bodies[at + PRIORITY]! +
        RANK_PER_SLOT * slot;
      bodies[at + EFFECTIVE_RANK] = yielding ? yieldRank[row]! : bodies[at + RANK]!;
      bodies[at + CHAIN_LENGTH] = yieldHands[row]!;
      if (!yielding && !left[slot]) continue;
      bodies[at + PUSH_X] = yielding ? yieldX[row]! : wantX[slot]!;
      bodies[at + PUSH_Y] = yielding ? yieldY[row]! : wantY[slot]!;
    }
  }
}
