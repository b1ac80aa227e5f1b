import { LAST_TICK, Transform } from '../../core/bodies/index.ts';
import { type Entity, slotOf } from '../../core/ecs/index.ts';
import { checkBoolean, checkKeys, checkNumber, checkReach, FoecraftError, show } from '../../core/math/index.ts';
import { defineSystem, type Stimulus, type System, type World } from '../../core/world/index.ts';
import { checkStimulus } from './define-sense.ts';
import { Memory, type MemoryRecord } from './memory.ts';
import { memoriesIn, scorerIn } from './module.ts';
import type { TargetScore } from './target-score.ts';
import type { ThreatEntry } from './threat.ts';

export interface ForgetOptions {
  /** Seconds for which it then takes no notice of that target, unless that hurts it or it is told. Default 0. */
  ignoreFor?: number;
  /** Whether it also forgets everything else, its threat table and any taunt. Default false. */
  all?: boolean;
}

/** What an entity with Memory knows, its target first. */
export function memoriesOf(world: World, agent: Entity): MemoryRecord[] {
  return memoriesIn(world).records(world.lookup.slotWith(agent, Memory));
}

/** Makes an entity with Memory forget its target. */
export function forgetTarget(world: World, agent: Entity, options: ForgetOptions = {}): void {
  checkKeys('The options of forgetTarget', options, ['ignoreFor', 'all']);
  const seconds = checkReach('"ignoreFor"', options.ignoreFor ?? 0);
  const all = checkBoolean('"all"', options.all ?? false);
  const memories = memoriesIn(world);
  const slot = world.lookup.slotWith(agent, Memory);
  if (seconds > 0) memories.ignoreTarget(slot, Math.min(world.tick + Math.round(seconds * world.tickRate), LAST_TICK));
  if (all) memories.forgetAll(slot);
  else memories.forget(slot);
}

/**
 * Makes an entity with Memory remember a foe at a place, through any wall, and by default be alert to it. The place
 * defaults to where that foe is. Without an `entity` it learns only of a place to look into. Of an ally it takes no note.
 */
export function tell(world: World, agent: Entity, news: Partial<Stimulus>): void {
  const { lookup, sim } = world;
  const memories = memoriesIn(world);
  const slot = lookup.slot(agent);
  checkKeys('The news for tell', news, ['entity', 'x', 'y', 'vx', 'vy', 'awareness']);
  const placed = news.entity && news.x === undefined && news.y === undefined;
  const place = placed ? world.transform(news.entity!).getPosition() : (news as Stimulus);
  const stimulus = checkStimulus('The news', { ...news, x: place.x, y: place.y, awareness: news.awareness ?? 1 });
  // One that was spawned in this tick gets its components at the end of it.
  const arriving = (entity: Entity): boolean =>
    sim.ecs.deferring && world.isAlive(entity) && !world.hasComponent(entity, Transform);
  if (arriving(agent) || arriving(stimulus.entity!))
    sim.ecs.later(() => memories.store.has(slot) && memories.tell(slot, stimulus));
  else memories.tell(lookup.slotWith(agent, Memory), stimulus);
}

/** Raises a foe's threat in an agent's table, or with a negative amount lowers it. It doesn't tell the agent where that foe is. */
export function addThreat(world: World, agent: Entity, foe: Entity, amount: number): void {
  const slot = world.lookup.slotWith(agent, Memory);
  world.lookup.slot(foe);
  checkNumber('The amount of threat', amount);
  if (world.sim.isHostile(slot, slotOf(foe))) memoriesIn(world).threats.add(slot, foe, amount);
}

/** An agent's threat table, the highest first. */
export function threatsOf(world: World, agent: Entity): ThreatEntry[] {
  return memoriesIn(world).threats.entries(world.lookup.slotWith(agent, Memory));
}

/**
 * A system that rates targets for agents with `Memory({ choose: 'score' })` whose kind has no `targetScore`. It runs
 * only for agents that know of several, and rates all that they remember and all that they see.
 */
export function defineTargetScore(name: string, score: TargetScore): System {
  if (typeof score !== 'function')
    throw new FoecraftError(`The target score ${show(name)} must be a function, but is ${show(score)}.`);
  const what = `The result of the target score ${show(name)}`;
  return defineSystem({
    name,
    phase: 'remember',
    query: [Memory],
    run(world, slots) {
      const scorer = scorerIn(world);
      for (let i = 0; i < slots.length; i++) if (!scorer.hasOwnScore(slots[i]!)) scorer.rate(slots[i]!, score, what);
    },
  });
}
