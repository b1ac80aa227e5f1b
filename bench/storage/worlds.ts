import * as Foecraft from 'foecraft';
import { createRandom, type World } from 'foecraft';
import { freeSpot, roomRows, TILE } from '../rooms.ts';

function horde(library = Foecraft): World {
  const random = createRandom(1);
  const world = library.createWorld({ capacity: 100_001 });
  world.spawn('player', { name: 'hero', x: 0, y: 0 });
  for (let i = 0; i < 100_000; i++) world.spawn('kamikaze', { x: 4000 * random(), y: 4000 * random(), strikeRange: 0 });
  return world;
}

function garrison(library = Foecraft): World {
  const [random, rows] = [createRandom(1), roomRows(64)];
  const world = library.createWorld({ level: library.levelFromRows(rows, { tileSize: TILE }) });
  world.spawn('player', { name: 'hero', ...freeSpot(rows, random), health: 1e9 });
  for (let i = 0; i < 200; i++) {
    const { x, y } = freeSpot(rows, random);
    world.spawn(i % 4 ? 'guard' : 'archer', { ...freeSpot(rows, random), route: [[x, y]] });
  }
  return world;
}

/** Steps a world with new input in every tick. */
export function ticker(world: World): () => void {
  const hero = world.findEntity('hero');
  return () => {
    world.setInput(hero, { x: Math.sin(world.tick / 30), y: Math.cos(world.tick / 30) });
    world.step();
  };
}

export const WORLDS = [
  ['200 guards and archers', garrison],
  ['100,000 kamikazes', horde],
] as const;

export const VIEW = { left: 0, top: 0, right: 480, bottom: 270 };
