import { type Entity, slotOf } from '../../core/ecs/index.ts';
import { checkKeys, checkNumber, FoecraftError, show } from '../../core/math/index.ts';
import { defineSystem, type Kind, type System, type World } from '../../core/world/index.ts';
import { eyesIn } from '../sight/index.ts';
import { CHOICES, Memory, type MemoryRecord, RECORDS, SIGHT } from './memory.ts';
import { memoriesIn } from './module.ts';

/** Rates one thing that an agent knows of or sees. The highest wins. The record is reused, so copy what you keep. */
export type TargetScore = (world: World, agent: Entity, record: Readonly<MemoryRecord>) => number;

/**
 * A system that rates targets for agents with `Memory({ choose: 'score' })`, of one `kind` or by default of any. It runs
 * only for agents that know of several, and rates all that they remember and all that they see.
 */
export function defineTargetScore(name: string, score: TargetScore, options: { kind?: Kind | string } = {}): System {
  if (typeof score !== 'function')
    throw new FoecraftError(`The target score ${show(name)} must be a function, but is ${show(score)}.`);
  checkKeys(`The options of the target score ${show(name)}`, options, ['kind']);
  const record = {} as MemoryRecord;
  const what = `The result of the target score ${show(name)}`;

  function rateRecords(world: World, slot: number, row: number): void {
    const memories = memoriesIn(world);
    for (let at = RECORDS * row; at < RECORDS * row + memories.fields.count[row]!; at++)
      memories.fields.score[at] = checkNumber(what, score(world, world.entityAt(slot), memories.copy(at, record)));
  }

  /** Rates one in sight that a full memory had no room for, and gives it the place of a worse one. */
  function rateUnrecorded(world: World, slot: number, row: number, other: number): void {
    const memories = memoriesIn(world);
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

  return defineSystem({
    name,
    phase: 'remember',
    query: [Memory],
    run(world, slots) {
      const memories = memoriesIn(world);
      const { fields, store } = memories;
      const { sightings } = eyesIn(world);
      const { observer, target } = sightings.table.fields;
      const kind = options.kind === undefined ? undefined : world.lookup.kind(options.kind);
      for (let i = 0; i < slots.length; i++) {
        const slot = slots[i]!;
        const row = store.rowOf(slot);
        if (fields.count[row]! < 2 || CHOICES[fields.choose[row]!] !== 'score') continue;
        if (kind && world.lookup.kindAt(slot) !== kind) continue;
        rateRecords(world, slot, row);
        if (fields.count[row]! < RECORDS) continue;
        const agent = world.entityAt(slot);
        for (let pair = sightings.firstRow(slot); pair < sightings.table.count && observer[pair] === agent; pair++) {
          const foe = target[pair]!;
          if (world.isAlive(foe) && !memories.knows(slot, foe) && !memories.ignores(slot, foe))
            rateUnrecorded(world, slot, row, slotOf(foe));
        }
      }
    },
  });
}
