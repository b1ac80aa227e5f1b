import { type Entity, slotOf } from '../../core/ecs/index.ts';
import { checkNumber, show } from '../../core/math/index.ts';
import type { Kind, World } from '../../core/world/index.ts';
import type { Eyes } from '../sight/index.ts';
import type { Memories } from './memories.ts';
import { CHOICES, type MemoryRecord, RECORDS, SIGHT } from './memory.ts';

/** Rates one thing that an agent knows of or sees. The highest wins. The record is reused, so copy what you keep. */
export type TargetScore = (world: World, agent: Entity, record: Readonly<MemoryRecord>) => number;

/** Runs target scores over all that agents remember and all that they see. */
export class TargetScorer {
  readonly #world: World;
  readonly #memories: Memories;
  readonly #eyes: Eyes;
  readonly #record = {} as MemoryRecord;
  /** The `targetScore` of each kind that has one, by its id, with what errors call its result. */
  readonly #byKind = new Map<number, { score: TargetScore; what: string }>();

  constructor(world: World, memories: Memories, eyes: Eyes) {
    this.#world = world;
    this.#memories = memories;
    this.#eyes = eyes;
  }

  readKinds(): void {
    this.#byKind.clear();
    for (const { id, name, targetScore: score } of this.#world.kinds as (Kind & { targetScore?: TargetScore })[]) {
      if (score) this.#byKind.set(id, { score, what: `The result of the targetScore of ${show(name)}` });
    }
  }

  hasOwnScore(slot: number): boolean {
    return this.#byKind.has(this.#world.sim.identities.fields.kind[slot]!);
  }

  /** Rates for the agents whose kinds have a score. */
  run(): void {
    if (this.#byKind.size === 0) return;
    const { agents } = this.#memories;
    const { identities, ecs } = this.#world.sim;
    for (let i = 0, count = agents.refresh(); i < count; i++) {
      const own = this.#byKind.get(identities.fields.kind[agents.slots[i]!]!);
      try {
        if (own) this.rate(agents.slots[i]!, own.score, own.what);
      } catch (error) {
        ecs.report(error);
      }
    }
  }

  /** Rates for one agent, if it chooses by score and knows of several. */
  rate(slot: number, score: TargetScore, what: string): void {
    const world = this.#world;
    const memories = this.#memories;
    const { fields } = memories;
    const row = memories.store.rowOf(slot);
    if (fields.count[row]! < 2 || CHOICES[fields.choose[row]!] !== 'score') return;
    const agent = world.entityAt(slot);
    for (let at = RECORDS * row; at < RECORDS * row + fields.count[row]!; at++)
      fields.score[at] = checkNumber(what, score(world, agent, memories.copy(at, this.#record)));
    if (fields.count[row]! < RECORDS) return;
    const { sightings } = this.#eyes;
    const { observer, target } = sightings.table.fields;
    for (let pair = sightings.firstRow(slot); pair < sightings.table.count && observer[pair] === agent; pair++) {
      const foe = target[pair]!;
      if (world.isAlive(foe) && !memories.knows(slot, foe) && !memories.ignores(slot, foe))
        this.#rateUnrecorded(slot, row, slotOf(foe), score, what);
    }
  }

  /** Rates one in sight that a full memory had no room for, and gives it the place of a worse one. */
  #rateUnrecorded(slot: number, row: number, other: number, score: TargetScore, what: string): void {
    const world = this.#world;
    const memories = this.#memories;
    const record = this.#record;
    const { fields } = memories;
    const { transforms, velocities } = world.sim;
    record.entity = world.entityAt(other);
    record.x = memories.noteX = transforms.fields.x[other]!;
    record.y = memories.noteY = transforms.fields.y[other]!;
    record.vx = velocities.has(other) ? velocities.fields.x[other]! : 0;
    record.vy = velocities.has(other) ? velocities.fields.y[other]! : 0;
    record.age = record.awareness = 0;
    record.sense = 'sight';
    record.seen = true;
    record.alert = record.chosen = false;
    const rating = Math.fround(checkNumber(what, score(world, world.entityAt(slot), record)));
    let worst = RECORDS * row + 1;
    for (let at = worst + 1; at < RECORDS * (row + 1); at++) if (fields.score[at]! < fields.score[worst]!) worst = at;
    if (rating <= fields.score[worst]!) return;
    memories.drop(row, worst - RECORDS * row);
    const at = memories.note(slot, other, SIGHT);
    fields.vx[at] = record.vx;
    fields.vy[at] = record.vy;
    fields.seen[at] = 1;
    fields.score[at] = rating;
  }
}
