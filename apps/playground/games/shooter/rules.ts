// The shooter without a screen: a page, a test or a server makes a world here and calls `world.setInput` on its ships.
import { createWorld, type World, type WorldOptions } from 'foecraft';
import { Fleeting, fleetingSystem, Round } from '../round.ts';
import { explosion } from './field.ts';
import {
  Boss,
  boss,
  bossSystem,
  dart,
  Foe,
  foeSystem,
  Gunner,
  gunnerSystem,
  gunship,
  missile,
  saucer,
  wasp,
} from './foes.ts';
import {
  flightSystem,
  lasers,
  Pickup,
  Pilot,
  pickup,
  seatSystem,
  shieldSystem,
  ship,
  startPositionOf,
} from './ships.ts';
import { Waves, waveSystem } from './waves.ts';

export { outcomeOf } from '../round.ts';
export { HEIGHT, WIDTH } from './field.ts';
export { Button, Pilot, shipOf } from './ships.ts';

export const components = [Round, Waves, Fleeting, Pilot, Pickup, Foe, Gunner, Boss];
export const enemies = [ship, ...lasers, pickup, explosion, dart, saucer, wasp, missile, gunship, boss];
export const systems = [
  seatSystem,
  waveSystem,
  gunnerSystem,
  bossSystem,
  flightSystem,
  foeSystem,
  shieldSystem,
  fleetingSystem,
];

export interface ShooterOptions extends Pick<WorldOptions, 'seed' | 'kernels' | 'components' | 'systems'> {
  /** How many may play. A seat's ship joins at its first input, and the first to join starts the waves. Default 2. */
  seats?: number;
}

/** A new game. Its `components` and `systems`, such as art's, are added to the rules' own. */
export function createShooter({ seats = 2, ...options }: ShooterOptions = {}): World {
  const world = createWorld({
    ...options,
    capacity: 1024,
    enemies,
    components: [...components, ...(options.components ?? [])],
    systems: [...systems, ...(options.systems ?? [])],
  });
  const round = world.createEntity('round');
  world.addComponent(round, Round());
  world.addComponent(round, Waves());
  for (let seat = 0; seat < seats; seat++)
    world.spawn(ship, { ...startPositionOf(seat), name: `player ${seat + 1}`, seat });
  return world;
}
