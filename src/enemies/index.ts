import { type Stock, World, type WorldOptions } from '../core/world/index.ts';
import { thinkingSystems } from '../modules/brains/index.ts';
import { archer, Guard, guard } from './guard.ts';

const stock: Stock = {
  kinds: [guard, archer],
  systems(world) {
    world.sim.ecs.store(Guard);
    return thinkingSystems(world);
  },
};

/** Makes a world that knows the built-in kinds, the stock enemies and the game's own definitions. */
export function createWorld(options: WorldOptions = {}): World {
  return new World(options, stock);
}
