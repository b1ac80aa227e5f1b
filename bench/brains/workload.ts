/**
 * The tree that both sides run, 12 nodes:
 *
 *     priority
 *       when hurt   flee
 *       when sees   sequence(aim, fire)
 *       when hears  investigate
 *       sequence(walk, rest)
 *
 * Each tick of an action adds that action's mark to the agent's tally.
 */
export const ACTIONS = {
  flee: { mark: 1, ticks: 1000 },
  aim: { mark: 7, ticks: 6 },
  fire: { mark: 31, ticks: 1 },
  investigate: { mark: 127, ticks: 20 },
  walk: { mark: 509, ticks: 12 },
  rest: { mark: 2039, ticks: 5 },
} as const;

export const [CALM, HURT, SEES, HEARS] = [0, 1, 2, 3] as const;

/** Gives a 32nd of the agents a new stimulus, so that each gets one every 32 ticks. */
export function stimulate(agents: number, tick: number, set: (agent: number, stimulus: number) => void): void {
  for (let agent = tick % 32; agent < agents; agent += 32)
    set(agent, Math.imul(agent + 7919 * tick, 0x9e3779b1) >>> 30);
}

export interface Contender {
  tick(): void;
  tallies(): number[];
}
