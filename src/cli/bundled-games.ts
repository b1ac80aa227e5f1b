import { isRecord } from '../formats/fields.ts';
import type { Replay } from '../formats/index.ts';
import type { Game } from './shared-options.ts';

/** The playground's games. A replay can choose one of these, and can't name any other code. */
const GAMES = ['stealth', 'dungeon', 'shooter', 'horde', 'platformer'];

/** The rules of the playground's game that exported a replay, or none if it came from elsewhere. */
export async function bundledGameOf({ data }: Replay): Promise<Game> {
  const id = isRecord(data) ? data.playground : undefined;
  // The cellars are a level of the stealth game.
  const name = id === 'cellars' ? 'stealth' : GAMES.find((game) => id === game);
  if (!name) return {};
  // The rules must import the same copy of the library as this file does.
  const path = import.meta.url.endsWith('.ts') ? `../../apps/playground/games/${name}/rules.ts` : `../games/${name}.js`;
  const { components, enemies, systems, modules }: Game = await import(new URL(path, import.meta.url).href);
  return { components, enemies, systems, modules };
}
