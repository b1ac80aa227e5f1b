import { allocatedBytes, type RaceOptions, race, type Timing } from './measure.ts';

const digits = (value: number): string => String(Number(value.toPrecision(3)));

export function printTimings(title: string, timings: Record<string, Timing>): void {
  console.log(`\n${title}`);
  for (const [name, { median, p99 }] of Object.entries(timings)) {
    console.log(`  ${name.padEnd(34)} ${digits(median).padStart(8)} ms   p99 ${digits(p99)}`);
  }
}

/** Prints a measured figure beside its target. */
export function printTarget(what: string, value: number, target: { atLeast: number } | { atMost: number }): void {
  const [met, wanted] =
    'atLeast' in target
      ? [value >= target.atLeast, `at least ${target.atLeast}`]
      : [value <= target.atMost, `at most ${target.atMost}`];
  console.log(`  ${what}: ${digits(value)} (${wanted}: ${met ? 'met' : 'MISSED'})`);
}

export function printNote(text: string): void {
  console.log(`  ${text}`);
}

/** The two targets that every workload shares. `tenfold` has ten times the agents at equal density. */
export function printScaling(tick: () => void, tenfold: () => void, options?: RaceOptions): void {
  const timings = race({ tick, tenfold }, options);
  printTarget('cost of ten times the agents', timings.tenfold.median / timings.tick.median, { atMost: 13 });
  printTarget('bytes allocated a tick', allocatedBytes(tick), { atMost: 16384 });
}
