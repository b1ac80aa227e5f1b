import { checkCoordinate } from '../../core/bodies/index.ts';
import type { Entity } from '../../core/ecs/index.ts';
import { checkValue } from '../../core/ecs/index.ts';
import { checkKeys, checkNumber, FoecraftError, show } from '../../core/math/index.ts';
import type { Module, Stimulus } from '../../core/world/index.ts';
import { defineModule } from '../../core/world/index.ts';
import type { Sense } from './memory.ts';
import { SENSES } from './memory.ts';
import { memoriesIn, memoryModule } from './module.ts';

export interface SenseDefinition {
  /** How explanations say it, as in "It smelled the thief at (40, 24)". Default 'sensed'. */
  verb?: string;
}

/** One sense in one world. */
export interface SenseReporter {
  /**
   * Tells an agent that it has sensed something, at once. It returns false if the agent takes no note: it has no Memory,
   * isn't hostile to that entity, sees it anyway, or its memory is full of nearer things in sight.
   */
  report(agent: Entity, stimulus: Stimulus): boolean;
}

/** Returns a copy of `stimulus` if a record can hold it. */
export function checkStimulus(what: string, stimulus: Stimulus): Stimulus {
  checkKeys(what, stimulus, ['entity', 'x', 'y', 'vx', 'vy', 'awareness']);
  const { entity = 0, x, y, vx = 0, vy = 0, awareness = 0.5 } = stimulus;
  return {
    entity: checkValue(`${what}'s entity`, 'entity', entity) as Entity,
    x: checkCoordinate(`${what}'s x`, x),
    y: checkCoordinate(`${what}'s y`, y),
    vx: checkCoordinate(`${what}'s vx`, vx),
    vy: checkCoordinate(`${what}'s vy`, vy),
    awareness: checkNumber(`${what}'s awareness`, awareness, 0, 1),
  };
}

/**
 * Defines a sense of your own, such as smell. It is a module: `world.use(sense).report` puts what an agent sensed into its
 * Memory, where stock actions, saves and explanations find it.
 */
export function defineSense(name: string, definition: SenseDefinition = {}): Module<SenseReporter> {
  if (typeof name !== 'string' || name === '' || SENSES.includes(name as Sense)) {
    throw new FoecraftError(`A sense needs a name other than ${SENSES.join(', ')}, but got ${show(name)}.`);
  }
  checkKeys(`The sense ${show(name)}`, definition, ['verb']);
  const verb = checkValue(`The verb of the sense ${show(name)}`, 'text', definition.verb ?? 'sensed') as string;
  return defineModule({
    name: `sense of ${name}`,
    requires: [memoryModule],
    install(builder): SenseReporter {
      const memories = memoriesIn(builder);
      const { lookup } = builder.world;
      memories.senses.define(name, verb);
      return {
        report: (agent, stimulus) => memories.report(lookup.slot(agent), name, checkStimulus('A stimulus', stimulus)),
      };
    },
  });
}
