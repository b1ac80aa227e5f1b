import { type Stock, World, type WorldOptions } from '../world/index.ts';

const stock: Stock = { kinds: [], systems: () => [] };

/** Makes a world that knows the built-in kinds, the stock enemies and the game's own definitions. */
export function createWorld(options: WorldOptions = {}): World {
  return new World(options, stock);
}
