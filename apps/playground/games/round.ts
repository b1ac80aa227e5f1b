import { defineComponent, defineSystem, type Entity, type World } from 'foecraft';

/** One playthrough of a game. `started` and `ended` are ticks, and 0 until then. */
export const Round = defineComponent('Round', { started: 'u32', ended: 'u32', won: 'bool' }, { pooled: true });

export type Outcome = 'waiting' | 'playing' | 'won' | 'lost';

export const isOver = (outcome: Outcome): boolean => outcome === 'won' || outcome === 'lost';

/** The entity that holds the Round, and whatever else a game keeps about the whole of it. */
export function roundOf(world: World): Entity {
  return world.query(Round)[0]!;
}

export function outcomeOf(world: World): Outcome {
  const { started, ended, won } = world.get(roundOf(world), Round);
  if (ended > 0) return won ? 'won' : 'lost';
  return started > 0 ? 'playing' : 'waiting';
}

export function startRound(world: World): void {
  if (outcomeOf(world) === 'waiting') world.set(roundOf(world), Round, { started: world.tick });
}

export function endRound(world: World, won: boolean): void {
  if (world.get(roundOf(world), Round).ended === 0) world.set(roundOf(world), Round, { ended: world.tick, won });
}

/** How long the round has lasted, in seconds. */
export function secondsPlayed(world: World): number {
  const { started, ended } = world.get(roundOf(world), Round);
  return started > 0 ? ((ended || world.tick) - started) / world.tickRate : 0;
}

/** Removes its entity after `life` ticks. Effects are entities so that scrubbing back shows them again. */
export const Fleeting = defineComponent('Fleeting', { age: 'u16', life: 'u16' });

export const fleetingSystem = defineSystem({
  name: 'fleeting',
  phase: 'commit',
  query: [Fleeting],
  run(world, slots) {
    for (const slot of slots) {
      const { age, life } = world.columns(Fleeting);
      if (++age[slot]! >= life[slot]!) world.destroyEntity(world.entityAt(slot));
    }
  },
});
