import { getHeapStatistics } from 'node:v8';

export interface Timing {
  median: number;
  p99: number;
}

export interface RaceOptions {
  /** How many times each contender gets a turn. Default 12. */
  rounds?: number;
  /** Timed calls in one turn. Default 10. */
  calls?: number;
  /** Untimed calls of each contender before the first round. Default 30. */
  warmUp?: number;
}

export function summarise(samples: number[]): Timing {
  const sorted = [...samples].sort((a, b) => a - b);
  return { median: sorted[sorted.length >> 1]!, p99: sorted[Math.ceil(0.99 * sorted.length) - 1]! };
}

/**
 * Times each contender in milliseconds a call. They take turns, so that a slow spell of the machine
 * falls on all alike, and each is called equally often, so that their results can be compared after.
 */
export function race<Name extends string>(
  contenders: Record<Name, () => void>,
  { rounds = 12, calls = 10, warmUp = 30 }: RaceOptions = {},
): Record<Name, Timing> {
  const entries = Object.entries<() => void>(contenders).map(([name, run]) => ({ name, run, samples: [] as number[] }));
  for (const { run } of entries) for (let i = 0; i < warmUp; i++) run();
  for (let round = 0; round < rounds; round++) {
    for (const { run, samples } of entries) {
      for (let i = 0; i < calls; i++) {
        const start = performance.now();
        run();
        samples.push(performance.now() - start);
      }
    }
  }
  return Object.fromEntries(entries.map(({ name, samples }) => [name, summarise(samples)])) as Record<Name, Timing>;
}

/** The median growth of the JavaScript heap in one warmed-up call, in bytes. */
export function allocatedBytes(run: () => void, calls = 20): number {
  const growth = (work: () => void): number => {
    const samples = Array.from({ length: 15 }, () => {
      const before = getHeapStatistics().used_heap_size;
      for (let i = 0; i < calls; i++) work();
      return (getHeapStatistics().used_heap_size - before) / calls;
    });
    // A sample that a collection interrupted shrinks, and says nothing.
    const whole = samples.filter((bytes) => bytes >= 0);
    return whole.length > samples.length / 2 ? summarise(whole).median : Infinity;
  };
  return Math.max(0, growth(run) - growth(() => {}));
}
