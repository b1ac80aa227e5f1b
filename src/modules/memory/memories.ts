import { type Simulation, Transform } from '../../core/bodies/index.ts';
import type { Columns, Entity, Query, Store } from '../../core/ecs/index.ts';
import { slotOf } from '../../core/ecs/index.ts';
import { F32_MAX, lengthOf } from '../../core/math/index.ts';
import type { Stimuli, Stimulus } from '../../core/world/index.ts';
import { Memory, type MemoryRecord, RECORDS, SIGHT } from './memory.ts';
import { SenseCodes } from './sense-codes.ts';

/**
 * What agents remember, by slot. The readers tell of the chosen target, and give 0 or false when there is
 * none or the entity has no Memory. Nothing here grows the arena.
 */
export class Memories implements Stimuli {
  readonly store: Store<typeof Memory.schema>;
  /** A record's index into these is `RECORDS * row`, plus its place. */
  readonly fields: Columns<typeof Memory.schema>;
  readonly agents: Query;
  readonly senses: SenseCodes;
  /** Where the thing that `note` records is. */
  noteX = 0;
  noteY = 0;
  readonly #sim: Simulation;

  constructor(sim: Simulation) {
    this.#sim = sim;
    this.store = sim.ecs.store(Memory);
    this.fields = this.store.fields;
    this.senses = new SenseCodes(sim.ecs);
    this.agents = sim.ecs.query([Memory, Transform]);
  }

  /** The index of the target's record in `fields`, or -1. */
  chosen(slot: number): number {
    if (!this.store.has(slot)) return -1;
    const row = this.store.rowOf(slot);
    return this.fields.count[row] === 0 ? -1 : RECORDS * row;
  }

  /** Whether it has a target, or at least a place to investigate. */
  remembers(slot: number): boolean {
    return this.chosen(slot) >= 0;
  }

  /** 0 also when it knows only a place. */
  target(slot: number): Entity {
    const entity = this.#read(slot, this.fields.entity);
    return this.#sim.ecs.isAlive(entity) ? entity : 0;
  }

  sees(slot: number): boolean {
    return this.#read(slot, this.fields.seen) === 1;
  }

  /** Whether awareness has been full and has not yet drained away. */
  isAlert(slot: number): boolean {
    return this.#read(slot, this.fields.alert) === 1;
  }

  awareness(slot: number): number {
    return this.#read(slot, this.fields.awareness);
  }

  /** Forgets the target. The next record, if any, takes its place. */
  forget(slot: number): void {
    if (this.remembers(slot)) this.drop(this.store.rowOf(slot), 0);
  }

  /** Tells allies within `radius`, round walls, what it knows of its target. They hear it in the next tick. */
  shout(slot: number, radius: number): void {
    if (this.remembers(slot) && radius > 0) this.fields.shout[this.store.rowOf(slot)] = Math.min(radius, F32_MAX);
  }

  /** All that it remembers, the target first. */
  records(slot: number): MemoryRecord[] {
    const first = this.chosen(slot);
    const length = first < 0 ? 0 : this.fields.count[first / RECORDS]!;
    return Array.from({ length }, (_, i) => this.copy(first + i, {} as MemoryRecord));
  }

  copy(at: number, record: MemoryRecord): MemoryRecord {
    const { fields } = this;
    record.entity = fields.entity[at]!;
    record.x = fields.x[at]!;
    record.y = fields.y[at]!;
    record.vx = fields.vx[at]!;
    record.vy = fields.vy[at]!;
    record.age = fields.ticksAgo[at]! / this.#sim.tickRate;
    record.sense = this.senses.nameOf(fields.sense[at]!);
    record.awareness = fields.awareness[at]!;
    record.seen = fields.seen[at] === 1;
    record.alert = fields.alert[at] === 1;
    record.chosen = at % RECORDS === 0;
    return record;
  }

  /** The index of an agent's record of the entity in slot `other`, or for -1 of nobody; -1 if it has none. */
  find(row: number, other: number): number {
    const entity = other < 0 ? 0 : this.#sim.ecs.handleAt(other);
    for (let at = RECORDS * row, end = at + this.fields.count[row]!; at < end; at++) {
      if (this.fields.entity[at] === entity) return at;
    }
    return -1;
  }

  /**
   * Records that `other` was sensed at (`noteX`, `noteY`), and returns the record's index. It returns -1
   * instead if the agent has better knowledge: it sees `other`, or its memory is full of nearer things in sight.
   */
  note(slot: number, other: number, sense: number): number {
    const { fields } = this;
    const row = this.store.rowOf(slot);
    let at = this.find(row, other);
    if (at < 0) {
      if (fields.count[row] === RECORDS && !this.#makeRoom(slot, row, sense)) return -1;
      if (fields.count[row] === 0) fields.chosenTick[row] = this.#sim.tick;
      at = RECORDS * row + fields.count[row]!++;
      fields.entity[at] = other < 0 ? 0 : this.#sim.ecs.handleAt(other);
      fields.health[at] = F32_MAX;
    } else if (fields.seen[at] && sense !== SIGHT) return -1;
    fields.x[at] = this.noteX;
    fields.y[at] = this.noteY;
    fields.vx[at] = fields.vy[at] = fields.ticksAgo[at] = 0;
    fields.sense[at] = sense;
    return at;
  }

  report(slot: number, sense: string, { entity = 0, x, y, vx = 0, vy = 0, awareness = 0.5 }: Stimulus): boolean {
    const sim = this.#sim;
    const other = sim.ecs.isAlive(entity) ? slotOf(entity) : -1;
    if (!this.store.has(slot) || (other >= 0 && !sim.isHostile(slot, other))) return false;
    const { fields } = this;
    this.noteX = x;
    this.noteY = y;
    const at = this.note(slot, other, this.senses.codeOf(sense));
    if (at < 0) return false;
    fields.vx[at] = vx;
    fields.vy[at] = vy;
    fields.awareness[at] = Math.max(fields.awareness[at]!, awareness);
    if (fields.awareness[at] === 1) this.alarm(at);
    return true;
  }

  /** Makes an agent fully aware of a record. */
  alarm(at: number): void {
    this.fields.awareness[at] = this.fields.alert[at] = 1;
  }

  /** Exchanges two of an agent's records. */
  swap(row: number, place: number, other: number): void {
    const { columns } = this.store.table;
    for (let i = 0; i < columns.length; i++) {
      if (!columns[i]!.isArray) continue;
      // As bytes, so that one loop serves every type of column without boxing.
      const { bytes } = this.#sim.ecs.arena;
      const size = columns[i]!.rowBytes / RECORDS;
      const from = columns[i]!.region.pointer + (RECORDS * row + place) * size;
      for (let at = from, gap = (other - place) * size; at < from + size; at++) {
        const byte = bytes[at]!;
        bytes[at] = other < 0 ? 0 : bytes[at + gap]!;
        if (other >= 0) bytes[at + gap] = byte;
      }
    }
  }

  drop(row: number, place: number): void {
    const last = --this.fields.count[row]!;
    this.swap(row, place, last);
    this.swap(row, last, -1);
    // A target that was only left over has no claim to be held.
    if (place === 0) this.fields.chosenTick[row] = 0;
  }

  #read(slot: number, column: ArrayLike<number>): number {
    const at = this.chosen(slot);
    return at < 0 ? 0 : column[at]!;
  }

  /** Drops the oldest record out of sight, or else for a nearer sighting the farthest. The target stays. */
  #makeRoom(slot: number, row: number, sense: number): boolean {
    const { x, y, seen, ticksAgo } = this.fields;
    const eyeX = this.#sim.transforms.fields.x[slot]!;
    const eyeY = this.#sim.transforms.fields.y[slot]!;
    let worst = 0;
    let least = sense === SIGHT ? 1 / (1 + lengthOf(this.noteX - eyeX, this.noteY - eyeY)) : 1e-30;
    for (let place = 1; place < RECORDS; place++) {
      const at = RECORDS * row + place;
      const worth = seen[at] ? 1 / (1 + lengthOf(x[at]! - eyeX, y[at]! - eyeY)) : -ticksAgo[at]!;
      if (worth >= least) continue;
      least = worth;
      worst = place;
    }
    if (worst > 0) this.drop(row, worst);
    return worst > 0;
  }
}
