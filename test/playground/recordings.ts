import { Controls } from 'foecraft';
import { createTimeline } from 'foecraft/debug';
import { readScene } from 'foecraft/node';
import { createDungeon } from '../../apps/playground/games/dungeon/rules.ts';
import { createHorde, hordeInput } from '../../apps/playground/games/horde/rules.ts';
import { createShooter } from '../../apps/playground/games/shooter/rules.ts';
import { createStealth } from '../../apps/playground/games/stealth/rules.ts';

export const GAMES = {
  stealth: async () => createStealth(await readScene('scenes/stealth.tmj')),
  cellars: async () => createStealth(await readScene('scenes/cellars.tmj')),
  dungeon: async () => createDungeon(await readScene('scenes/dungeon.tmj')),
  shooter: async () => createShooter(),
  horde: async () => createHorde(await readScene('scenes/arena.tmj')),
};

/** A replay of a player who moves and presses the first button, with its last hash and that player's name. */
export async function recordGame(game: keyof typeof GAMES, data: unknown = { playground: game }) {
  const world = await GAMES[game]();
  const timeline = createTimeline(world);
  const [player] = world.query(Controls);
  const input = { x: 0.6, y: -0.2, buttons: 1 };
  world.setInput(player, game === 'horde' ? hordeInput(input, 100) : input);
  while (world.tick < 130) world.step();
  return { text: timeline.exportReplay({ data }), hash: world.hash(), name: world.nameOf(player) };
}
