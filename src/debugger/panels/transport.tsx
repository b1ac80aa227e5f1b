import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { IconButton, type PanelProps } from './parts.tsx';
import { SpeedMenu } from './speed-menu.tsx';
import { LANES, Track } from './track.tsx';

function Legend(): JSX.Element {
  return (
    <>
      {LANES.map(({ label, color }) => (
        <span key={label}>
          <i class="key" style={{ background: color }} />
          {label}
        </span>
      ))}
    </>
  );
}

/** Play, pause, step and scrub, and replays in and out. */
export function Transport({ session }: PanelProps): JSX.Element {
  const { world, timeline } = session.follow();
  const { paused, live, replaying } = timeline;
  const hint = useSignal('');
  const picker = useRef<HTMLInputElement>(null);
  const pick = (input: HTMLInputElement): void => {
    if (input.files?.[0]) void session.openFile(input.files[0]);
    input.value = '';
  };
  const behind = ((timeline.lastTick - world.tick) / world.tickRate).toFixed(1);
  return (
    <section class="card bar" aria-label="Timeline">
      <div class="row">
        <IconButton
          icon="back"
          label="Step back"
          disabled={world.tick <= timeline.firstTick}
          onClick={() => session.seek(world.tick - 1)}
        />
        <IconButton
          main
          icon={paused ? 'play' : 'pause'}
          label={paused ? 'Play' : 'Pause'}
          onClick={() => session.togglePause()}
        />
        <IconButton icon="forward" label="Step" onClick={() => session.step()} />
        <SpeedMenu session={session} />
        <b class="cut">tick {world.tick}</b>
        <span class={`badge roomy ${live && !paused ? 'good' : 'warn'}`}>
          {live ? (paused ? 'paused' : 'live') : world.tick === timeline.lastTick ? 'end' : `−${behind} s`}
        </span>
        {!live && (
          <button
            type="button"
            title="Forget what came after this tick, and play on from it"
            onClick={() => session.act(() => timeline.branch())}
          >
            Take over
          </button>
        )}
        {!live && !replaying && (
          <button type="button" class="roomy" onClick={() => session.seek(timeline.lastTick)}>
            Now
          </button>
        )}
        <span class="grow cut dim">
          {hint.value || (
            <span class="wide">
              <Legend />
            </span>
          )}
        </span>
        <button type="button" onClick={() => session.downloadReplay()}>
          Export<span class="wide"> replay</span>
        </button>
        <button type="button" title="Open a replay, or drop one on the game" onClick={() => picker.current?.click()}>
          Open
        </button>
        <input ref={picker} type="file" accept=".json" hidden onChange={(event) => pick(event.currentTarget)} />
      </div>
      <Track session={session} hint={hint} />
    </section>
  );
}
