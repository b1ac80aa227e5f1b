import { Collider, Health, Obstacle, Playable, type Simulation, Transform, Velocity } from '../../core/bodies/index.ts';
import { IntList, type Query, type Region } from '../../core/ecs/index.ts';
import type { Services } from '../../core/world/index.ts';
import { isUnderWay } from '../../core/world/index.ts';
import { CrowdGrid } from './crowd-grid.ts';
import {
  CHAIN_LENGTH,
  EFFECTIVE_RANK,
  LEFT,
  LIST_SIZE,
  MAX_NEIGHBOURS,
  NO_SCRIPT,
  PRIORITY,
  PUSH_X,
  PUSH_Y,
  RADIUS,
  RANK,
  SCRIPT_WALKS,
  SIZE,
  SPEED,
  STALLED,
  VX,
  VY,
  WANT_X,
  WANT_Y,
  X,
  Y,
} from './crowd-layout.ts';
import type { PathFollower } from './follow.ts';
import { membersOf } from './kernel-view.ts';
import { MARGIN, RANK_PER_PRIORITY, RANK_PER_SLOT, STANDING_RANK, TIME_HORIZON, YIELD_RADIUS } from './tuning.ts';
import { Walker, type Walkers } from './walker.ts';

/** The walkers, players and sentries of one tick, in grid order, copied so that all decide from the same moment. */
export class Crowd extends CrowdGrid {
  /** `SIZE` numbers an entry. */
  readonly bodies: Region<Float64Array>;
  /** `LIST_SIZE` places an entry: the neighbours that it knows of, the nearest first, and then the entry itself. */
  readonly lists: Region<Int32Array>;
  readonly #walkers: Walkers;
  readonly #follower: PathFollower;
  readonly #services: Services;
  readonly #players: Query;
  /** Living bodies that never move, such as sentries. */
  readonly #standing: Query;
  /** By entry: its team's bit, and the teams that it knows of only while it perceives them. */
  readonly #teams: Region<Int32Array>;
  readonly #foes: Region<Int32Array>;
  /** Pairs of slots: an agent, and one whom it perceives. */
  readonly #perceived = new IntList();

  constructor(sim: Simulation, walkers: Walkers, follower: PathFollower, services: Services) {
    const { arena } = sim.ecs;
    super(sim, follower.view);
    this.bodies = arena.region(Float64Array);
    this.lists = arena.region(Int32Array);
    this.#teams = arena.region(Int32Array, 0, (view) => (this.groups = view));
    this.#foes = arena.region(Int32Array);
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
    this.#services.stimuli?.listPerceived(this.#perceived);
    const count = this.#addFirmBodies();
    this.arrange(this.#follower.active, count);
    this.bodies.reserve(SIZE * count);
    // The kernel writes four lists at a time.
    this.lists.reserve(LIST_SIZE * (count + 3));
    this.#teams.reserve(count);
    this.#foes.reserve(count);
    if (this.view.kernels) this.#fillByKernels();
    else {
      this.#copyBodies();
      this.#copyWalkers();
      for (let entry = 0; entry < count; entry++) this.#list(entry);
    }
    this.#addPerceivedFoes();
    for (let entry = 0; this.giants.length > 0 && entry < count; entry++) this.#addGiants(entry);
  }

  /** Lists the players and sentries after the active walkers, and returns how many they all are. */
  #addFirmBodies(): number {
    const { active } = this.#follower;
    const players = this.#players;
    const standing = this.#standing;
    let count = this.#follower.activeCount;
    const unknown = players.refresh() > 0 ? this.#commonFoes() : 0;
    for (let i = 0, end = players.refresh(); i < end; i++) {
      const player = players.slots[i]!;
      // A player whom no walker knows of stays out of the grid, where its place would decide the order of the others.
      if (((unknown >> this.sim.teamOf(player)) & 1) === 0 || this.#isPerceived(player)) active[count++] = player;
    }
    for (let i = 0, end = standing.refresh(); i < end; i++) active[count++] = standing.slots[i]!;
    return count;
  }

  /** The teams that an entity knows of only while it perceives them: its foes, if it has a Memory. */
  #foesOf(slot: number): number {
    const { sim } = this;
    return this.#services.stimuli?.store.has(slot) ? sim.globals.fields.hostility[sim.teamOf(slot)]! : 0;
  }

  #commonFoes(): number {
    const { active, activeCount } = this.#follower;
    const { kernels, pointer } = this.view;
    if (kernels) return kernels.commonFoes(pointer, this.#minds());
    let foes = -1;
    for (let i = 0; i < activeCount && foes !== 0; i++) foes &= this.#foesOf(active[i]!);
    return foes;
  }

  /** The offset of the set of those who have a Memory, or 0 if nobody can. */
  #minds(): number {
    const { stimuli } = this.#services;
    return stimuli ? membersOf(stimuli.store).byteOffset : 0;
  }

  #isPerceived(slot: number): boolean {
    const { items, length } = this.#perceived;
    for (let i = 1; i < length; i += 2) if (items[i] === slot) return true;
    return false;
  }

  #fillByKernels(): void {
    const { kernels, pointer } = this.view;
    const { count, entries, bodies, places, widest, lists, x, y, starts, columns, rows, scale, slack } = this;
    const teams = this.#teams.pointer;
    const foes = this.#foes.pointer;
    const ranges = places.pointer;
    kernels!.copyMembers(pointer, count, entries.pointer, bodies.pointer, ranges, teams, foes, this.#minds(), widest);
    kernels!.findNearest(
      lists.pointer,
      x.pointer,
      y.pointer,
      places.pointer,
      4 * count,
      teams,
      foes,
      starts.pointer,
      columns,
      rows,
      scale,
      slack,
      this.entryMask,
    );
  }

  /** Copies the members as if they stood firm. It goes by slot, so that it reads each column in order. */
  #copyBodies(): void {
    const { sim, members, count, groups } = this;
    const { x, y } = sim.transforms.fields;
    const { x: vx, y: vy } = sim.velocities.fields;
    const { width, height } = sim.colliders.fields;
    const entries = this.entries.view;
    const foes = this.#foes.view;
    const bodies = this.bodies.view;
    for (let i = 0; i < count; i++) {
      const slot = members[i]!;
      const entry = entries[slot]!;
      const at = SIZE * entry;
      groups[entry] = 1 << sim.teamOf(slot);
      foes[entry] = this.#foesOf(slot);
      bodies[at + X] = x[slot]!;
      bodies[at + Y] = y[slot]!;
      bodies[at + VX] = vx[slot]!;
      bodies[at + VY] = vy[slot]!;
      bodies[at + RADIUS] = 0.5 * Math.min(width[slot]!, height[slot]!);
      bodies[at + SPEED] = bodies[at + PUSH_X] = bodies[at + PUSH_Y] = 0;
      bodies[at + RANK] = bodies[at + EFFECTIVE_RANK] = Infinity;
    }
  }

  #copyWalkers(): void {
    const { dt, playables, velocities } = this.sim;
    const { x: vx, y: vy } = velocities.fields;
    const { fields, rows } = this.#walkers.store;
    const { speed, pace, acceleration, priority, status, stalled, deference } = fields;
    const { yieldX, yieldY, yieldRank, yieldHands } = fields;
    const { wantX, wantY, left, scripts, activeCount } = this.#follower;
    const { members } = this;
    const entries = this.entries.view;
    const bodies = this.bodies.view;
    const ranges = this.places.view.fill(0, 0, this.count);
    for (let i = 0; i < activeCount; i++) {
      const slot = members[i]!;
      const row = rows[slot]!;
      const entry = entries[slot]!;
      const at = SIZE * entry;
      const most = scripts[slot]! > SCRIPT_WALKS ? 0 : acceleration[row]! * dt;
      const dx = wantX[slot]! - bodies[at + VX]!;
      const dy = wantY[slot]! - bodies[at + VY]!;
      const excess = most > 0 ? Math.max(0, 1 - most / Math.sqrt(dx * dx + dy * dy)) : 0;
      const way = left[slot]!;
      vx[slot] = bodies[at + WANT_X] = wantX[slot]! - dx * excess;
      vy[slot] = bodies[at + WANT_Y] = wantY[slot]! - dy * excess;
      bodies[at + LEFT] = way;
      bodies[at + STALLED] = stalled[row]!;
      // A player who is a walker too stands firm, and under way outranks all others. So does one in a jam's plan.
      const firm = playables.has(slot) || scripts[slot] !== NO_SCRIPT;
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
        const touching = bodies[at + RADIUS]! + this.widest;
        const ahead = Math.max(2 * dt * top, Math.min(way, TIME_HORIZON * top));
        if (top > 0 && bodies[at + RADIUS]! > 0)
          ranges[entry] = Math.max(YIELD_RADIUS * touching, MARGIN * touching + ahead);
      }
      yieldX[row] = yieldY[row] = yieldRank[row] = yieldHands[row] = 0;
    }
  }

  /** Lists an entry's neighbours, but none of its foes. */
  #list(entry: number): void {
    const lists = this.lists.view;
    this.range = this.places.view[entry]!;
    this.screened = this.#foes.view[entry]!;
    const count = this.find(entry);
    for (let i = 0; i < LIST_SIZE; i++) lists[LIST_SIZE * entry + i] = i < count ? this.found[i]! : entry;
  }

  /** Gives each foe that a walker perceives its place in that walker's list, if it is among the nearest. */
  #addPerceivedFoes(): void {
    this.#dropFarFoes();
    const { items, length } = this.#perceived;
    for (let i = 0; i < length; i += 2) this.#addFoe(this.entryOf(items[i]!), this.entryOf(items[i + 1]!));
  }

  /** Most are well out of range, which is quickly told. */
  #dropFarFoes(): void {
    const { items, length } = this.#perceived;
    const { x, y } = this.sim.transforms.fields;
    const entries = this.entries.view;
    const ranges = this.places.view;
    let end = 0;
    for (let i = 0; i < length; i += 2) {
      const slot = items[i]!;
      const other = items[i + 1]!;
      const dx = x[other]! - x[slot]!;
      const dy = y[other]! - y[slot]!;
      const range = ranges[entries[slot]!]!;
      items[end] = slot;
      items[end + 1] = other;
      end += 2 * +(dx * dx + dy * dy < 1.01 * range * range);
    }
    this.#perceived.length = end;
  }

  #addFoe(entry: number, foe: number): void {
    if (entry < 0 || foe < 0 || foe === entry || (this.#foes.view[entry]! & this.groups[foe]!) === 0) return;
    const lists = this.lists.view;
    const key = this.keyOf(entry, foe);
    this.range = this.places.view[entry]!;
    if (!this.isInRange(key)) return;
    const end = LIST_SIZE * entry + MAX_NEIGHBOURS;
    let at = LIST_SIZE * entry;
    while (lists[at] !== entry && this.keyOf(entry, lists[at]!) < key) at++;
    if (at === end || lists[at] === foe) return;
    for (let to = end - 1; to > at; to--) lists[to] = lists[to - 1]!;
    lists[at] = foe;
  }

  /** Puts each giant whose edge is within range first in an entry's list, since the limits of earlier ones count for more. */
  #addGiants(entry: number): void {
    const bodies = this.bodies.view;
    const lists = this.lists.view;
    const range = this.places.view[entry]!;
    const first = LIST_SIZE * entry;
    for (let i = 0, added = 0; range > 0 && i < this.giants.length && added < MAX_NEIGHBOURS; i++) {
      const giant = this.giants.items[i]!;
      const dx = bodies[SIZE * giant + X]! - bodies[SIZE * entry + X]!;
      const dy = bodies[SIZE * giant + Y]! - bodies[SIZE * entry + Y]!;
      const reach = range + bodies[SIZE * giant + RADIUS]!;
      if (giant === entry || dx * dx + dy * dy >= reach * reach) continue;
      const foe = (this.#foes.view[entry]! & this.groups[giant]!) !== 0;
      if (foe && !this.#services.stimuli!.perceives(this.slots.view[entry]!, this.slots.view[giant]!)) continue;
      let at = first;
      while (at < first + MAX_NEIGHBOURS - 1 && lists[at] !== giant) at++;
      lists.copyWithin(first + 1, first, at);
      lists[first] = giant;
      added++;
    }
  }
}
