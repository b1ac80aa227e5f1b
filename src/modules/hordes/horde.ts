import type { Status } from '../../core/bodies/index.ts';
import {
  BodySweep,
  FARTHEST,
  NOT_NEGATIVE,
  Obstacle,
  Playable,
  type Simulation,
  TargetSelector,
  Team,
  Transform,
  Velocity,
} from '../../core/bodies/index.ts';
import { defineComponent, EVENT, IntList, type Query, type Region, type Store } from '../../core/ecs/index.ts';
import { IMPASSABLE } from '../../core/space/index.ts';
import type { BodySize, Locomotions } from '../../core/world/index.ts';
import { FlowField, LARGE_LEVEL } from '../paths/index.ts';
import { ArenaWavefront } from './arena-wavefront.ts';
import { HEADING_X, HEADING_Y, PER_SPEED, RADIUS, SPEED } from './columns.ts';
import { FieldGroup } from './field-group.ts';
import { FieldReader, UNAIMED } from './field-reader.ts';
import { FreeMoves } from './free-moves.ts';
import { HordeGrid } from './horde-grid.ts';
import { Separation } from './separation.ts';
import { SolidBodies } from './solid-bodies.ts';

/**
 * With Transform and Velocity, hunts the hostile player or Prey nearest by path at `speed` (default 60). Within `reach`
 * (4) of its edge it takes `damage` (10), once in `cooldown` seconds (1). `wait` is the ticks until it can
 * again, and `held` those that it has spent on jostling.
 */
export const Swarmer = defineComponent(
  'Swarmer',
  { speed: 'f32', damage: 'f32', reach: 'f32', cooldown: 'f32', wait: 'u32', held: 'u16', target: 'entity' },
  {
    module: 'horde',
    defaults: { speed: 60, damage: 10, reach: 4, cooldown: 1 },
    ranges: { speed: [0, FARTHEST], damage: NOT_NEGATIVE, reach: NOT_NEGATIVE, cooldown: [0, 1e6] },
  },
);

/** Within this many tiles of its player, a swarmer that has a clear way leaves the field and goes straight. */
const CLOSE = 2;

/** The places round a structure, and how far clear of it a body is in them, in world units. */
const AROUND = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
] as const;
const CLEARANCE = 0.5;

/** More than any result of `#blockOf`. */
const BLOCKS = 4098 * 4098;

/** The arena never gives memory back, so only this many fields lie in it, where kernels spread them. */
const MOST_ARENA_FIELDS = 4;

function countDown(waits: Uint32Array, slots: Int32Array, count: number): void {
  for (let i = 0; i < count; i++) if (waits[slots[i]!]! > 0) waits[slots[i]!]!--;
}

/** One world's swarmers. */
export class Hordes {
  readonly #sim: Simulation;
  readonly #store: Store<typeof Swarmer.schema>;
  readonly #query: Query;
  /** Those on the default team. */
  readonly #teamless: Query;
  readonly #targets: TargetSelector;
  readonly #obstacles: Store;
  readonly #sweep: BodySweep;
  readonly #grid: HordeGrid;
  readonly #reader: FieldReader;
  readonly #separation: Separation;
  readonly #solidBodies: SolidBodies;
  /** Caches: a field depends only on the level and the players as they are. */
  readonly #packs: FieldGroup[] = [];
  readonly #packsByKey = new Map<number, number>();
  /** Fields that a warm-up has made for swarmers that are still to come, by `#blockOf`. */
  readonly #spareFields = new Map<number, FlowField>();
  #arenaFields = 0;
  /** For this tick, by slot: the index of each swarmer's pack. */
  readonly #packOf: Region<Int32Array>;
  /** For this tick: the slots of those with a player within reach, and by slot that player's. */
  readonly #strikers = new IntList();
  #victimOf = new Int32Array(0);
  /** The velocity that the swarmer in hand wants. */
  readonly #want = { x: new Float32Array(1), y: new Float32Array(1) };
  #goals = new Float64Array(0);

  constructor(sim: Simulation, locomotions: Locomotions) {
    this.#sim = sim;
    this.#store = sim.ecs.store(Swarmer);
    this.#query = sim.ecs.query([Swarmer, Transform, Velocity]);
    this.#teamless = sim.ecs.query([Swarmer, Transform, Velocity], [Team, Playable]);
    this.#targets = new TargetSelector(sim);
    this.#obstacles = sim.ecs.store(Obstacle);
    this.#sweep = new BodySweep(sim);
    this.#grid = new HordeGrid(sim, this.#store.fields, this.#query);
    if (this.#grid.kernels) sim.boxShortcut = new FreeMoves(sim, this.#grid.kernels.moveFreeBoxes);
    this.#reader = new FieldReader(sim, this.#grid, this.#store.fields);
    this.#separation = new Separation(sim, this.#grid);
    this.#packOf = sim.ecs.arena.region(Int32Array);
    this.#solidBodies = new SolidBodies(sim, locomotions, Swarmer);
  }

  status(slot: number): Status | undefined {
    if (!this.#store.has(slot)) return undefined;
    const target = this.#store.fields.target[slot]!;
    return this.#sim.ecs.isAlive(target) ? { state: 'chase', target } : { state: 'idle', target: 0 };
  }

  /** The flow fields that swarmers follow, as things stand, for overlays. */
  fields(): FlowField[] {
    this.spread();
    return this.#packs.filter(({ member }) => member >= 0).map(({ field }) => field);
  }

  /** Builds the fields of the swarmers that there are and of those that are still to come. It yields the share done. */
  *warmUp(later: readonly BodySize[]): Generator<number> {
    for (const [index, [width, height]] of later.entries()) {
      const block = this.#blockOf(width, height);
      if (this.#spareFields.has(block)) continue;
      const field = this.#createField();
      field.setGoals(this.#goals, 0, width / 2, Infinity, height / 2);
      field.warmUp();
      this.#spareFields.set(block, field);
      yield (index + 1) / (later.length + 1);
    }
    for (const field of this.fields()) field.warmUp();
    const { x, y } = this.#sim.transforms.fields;
    for (let i = 0, count = this.#query.refresh(); i < count; i++) {
      const slot = this.#query.slots[i]!;
      this.#packs[this.#packOf.view[slot]!]!.field.sampleAt(x, y, slot);
    }
  }

  spread(): void {
    const packs = this.#packs;
    for (let i = 0; i < packs.length; i++) {
      packs[i]!.wasUsed = packs[i]!.member >= 0;
      packs[i]!.member = -1;
      packs[i]!.size = 0;
    }
    this.#sortIntoPacks();
    for (let i = 0; i < packs.length; i++) if (packs[i]!.member >= 0) this.#setGoals(packs[i]!);
  }

  hunt(): void {
    this.#strikers.length = 0;
    const count = this.#query.refresh();
    if (count === 0) return;
    const { level } = this.#sim;
    this.#grid.gather();
    level.sync();
    this.#reader.run(this.#packs, this.#packOf, CLOSE * level.tileWidth);
    this.#aimRest(count);
  }

  /** Aims those that the kernels have not. It goes in the grid's order, in which neighbours read the same part of a field. */
  #aimRest(count: number): void {
    const { ecs, level, turnings, transforms, tickRate } = this.#sim;
    const grid = this.#grid;
    const { reach, target } = this.#store.fields;
    const { stride, widest } = grid;
    const slots = grid.slots.view;
    const xs = grid.x.view;
    const ys = grid.y.view;
    const bodies = grid.bodies.view;
    const { x, y, headingX, headingY } = transforms.fields;
    const packs = this.#packs;
    const packOf = this.#packOf.view;
    const close = level.bounded ? CLOSE * level.tileWidth : Infinity;
    const perSpeeds = bodies.subarray(PER_SPEED * stride, PER_SPEED * stride + count);
    for (let entry = 0; entry < count; entry++) {
      if (perSpeeds[entry] !== UNAIMED) entry = perSpeeds.indexOf(UNAIMED, entry);
      if (entry < 0) return;
      const slot = slots[entry]!;
      const { field, players, widestPlayer } = packs[packOf[slot]!]!;
      const found = field.sampleAt(xs, ys, entry);
      const player = found ? players.items[field.goal]! : this.#targets.nearest(slot);
      const wanted = Math.min(bodies[SPEED * stride + entry]!, field.leeway * tickRate);
      target[slot] = found ? ecs.handleAt(player) : 0;
      perSpeeds[entry] = 1 / wanted;
      bodies[HEADING_X * stride + entry] = field.headingX;
      bodies[HEADING_Y * stride + entry] = field.headingY;
      if (player < 0) continue;
      const dx = x[player]! - xs[entry]!;
      const dy = y[player]! - ys[entry]!;
      const far = Math.max(widest, bodies[RADIUS * stride + entry]!) + widestPlayer + reach[slot]!;
      if (dx * dx + dy * dy <= far * far || field.distance <= close || turnings.has(slot) || !found) {
        this.#closeIn(entry, player, field.distance <= close);
      } else {
        headingX[slot] = field.headingX + 0;
        headingY[slot] = field.headingY + 0;
      }
    }
  }

  separate(): void {
    if (this.#query.refresh() === 0) return;
    this.#separation.run();
    this.#solidBodies.deflect(this.#grid);
    if (this.#sim.level.costs) this.#separation.keepOffCostlyGround();
  }

  strike(): void {
    const sim = this.#sim;
    const { damage, wait, cooldown } = this.#store.fields;
    const count = this.#query.refresh();
    if (count === 0) return;
    countDown(wait, this.#query.slots, count);
    const { items, length } = this.#strikers;
    const slots = items.subarray(0, length).sort();
    for (let i = 0; i < length; i++) {
      const slot = slots[i]!;
      const player = this.#victimOf[slot]!;
      if (!this.#store.has(slot) || wait[slot]! > 0) continue;
      if (sim.isSpent(player) || sim.isSpent(slot) || !sim.canAttack(slot)) continue;
      wait[slot] = Math.round(cooldown[slot]! * sim.tickRate);
      const at = sim.emit('struck', slot, player);
      sim.events.numbers[at + EVENT.value] = damage[slot]!;
      sim.hurt(player, damage[slot]!, sim.ecs.handleAt(slot));
    }
  }

  /** It may grow the arena. */
  #createField(): FlowField {
    const { level, ecs } = this.#sim;
    const { kernels } = this.#grid;
    const suits = kernels && level.bounded && !level.geometry && level.cells.length <= LARGE_LEVEL;
    if (!suits || this.#arenaFields === MOST_ARENA_FIELDS) return new FlowField(level);
    this.#arenaFields++;
    return new FlowField(level, IMPASSABLE, false, new ArenaWavefront(level, ecs.arena, kernels));
  }

  /** A number for how many columns and rows of tiles a body needs. */
  #blockOf(width: number, height: number): number {
    const { level } = this.#sim;
    // Among shapes a gap can have any width, so sizes are told apart more finely.
    const share = level.geometry ? 1 / 8 : 1;
    const tileWidth = share * level.tileWidth;
    const tileHeight = share * level.tileHeight;
    return Math.min(4097, Math.ceil(width / tileWidth)) + 4098 * Math.min(4097, Math.ceil(height / tileHeight));
  }

  #sortIntoPacks(): void {
    const sim = this.#sim;
    const count = this.#query.refresh();
    const { slots } = this.#query;
    if (count > 0 && this.#victimOf.length < sim.ecs.capacity) {
      this.#packOf.reserve(sim.ecs.capacity);
      this.#victimOf = new Int32Array(sim.ecs.capacity);
    }
    // A new pack may grow the arena, so the columns are read afresh.
    const sizes = sim.colliders.fields;
    const anyOrders = this.#targets.orders.size > 0;
    for (let first = 0, end = 0; first < count; first = end) {
      const slot = slots[first]!;
      const forced = anyOrders ? this.#targets.forced(slot) : -1;
      const block = this.#blockOf(sizes.width[slot]!, sizes.height[slot]!);
      const key = sim.teamOf(slot) + 32 * (block + BLOCKS * (forced + 1));
      const index = this.#packsByKey.get(key) ?? this.#addPack(key, block, forced);
      const pack = this.#packs[index]!;
      pack.halfWidth = Math.max(pack.member < 0 ? 0 : pack.halfWidth, sizes.width[slot]! / 2);
      pack.halfHeight = Math.max(pack.member < 0 ? 0 : pack.halfHeight, sizes.height[slot]! / 2);
      pack.member = slot;
      if (first === 0 && !anyOrders && this.#allAlike(count)) {
        this.#packOf.view.fill(index, slot, slots[count - 1]! + 1);
        end = count;
      } else end = this.#fileAlike(first, count, index, forced);
      pack.size += end - first;
    }
  }

  /** Whether all swarmers have one size and the default team, as they often do. */
  #allAlike(count: number): boolean {
    const { width, height } = this.#sim.colliders.fields;
    return this.#teamless.refresh() === count && this.#grid.isUniform(width) && this.#grid.isUniform(height);
  }

  /** Puts a swarmer in a pack, with those after it that have its size, team and orders. Returns the index of the next. */
  #fileAlike(first: number, count: number, pack: number, forced: number): number {
    const sim = this.#sim;
    const { slots } = this.#query;
    const { width, height } = sim.colliders.fields;
    const packOf = this.#packOf.view;
    const ownWidth = width[slots[first]!]!;
    const ownHeight = height[slots[first]!]!;
    const team = sim.teamOf(slots[first]!);
    const anyOrders = this.#targets.orders.size > 0;
    // The columns behind `teamOf`, whose calls would be most of this loop.
    const teamed = sim.teams.members.fields.bits;
    const playable = sim.playables.members.fields.bits;
    const teams = sim.teams.fields.id;
    packOf[slots[first]!] = pack;
    for (let i = first + 1; i < count; i++) {
      const slot = slots[i]!;
      if (width[slot] !== ownWidth || height[slot] !== ownHeight) return i;
      if (((teamed[slot >> 5]! >> slot) & 1 ? teams[slot] : 1 & ~(playable[slot >> 5]! >> slot)) !== team) return i;
      if (anyOrders && this.#targets.forced(slot) !== forced) return i;
      packOf[slot] = pack;
    }
    return count;
  }

  /** Files a pack under a key, and returns its index. One that was set on a target and has no members any more is used again. */
  #addPack(key: number, block: number, forced: number): number {
    let index = forced < 0 ? -1 : this.#packs.findIndex((pack) => pack.forced >= 0 && pack.member < 0 && !pack.wasUsed);
    if (index < 0) {
      index = this.#packs.push(new FieldGroup(this.#spareFields.get(block) ?? this.#createField())) - 1;
      this.#spareFields.delete(block);
    } else this.#packsByKey.delete(this.#packs[index]!.key);
    Object.assign(this.#packs[index]!, { key, forced });
    this.#packsByKey.set(key, index);
    return index;
  }

  #setGoals(pack: FieldGroup): void {
    const { field, players, member, forced } = pack;
    players.length = pack.widestPlayer = 0;
    if (forced >= 0) this.#addGoal(pack, forced);
    for (let group = 0; forced < 0 && group < 2; group++) {
      const query = this.#targets.groups[group]!;
      for (let i = 0, count = query.refresh(); i < count; i++)
        if (this.#targets.canTarget(member, query.slots[i]!)) this.#addGoal(pack, query.slots[i]!);
    }
    field.setGoals(this.#goals, players.length, pack.halfWidth, Infinity, pack.halfHeight);
  }

  /** Nobody can walk to the middle of a structure, so that has a goal beside each of its sides and corners. */
  #addGoal(pack: FieldGroup, target: number): void {
    const { transforms, colliders } = this.#sim;
    const { players } = pack;
    const solid = this.#obstacles.has(target);
    const width = colliders.fields.width[target]!;
    const height = colliders.fields.height[target]!;
    if (this.#goals.length < 2 * players.length + 2 * AROUND.length) {
      const goals = new Float64Array(2 * this.#goals.length + 2 * AROUND.length);
      goals.set(this.#goals);
      this.#goals = goals;
    }
    for (let i = 0; i < (solid ? AROUND.length : 1); i++) {
      const dx = solid ? AROUND[i]![0] * (width / 2 + pack.halfWidth + CLEARANCE) : 0;
      const dy = solid ? AROUND[i]![1] * (height / 2 + pack.halfHeight + CLEARANCE) : 0;
      this.#goals[2 * players.length] = transforms.fields.x[target]! + dx;
      this.#goals[2 * players.length + 1] = transforms.fields.y[target]! + dy;
      players.push(target);
    }
    pack.widestPlayer = Math.max(pack.widestPlayer, (solid ? width + height : this.#sim.radiusOf(target)) + 1);
  }

  /** Takes the last steps in a straight line, stops at arm's length, and marks whom it can strike with no wall between. */
  #closeIn(entry: number, player: number, close: boolean): void {
    const sim = this.#sim;
    const { x, y } = sim.transforms.fields;
    const { speed, reach } = this.#store.fields;
    const { stride, slots } = this.#grid;
    const bodies = this.#grid.bodies.view;
    const slot = slots.view[entry]!;
    const want = this.#want;
    let dx = x[player]! - x[slot]!;
    let dy = y[player]! - y[slot]!;
    let gap = Math.sqrt(dx * dx + dy * dy) - bodies[RADIUS * stride + entry]! - sim.radiusOf(player);
    const solid = this.#obstacles.has(player);
    if (solid) {
      // It goes for the nearest point of a structure, and the gap is that between their boxes.
      const { width, height } = sim.colliders.fields;
      dx = Math.sign(dx) * Math.max(0, Math.abs(dx) - width[player]! / 2);
      dy = Math.sign(dy) * Math.max(0, Math.abs(dy) - height[player]! / 2);
      const gapX = Math.max(0, Math.abs(dx) - width[slot]! / 2);
      const gapY = Math.max(0, Math.abs(dy) - height[slot]! / 2);
      gap = Math.sqrt(gapX * gapX + gapY * gapY);
    }
    const distance = Math.sqrt(dx * dx + dy * dy);
    // The slack lets one with no reach strike, however its position was rounded.
    const inReach = gap <= reach[slot]! + 0.01;
    const box = this.#sweep.from(slot);
    if (inReach) box.halfWidth = box.halfHeight = 0;
    if (solid) box.ignore = sim.ecs.handleAt(player);
    box.dx = dx;
    box.dy = dy;
    if ((inReach || close) && !box.run()) {
      const pace = inReach && gap > -0.01 ? 0 : (gap - 0.5 * reach[slot]!) * sim.tickRate;
      const share = Math.sign(pace) / (distance || 1);
      bodies[PER_SPEED * stride + entry] = 1 / Math.min(speed[slot]!, Math.abs(pace));
      bodies[HEADING_X * stride + entry] = dx * share;
      bodies[HEADING_Y * stride + entry] = dy * share;
      if (inReach) {
        this.#victimOf[slot] = player;
        this.#strikers.push(slot);
      }
      sim.face(slot, dx, dy);
      return;
    }
    if (!sim.level.bounded && speed[slot]! > 0) {
      want.x[0] = bodies[HEADING_X * stride + entry]! * speed[slot]!;
      want.y[0] = bodies[HEADING_Y * stride + entry]! * speed[slot]!;
      box.skirt(slot, want.x, want.y, 0);
      bodies[HEADING_X * stride + entry] = want.x[0] / speed[slot]!;
      bodies[HEADING_Y * stride + entry] = want.y[0] / speed[slot]!;
    }
    sim.face(slot, bodies[HEADING_X * stride + entry]!, bodies[HEADING_Y * stride + entry]!);
  }
}
