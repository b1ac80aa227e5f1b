import { NOT_NEGATIVE, type Simulation } from '../../core/bodies/index.ts';
import { defineComponent, type Entity, type Store } from '../../core/ecs/index.ts';
import { F32_MAX } from '../../core/math/index.ts';

/** The most foes in one threat table. A newcomer to a full one replaces the least, if it has more. */
const ENTRIES = 16;

/** A threat table. An entry with no entity is free, and `idle` counts the ticks for which it has been neither raised nor remembered. */
export const Threat = defineComponent(
  'foecraft:Threat',
  { entity: ['entity', ENTRIES], amount: ['f32', ENTRIES], idle: ['u32', ENTRIES] },
  { module: 'memory', pooled: true, ranges: { amount: NOT_NEGATIVE } },
);

/** One line of a threat table. */
export interface ThreatEntry {
  entity: Entity;
  threat: number;
}

/** How much each foe has angered each agent, by slot. */
export class ThreatTables {
  readonly store: Store<typeof Threat.schema>;
  readonly #sim: Simulation;

  constructor(sim: Simulation) {
    this.#sim = sim;
    this.store = sim.ecs.store(Threat);
  }

  of(slot: number, foe: Entity): number {
    const at = foe === 0 ? -1 : this.#find(slot, foe);
    return at < 0 ? 0 : this.store.fields.amount[at]!;
  }

  /** The living foes in an agent's table, the highest first. */
  entries(slot: number): ThreatEntry[] {
    if (!this.store.has(slot)) return [];
    const { entity, amount } = this.store.table.read(this.store.rowOf(slot));
    return entity
      .map((foe, i) => ({ entity: foe, threat: amount[i]! }))
      .filter((entry) => this.#sim.ecs.isAlive(entry.entity))
      .sort((a, b) => b.threat - a.threat);
  }

  /** Changes a foe's threat, to no less than 0. An agent's first entry makes its table, so during a tick that arrives at the end. */
  add(slot: number, foe: Entity, change: number): void {
    if (!this.store.has(slot)) {
      this.#begin(slot, foe, change);
      return;
    }
    const { entity, amount, idle } = this.store.fields;
    let at = this.#find(slot, foe);
    if (at < 0) {
      const first = ENTRIES * this.store.rowOf(slot);
      at = first;
      for (let other = first + 1; other < first + ENTRIES; other++) if (amount[other]! < amount[at]!) at = other;
      if (amount[at]! >= change) return;
      amount[at] = 0;
    }
    amount[at] = Math.min(Math.max(0, amount[at]! + change), F32_MAX);
    entity[at] = amount[at] === 0 ? 0 : foe;
    idle[at] = 0;
  }

  /** Raises a foe's threat to the highest in the table, as a taunt does. */
  match(slot: number, foe: Entity): void {
    if (!this.store.has(slot)) return;
    const { entity, amount, idle } = this.store.fields;
    const first = ENTRIES * this.store.rowOf(slot);
    let [least, most] = [first, first];
    for (let at = first + 1; at < first + ENTRIES; at++) {
      if (amount[at]! < amount[least]!) least = at;
      if (amount[at]! > amount[most]!) most = at;
    }
    if (amount[most] === 0) return;
    const known = this.#find(slot, foe);
    const at = known < 0 ? least : known;
    amount[at] = amount[most]!;
    entity[at] = foe;
    idle[at] = 0;
  }

  clear(slot: number): void {
    if (this.store.has(slot)) this.store.table.clear(this.store.rowOf(slot));
  }

  /** Drops the foes that are gone, and those that have been out of an agent's memory for more than `ticks`. */
  age(slot: number, ticks: number, memories: { knows(slot: number, entity: Entity): boolean }): void {
    const { entity, amount, idle } = this.store.fields;
    for (let at = ENTRIES * this.store.rowOf(slot), end = at + ENTRIES; at < end; at++) {
      if (entity[at] === 0) continue;
      idle[at] = memories.knows(slot, entity[at]!) ? 0 : idle[at]! + 1;
      if (idle[at]! > ticks || !this.#sim.ecs.isAlive(entity[at]!)) entity[at] = amount[at] = idle[at] = 0;
    }
  }

  #begin(slot: number, foe: Entity, change: number): void {
    this.#sim.ecs.later(() => {
      if (!this.store.has(slot)) this.store.add(slot);
      this.add(slot, foe, change);
    });
  }

  #find(slot: number, foe: Entity): number {
    if (!this.store.has(slot)) return -1;
    const { entity } = this.store.fields;
    for (let at = ENTRIES * this.store.rowOf(slot), end = at + ENTRIES; at < end; at++)
      if (entity[at] === foe) return at;
    return -1;
  }
}
