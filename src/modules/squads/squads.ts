import { type Simulation, Transform } from '../../core/bodies/index.ts';
import { type Entity, EVENT, type Query, type Store, slotOf, type Table } from '../../core/ecs/index.ts';
import { type Memories, Memory } from '../memory/index.ts';
import { Member, SIDE } from './member.ts';

export type AlarmLevel = 'calm' | 'caution' | 'alert';
export const ALARM_LEVELS: readonly AlarmLevel[] = ['calm', 'caution', 'alert'];

/** What a member says: the `detail` of a `bark` event. */
export type Bark =
  'calling' | 'interrupted' | 'contact' | 'spread' | 'check' | 'post' | 'open' | 'clear' | 'flank' | 'turn';

const SQUADS = {
  id: 'i32',
  /** The level that was last announced, and the ticks in which 'alert' and 'caution' end. */
  alarm: 'u8',
  alertUntil: 'f64',
  cautionUntil: 'f64',
  /** Whom it searches for, or 0, and when that one was last sensed. */
  target: 'entity',
  sensedTick: 'f64',
  /** How many tiles a second the target is taken to cover. */
  spread: 'f32',
  searchers: 'i32',
  /** The exit that the search guards, or 0, and the point from which the target would come to it. */
  exit: 'entity',
  watchX: 'f32',
  watchY: 'f32',
  /** The tile of the search's first cell. */
  left: 'i32',
  top: 'i32',
  /** By cell, the target's steps to get there plus one; 0 if it can't, or the cell was seen empty. */
  steps: ['u8', SIDE * SIDE],
  /** By cell, a bit for each neighbour that no wall parts it from. */
  links: ['u8', SIDE * SIDE],
} as const;

/** Seconds after its last part in a task for which a member still counts as doing it. */
const LAPSE = 0.5;

/** A world's squads and their members. A squad has a row for as long as it has members. */
export class Squads {
  readonly sim: Simulation;
  readonly memories: Memories;
  readonly members: Store<typeof Member.schema>;
  readonly table: Table<typeof SQUADS>;
  readonly #query: Query;
  readonly #mates: number[] = [];

  constructor(sim: Simulation, memories: Memories) {
    this.sim = sim;
    this.memories = memories;
    this.members = sim.ecs.store(Member);
    this.table = sim.ecs.table('foecraft:Squads', SQUADS, { ranges: { alarm: [0, ALARM_LEVELS.length - 1] } });
    this.#query = sim.ecs.query([Member, Memory, Transform]);
  }

  /** The row of the squad with an id, or -1. */
  find(id: number): number {
    for (let squad = 0; squad < this.table.count; squad++) if (this.table.fields.id[squad] === id) return squad;
    return -1;
  }

  /** The row of an entity's squad, or -1. */
  of(slot: number): number {
    return this.members.has(slot) ? this.find(this.members.fields.squad[this.members.rowOf(slot)]!) : -1;
  }

  /** The slots of a squad's living members, in order. The next call reuses the list. */
  mates(squad: number): readonly number[] {
    const { members } = this;
    let count = 0;
    for (let i = 0, total = this.#query.refresh(); i < total; i++) {
      const slot = this.#query.slots[i]!;
      if (members.fields.squad[members.rowOf(slot)] === this.table.fields.id[squad] && !this.sim.isSpent(slot))
        this.#mates[count++] = slot;
    }
    this.#mates.length = count;
    return this.#mates;
  }

  /** Gives new squads a row, which may grow the arena, and drops those that have nobody left. */
  muster(): void {
    const { table, members } = this;
    for (let i = 0, total = this.#query.refresh(); i < total; i++) {
      const slot = this.#query.slots[i]!;
      if (this.of(slot) >= 0 || this.sim.isSpent(slot)) continue;
      const squad = table.add();
      table.fields.id[squad] = members.fields.squad[members.rowOf(slot)]!;
    }
    for (let squad = table.count - 1; squad >= 0; squad--) {
      if (this.mates(squad).length > 0) continue;
      table.copyWithin(squad, squad + 1, table.count);
      table.resize(table.count - 1);
    }
  }

  /** When the target of one that has a target was last sensed. */
  sensedTick(slot: number): number {
    return this.sim.tick - this.memories.fields.ticksAgo[this.memories.chosen(slot)]!;
  }

  isDoing(slot: number, task: 'searchTick' | 'surroundTick' | 'fightTick'): boolean {
    const since = this.sim.tick - this.members.fields[task][this.members.rowOf(slot)]!;
    return since >= 0 && since <= LAPSE * this.sim.tickRate;
  }

  /** Whether an entity is alive and has a place. */
  isPlaced(entity: Entity): boolean {
    return this.sim.ecs.isAlive(entity) && this.sim.transforms.has(slotOf(entity));
  }

  /** Whether a member is closing in on a target, or shooting at it. */
  fights(slot: number, target: Entity): boolean {
    return this.isDoing(slot, 'fightTick') && this.memories.target(slot) === target;
  }

  /** An index into ALARM_LEVELS. */
  alarm(squad: number): number {
    const { alertUntil, cautionUntil } = this.table.fields;
    return this.sim.tick < alertUntil[squad]! ? 2 : this.sim.tick < cautionUntil[squad]! ? 1 : 0;
  }

  /** Raises a `bark` about a member's target and a place, by default where that was last sensed. */
  bark(slot: number, bark: Bark, x?: number, y?: number): void {
    const { sim, memories } = this;
    const at = memories.chosen(slot);
    const event = sim.emit('bark', slot, -1, bark);
    if (at < 0) return;
    sim.events.numbers[event + EVENT.target] = memories.target(slot);
    sim.events.numbers[event + EVENT.x] = x ?? memories.fields.x[at]!;
    sim.events.numbers[event + EVENT.y] = y ?? memories.fields.y[at]!;
  }

  /** The same for what it could say in any tick: it says one such thing in three seconds at most. */
  remark(slot: number, bark: Bark, x?: number, y?: number): void {
    const { barkTick } = this.members.fields;
    const row = this.members.rowOf(slot);
    if (Math.abs(this.sim.tick - barkTick[row]!) < 3 * this.sim.tickRate) return;
    barkTick[row] = this.sim.tick;
    this.bark(slot, bark, x, y);
  }
}
