import type { JSX } from 'preact';
import { Fragment } from 'preact';
import { labelOf } from '../../core/debug/index.ts';
import { type Tunable, tunablesOf, tune } from '../tunables.ts';
import { brief, type PanelProps } from './parts.tsx';
import { Roster } from './roster.tsx';

/** Sliders for the settings of the selected entity's kind. */
export function Tuner({ session }: PanelProps): JSX.Element {
  const { world, timeline } = session.follow();
  const entity = session.selected.value;
  if (!world.isAlive(entity)) return <Roster session={session} prompt="Click an entity to tune its kind." />;
  const tunables = tunablesOf(world, entity);
  const kind = world.kindOf(entity);
  const set = (tunable: Tunable, value: number): void =>
    session.act(() => {
      timeline.branch();
      tune(world, entity, tunable, value);
    });
  const note = timeline.live ? 'Click a changed number to reset it.' : 'Tuning here takes over from this tick.';
  return (
    <>
      <h2>{kind ? `Every ${kind}` : labelOf(world, entity)}</h2>
      <p class="dim">{tunables.length > 0 ? note : 'None of its components has a field with a range.'}</p>
      {tunables.map((tunable, i) => {
        const { type, field, value, initial, min, max, step } = tunable;
        const name = `${type.componentName} ${field}`;
        return (
          <Fragment key={name}>
            {tunables[i - 1]?.type !== type && <h3>{type.componentName}</h3>}
            <div class="slider">
              <span class="cut" title={field}>
                {field}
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
                title={`Reset to ${brief(initial)}`}
                disabled={Math.fround(value) === Math.fround(initial)}
                onClick={() => set(tunable, initial)}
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
