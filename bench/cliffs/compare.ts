import { printNote, printTarget } from '../report.ts';

/** A case: each call makes a fresh world, and returns what to time on it, by the number of the tick. */
export type Case = () => Promise<(tick: number) => void> | ((tick: number) => void);

export interface Spread {
  median: number;
  worst: number;
}

/**
 * The median and the worst tick of a case, in milliseconds. Ticks are deterministic, so it runs the case afresh a few
 * times and takes each tick's least time. That drops the machine's noise, and keeps every hitch of our own.
 */
export async function measure(make: Case, ticks: number, runs = 3): Promise<Spread> {
  const least = Array.from({ length: ticks }, () => Infinity);
  for (let run = 0; run < runs; run++) {
    const step = await make();
    for (let tick = 0; tick < ticks; tick++) {
      const usage = process.cpuUsage();
      const start = performance.now();
      step(tick);
      const elapsed = performance.now() - start;
      // The clock also counts other programs' turns, and the processor's time counts our other threads.
      const { user, system } = process.cpuUsage(usage);
      least[tick] = Math.min(least[tick]!, elapsed, (user + system) / 1000 || elapsed);
    }
  }
  least.sort((a, b) => a - b);
  return { median: least[ticks >> 1]!, worst: least[ticks - 1]! };
}

export function printSpread(name: string, { median, worst }: Spread): void {
  printNote(`${name}: median ${median.toPrecision(3)} ms, worst ${worst.toPrecision(3)} ms`);
}

export function printCliff(name: string, spread: Spread, plain: Spread): void {
  printSpread(name, spread);
  printTarget('  times the plain median', spread.median / plain.median, { atMost: 3 });
  printTarget('  times the plain worst', spread.worst / plain.worst, { atMost: 3 });
}
