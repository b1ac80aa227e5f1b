import { Collider, Health, Obstacle, Playable, type Simulation, Transform, Velocity } from '../../core/bodies/index.ts';
import { IntList, type Query, type Region } from '../../core/ecs/index.ts';
import { Neighbours } from '../../core/space/index.ts';
import type { Services } from '../../core/world/index.ts';
import { isUnderWay } from '../../core/world/index.ts';
import { FIELD, TUNING, type WalkerKernels } from './crowd-layout.ts';
import type { PathFollower } from './follow.ts';
import { SCRIPT } from './follow.ts';
import { KERNEL_HEX } from './kernel-bytes.ts';
import { Walker, type Walkers } from './walker.ts';

const { X, Y, VX, VY, RADIUS, SPEED, PRIORITY, RANK, EFFECTIVE_RANK, PUSH_X, PUSH_Y } = FIELD;
const { CHAIN_LENGTH, WANT_X, WANT_Y, LEFT, STALLED, SIZE } = FIELD;
const { MAX_NEIGHBOURS, LIST_SIZE, TIME_HORIZON, MARGIN, YIELD_RADIUS } = TUNING;

/** A body is a giant if its radius is over this many times the mean. Everyone checks each giant, so only so many count. */
const GIANT_RATIO = 2;
const MAX_GIANTS = 64;

/** Members are copied this many at a time, so that the second pass finds their numbers in the cache. */
const COPY_BATCH = 128;

/** A rank is the distance left to go, plus these. One step of priority outweighs all else, and the slot breaks ties. */
const RANK_PER_PRIORITY = 2e7;
const STANDING_RANK = 1e7;
const RANK_PER_SLOT = 1e-6;

/** The walkers, players and sentries of one tick, in grid order, copied so that all decide from the same moment. */
export class Crowd extends Neighbours {
  readonly kernels: WalkerKernels;
  /** `SIZE` numbers an entry, by `FIELD`. */
  readonly bodies: Region<Float64Array>;
  /** `LIST_SIZE` places an entry: the neighbours that it knows of, the nearest first, and then the entry itself. */
  readonly lists: Region<Int32Array>;
  /** By slot, for those in the crowd. */
  #entries = new Int32Array(0);
  readonly #sim: Simulation;
  readonly #walkers: Walkers;
  readonly #follower: PathFollower;
  readonly #services: Services;
  readonly #players: Query;
  /** Living bodies that never move, such as sentries. */
  readonly #standing: Query;
  /** The slots of the active walkers, and then of the others. */
  readonly #members = new IntList();
  /** Three columns of `count` numbers: how far each entry looks, and its column and row in the grid, with fractions. */
  readonly #places: Region<Float32Array>;
  /** By entry, the teams that it knows of only while it perceives them. */
  #foes = new Int32Array(0);
  /** One bit for each team in the crowd. */
  #teams = 0;
  /** The greatest radius, giants aside. */
  #widest = 0;
  /** The entries of the giants, whose centres may be far off when their edges are near. */
  readonly #giants = new IntList();
  #giantRadius = Infinity;
  readonly #near = new IntList();

  constructor(sim: Simulation, walkers: Walkers, follower: PathFollower, services: Services) {
    const { arena } = sim.ecs;
    super(arena, MAX_NEIGHBOURS);
    this.kernels = arena.startKernels(KERNEL_HEX);
    this.bodies = arena.region(Float64Array);
    this.lists = arena.region(Int32Array);
    this.#places = arena.region(Float32Array);
    this.#sim = sim;
    this.#walkers = walkers;
    this.#follower = follower;
    this.#services = services;
    this.#players = sim.ecs.query([Playable, Transform], [Walker]);
    this.#standing = sim.ecs.query([Health, Collider, Transform], [Velocity, Playable, Walker, Obstacle]);
  }

  /**
   * Fills `bodies` and `lists`. It leaves each walker going as it wants and yielding to nobody, for avoidance to change.
   * It may grow the arena.
   */
  gather(): void {
    const members = this.#members;
    const { active } = this.#follower;
    members.length = this.#giants.length = this.#teams = 0;
    for (let i = 0; i < active.length; i++) members.push(active.items[i]!);
    this.#addMembers(this.#players, true);
    this.#addMembers(this.#standing);
    this.#measure();
    this.build(members.items, members.length, this.#sim.transforms.fields, 4 * this.#widest);
    this.#reserve();
    this.#place();
    for (let start = 0; start < members.length; start += COPY_BATCH) {
      this.#copyBodies(start, Math.min(members.length, start + COPY_BATCH));
      this.#copyWalkers(start, Math.min(active.length, start + COPY_BATCH));
    }
    this.#findNearest();
    this.#mendLists();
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

  /** The slots of the other bodies whose edges are within `radius` of an entity's centre. The next call reuses the array. */
  around(slot: number, radius: number): Int32Array {
    const sim = this.#sim;
    const { x, y } = sim.transforms.fields;
    const near = this.#near;
    near.length = 0;
    this.collect(
      { left: x[slot]!, top: y[slot]!, right: x[slot]!, bottom: y[slot]!, margin: radius + this.#widest },
      near,
    );
    const inBox = near.length;
    for (let i = 0; i < this.#giants.length; i++) near.push(this.slots.view[this.#giants.items[i]!]!);
    let count = 0;
    for (let i = 0; i < near.length; i++) {
      const other = near.items[i]!;
      const dx = x[other]! - x[slot]!;
      const dy = y[other]! - y[slot]!;
      const size = sim.radiusOf(other);
      const listedLater = i < inBox && size > this.#giantRadius;
      if (other !== slot && !listedLater && Math.sqrt(dx * dx + dy * dy) - size <= radius) near.items[count++] = other;
    }
    return near.items.subarray(0, count);
  }

  #addMembers(query: Query, onlyKnown = false): void {
    for (let i = 0, count = query.refresh(); i < count; i++)
      if (!onlyKnown || this.#isKnown(query.slots[i]!)) this.#members.push(query.slots[i]!);
  }

  /** Sets the widest radius, and the one above which a body is a giant. */
  #measure(): void {
    const { items, length } = this.#members;
    const { width, height } = this.#sim.colliders.fields;
    let sum = 0;
    let widest = 0;
    for (let i = 0; i < length; i++) {
      const radius = 0.5 * Math.min(width[items[i]!]!, height[items[i]!]!);
      sum += radius;
      if (radius > widest) widest = radius;
    }
    this.#widest = widest;
    this.#giantRadius = (GIANT_RATIO * sum) / length;
    if (widest > this.#giantRadius) this.#measureWithoutGiants();
  }

  #measureWithoutGiants(): void {
    const { items, length } = this.#members;
    let giants = 0;
    let widest = 0;
    for (let i = 0; i < length; i++) {
      const radius = this.#sim.radiusOf(items[i]!);
      if (radius > this.#giantRadius) giants++;
      else widest = Math.max(widest, radius);
    }
    if (giants <= MAX_GIANTS) this.#widest = widest;
    else this.#giantRadius = Infinity;
  }

  #reserve(): void {
    const { count } = this;
    const { capacity } = this.#sim.ecs;
    this.bodies.reserve(SIZE * count);
    // The kernel writes four lists at a time.
    this.lists.reserve(LIST_SIZE * (count + 3));
    this.#places.reserve(3 * count);
    if (this.#entries.length >= capacity) return;
    this.#entries = new Int32Array(capacity);
    this.groups = new Int32Array(capacity);
    this.#foes = new Int32Array(capacity);
  }

  #place(): void {
    const { count, left, top, scale } = this;
    const entries = this.#entries;
    const slots = this.slots.view;
    const x = this.x.view;
    const y = this.y.view;
    const places = this.#places.view.fill(0, 0, count);
    for (let entry = 0; entry < count; entry++) {
      entries[slots[entry]!] = entry;
      places[count + entry] = (this.packX(x[entry]!) - left) * scale;
      places[2 * count + entry] = (this.packY(y[entry]!) - top) * scale;
    }
  }

  /** Copies some members as if they stood firm. It goes by slot, so that it reads each column in order. */
  #copyBodies(start: number, end: number): void {
    const sim = this.#sim;
    const { items } = this.#members;
    const { x, y } = sim.transforms.fields;
    const { x: vx, y: vy } = sim.velocities.fields;
    const { width, height } = sim.colliders.fields;
    const { hostility } = sim.globals.fields;
    const memories = this.#services.stimuli?.store;
    const { groups } = this;
    const entries = this.#entries;
    const foes = this.#foes;
    const bodies = this.bodies.view;
    for (let i = start; i < end; i++) {
      const slot = items[i]!;
      const entry = entries[slot]!;
      const at = SIZE * entry;
      const team = sim.teamOf(slot);
      groups[entry] = 1 << team;
      this.#teams |= 1 << team;
      foes[entry] = memories?.has(slot) ? hostility[team]! : 0;
      bodies[at + X] = x[slot]!;
      bodies[at + Y] = y[slot]!;
      bodies[at + VX] = vx[slot]!;
      bodies[at + VY] = vy[slot]!;
      bodies[at + RADIUS] = 0.5 * Math.min(width[slot]!, height[slot]!);
      if (bodies[at + RADIUS]! > this.#giantRadius) this.#giants.push(entry);
      bodies[at + SPEED] = bodies[at + PUSH_X] = bodies[at + PUSH_Y] = 0;
      bodies[at + RANK] = bodies[at + EFFECTIVE_RANK] = Infinity;
    }
  }

  #copyWalkers(start: number, end: number): void {
    const { dt, playables, velocities } = this.#sim;
    const { x: vx, y: vy } = velocities.fields;
    const { fields, rows } = this.#walkers.store;
    const { speed, pace, acceleration, priority, status, stalled, deference } = fields;
    const { yieldX, yieldY, yieldRank, yieldHands } = fields;
    const { wantX, wantY, left, scripts } = this.#follower;
    const { items } = this.#members;
    const entries = this.#entries;
    const bodies = this.bodies.view;
    const ranges = this.#places.view;
    for (let i = start; i < end; i++) {
      const slot = items[i]!;
      const row = rows[slot]!;
      const entry = entries[slot]!;
      const at = SIZE * entry;
      const most = scripts[slot]! > SCRIPT.walks ? 0 : acceleration[row]! * dt;
      const dx = wantX[slot]! - bodies[at + VX]!;
      const dy = wantY[slot]! - bodies[at + VY]!;
      const excess = most > 0 ? Math.max(0, 1 - most / Math.sqrt(dx * dx + dy * dy)) : 0;
      const way = left[slot]!;
      vx[slot] = bodies[at + WANT_X] = wantX[slot]! - dx * excess;
      vy[slot] = bodies[at + WANT_Y] = wantY[slot]! - dy * excess;
      bodies[at + LEFT] = way;
      bodies[at + STALLED] = stalled[row]!;
      // A player who is a walker too stands firm, and under way outranks all others. So does one in a jam's plan.
      const firm = playables.has(slot) || scripts[slot] !== 0;
      if (!firm || way > 0) {
        const top = speed[row]! * (isUnderWay(status[row]!) ? Math.max(1, pace[row]!) : 1);
        const level = firm ? 256 : priority[row]!;
        const rank = (way || STANDING_RANK) + deference[row]! - RANK_PER_PRIORITY * level + RANK_PER_SLOT * slot;
        const yielding = yieldRank[row] !== 0;
        bodies[at + SPEED] = top;
        bodies[at + PRIORITY] = level;
        bodies[at + RANK] = rank;
        bodies[at + EFFECTIVE_RANK] = yielding ? yieldRank[row]! : rank;
        bodies[at + CHAIN_LENGTH] = yieldHands[row]!;
        bodies[at + PUSH_X] = yielding ? yieldX[row]! : way > 0 ? wantX[slot]! : 0;
        bodies[at + PUSH_Y] = yielding ? yieldY[row]! : way > 0 ? wantY[slot]! : 0;
        const touching = bodies[at + RADIUS]! + this.#widest;
        const ahead = Math.max(2 * dt * top, Math.min(way, TIME_HORIZON * top));
        if (top > 0 && bodies[at + RADIUS]! > 0)
          ranges[entry] = Math.max(YIELD_RADIUS * touching, MARGIN * touching + ahead);
      }
      yieldX[row] = yieldY[row] = yieldRank[row] = yieldHands[row] = 0;
    }
  }

  #findNearest(): void {
    const { kernels, lists, x, y, count, starts, columns, rows, scale, slack, entryMask } = this;
    const places = this.#places.pointer;
    if (!kernels) for (let entry = 0; entry < count; entry++) this.#list(entry);
    else
      kernels.findNearest(
        lists.pointer,
        x.pointer,
        y.pointer,
        places,
        4 * count,
        starts.pointer,
        columns,
        rows,
        scale,
        slack,
        entryMask,
      );
  }

  /** One with Memory doesn't know of a foe that it doesn't perceive. */
  #list(entry: number): void {
    const lists = this.lists.view;
    this.range = this.#places.view[entry]!;
    this.screened = this.#foes[entry]!;
    const count = this.find(entry);
    for (let i = 0; i < LIST_SIZE; i++) lists[LIST_SIZE * entry + i] = i < count ? this.found[i]! : entry;
  }

  /** Lists again those for whom the kernel found a foe that they don't know of, and adds the giants. */
  #mendLists(): void {
    const { count, groups } = this;
    const lists = this.lists.view;
    for (let entry = 0; entry < count; entry++) {
      const foes = this.#foes[entry]! & this.#teams;
      for (let at = LIST_SIZE * entry; foes !== 0 && at < LIST_SIZE * entry + MAX_NEIGHBOURS; at++) {
        const other = lists[at]!;
        if ((foes & groups[other]!) === 0 || other === entry || this.admits(entry, other)) continue;
        this.#list(entry);
        break;
      }
      if (this.#giants.length > 0) this.#addGiants(entry);
    }
  }

  /** Puts each giant whose edge is within range first in an entry's list, since the limits of earlier ones count for more. */
  #addGiants(entry: number): void {
    const bodies = this.bodies.view;
    const lists = this.lists.view;
    const range = this.#places.view[entry]!;
    const first = LIST_SIZE * entry;
    for (let i = 0, added = 0; range > 0 && i < this.#giants.length && added < MAX_NEIGHBOURS; i++) {
      const giant = this.#giants.items[i]!;
      const dx = bodies[SIZE * giant + X]! - bodies[SIZE * entry + X]!;
      const dy = bodies[SIZE * giant + Y]! - bodies[SIZE * entry + Y]!;
      const reach = range + bodies[SIZE * giant + RADIUS]!;
      if (giant === entry || dx * dx + dy * dy >= reach * reach) continue;
      if ((this.#foes[entry]! & this.groups[giant]!) !== 0 && !this.admits(entry, giant)) continue;
      let at = first;
      while (at < first + MAX_NEIGHBOURS - 1 && lists[at] !== giant) at++;
      lists.copyWithin(first + 1, first, at);
      lists[first] = giant;
      added++;
    }
  }
}
