import { labelOf } from '../core/debug/index.ts';
import type { Entity } from '../core/ecs/index.ts';
import type { World } from '../core/world/index.ts';
import { printable } from './inspect.ts';

/** What `run --json` prints. */
export interface RunReport {
  ticks: number;
  entities: number;
  hash: string;
  kernels: 'simd' | 'scalar';
  msPerTick: { median: number; p99: number };
  events: Record<string, number>;
  /** Those who got stuck, and those who left a state within a quarter of a second. */
  stuck: string[];
  flickering: string[];
  /** The share of projectiles fired that hit someone, or null if none was fired. */
  hitRate: number | null;
}

/** Seconds: a state that lasts less is flicker. */
const BRIEFEST_STATE = 0.25;
/** A longer run times every n-th tick. */
const MOST_SAMPLES = 1 << 20;
const MOST_NAMES = 8;

/** Gathers a run's figures tick by tick. */
export class Tally {
  readonly #world: World;
  readonly #stride: number;
  readonly #times: number[] = [];
  readonly #events = new Map<string, number>();
  readonly #stuck = new Set<string>();
  readonly #flickering = new Set<string>();
  readonly #lastChange = new Map<Entity, number>();
  #ticks = 0;

  constructor(world: World, ticks: number) {
    this.#world = world;
    this.#stride = Math.ceil(ticks / MOST_SAMPLES);
  }

  afterTick(milliseconds: number): void {
    const world = this.#world;
    if (this.#ticks++ % this.#stride === 0) this.#times.push(milliseconds);
    for (const { type, source, tick } of world.events) {
      this.#events.set(type, (this.#events.get(type) ?? 0) + 1);
      if (type === 'stuck') this.#stuck.add(labelOf(world, source));
      if (type === 'died') this.#lastChange.delete(source);
      if (type !== 'state') continue;
      const lasted = (tick - (this.#lastChange.get(source) ?? -Infinity)) / world.tickRate;
      if (lasted < BRIEFEST_STATE) this.#flickering.add(labelOf(world, source));
      this.#lastChange.set(source, tick);
    }
  }

  report(): RunReport {
    const times = Float64Array.from(this.#times).sort();
    const quantile = (share: number): number =>
      Number((times[Math.ceil(share * times.length) - 1] ?? 0).toPrecision(3));
    const fired = this.#events.get('fired');
    return {
      ticks: this.#ticks,
      entities: this.#world.entityCount,
      hash: this.#world.hash(),
      kernels: this.#world.kernels,
      msPerTick: { median: quantile(0.5), p99: quantile(0.99) },
      events: Object.fromEntries(this.#events),
      stuck: [...this.#stuck],
      flickering: [...this.#flickering],
      hitRate: fired ? (this.#events.get('hit') ?? 0) / fired : null,
    };
  }
}

/** The report as a person reads it. */
export function describeRun(file: string, world: World, report: RunReport): string {
  const counted = (counts: Iterable<[string, number]>): string =>
    [...counts].map(([name, count]) => `${count} ${name}`).join(', ') || 'none';
  const named = (names: string[]): string =>
    (names.slice(0, MOST_NAMES).join(', ') || 'nobody') +
    (names.length > MOST_NAMES ? ` and ${names.length - MOST_NAMES} more` : '');
  const kinds = new Map<string, number>();
  for (const entity of world.query()) {
    const kind = world.kindOf(entity) || 'other';
    kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
  }
  const rows = {
    alive: counted(kinds),
    events: counted(Object.entries(report.events)),
    stuck: named(report.stuck),
    flickering: named(report.flickering),
    ...(report.hitRate !== null && { 'hit rate': `${Math.round(100 * report.hitRate)}%` }),
    'a tick': `${report.msPerTick.median} ms (p99 ${report.msPerTick.p99} ms), ${report.kernels} kernels`,
    hash: report.hash,
  };
  const title = `${file}: ${report.ticks} ticks, ${Number((report.ticks / world.tickRate).toFixed(2))} s of play`;
  return [title, ...Object.entries(rows).map(([name, text]) => `  ${name.padEnd(11)}${text}`)]
    .map(printable)
    .join('\n');
}
