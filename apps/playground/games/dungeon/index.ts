import { loadScene } from 'foecraft/formats';
import type { Game } from '../../game.ts';
import { loadArt } from '../../looks.ts';
import { hitFlash } from '../../paint/hurt.ts';
import { clock } from '../../paint/painter.ts';
import { roundCorners } from '../corners.ts';
import { outcomeOf, roundOf, secondsPlayed } from '../round.ts';
import { createDungeon, Quest } from './rules.ts';
import { DungeonView } from './view.ts';

const MAP = '/scenes/dungeon.tmj';

export const dungeon: Game = {
  id: 'dungeon',
  title: 'Dungeon',
  goal: 'Clear each room and defeat the warlord. Red ground is about to be hit: step out of it, or roll through unhurt.',
  endings: { won: 'The warlord has fallen', lost: 'Slain' },
  players: 1,
  controls: [
    ['WASD / arrows', 'move'],
    ['Space', 'sword'],
    ['E', 'roll'],
  ],
  buttons: ['Sword', 'Roll'],
  map: MAP,
  async load() {
    const item = (idle: string): { sheet: string; idle: string } => ({ sheet: 'items', idle });
    const beasts = ['charger', 'brute', 'knight', 'healer', 'summoner', 'bomber', 'splitter', 'mimic', 'turret'];
    const [scene, art] = await Promise.all([
      loadScene(MAP),
      loadArt(['hero', 'items', ...beasts, 'critter', 'companion', 'warlord', 'boneling', 'splitling'], {
        player: 'hero',
        door: { ...item('door-closed'), open: 'door-open' },
        chest: { sheet: 'mimic', idle: 'idle' },
        heart: item('heart'),
        puff: item('puff'),
        room: item('nothing'),
        arrow: { ...item('flame'), layer: 1 },
      }),
    ]);
    return {
      art,
      framing: () => ({ about: 260 }),
      createWorld: () => createDungeon(scene, art),
      createView: (renderer) => new DungeonView(renderer),
      drive(world, [input]) {
        const { hero } = world.get(roundOf(world), Quest);
        if (world.isAlive(hero)) world.setInput(hero, roundCorners(world, hero, input!));
      },
      outcome: outcomeOf,
      alarm: (world) => 0.6 * hitFlash(world, world.get(roundOf(world), Quest).hero),
      summary(world) {
        const { slain, wounds } = world.get(roundOf(world), Quest);
        return `${slain} slain in ${clock(secondsPlayed(world))}, for ${Math.round(wounds)} damage taken.`;
      },
    };
  },
};
