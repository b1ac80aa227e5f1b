import type { Agent } from '../agent.ts';

/** Work that a squad divides: going to where its target was last sensed, searching for it, or closing in on it. */
export type SquadTask = 'approach' | 'search' | 'surround';

/** Gives an agent its part of a task for this tick, or returns undefined if it must act alone. */
export type Tactics = (agent: Agent, task: SquadTask, pace: number) => 'running' | 'success' | undefined;
