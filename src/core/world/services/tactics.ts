import type { Agent } from '../agent.ts';

/** Work that a squad divides: going to where its target was last sensed, searching for it, closing in on it, or shooting from its side. */
export type SquadTask = 'approach' | 'search' | 'surround' | 'flank';

/** Gives an agent its part of a task for this tick, or returns undefined if it must act alone. */
export type Tactics = (agent: Agent, task: SquadTask, pace: number) => 'running' | 'success' | undefined;
