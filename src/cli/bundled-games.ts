import { isRecord } from '../formats/fields.ts';
import type { Replay } from '../formats/index.ts';
import type { Game } from './shared-options.ts';

/** The playground's games. A replay can choose one of these, and can't name any other code. */
const GAMES = ['stealth', 'dungeon', 'shooter', 'horde', 'platformer'];

/** The rules of the playground's game that exported a replay, or none if it came from elsewhere. */
export async function bundledGameOf({ data }: Replay): Promise<Game> {
  const name = GAMES.find((game) => isRecord(data) && data.playground === game);
  if (!name) return {};
  // The rules must import the same copy of the library as this file does.
  const path = import.meta.url.endsWith('.ts') ? `../../apps/playground/games/${name}/rules.ts` : `../games/${name}.js`;
  const { components, enemies, systems, modules }: Game = await import(new URL(path, import.meta.url).href);
  return { components, enemies, systems, modules };
}
