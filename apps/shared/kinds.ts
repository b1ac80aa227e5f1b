import { FoecraftError, type Kind } from 'foecraft';
import type { TunedOption } from 'foecraft/debugger';
import { kindsOfScene, loadScene, type Scene } from 'foecraft/formats';
import { fetchSession, type Game, importGame, type Session } from './session.ts';

const POLL_MS = 500;

/** The game's and the scene's definitions as they are on disk. */
export interface Definitions {
  readonly game: Game;
  /** The session's stamp when they were read. */
  readonly stamp: string;
  readonly source: Scene['kinds'];
  /** Every kind that the scene's world has. */
  readonly kinds: readonly Kind[];
}

async function readDefinitions(): Promise<Definitions> {
  const session = await fetchSession();
  const game = await importGame(session);
  const scene = session.scene
    ? await loadScene(session.scene, { ...session.levelOptions, checkImages: false })
    : undefined;
  return { game, stamp: session.stamp, source: scene?.kinds, kinds: kindsOfScene(scene ?? {}, game) };
}

/** Reads the definitions again whenever one of their files changes. A broken file goes to `onError`, and changes nothing. */
export function watchDefinitions(
  session: Session,
  onChange: (definitions: Definitions) => void,
  onError: (error: Error) => void,
): void {
  if (!session.scene && !session.game) return;
  let seen = session.stamp;
  const poll = async (): Promise<void> => {
    // While the server is away, the page goes on with what it has.
    const stamp = await fetch('/api/kinds').then(
      (response) => (response.ok ? response.json().catch(() => seen) : seen),
      () => seen,
    );
    if (stamp !== seen) await readDefinitions().then(onChange).catch(onError);
    seen = stamp;
    setTimeout(poll, POLL_MS);
  };
  setTimeout(poll, POLL_MS);
}

/** Has the server write tuned options to the project's file of kinds, and returns its sentence on that. */
export async function saveTuning(tuned: readonly TunedOption[]): Promise<string> {
  const response = await fetch('/api/kinds', { method: 'PUT', body: JSON.stringify(tuned) }).catch(() => {
    throw new FoecraftError('The server does not answer. Run the foecraft command again, or copy the definition.');
  });
  if (!response.ok) throw new FoecraftError(await response.text());
  return response.text();
}
