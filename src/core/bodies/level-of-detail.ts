import { defineComponent, type Query, type Region, type Store } from '../ecs/index.ts';
import { checkKeys, checkNumber } from '../math/index.ts';
import { Playable, Transform } from './components.ts';
import type { Simulation } from './simulation.ts';

export interface LevelOfDetailOptions {
  /** Beyond this many world units from every player, an enemy senses, thinks and avoids less often. */
  radius: number;
}

/** Returns a copy of `options` if a world may have it as its `levelOfDetail`. */
export function checkLevelOfDetail(options: unknown): LevelOfDetailOptions {
  checkKeys('"levelOfDetail"', options, ['radius']);
  return { radius: checkNumber('The "radius" of "levelOfDetail"', (options as LevelOfDetailOptions).radius, 0) };
}

/** The ticks that an entity has skipped since its last update, and the most until its next. */
export const Updates = defineComponent('foecraft:Updates', { skipped: 'u8', dueIn: 'u8' });

/** How many times a second a far enemy is updated, at least. */
const FAR_RATE = 7.5;

/** Far enemies in one square of this many tiles a side are updated in the same tick, so that they can avoid each other. */
const SQUARE = 32;

/** Decides which enemies are updated in each tick, in a world that updates far ones less often. */
export class LevelOfDetail {
  /** In world units from the nearest player. */
  readonly radius: number;
  /** The most ticks from one update to the next. */
  readonly period: number;
  /** Entities with any of these components may skip ticks. Each module that skips them adds its own. */
  readonly stores: Store[] = [];
  readonly updates: Store<typeof Updates.schema>;
  /** By slot, for this tick alone: the ticks since its last update, or 0 if it skips this one. */
  elapsed!: Uint8Array;
  /** By slot, for this tick alone: 1 if no player is near it and nothing has woken it. */
  far!: Uint8Array;
  readonly #sim: Simulation;
  readonly #players: Query;
  readonly #regions: Region<Uint8Array>[];

  constructor(sim: Simulation, options: LevelOfDetailOptions) {
    this.#sim = sim;
    this.radius = checkLevelOfDetail(options).radius;
    this.period = Math.ceil(sim.tickRate / FAR_RATE);
    this.updates = sim.ecs.store(Updates);
    this.#players = sim.ecs.query([Playable, Transform]);
    this.#regions = (['elapsed', 'far'] as const).map((name) =>
      sim.ecs.arena.region(Uint8Array, 0, (view) => (this[name] = view)),
    );
    sim.signatures.push(`detail ${this.radius}`);
  }

  /** Fills `elapsed`, before anything senses. It may grow the arena. */
  choose(): void {
    const { ecs, transforms, healths, restraints, level, tick, tickRate } = this.#sim;
    for (const region of this.#regions) region.reserve(ecs.capacity);
    const { elapsed, far, stores, updates, period } = this;
    const { skipped, dueIn } = updates.fields;
    const { x, y } = transforms.fields;
    const { hurtTick } = healths.fields;
    const perSquare = 1 / (SQUARE * level.tileWidth);
    // The squares take turns in 32 groups, with a bit for each.
    let turns = 0;
    for (let group = 0; group < 32; group++) if ((tick + group) % period === 0) turns |= 1 << group;
    const hurtSince = Math.max(0, tick - tickRate);
    const players = this.#players.refresh();
    const { slots } = this.#players;
    const reach = this.radius * this.radius;
    for (let word = 0; word < transforms.members.count; word++) {
      let left = 0;
      for (let i = 0; i < stores.length; i++) left |= stores[i]!.members.fields.bits[word]!;
      for (let fresh = left & ~updates.members.fields.bits[word]!; fresh !== 0; fresh &= fresh - 1)
        updates.add(32 * word + 31 - Math.clz32(fresh & -fresh));
      const restrained = restraints.members.fields.bits[word]!;
      for (; left !== 0; left &= left - 1) {
        const bit = left & -left;
        const slot = 32 * word + 31 - Math.clz32(bit);
        const ownX = x[slot]!;
        const ownY = y[slot]!;
        // Flags are 0 or 1 here, and combined without branches, as no processor can foretell them.
        const wait = dueIn[slot]!;
        let awake = +(wait === 0) | +(hurtTick[slot]! > hurtSince) | +((restrained & bit) !== 0);
        for (let i = 0; i < players; i++) {
          const dx = x[slots[i]!]! - ownX;
          const dy = y[slots[i]!]! - ownY;
          awake |= +(dx * dx + dy * dy <= reach);
        }
        const square = ((ownX * perSquare) | 0) + 3 * ((ownY * perSquare) | 0);
        const due = awake | +(wait === 1) | ((turns >> square) & 1);
        const since = skipped[slot]! + 1;
        far[slot] = 1 - awake;
        elapsed[slot] = due * since;
        skipped[slot] = (1 - due) * since;
        dueIn[slot] = due * period + (1 - due) * (wait - 1);
      }
    }
  }

  /** Whether a player is within `radius` of an entity. */
  isNear(slot: number): boolean {
    const players = this.#players.refresh();
    const { x, y } = this.#sim.transforms.fields;
    const { slots } = this.#players;
    for (let i = 0; i < players; i++) {
      const dx = x[slots[i]!]! - x[slot]!;
      const dy = y[slots[i]!]! - y[slot]!;
      if (dx * dx + dy * dy <= this.radius * this.radius) return true;
    }
    return false;
  }

  /** Has an entity updated in so many ticks at the latest. With 0 it is treated as near, and thinks in this tick if it still can. */
  wake(slot: number, ticks: number): void {
    const { dueIn } = this.updates.fields;
    if (ticks < dueIn[slot]!) dueIn[slot] = ticks;
  }

  /** Updates one that was to skip this tick, if it has been woken since, and returns its `elapsed`. */
  rouse(slot: number): number {
    const { skipped, dueIn } = this.updates.fields;
    if (dueIn[slot] !== 0) return 0;
    this.elapsed[slot] = skipped[slot]!;
    skipped[slot] = this.far[slot] = 0;
    return this.elapsed[slot];
  }
}
