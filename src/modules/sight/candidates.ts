import { Health, Obstacle, Playable, type Simulation, Team, Transform } from '../../core/bodies/index.ts';
import { IntList, type Query, type Store } from '../../core/ecs/index.ts';
import { Cull, OBSERVER } from './cull.ts';
import { Sight } from './sight.ts';
import { SparseCull } from './sparse-cull.ts';

/** Covers the rounding of 32 bits, as a share of a distance. */
export const GENEROUS = 1e-4;

/** Up to this many targets are quickest tried all at once, in one square. */
const FEW = 8;

/** At most the cosine of half a cone: the series stops on a negative term. */
function leastCosine(fov: number): number {
  const squared = fov * fov * (Math.PI / 360) * (Math.PI / 360);
  return 1 - GENEROUS - (squared / 2) * (1 - (squared / 12) * (1 - squared / 30));
}

/** One bit for each team that a query's entities are in. */
function teamsAmong(query: Query, ids: Uint8Array): number {
  let teams = 0;
  for (let i = 0, count = query.refresh(), { slots } = query; i < count; i++) teams |= 1 << ids[slots[i]!]!;
  return teams;
}

/** Lists, batch by batch and in order of observer, the pairs of an observer and a foe that are worth casting rays for. */
export class Candidates {
  readonly observers: Query;
  /** After `next`, its `pairs` name each observer by slot. */
  readonly cull: Cull;
  readonly #sim: Simulation;
  readonly #sights: Store<typeof Sight.schema>;
  /** Observers by what decides their team: nothing, being a player, or a Team. */
  readonly #sides: readonly [Query, Query, Query];
  /** Those who can be seen: players without a team, members of one, and other living bodies, which are on team 1. */
  readonly #targets: readonly Query[];
  /** The slots of those who look in this tick, and of those they may see. */
  readonly #looking = new IntList();
  readonly visible = new IntList();
  readonly #sparseCull: SparseCull;
  #sparse = false;
  /** The observers still to do: slots while sparse, and else places in `#looking`. */
  #next = 0;
  #end = 0;

  constructor(sim: Simulation) {
    const { ecs } = sim;
    this.#sim = sim;
    this.#sights = ecs.store(Sight);
    this.observers = ecs.query([Sight, Transform]);
    this.#sides = [
      ecs.query([Sight], [Playable, Team]),
      ecs.query([Sight, Playable], [Team]),
      ecs.query([Sight, Team]),
    ];
    this.#targets = [
      ecs.query([Playable, Transform], [Team]),
      ecs.query([Team, Transform]),
      ecs.query([Health, Transform], [Team, Playable, Obstacle]),
    ];
    this.cull = new Cull(ecs.arena);
    this.#sparseCull = new SparseCull(sim, this.observers, this.cull);
  }

  looksNow(slot: number): boolean {
    const every = this.#sights.fields.every[slot]!;
    const { detail } = this.#sim;
    if (every <= 1 && detail === undefined) return true;
    // A far observer looks if its turn came in any of the ticks that it skipped.
    const elapsed = detail ? detail.elapsed[slot]! : 1;
    return every <= elapsed || (((this.#sim.tick | 0) + slot) & 0x3fffffff) % every < elapsed;
  }

  begin(): void {
    const sim = this.#sim;
    const { grid, margins, teams } = this.cull;
    const count = this.#listTargets();
    this.#next = this.#end = 0;
    if (count === 0) return;
    margins.reserve(count);
    teams.reserve(count);
    this.#sparse = this.#sparseCull.prepare(this.visible);
    if (this.#sparse) this.#end = 32 * this.observers.refreshBits();
    else {
      const reach = this.#listObservers();
      this.#end = this.#looking.length;
      grid.build(this.visible.items, count, sim.transforms.fields, count <= FEW ? 1e30 : reach);
    }
    for (let entry = 0; entry < count; entry++) {
      const slot = grid.slots.view[entry]!;
      // Its width: a side ray's end is at most one radius further ahead, and at most one further away.
      margins.view[entry] = 2 * sim.radiusOf(slot);
      teams.view[entry] = 1 << sim.teamOf(slot);
    }
  }

  /** Fills `cull.pairs` with the next batch, if there is one. */
  next(): boolean {
    if (this.#next >= this.#end) return false;
    const { cull } = this;
    const sim = this.#sim;
    const sparse = this.#sparse;
    this.#next = sparse ? this.#sparseCull.run(this.#next, this.#end) : cull.run(this.#next, this.#end);
    const { hostility } = sim.globals.fields;
    const pairs = cull.pairs.view;
    const targets = cull.grid.slots.view;
    const teams = cull.teams.view;
    const looking = this.#looking.items;
    let kept = 0;
    for (let at = 1, end = 1 + 2 * pairs[0]!; at < end; at += 2) {
      const slot = sparse ? pairs[at]! : looking[pairs[at]!]!;
      const entry = pairs[at + 1]!;
      if (slot === targets[entry]) continue;
      if (sparse && !(this.looksNow(slot) && hostility[sim.teamOf(slot)]! & teams[entry]!)) continue;
      pairs[2 * kept + 1] = slot;
      pairs[2 * kept++ + 2] = entry;
    }
    pairs[0] = kept;
    return true;
  }

  /** Lists those whom anyone looks for, and counts them. */
  #listTargets(): number {
    const sim = this.#sim;
    const { hostility } = sim.globals.fields;
    const { id } = sim.teams.fields;
    const sides = this.#sides;
    let wanted = (sides[0].refreshBits() > 0 ? hostility[1]! : 0) | (sides[1].refreshBits() > 0 ? hostility[0]! : 0);
    const teams = teamsAmong(sides[2], id);
    for (let team = 0; team < 32; team++) if ((teams >> team) & 1) wanted |= hostility[team]!;
    const visible = this.visible;
    visible.length = 0;
    for (let kind = 0; kind < (wanted & 2 ? 3 : 2); kind++) {
      const query = this.#targets[kind]!;
      if (kind === 1 && (teamsAmong(query, id) & wanted) === 0) continue;
      for (let i = 0, count = query.refresh(); i < count; i++) {
        const slot = query.slots[i]!;
        if ((wanted >> sim.teamOf(slot)) & 1 && !sim.isSpent(slot)) visible.push(slot);
      }
    }
    return visible.length;
  }

  /** Writes the records of those who look in this tick for `cull`, and returns about how far they see. */
  #listObservers(): number {
    const sim = this.#sim;
    const count = this.observers.refresh();
    const { slots } = this.observers;
    this.cull.observers.reserve(8 * count);
    const { x, y, headingX, headingY } = sim.transforms.fields;
    const { range, loseRange, fov, nearRadius } = this.#sights.fields;
    const { hostility } = sim.globals.fields;
    const records = this.cull.observers.view;
    const bits = this.cull.observerBits;
    let totalReach = 0;
    this.#looking.length = 0;
    for (let i = 0; i < count; i++) {
      const slot = slots[i]!;
      if (!this.looksNow(slot)) continue;
      const at = 8 * this.#looking.length;
      const reach = Math.max(range[slot]!, loseRange[slot]!, nearRadius[slot]!) * (1 + GENEROUS);
      this.#looking.push(slot);
      records[at + OBSERVER.x] = x[slot]!;
      records[at + OBSERVER.y] = y[slot]!;
      records[at + OBSERVER.headingX] = headingX[slot]!;
      records[at + OBSERVER.headingY] = headingY[slot]!;
      records[at + OBSERVER.reach] = reach;
      records[at + OBSERVER.cosine] = leastCosine(fov[slot]!);
      records[at + OBSERVER.near] = nearRadius[slot]! * (1 + GENEROUS);
      bits[at + OBSERVER.teams] = hostility[sim.teamOf(slot)]!;
      // Whole numbers, because V8 boxes a float that outlives a long loop.
      totalReach += Math.ceil(Math.min(reach, 1e4) / 16) | 0;
    }
    return 16 * Math.ceil(totalReach / Math.max(1, this.#looking.length));
  }
}
