import type { JSX } from 'preact';
import { PHASES } from '../../core/bodies/index.ts';
import { DEFAULT_MEMORY } from '../../debug/timeline.ts';
import { Gauge, type PanelProps } from './parts.tsx';

const mebibytes = (bytes: number): number => Number((bytes / (1 << 20)).toFixed(1));

/** Time per phase, and what the history takes. */
export function Timing({ session }: PanelProps): JSX.Element {
  const { world, timeline, times } = session.follow();
  const total = times.means.reduce((sum, time) => sum + time);
  const seconds = (timeline.lastTick - timeline.firstTick) / world.tickRate;
  return (
    <>
      <h2>{total.toFixed(2)} ms a tick</h2>
      <p class="dim">
        {world.entityCount.toLocaleString('en')} entities, {world.kernels} kernels, slowest {times.slowest.toFixed(1)}{' '}
        ms
      </p>
      <h3>Phases, mean of 60 ticks</h3>
      {PHASES.map((phase, i) => (
        <Gauge key={phase} label={phase} share={times.means[i]! / total} text={`${times.means[i]!.toFixed(2)} ms`} />
      ))}
      <h3>History</h3>
      <p>
        {seconds.toFixed(1)} s in {mebibytes(timeline.bytes)} of {mebibytes(session.options.memory ?? DEFAULT_MEMORY)}{' '}
        MiB
      </p>
    </>
  );
}
