import { FoecraftError, type WorldOptions } from 'foecraft';
import { type KindsOptions, type LoadLevelOptions, loadKinds, loadScene, type Scene } from 'foecraft/formats';
import { receiveHandover, sceneOfHandover } from './handover.ts';

/** What the command line asked for. */
export interface Session {
  mode: 'play' | 'edit';
  /** The URL of the scene or level, if one was named and it exists. */
  file?: string;
  /** That file's name, to show. */
  name?: string;
  levelOptions: Omit<LoadLevelOptions, 'fetch'>;
  /** The URL of the `--game` module or file of kinds. */
  game?: string;
  /** The URL of the named file, if it is a scene and no level. */
  scene?: string;
  /** Changes whenever a file that defines kinds does. */
  stamp: string;
  /** Whether there is a file that tuning can be saved to. */
  savesTuning: boolean;
}

/** A game's own definitions, to spread into the options of a world. */
export type Game = Pick<WorldOptions, 'components' | 'enemies' | 'systems' | 'modules'> & Pick<KindsOptions, 'actions'>;

export async function fetchSession(): Promise<Session> {
  const unanswered = (): never => {
    throw new FoecraftError('The server does not answer. Run the foecraft command again, and then try again.');
  };
  const response = await fetch('/api/session').catch(unanswered);
  if (!response.ok) throw new Error(await response.text());
  return (await response.json().catch(unanswered)) as Session;
}

/** Imports the `--game` module, if there is one. Each of its exports may be a list, or an object of definitions. */
export async function importGame({ game, stamp }: Pick<Session, 'game' | 'stamp'>): Promise<Game> {
  if (game === undefined) return {};
  if (/\.jsonc?$/i.test(game)) return { enemies: await loadKinds(game) };
  // A browser imports each address only once.
  const module: Record<string, object | undefined> = await import(/* @vite-ignore */ `${game}?${stamp}`).catch(
    (error: Error) => {
      const mend =
        'A .js one can import only "foecraft" and its own files. Give a .ts one, which may import any package.';
      throw new Error(`The --game module failed to load: ${error.message}. ${mend}`);
    },
  );
  const keys = ['components', 'enemies', 'systems', 'modules'].filter((key) => module[key] !== undefined);
  const lists = Object.fromEntries(keys.map((key) => [key, Object.values(module[key]!)]));
  return module.actions ? { ...lists, actions: module.actions as Game['actions'] } : lists;
}

/** Reads the session's file as it is on disk. Asking for the session first lets the server list any new tilesets. */
async function loadSessionScene(): Promise<Scene> {
  const { file, levelOptions } = await fetchSession();
  if (file === undefined) throw new FoecraftError('The level is no longer on disk. Put it back, and try again.');
  return loadScene(file, levelOptions);
}

/** What to play: the editor's document if the editor opened this page, else a way to read the session's file, if any. */
export async function sceneToPlay(session: Session): Promise<Scene | (() => Promise<Scene>) | undefined> {
  const handover = await receiveHandover();
  if (handover) return sceneOfHandover(handover);
  return session.file === undefined ? undefined : loadSessionScene;
}
