import * as Foecraft from 'foecraft';
import { createGarrison } from '../garrison/garrison.ts';
import { roomRows, TILE } from '../rooms.ts';

export const TICKS = 8;

/** A garrison with a door, and a player whose input comes over the network. */
export interface Match {
  world: Foecraft.World;
  /** Runs the next ticks as they really went: the player turns, and the door opens or shuts in the sixth. */
  play(): void;
  /** Runs them as they were wrongly predicted: the player goes straight on, and gets to the door three ticks sooner. */
  predict(): void;
}

export function createMatch(enemies: number, side: number, library = Foecraft): Match {
  const world = createGarrison({ side, enemies, archerEvery: 0 }, library);
  const doorway = roomRows(side).findIndex((row, at) => at > 32 && row[32] === '.');
  const [x, y] = [32.5 * TILE, (doorway + 1.5) * TILE];
  const door = world.spawn('door', { x, y, size: [TILE, 3 * TILE], open: true });
  const player = world.spawn('player', { x: x - TILE, y, health: 1e9 });
  for (let i = 0; i < 180; i++) world.step();

  function run(turns: boolean, doorTick: number): void {
    const angle = 2.4 * world.tick;
    if (turns) world.setInput(player, { x: Math.cos(angle), y: Math.sin(angle) });
    for (let i = 0; i < TICKS; i++) {
      if (i === doorTick) world.set(door, library.Obstacle, { open: !world.get(door, library.Obstacle).open });
      world.step();
    }
  }
  return { world, play: () => run(true, 5), predict: () => run(false, 2) };
}
