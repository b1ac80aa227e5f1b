import type { Exposure } from 'foecraft/analysis';
import type { JSX } from 'preact';
import type { Analysis } from '../analysis/analysis.ts';
import type { Entry } from '../analysis/entries.ts';
import type { Editor } from '../state/editor.ts';
import { Button } from './button.tsx';

const MAX_LISTED = 100;

/** Keeps a number of seconds on one line with its unit. */
const unbroken = (text: string): string => text.replace(/(\d) s\b/g, '$1\u00a0s');

interface PanelProps {
  editor: Editor;
  analysis: Analysis;
}

function Problems({ editor, analysis }: PanelProps): JSX.Element {
  const entries = analysis.entries.value;
  const visit = ({ at, index }: Entry): void => {
    editor.mode.value = 'select';
    editor.level.selection.value = index === undefined ? [] : [index];
    editor.camera.reveal(at!);
  };
  return (
    <section aria-label="Problems" aria-busy={analysis.busy.value}>
      <h2>
        Problems <small>{analysis.busy.value ? 'checking…' : entries.length || ''}</small>
      </h2>
      {entries.length === 0 && analysis.findings.value.problems && <p class="verdict found">None found.</p>}
      <ol class="list">
        {entries.slice(0, MAX_LISTED).map((entry, i) => (
          <li key={i}>
            <Button look={`problem ${entry.severity}`} disabled={!entry.at} onClick={() => visit(entry)}>
              <b>{i + 1}</b>
              <span>{entry.message}</span>
            </Button>
          </li>
        ))}
      </ol>
      {entries.length > MAX_LISTED && <p class="note">and {entries.length - MAX_LISTED} more</p>}
    </section>
  );
}

function Playback({ analysis }: Pick<PanelProps, 'analysis'>): JSX.Element {
  const { time, running, busy, findings } = analysis;
  const seconds = findings.value.recording?.seconds ?? 0;
  return (
    <div class="playback">
      <Button
        look="solid"
        icon={running.value ? 'pause' : 'play'}
        label={running.value ? 'Pause' : 'Play the way'}
        disabled={busy.value}
        onClick={() => (running.value ? analysis.seek(time.value) : analysis.play())}
      />
      <input
        type="range"
        aria-label="Time"
        min={0}
        max={seconds}
        step="any"
        disabled={busy.value}
        value={time.value ?? 0}
        onInput={({ currentTarget }) => analysis.seek(Number(currentTarget.value))}
      />
      <small data-time>{(time.value ?? 0).toFixed(1)} s</small>
      <Button
        icon="close"
        label="Stop playing back"
        disabled={time.value === undefined}
        onClick={() => analysis.seek(undefined)}
      />
    </div>
  );
}

function Way({ editor, analysis }: PanelProps): JSX.Element {
  const { stealth, recording } = analysis.findings.value;
  const busy = analysis.busy.value;
  return (
    <section aria-label="Unseen way" aria-busy={busy}>
      <h2>
        Unseen way
        <Button tip="Draw it on the level" pressed={editor.overlays.value.way} onClick={() => editor.toggle('way')}>
          Show
        </Button>
      </h2>
      {stealth?.outcome === 'skipped' && (
        <p class="note">Place a player and an exit, and the editor looks for a way between them that is never seen.</p>
      )}
      {stealth && stealth.outcome !== 'skipped' && (
        <p class={`verdict ${stealth.outcome === 'found' && stealth.leftOut ? 'unconfirmed' : stealth.outcome}`}>
          {unbroken(stealth.summary)}
        </p>
      )}
      {stealth?.outcome === 'none' && <p class="note">Red dots mark how far the player gets.</p>}
      {!stealth && <p class="note">{busy ? 'Searching…' : 'Mend the errors above first.'}</p>}
      {recording && <Playback analysis={analysis} />}
    </section>
  );
}

function ShareAtPointer({ editor, exposure }: { editor: Editor; exposure: Exposure }): JSX.Element {
  const { level } = editor.level.present.value;
  const at = editor.pointer.value;
  const { column, row } = at ? level.cellAt(at) : { column: -1, row: -1 };
  const share = level.contains(column, row) ? exposure.shares[row * exposure.width + column] : undefined;
  return <small data-share>{share !== undefined && `${Math.round(100 * share)}% here`}</small>;
}

function Legend({ editor, exposure }: { editor: Editor; exposure: Exposure }): JSX.Element {
  const { cycleSeconds, seconds } = exposure;
  const period =
    cycleSeconds === null
      ? `over ${Math.round(seconds)} s of patrols`
      : `over patrols that take up to ${Math.round(cycleSeconds)} s a round`;
  return (
    <section aria-label="Exposure">
      <h2>
        Exposure <ShareAtPointer editor={editor} exposure={exposure} />
      </h2>
      <p class="legend">
        <span>rarely</span> <span>always</span>
      </p>
      <p class="note">How much of the time each tile is watched{cycleSeconds === 0 ? '' : `, ${unbroken(period)}`}.</p>
    </section>
  );
}

export function FindingsPanel(props: PanelProps): JSX.Element {
  const { exposure } = props.analysis.findings.value;
  return (
    <>
      <Problems {...props} />
      <Way {...props} />
      {exposure && props.editor.overlays.value.exposure && <Legend editor={props.editor} exposure={exposure} />}
    </>
  );
}
