import { FARTHEST, NOT_NEGATIVE, type Simulation, Transform, Velocity } from '../body/index.ts';
import { defineComponent, EVENT, IntList, type Query, type Store } from '../ecs/index.ts';
import { FlowField } from '../navigation/index.ts';
import { Lookahead } from './lookahead.ts';
import { Quarry } from './quarry.ts';
import { Separation } from './separation.ts';

/**
 * With Transform and Velocity, hunts the player nearest by path at `speed` (default 60). Within `reach`
 * (4) of its edge it takes `damage` (10), once in `cooldown` seconds (1). `wait` is the ticks until it can again.
 */
export const Swarmer = defineComponent(
  'Swarmer',
  { speed: 'f32', damage: 'f32', reach: 'f32', cooldown: 'f32', wait: 'u32', held: 'u16', target: 'entity' },
  {
    defaults: { speed: 60, damage: 10, reach: 4, cooldown: 1 },
    ranges: { speed: [0, FARTHEST], damage: NOT_NEGATIVE, reach: NOT_NEGATIVE, cooldown: [0, 1e6] },
  },
);

/** Within this many tiles of its player, a swarmer that has a clear way leaves the field and goes straight. */
const CLOSE = 2;

/** The swarmers of one team that need the same number of tiles, and so share a flow field. */
class Pack {
  readonly field: FlowField;
  /** The slots of the field's goals. */
  readonly players = new IntList();
  /** One of them, or -1 in a tick without any. */
  member = -1;
  halfSize = 0.5;

  constructor(sim: Simulation) {
    this.field = new FlowField(sim.level);
  }
}

/** One world's swarmers. */
export class Hordes {
  readonly #sim: Simulation;
  readonly #store: Store<typeof Swarmer.schema>;
  readonly #query: Query;
  readonly #quarry: Quarry;
  readonly #lookahead: Lookahead;
  readonly #separation: Separation;
  /** Caches: a field depends only on the level and the players as they are. */
  readonly #packs: Pack[] = [];
  readonly #packsByKey = new Map<number, Pack>();
  /** For this tick: each swarmer's pack in slot order, and the pairs of a swarmer and whom it strikes. */
  readonly #packOf: Pack[] = [];
  readonly #strikes = new IntList();
  #goals = new Float64Array(0);

  constructor(sim: Simulation) {
    this.#sim = sim;
    this.#store = sim.ecs.store(Swarmer);
    this.#query = sim.ecs.query([Swarmer, Transform, Velocity]);
    this.#quarry = sim.shared(Quarry);
    this.#lookahead = sim.shared(Lookahead);
    this.#separation = new Separation(sim, this.#query, this.#store.fields);
    sim.statusReaders.push((slot) => {
      if (!this.#store.has(slot)) return undefined;
      const target = this.#store.fields.target[slot]!;
      return sim.ecs.isAlive(target) ? { state: 'chase', target } : { state: 'idle', target: 0 };
    });
  }

  /** The flow fields that swarmers follow, as things stand, for overlays. */
  fields(): FlowField[] {
    this.spread();
    return this.#packs.filter(({ member }) => member >= 0).map(({ field }) => field);
  }

  spread(): void {
    const packs = this.#packs;
    for (let i = 0; i < packs.length; i++) packs[i]!.member = -1;
    this.#sortIntoPacks();
    for (let i = 0; i < packs.length; i++) if (packs[i]!.member >= 0) this.#setGoals(packs[i]!);
  }

  hunt(): void {
    this.#strikes.length = 0;
    const count = this.#query.refresh();
    if (count === 0) return;
    const { ecs, level, transforms } = this.#sim;
    const { speed, wait, target } = this.#store.fields;
    const { x, y } = transforms.fields;
    const { slots } = this.#query;
    this.#separation.reserve(ecs.capacity);
    const { wantX, wantY } = this.#separation;
    const close = level.bounded ? CLOSE * level.tileWidth : Infinity;
    level.sync();
    for (let i = 0; i < count; i++) {
      const slot = slots[i]!;
      const { field, players } = this.#packOf[i]!;
      if (wait[slot]! > 0) wait[slot]!--;
      const player = field.sample(x[slot]!, y[slot]!) ? players.items[field.goal]! : this.#quarry.nearest(slot);
      target[slot] = field.goal < 0 ? 0 : ecs.handleAt(player);
      wantX[slot] = field.headingX * speed[slot]!;
      wantY[slot] = field.headingY * speed[slot]!;
      if (player >= 0) this.#closeIn(slot, player, field.distance <= close);
      this.#sim.face(slot, wantX[slot]!, wantY[slot]!);
    }
  }

  separate(): void {
    this.#separation.run();
  }

  strike(): void {
    const sim = this.#sim;
    const { damage, wait, cooldown } = this.#store.fields;
    const { items, length } = this.#strikes;
    for (let i = 0; i < length; i += 2) {
      const slot = items[i]!;
      const player = items[i + 1]!;
      if (sim.isSpent(player) || sim.isSpent(slot)) continue;
      wait[slot] = Math.round(cooldown[slot]! * sim.tickRate);
      const at = sim.emit('struck', slot, player);
      sim.events.numbers[at + EVENT.value] = damage[slot]!;
      sim.hurt(player, damage[slot]!, sim.ecs.handleAt(slot));
    }
  }

  #sortIntoPacks(): void {
    const sim = this.#sim;
    const { width, height } = sim.colliders.fields;
    const { tileWidth, tileHeight } = sim.level;
    let pack: Pack | undefined;
    let lastSize = -1;
    let lastTeam = -1;
    for (let i = 0, count = this.#query.refresh(); i < count; i++) {
      const slot = this.#query.slots[i]!;
      const size = Math.max(width[slot]!, height[slot]!);
      const team = sim.teamOf(slot);
      if (!pack || size !== lastSize || team !== lastTeam) {
        // Both counts grow with the size, so their sum tells the classes apart.
        const key = team + 32 * Math.min(1e4, Math.ceil(size / tileWidth) + Math.ceil(size / tileHeight));
        pack = this.#packsByKey.get(key);
        if (!pack) {
          pack = new Pack(sim);
          this.#packs.push(pack);
          this.#packsByKey.set(key, pack);
        }
        pack.halfSize = Math.max(pack.member < 0 ? 0 : pack.halfSize, size / 2);
        pack.member = slot;
        lastSize = size;
        lastTeam = team;
      }
      this.#packOf[i] = pack;
    }
  }

  #setGoals({ field, players, member, halfSize }: Pack): void {
    const { x, y } = this.#sim.transforms.fields;
    const all = this.#quarry.players;
    const count = all.refresh();
    if (this.#goals.length < 2 * count) this.#goals = new Float64Array(4 * count);
    players.length = 0;
    for (let i = 0; i < count; i++) {
      const player = all.slots[i]!;
      if (!this.#quarry.isFair(member, player)) continue;
      this.#goals[2 * players.length] = x[player]!;
      this.#goals[2 * players.length + 1] = y[player]!;
      players.push(player);
    }
    field.setGoals(this.#goals, players.length, halfSize);
  }

  /** Takes the last steps in a straight line, stops at arm's length, and strikes if no wall is between. */
  #closeIn(slot: number, player: number, close: boolean): void {
    const sim = this.#sim;
    const { x, y } = sim.transforms.fields;
    const { speed, reach, wait } = this.#store.fields;
    const { wantX, wantY } = this.#separation;
    const dx = x[player]! - x[slot]!;
    const dy = y[player]! - y[slot]!;
    const distance = Math.sqrt(dx * dx + dy * dy);
    const gap = distance - sim.radiusOf(slot) - sim.radiusOf(player);
    // The slack lets one with no reach strike, however its position was rounded.
    const inReach = gap <= reach[slot]! + 0.01;
    if (!inReach && !close) return;
    const box = this.#lookahead.from(slot);
    if (inReach) box.halfWidth = box.halfHeight = 0;
    if (!box.reaches(x, player, y, player)) {
      if (!sim.level.bounded) box.skirt(slot, wantX, wantY, slot);
      return;
    }
    const pace = inReach && gap > -0.01 ? 0 : (gap - 0.5 * reach[slot]!) * sim.tickRate;
    const share = Math.max(-speed[slot]!, Math.min(speed[slot]!, pace)) / (distance || 1);
    wantX[slot] = dx * share;
    wantY[slot] = dy * share;
    if (!inReach) return;
    sim.face(slot, dx, dy);
    if (wait[slot]! > 0) return;
    this.#strikes.push(slot);
    this.#strikes.push(player);
  }
}
