import { type Simulation, TargetSelector, Transform } from '../../core/bodies/index.ts';
import type { Columns, Entity, IntList, Query, Store } from '../../core/ecs/index.ts';
import { defineComponent, slotOf } from '../../core/ecs/index.ts';
import { F32_MAX, lengthOf } from '../../core/math/index.ts';
import type { Stimuli, Stimulus } from '../../core/world/index.ts';
import type { Eyes } from '../sight/index.ts';
import { CHOICES, DAMAGE, Memory, type MemoryRecord, RECORDS, SHOUT, SIGHT } from './memory.ts';
import { SenseCodes } from './sense-codes.ts';
import { ThreatTables } from './threat.ts';

/** A foe that an agent has given up on, and the last tick in which it takes no notice of that foe. */
export const Ignoring = defineComponent('foecraft:Ignoring', { entity: 'entity', until: 'f64' }, { module: 'memory' });

/** The weight of distance where it only breaks ties. */
const TIE_BREAK = 1e-9;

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
  readonly threats: ThreatTables;
  readonly targets: TargetSelector;
  readonly ignoring: Store<typeof Ignoring.schema>;
  /** Where the thing that `note` records is. */
  noteX = 0;
  noteY = 0;
  /** What `price` found, by place. The one after the records is a newcomer's. */
  readonly costs = new Float64Array(RECORDS + 1);
  readonly #sim: Simulation;
  /** The columns that have a number for each record. */
  readonly #recordColumns: Store['table']['columns'];
  readonly #sightings: Eyes['sightings'];

  constructor(sim: Simulation, sightings: Eyes['sightings']) {
    this.#sightings = sightings;
    this.#sim = sim;
    this.store = sim.ecs.store(Memory);
    this.fields = this.store.fields;
    this.#recordColumns = this.store.table.columns.filter(({ isArray }) => isArray);
    this.senses = new SenseCodes(sim.ecs);
    this.threats = new ThreatTables(sim);
    this.targets = new TargetSelector(sim);
    this.ignoring = sim.ecs.store(Ignoring);
    this.agents = sim.ecs.query([Memory, Transform]);
  }

  /** The index of the target's record in `fields`, or -1. */
  chosen(slot: number): number {
    // Without a Memory its row reads as 0.
    const row = this.store.rows[slot]!;
    return this.fields.count[row]! > 0 && (row > 0 || this.store.has(slot)) ? RECORDS * row : -1;
  }

  /** Whether it has a target, or at least a place to investigate. */
  remembers(slot: number): boolean {
    return this.chosen(slot) >= 0;
  }

  /** 0 also when it knows only a place. */
  target(slot: number): Entity {
    const at = this.chosen(slot);
    const entity = at < 0 ? 0 : this.fields.entity[at]!;
    return this.#sim.ecs.isAlive(entity) ? entity : 0;
  }

  sees(slot: number): boolean {
    const at = this.chosen(slot);
    return at >= 0 && this.fields.seen[at] === 1;
  }

  perceives(slot: number, other: number): boolean {
    return this.#sightings.sees(slot, other) || this.targets.forced(slot) === other;
  }

  listPerceived(pairs: IntList): void {
    const { handle } = this.#sim.ecs.entities.fields;
    const { fields, count } = this.#sightings.table;
    const { observer, target } = fields;
    if (pairs.items.length < 2 * count) pairs.items = new Int32Array(4 * count);
    const { items } = pairs;
    let end = 0;
    for (let row = 0; row < count; row++) {
      const agent = slotOf(observer[row]!);
      const other = slotOf(target[row]!);
      items[end] = agent;
      items[end + 1] = other;
      if (handle[agent] === observer[row] && handle[other] === target[row]) end += 2;
    }
    pairs.length = end;
    for (let agent = 0, end = this.targets.orders.table.count; agent < end; agent++) {
      const other = this.targets.forced(agent);
      if (other < 0) continue;
      pairs.push(agent);
      pairs.push(other);
    }
  }

  /** Whether awareness has been full and has not yet drained away. */
  isAlert(slot: number): boolean {
    const at = this.chosen(slot);
    return at >= 0 && this.fields.alert[at] === 1;
  }

  awareness(slot: number): number {
    const at = this.chosen(slot);
    return at < 0 ? 0 : this.fields.awareness[at]!;
  }

  /** Forgets the target. The next record, if any, takes its place. */
  forget(slot: number): void {
    if (this.remembers(slot)) this.drop(this.store.rowOf(slot), 0);
  }

  /** Forgets every record, its threat table and any taunt. */
  forgetAll(slot: number): void {
    while (this.remembers(slot)) this.forget(slot);
    this.threats.clear(slot);
    this.targets.orders.remove(slot);
  }

  /** Takes no further note of its target until a tick has passed. */
  ignoreTarget(slot: number, until: number): void {
    const entity = this.target(slot);
    if (entity !== 0) this.ignoring.table.write(this.ignoring.add(slot), { entity, until });
  }

  ignores(slot: number, foe: Entity): boolean {
    const { entity, until } = this.ignoring.fields;
    return this.ignoring.has(slot) && entity[slot] === foe && until[slot]! >= this.#sim.tick;
  }

  /** Whether an agent has a record of a living entity. */
  knows(slot: number, entity: Entity): boolean {
    return this.#sim.ecs.isAlive(entity) && this.find(this.store.rowOf(slot), slotOf(entity)) >= 0;
  }

  /** Whether a record is of an unseen foe that it has just been alerted to, as by a blow or by being told. */
  isPressing(at: number): boolean {
    const { alert, sense, ticksAgo, holdTime } = this.fields;
    const recent = ticksAgo[at]! <= holdTime[(at / RECORDS) | 0]! * this.#sim.tickRate;
    return alert[at] === 1 && sense[at] !== SIGHT && recent;
  }

  /**
   * Fills `costs` with how good each record is as a target by the agent's `choose`, the lowest the best. For 'path' and
   * 'score' that is only the distance. `newcomer` is the slot of a foe at (`noteX`, `noteY`) that it has no record of, or -1.
   */
  price(slot: number, row: number, newcomer = -1): void {
    const { transforms, healths, ecs } = this.#sim;
    const { count, entity, x, y, health, choose } = this.fields;
    const { costs } = this;
    const ownX = transforms.fields.x[slot]!;
    const ownY = transforms.fields.y[slot]!;
    const first = RECORDS * row;
    const records = count[row]!;
    for (let place = 0; place < records; place++)
      costs[place] = lengthOf(x[first + place]! - ownX, y[first + place]! - ownY);
    costs[records] = lengthOf(this.noteX - ownX, this.noteY - ownY);
    const choice = CHOICES[choose[row]!];
    if (choice !== 'weakest' && choice !== 'strongest' && choice !== 'threat') return;
    for (let place = 0; place < (newcomer < 0 ? records : records + 1); place++) {
      const known = place < records;
      // F32_MAX stands for a health that it has not seen.
      const life = known ? health[first + place]! : healths.has(newcomer) ? healths.fields.current[newcomer]! : F32_MAX;
      costs[place]! *= TIE_BREAK;
      if (choice === 'weakest') costs[place]! += life;
      else if (choice === 'strongest') costs[place]! -= life === F32_MAX ? 0 : life;
      else costs[place]! -= this.threats.of(slot, known ? entity[first + place]! : ecs.handleAt(newcomer));
    }
  }

  /** Records news that it must take in, however full its memory is. */
  tell(slot: number, news: Stimulus): void {
    const { entity = 0, awareness = 1 } = news;
    if (this.report(slot, 'shout', news, true) || !this.knows(slot, entity)) return;
    const at = this.find(this.store.rowOf(slot), slotOf(entity));
    this.fields.awareness[at] = Math.max(this.fields.awareness[at]!, awareness);
    if (this.fields.awareness[at] === 1) this.alarm(at);
  }

  track(slot: number): boolean {
    const other = this.targets.forced(slot);
    if (other < 0 || !this.store.has(slot)) return false;
    const { transforms, velocities, ecs, tick } = this.#sim;
    const row = this.store.rowOf(slot);
    this.noteX = transforms.fields.x[other]!;
    this.noteY = transforms.fields.y[other]!;
    const unseen = this.note(slot, other, SHOUT, true);
    if (unseen >= 0 && velocities.has(other)) {
      this.fields.vx[unseen] = velocities.fields.x[other]!;
      this.fields.vy[unseen] = velocities.fields.y[other]!;
    }
    const at = this.find(row, other);
    this.alarm(at);
    if (at > RECORDS * row) this.swap(row, 0, at - RECORDS * row);
    this.fields.chosenTick[row] = tick;
    this.threats.match(slot, ecs.handleAt(other));
    return true;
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
    const { entity, count } = this.fields;
    const wanted = other < 0 ? 0 : this.#sim.ecs.handleAt(other);
    for (let at = RECORDS * row, end = at + count[row]!; at < end; at++) if (entity[at] === wanted) return at;
    return -1;
  }

  /**
   * Records that `other` was sensed at (`noteX`, `noteY`), and returns the record's index. It returns -1
   * instead if the agent has better knowledge: it sees `other`, or its memory is full of better things in sight.
   * What is `pressing` always finds room, even from a foe that it ignores.
   */
  note(slot: number, other: number, sense: number, pressing = sense === DAMAGE): number {
    const { fields } = this;
    const row = this.store.rowOf(slot);
    let at = this.find(row, other);
    if (at < 0) at = this.add(slot, row, other, sense, pressing);
    else if (fields.seen[at] && sense !== SIGHT) return -1;
    if (at < 0) return -1;
    fields.x[at] = this.noteX;
    fields.y[at] = this.noteY;
    fields.vx[at] = fields.vy[at] = fields.ticksAgo[at] = 0;
    fields.sense[at] = sense;
    return at;
  }

  /** The part of `note` that finds room for what the agent has no record of. It returns the new record's index, or -1. */
  add(slot: number, row: number, other: number, sense: number, pressing: boolean): number {
    const { count, chosenTick, entity, health } = this.fields;
    const { ecs } = this.#sim;
    if (other >= 0 && this.ignoring.size > 0 && this.ignores(slot, ecs.handleAt(other))) {
      if (!pressing) return -1;
      this.ignoring.remove(slot);
    }
    if (count[row] === RECORDS && !this.#makeRoom(slot, row, other, sense, pressing)) return -1;
    if (count[row] === 0) chosenTick[row] = this.#sim.tick;
    const at = RECORDS * row + count[row]!++;
    entity[at] = other < 0 ? 0 : ecs.handleAt(other);
    health[at] = F32_MAX;
    return at;
  }

  report(
    slot: number,
    sense: string,
    { entity = 0, x, y, vx = 0, vy = 0, awareness = 0.5 }: Stimulus,
    pressing = false,
  ): boolean {
    const sim = this.#sim;
    const other = sim.ecs.isAlive(entity) ? slotOf(entity) : -1;
    if (!this.store.has(slot) || (other >= 0 && !sim.isHostile(slot, other))) return false;
    const { fields } = this;
    this.noteX = x;
    this.noteY = y;
    const at = this.note(slot, other, this.senses.codeOf(sense), pressing);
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

  /** Exchanges two of an agent's records. With `clear`, the one at `place` is zeroed on the way. */
  swap(row: number, place: number, other: number, clear = false): void {
    const columns = this.#recordColumns;
    // As bytes, so that one loop serves every type of column without boxing.
    const { bytes } = this.#sim.ecs.arena;
    const first = RECORDS * row + place;
    for (let i = 0; i < columns.length; i++) {
      const size = (columns[i]!.rowBytes / RECORDS) | 0;
      const from = columns[i]!.region.pointer + first * size;
      for (let at = from, gap = (other - place) * size; at < from + size; at++) {
        const byte = clear ? 0 : bytes[at]!;
        bytes[at] = bytes[at + gap]!;
        bytes[at + gap] = byte;
      }
    }
  }

  drop(row: number, place: number): void {
    this.swap(row, place, --this.fields.count[row]!, true);
    // A target that was only left over has no claim to be held.
    if (place === 0) this.fields.chosenTick[row] = 0;
  }

  /**
   * Drops the oldest record that is stale, or else the worst for a newcomer that is better or `pressing`, and tells whether
   * it did. The target stays.
   */
  #makeRoom(slot: number, row: number, other: number, sense: number, pressing: boolean): boolean {
    const { seen, ticksAgo, choose } = this.fields;
    let worst = 0;
    for (let place = 1, oldest = -1; place < RECORDS; place++) {
      const at = RECORDS * row + place;
      if (seen[at] || this.isPressing(at) || ticksAgo[at]! <= oldest) continue;
      oldest = ticksAgo[at]!;
      worst = place;
    }
    // A score is worked out later, by a system that makes its own room.
    if (worst === 0 && (pressing || (sense === SIGHT && CHOICES[choose[row]!] !== 'score'))) {
      const { costs } = this;
      this.price(slot, row, other);
      let most = pressing ? -Infinity : costs[RECORDS]!;
      for (let place = 1; place < RECORDS; place++) {
        if (costs[place]! <= most || (!pressing && !seen[RECORDS * row + place])) continue;
        most = costs[place]!;
        worst = place;
      }
    }
    if (worst > 0) this.drop(row, worst);
    return worst > 0;
  }
}
