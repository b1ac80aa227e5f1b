import type { JSX } from 'preact';
import { IconButton, type PanelProps } from './parts.tsx';

/** Errors, the open replay, and whether playing again still agrees with the recording. */
export function Notices({ session }: PanelProps): JSX.Element {
  const { timeline, replay, camera } = session.follow();
  const { divergence, resets } = timeline;
  const dismiss = (): void => {
    session.problem.value = '';
  };
  const cause = replay
    ? 'It was recorded with other code or definitions.'
    : 'The game keeps some state outside the world: findHiddenState names it.';
  return (
    <div class="notices">
      {camera && (
        <div class="card row">
          <span>
            Replay <b>{replay?.file}</b> <span class="dim">Drag to pan, scroll to zoom.</span>
          </span>
          <button type="button" onClick={() => session.closeReplay()}>
            Back to the game
          </button>
        </div>
      )}
      {session.problem.value && (
        <div class="card row bad" role="alert">
          <span>{session.problem.value}</span>
          <IconButton icon="close" label="Dismiss" onClick={dismiss} />
        </div>
      )}
      {resets.length > 0 && <div class="card warn">{resets.join(' ')}</div>}
      {divergence && (
        <div class="card row warn">
          <span>
            Tick {divergence.tick} differs from the recording. {cause}
          </span>
          <button type="button" onClick={() => session.seek(divergence.tick)}>
            Go there
          </button>
        </div>
      )}
    </div>
  );
}
