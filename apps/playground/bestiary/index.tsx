import { signal } from '@preact/signals';
import { FoecraftError } from 'foecraft';
import { kindsFromJson, sceneFromJson } from 'foecraft/formats';
import type { JSX } from 'preact';
import { fetchCatalogue } from '../../shared/bestiary.ts';
import type { Game } from '../game.ts';
import type { Stage } from '../stage.ts';
import { viewerOf } from '../viewer/index.tsx';
import { arenaOf } from './arena.ts';
import { layOut } from './layout.ts';

/** One beast's definition as a file of kinds: as it ships, as it has been typed, and the last typed one that was good. */
interface Texts {
  readonly shipped: string;
  readonly typed: string;
  readonly good: string;
}

const texts = signal<Readonly<Record<string, Texts>>>({});
const chosen = signal('');
const status = signal({ text: '', bad: false });

async function loadTexts(): Promise<void> {
  const entries = Object.entries((await fetchCatalogue()).kinds).map(([name, definition]) => {
    const shipped = `${layOut({ kinds: { [name]: definition } })}\n`;
    return [name, { shipped, typed: shipped, good: shipped }] as const;
  });
  texts.value = Object.fromEntries(entries);
  chosen.value = entries.some(([name]) => name === 'charger') ? 'charger' : entries[0]![0];
}

const kindsOf = (text: string): ReturnType<typeof kindsFromJson> =>
  kindsFromJson(text, { file: `${chosen.value}.json` });

function edit(stage: Stage, typed: string): void {
  const name = chosen.value;
  let { good } = texts.value[name]!;
  try {
    stage.reloadKinds(kindsOf(typed));
    good = typed;
    status.value = { text: 'The arena has this definition.', bad: false };
  } catch (error) {
    if (!(error instanceof FoecraftError)) throw error;
    status.value = { text: error.message, bad: true };
  }
  texts.value = { ...texts.value, [name]: { ...texts.value[name]!, typed, good } };
}

function Panel({ stage }: { stage: Stage }): JSX.Element {
  const { shipped, typed } = texts.value[chosen.value]!;
  const choose = (name: string): void => {
    chosen.value = name;
    status.value = { text: '', bad: false };
    stage.restart();
  };
  const copy = (): void =>
    void navigator.clipboard.writeText(typed).then(
      () => (status.value = { text: 'Copied. Save it as a .json file, or paste it into a scene.', bad: false }),
      () => (status.value = { text: "The browser won't copy it. Select the text, and copy that.", bad: true }),
    );
  return (
    <aside class="bestiary" aria-label="Bestiary">
      <div class="beasts">
        {Object.keys(texts.value).map((name) => (
          <button
            key={name}
            type="button"
            data-starts-game
            aria-pressed={name === chosen.value}
            onClick={() => choose(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <textarea
        aria-label="Definition"
        spellcheck={false}
        wrap="off"
        value={typed}
        onInput={({ currentTarget }) => edit(stage, currentTarget.value)}
        // What is typed here is no move or shortcut.
        onKeyDown={(event) => event.code !== 'Escape' && event.stopPropagation()}
      />
      <p role="status" class={status.value.bad ? 'bad' : undefined}>
        {status.value.text || 'Change a number or the brain, and the arena follows as you type.'}
      </p>
      <div class="beasts">
        <button type="button" class="main" onClick={copy}>
          Copy definition
        </button>
        <button type="button" disabled={typed === shipped} onClick={() => edit(stage, shipped)}>
          Reset
        </button>
      </div>
    </aside>
  );
}

async function arena(): ReturnType<typeof sceneFromJson> {
  if (chosen.value === '') await loadTexts();
  return sceneFromJson(arenaOf(chosen.value), 'The arena');
}

/** Each beast in a small arena, beside its definition. */
export const bestiary: Game = {
  ...viewerOf('bestiary', 'Bestiary', arena, () => ({ enemies: kindsOf(texts.value[chosen.value]!.good) }), true),
  Panel,
};
