import type { Entity } from '../../core/ecs/index.ts';
import { checkNumber, FoecraftError, show } from '../../core/math/index.ts';
import type { World } from '../../core/world/index.ts';
import { defineSystem, type System } from '../../core/world/index.ts';
import { CHOICES, Memory, type MemoryRecord, RECORDS } from './memory.ts';
import { memoriesIn } from './module.ts';

/** What an entity with Memory knows, its target first. */
export function memoriesOf(world: World, agent: Entity): MemoryRecord[] {
  return memoriesIn(world).records(world.lookup.slotWith(agent, Memory));
}

/** Makes an entity with Memory forget its target. */
export function forgetTarget(world: World, agent: Entity): void {
  memoriesIn(world).forget(world.lookup.slotWith(agent, Memory));
}

/**
 * A system that rates targets for agents with `Memory({ choose: 'score' })`: the highest wins. It runs only for
 * agents that know of several. The record is reused, so copy what you keep.
 */
export function defineTargetScore(
  name: string,
  score: (world: World, agent: Entity, record: Readonly<MemoryRecord>) => number,
): System {
  if (typeof score !== 'function')
    throw new FoecraftError(`The target score ${show(name)} must be a function, but is ${show(score)}.`);
  const record = {} as MemoryRecord;
  const what = `The result of the target score ${show(name)}`;
  return defineSystem({
    name,
    phase: 'remember',
    query: [Memory],
    run(world, slots) {
      const memories = memoriesIn(world);
      const { fields, store } = memories;
      for (let i = 0; i < slots.length; i++) {
        const row = store.rowOf(slots[i]!);
        if (fields.count[row]! < 2 || CHOICES[fields.choose[row]!] !== 'score') continue;
        for (let at = RECORDS * row; at < RECORDS * row + fields.count[row]!; at++) {
          fields.score[at] = checkNumber(what, score(world, world.entityAt(slots[i]!), memories.copy(at, record)));
        }
      }
    },
  });
}
