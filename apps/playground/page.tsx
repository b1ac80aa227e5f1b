import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { openedByEditor, SWITCH_KEY, switchToEditor } from '../shared/handover.ts';
import { FILTERS, type FilterName } from './filters.ts';
import type { Game } from './game.ts';
import { rewind, takeOver, watchAgain } from './playback.ts';
import type { Run, Stage } from './stage.ts';
import { TouchControls } from './touch.tsx';

const FILTER_NAMES = Object.keys(FILTERS) as FilterName[];

function nextFilter({ filter }: Stage): void {
  filter.value = FILTER_NAMES[(FILTER_NAMES.indexOf(filter.value) + 1) % FILTER_NAMES.length]!;
}

/** The page's own keys, by `KeyboardEvent.code`. The debugger listens for its own. */
export const SHORTCUTS: Readonly<Record<string, (stage: Stage) => void>> = {
  KeyR: (stage) => stage.restart(),
  KeyF: nextFilter,
  [SWITCH_KEY]: (stage) => switchToEditor(stage.run.value?.game.map),
};

function ReplayCard({ run, ended }: { run: Run; ended: boolean }): JSX.Element {
  return (
    <section class="card replay" role="status">
      <p>{ended ? 'The replay has ended' : 'Watching a replay'}</p>
      {ended && (
        <button type="button" class="main" onClick={() => watchAgain(run)}>
          Watch again
        </button>
      )}
      <button type="button" onClick={() => takeOver(run)}>
        Take over
      </button>
    </section>
  );
}

function Card({ stage, hideIntro }: { stage: Stage; hideIntro: boolean }): JSX.Element | null {
  const run = stage.run.value;
  const outcome = stage.outcome.value;
  if (!run || stage.debugging.value) return null;
  if (stage.replay.value) return <ReplayCard run={run} ended={stage.replay.value === 'ended'} />;
  if (outcome === 'playing') return null;
  const { game, loaded, world } = run;
  const next = (words: string): JSX.Element | undefined =>
    game.next && (
      <button type="button" data-starts-game onClick={() => void stage.play(game.next!)}>
        {words} level: {game.next.title}
      </button>
    );
  if (outcome === 'waiting') {
    if (hideIntro) return null;
    return (
      <section class="card">
        <h2>{game.title}</h2>
        <p>
          <span class="by-keys">{game.tip?.keys}</span>
          <span class="by-touch">{game.tip?.touch}</span> {game.goal}
        </p>
        <p class="hint">
          <span class="by-keys">
            Move with <kbd>W</kbd> <kbd>A</kbd> <kbd>S</kbd> <kbd>D</kbd>, the arrows or a gamepad to begin.
          </span>
          <span class="by-touch">Drag anywhere to move and begin.</span>
        </p>
        {next('Skip to the next')}
      </section>
    );
  }
  return (
    <section class={`card ${outcome}`} role="status">
      <h2>{game.endings[outcome]}</h2>
      <p>{loaded.summary(world)}</p>
      <button type="button" class="main" onClick={() => stage.restart()}>
        Play again <kbd>R</kbd>
      </button>
      {outcome === 'won' && next('Next')}
      {!loaded.heavy && (
        <button type="button" onClick={() => rewind(run)}>
          Rewind in the debugger
        </button>
      )}
    </section>
  );
}

function Notes({ stage: { notes, retry, run } }: { stage: Stage }): JSX.Element | null {
  if (notes.value.length === 0) return null;
  return (
    <section class="notes" role="alert">
      {notes.value.map((note) => (
        <p key={note}>{note}</p>
      ))}
      {retry.value && (
        <button type="button" class="main" data-starts-game onClick={retry.value}>
          Try again
        </button>
      )}{' '}
      <button
        type="button"
        onClick={() => {
          notes.value = [];
          if (run.value) retry.value = undefined;
        }}
      >
        Dismiss
      </button>
    </section>
  );
}

export function Page({ stage, games }: { stage: Stage; games: readonly Game[] }): JSX.Element {
  const run = stage.run.value;
  const Settings = run?.loaded.Settings;
  // Changing a setting before playing hides the card, so that its effect shows.
  const [adjustedRun, setAdjustedRun] = useState<typeof run>();
  // The editor's own bar is then above this one, with the name and the way back.
  const framed = openedByEditor();
  const press = (code: string) => (): void => SHORTCUTS[code]!(stage);
  // The address still names a game that failed to load, so its link causes no hashchange.
  const chooseAgain = (game: Game): void => {
    if (location.hash === `#${game.id}` && game !== run?.game) void stage.play(game);
  };
  return (
    <>
      <header>
        <nav aria-label="Games">
          {!framed && <h1>Foecraft</h1>}
          {games
            .filter(({ levelOf }) => !levelOf)
            .map((game) => (
              <a
                key={game.id}
                href={`#${game.id}`}
                aria-current={game === run?.game || game.id === run?.game.levelOf ? 'page' : undefined}
                data-starts-game
                onClick={() => chooseAgain(game)}
              >
                {game.title}
              </a>
            ))}
        </nav>
        <div class="tools">
          <button type="button" data-starts-game onClick={press('KeyR')}>
            Restart <kbd>R</kbd>
          </button>
          <button type="button" onClick={press('KeyF')}>
            Filter: {stage.filter.value} <kbd>F</kbd>
          </button>
          <button
            type="button"
            class="debugger"
            aria-pressed={stage.debugging.value}
            onClick={() => stage.toggleDebugger()}
          >
            Debugger <kbd>`</kbd>
          </button>
          {!framed && (
            <button type="button" onClick={press(SWITCH_KEY)}>
              Editor <kbd>{SWITCH_KEY}</kbd>
            </button>
          )}
        </div>
      </header>
      <main data-game={run?.game.id}>
        <div
          ref={(holder) => {
            if (holder && !holder.firstChild) holder.append(stage.element);
          }}
        />
        {run?.game.Panel && <run.game.Panel stage={stage} />}
        {run && <TouchControls stage={stage} game={run.game} />}
        <Card stage={stage} hideIntro={adjustedRun === run} />
        <Notes stage={stage} />
      </main>
      <footer>
        <ul class="controls" aria-label="Controls">
          {run?.game.controls.map(([keys, action]) => (
            <li key={keys}>
              <kbd>{keys}</kbd> {action}
            </li>
          ))}
        </ul>
        <div class="settings" onInput={() => setAdjustedRun(run)}>
          {Settings && <Settings />}
        </div>
      </footer>
    </>
  );
}
