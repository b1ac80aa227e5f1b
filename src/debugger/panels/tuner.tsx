import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { Fragment } from 'preact';
import { labelOf } from '../../core/debug/index.ts';
import { download } from '../download.ts';
import { type Tunable, tunablesOf } from '../tunables.ts';
import { kindsFileOf, tunedOptionsOf } from '../tuned-options.ts';
import { brief, type PanelProps } from './parts.tsx';
import { Roster } from './roster.tsx';

/** Takes what has been tuned out of the debugger, as a definition. */
function Keeping({ session }: PanelProps): JSX.Element {
  const { world, edits } = session.follow();
  const said = useSignal('');
  const tuned = tunedOptionsOf(world, edits.edits);
  const { saveTuning } = session.options;
  const tell = (work: () => Promise<string | undefined>): void =>
    void work().then(
      (sentence) => (said.value = sentence ?? 'Saved.'),
      (error: unknown) => session.report(error),
    );
  const copy = async (): Promise<string> => {
    await navigator.clipboard.writeText(kindsFileOf(tuned));
    return 'Copied as a file of kinds.';
  };
  const save = (): void =>
    saveTuning ? tell(async () => (await saveTuning(tuned)) || undefined) : download('kinds.json', kindsFileOf(tuned));
  return (
    <div class="keeping">
      <div class="row">
        <button type="button" disabled={tuned.length === 0} onClick={() => tell(copy)}>
          Copy definition
        </button>
        <button type="button" disabled={tuned.length === 0} onClick={save}>
          {saveTuning ? 'Save to file' : 'Download'}
        </button>
      </div>
      <p class="dim" role="status">
        {said.value}
      </p>
    </div>
  );
}

/** Sliders for the settings of the selected entity's kind. */
export function Tuner({ session }: PanelProps): JSX.Element {
  const { world, timeline, edits } = session.follow();
  const entity = session.selected.value;
  if (!world.isAlive(entity)) return <Roster session={session} prompt="Click an entity to tune its kind." />;
  const tunables = tunablesOf(world, entity, edits);
  const kind = world.kindOf(entity);
  const set = (tunable: Tunable, value: number | undefined): void =>
    session.act(() => {
      timeline.branch();
      tunable.set(value);
      edits.apply();
    });
  const note = timeline.live ? 'Click a changed number to reset it.' : 'Tuning here takes over from this tick.';
  return (
    <>
      <h2>{kind ? `Every ${kind}` : labelOf(world, entity)}</h2>
      <p class="dim">{tunables.length > 0 ? note : 'None of its components has a field with a range.'}</p>
      {kind && tunables.length > 0 && <Keeping session={session} />}
      {tunables.map((tunable, i) => {
        const { group, label, value, original, min, max, step } = tunable;
        const name = `${group} ${label}`.trim();
        return (
          <Fragment key={name}>
            {tunables[i - 1]?.group !== group && <h3>{group || 'General'}</h3>}
            <div class="slider">
              <span class="cut" title={label}>
                {label}
              </span>
              <input
                type="range"
                aria-label={name}
                min={min}
                max={max}
                step={step}
                value={Math.min(value, max)}
                onInput={(event) => set(tunable, event.currentTarget.valueAsNumber)}
              />
              <button
                type="button"
                title={original === undefined ? undefined : `Reset to ${brief(original)}`}
                disabled={original === undefined}
                onClick={() => set(tunable, undefined)}
              >
                {brief(value)}
              </button>
            </div>
          </Fragment>
        );
      })}
    </>
  );
}
