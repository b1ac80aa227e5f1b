import { effect } from '@preact/signals';
import { FoecraftError, type Kind } from 'foecraft';
import { openReplay, type Replay } from 'foecraft/formats';
import { render } from 'preact';
import { openedByEditor } from '../shared/handover.ts';
import { saveTuning, watchDefinitions } from '../shared/kinds.ts';
import { type Game as Definitions, fetchSession, importGame, sceneToPlay } from '../shared/session.ts';
import { bestiary } from './bestiary/index.tsx';
import { shareKeyboard } from './focus.ts';
import type { Game } from './game.ts';
import { dungeon } from './games/dungeon/index.ts';
import { horde } from './games/horde/index.tsx';
import { platformer } from './games/platformer/index.ts';
import { shooter } from './games/shooter/index.ts';
import { cellars, stealth } from './games/stealth/index.ts';
import { Page, SHORTCUTS } from './page.tsx';
import { Stage } from './stage.ts';
import { viewerOf } from './viewer/index.tsx';

const MOST_REPLAY_BYTES = 256 << 20;

const games: Game[] = openedByEditor() ? [] : [stealth, cellars, shooter, horde, dungeon, platformer, bestiary];
let definitions: Definitions = {};

/** The game that a replay was exported from. Any other is shown on the bare tiles that it holds. */
function gameOfReplay({ data, file, level, tickRate }: Replay): Game {
  const from = (data ?? {}) as { playground?: unknown; title?: unknown };
  const scene = { url: file, level: level.bounded ? level : undefined, seed: 0, tickRate, entities: [], files: [] };
  return (
    games.find(({ id, title }) => id === from.playground && title === from.title) ??
    viewerOf('replay', file, scene, () => definitions)
  );
}

const stage = new Stage(gameOfReplay);

async function openDropped(file: File): Promise<void> {
  if (file.size > MOST_REPLAY_BYTES) throw new FoecraftError(`${file.name} is too large to be a replay.`);
  await stage.watch(openReplay(new Uint8Array(await file.arrayBuffer()), { file: file.name }));
}

function listen(): void {
  addEventListener('keydown', (event) => {
    const shortcut = SHORTCUTS[event.code];
    if (!shortcut || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    shortcut(stage);
  });
  shareKeyboard();
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) openDropped(file).catch((error: unknown) => stage.report(error));
  });
}

function playChosen(): void {
  const game = games.find(({ id }) => `#${id}` === location.hash) ?? games[0];
  if (game) void stage.play(game);
}

async function start(): Promise<void> {
  const session = await fetchSession();
  definitions = await importGame(session);
  const scene = await sceneToPlay(session);
  if (scene) {
    const game = viewerOf('file', (!openedByEditor() && session.name) || 'Your level', scene, () => definitions);
    games.unshift(session.savesTuning ? { ...game, saveTuning } : game);
    const reload = (fresh: { game: Definitions; kinds: readonly Kind[] }): void => {
      definitions = fresh.game;
      if (stage.run.peek()?.game === games[0]) stage.reloadKinds(fresh.kinds);
    };
    watchDefinitions(session, reload, (error) => stage.reportBrokenKinds(error));
  }
  playChosen();
}

listen();
addEventListener('hashchange', playChosen);
effect(() => {
  const game = stage.run.value?.game;
  if (!game) return;
  document.title = `${game.title} · Foecraft`;
  history.replaceState(null, '', `#${game.id}`);
});
// For the browser's console, as in `playground.run.value.world.hash()`.
Object.assign(window, { playground: stage });
void start()
  // A browser never asks twice for a module that failed, so only a new page can try again.
  .catch((error: unknown) => stage.report(error, () => location.reload()))
  .then(() => render(<Page stage={stage} games={games} />, document.body));
