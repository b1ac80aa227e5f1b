import { FARTHEST } from '../../core/bodies/index.ts';
import type { Entity } from '../../core/ecs/index.ts';
import { checkKeys, checkNumber, FoecraftError, type Point, show } from '../../core/math/index.ts';
import type { World } from '../../core/world/index.ts';
import { defineSystem, type System } from '../../core/world/index.ts';
import { Hearing } from '../hearing/index.ts';
import { Memories } from './memories.ts';
import { CHOICES, Memory, type MemoryRecord, RECORDS } from './memory.ts';

export interface NoiseOptions extends Point {
  /** How far it carries round walls, in world units. */
  radius: number;
  /** Who gives itself away by it. Only its foes listen. Default nobody, as for a thrown stone: all listen. */
  source?: Entity;
}

/** A noise or a shout that has sounded. */
export interface Noise extends Required<NoiseOptions> {
  shout: boolean;
  /** Seconds since it sounded. */
  age: number;
}

/** Returns a coordinate that a body could have. */
export function checkCoordinate(what: string, value: unknown): number {
  return checkNumber(what, value, -FARTHEST, FARTHEST) + 0;
}

/** Makes a noise, which is heard in the next tick. */
export function makeNoise(world: World, options: NoiseOptions): void {
  checkKeys('A noise', options, ['x', 'y', 'radius', 'source']);
  const { source = 0 } = options;
  const x = checkCoordinate("A noise's x", options.x);
  const y = checkCoordinate("A noise's y", options.y);
  const radius = checkNumber("A noise's radius", options.radius, 0) + 0;
  if (source !== 0) world.lookup.slot(source);
  const { noises } = world.sim.shared(Hearing);
  world.sim.ecs.later(() => noises.write(noises.add(), { x, y, radius, source }));
}

/** The noises and shouts of the last half second, the oldest first, for drawing. */
export function recentNoises(world: World): Noise[] {
  const { noises } = world.sim.shared(Hearing);
  return Array.from({ length: noises.count }, (_, row) => noises.read(row))
    .filter(({ tick }) => tick > 0)
    .map(({ tick, ...noise }) => ({ ...noise, age: (world.tick - tick) / world.tickRate }));
}

/** What an entity with Memory knows, its target first. */
export function memoriesOf(world: World, agent: Entity): MemoryRecord[] {
  return world.sim.shared(Memories).records(world.lookup.slotWith(agent, Memory));
}

/** Makes an entity with Memory forget its target. */
export function forgetTarget(world: World, agent: Entity): void {
  world.sim.shared(Memories).forget(world.lookup.slotWith(agent, Memory));
}

/** Makes an entity with Memory tell its allies within `radius`, round walls, of its target. They hear in the next tick. */
export function alertAllies(world: World, agent: Entity, radius: number): void {
  world.sim.shared(Memories).shout(world.lookup.slotWith(agent, Memory), checkNumber("A shout's radius", radius, 0));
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
      const memories = world.sim.shared(Memories);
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
