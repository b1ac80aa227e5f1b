import { loadScene } from 'foecraft/formats';
import type { Game } from '../../game.ts';
import { loadDungeonArt } from '../../looks.ts';
import { clock } from '../../paint/painter.ts';
import { roundCorners } from '../corners.ts';
import { outcomeOf, roundOf, secondsPlayed } from '../round.ts';
import { createStealth, Heist } from './rules.ts';
import { alarmOf, StealthView } from './view.ts';

const MAP = '/scenes/stealth.tmj';

export const stealth: Game = {
  id: 'stealth',
  title: 'Stealth',
  goal: 'Steal every gem and reach the stairs. Keep out of the cones, hide in bushes, and throw pebbles to draw guards away.',
  endings: { won: 'You got away', lost: 'Caught' },
  players: 1,
  controls: [
    ['WASD / arrows', 'move'],
    ['Space', 'throw a pebble'],
    ['E', 'open or shut a door'],
  ],
  buttons: ['Throw', 'Door'],
  map: MAP,
  async load() {
    const item = (idle: string): { sheet: string; idle: string } => ({ sheet: 'items', idle });
    // The view draws pebbles and the map draws the exit.
    const hidden = { sheet: 'items', idle: 'nothing' };
    const [scene, art] = await Promise.all([
      loadScene(MAP),
      loadDungeonArt({
        gem: item('gem'),
        key: item('key'),
        door: { ...item('door-closed'), open: 'door-open' },
        pebble: hidden,
        exit: hidden,
      }),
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
  },
};
