import { loadScene } from 'foecraft/formats';
import type { Game, LoadedGame } from '../../game.ts';
import { loadDungeonArt } from '../../looks.ts';
import { clock } from '../../paint/painter.ts';
import { roundCorners } from '../corners.ts';
import { outcomeOf, roundOf, secondsPlayed } from '../round.ts';
import { createStealth, Heist } from './rules.ts';
import { alarmOf, StealthView } from './view.ts';

const RULES = {
  endings: { won: 'You got away', lost: 'Caught' },
  players: 1,
  buttons: ['Throw', 'Use'],
} as const;

const MOVES = [
  ['WASD / arrows', 'move'],
  ['Space', 'throw a pebble'],
] as const;

export const cellars: Game = {
  ...RULES,
  id: 'cellars',
  levelOf: 'stealth',
  title: 'The cellars',
  goal: 'The guards have radios, a camera and a hound. Keep to the dark, put out lamps, and shut doors on the hound. A locker hides you until somebody opens it.',
  controls: [...MOVES, ['E', 'use a door, locker or lamp']],
  map: '/scenes/cellars.tmj',
  load: () => load(cellars.map!, ['camera', 'hound']),
};

export const stealth: Game = {
  ...RULES,
  id: 'stealth',
  next: cellars,
  title: 'Stealth',
  goal: 'Steal every gem and reach the stairs. Keep out of the cones, hide in bushes, and throw pebbles to draw guards away.',
  controls: [...MOVES, ['E', 'open or shut a door']],
  map: '/scenes/stealth.tmj',
  load: () => load(stealth.map!),
};

async function load(map: string, beasts: readonly string[] = []): Promise<LoadedGame> {
  const item = (idle: string): { sheet: string; idle: string } => ({ sheet: 'items', idle });
  // The view draws pebbles and the dark, and the map draws the exit.
  const hidden = { sheet: 'items', idle: 'nothing' };
  const [scene, art] = await Promise.all([
    loadScene(map),
    loadDungeonArt(
      {
        gem: item('gem'),
        key: item('key'),
        door: { ...item('door-closed'), open: 'door-open' },
        pebble: hidden,
        exit: hidden,
        lightArea: hidden,
        lamp: item('lamp'),
        hidingPlace: { ...item('locker'), layer: -1 },
      },
      beasts,
    ),
  ]);
  return {
    art,
    framing: () => ({ about: 310 }),
    createWorld: () => createStealth(scene, art),
    createView: (renderer) => new StealthView(renderer),
    drive(world, [input]) {
      const { thief } = world.get(roundOf(world), Heist);
      if (world.isAlive(thief)) world.setInput(thief, roundCorners(world, thief, input!));
    },
    outcome: outcomeOf,
    alarm: alarmOf,
    summary(world) {
      const { gems, total, alarms } = world.get(roundOf(world), Heist);
      const noticed =
        alarms === 0 ? 'Nobody ever gave chase.' : `Guards gave chase ${alarms === 1 ? 'once' : `${alarms} times`}.`;
      return `${gems} of ${total} gems in ${clock(secondsPlayed(world))}. ${noticed}`;
    },
  };
}
