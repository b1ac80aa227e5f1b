import * as Foecraft from 'foecraft';
import { createPathfinder, createRandom, levelFromRows, type Point, type World } from 'foecraft';
import { freeSpot, roomRows, TILE } from '../rooms.ts';

export interface GarrisonOptions {
  /** The side of the map, in tiles. */
  side: number;
  enemies: number;
  /** One in this many is an archer; 0 for none. */
  archerEvery: number;
  levelOfDetail?: Foecraft.LevelOfDetailOptions;
}

/** Stock enemies that each patrol three points within eight tiles and look every fourth tick, and four players who walk among them. */
export function createGarrison({ side, enemies, archerEvery, ...rest }: GarrisonOptions, library = Foecraft): World {
  const rows = roomRows(side);
  const level = levelFromRows(rows, { tileSize: TILE });
  const random = createRandom(7);
  const world = library.createWorld({
    level: library.levelFromRows(rows, { tileSize: TILE }),
    capacity: enemies + 2048,
    seed: 7,
    ...rest,
  });
  const near = ({ x, y }: Point): [number, number] => {
    const [toX, toY] = [x, y].map((at) => at + TILE * Math.round(16 * random() - 8)) as [number, number];
    return rows[Math.floor(toY / TILE)]?.[Math.floor(toX / TILE)] === '.' ? [toX, toY] : near({ x, y });
  };
  const finder = createPathfinder(level);
  for (let i = 0; i < 4; i++) {
    const [from, to] = [freeSpot(rows, random), freeSpot(rows, random)];
    const there = finder.find(from, to, { mode: 'any-angle', radius: 7 })!.points.map(({ x, y }) => [x, y] as const);
    world.spawn('player', { ...from, route: [...there, ...[...there].reverse()], loop: true, health: 1e9 });
  }
  const taken = new Set<string>();
  while (taken.size < enemies) {
    const home = freeSpot(rows, random);
    if (taken.has(`${home.x},${home.y}`)) continue;
    taken.add(`${home.x},${home.y}`);
    const route = [near(home), near(home), [home.x, home.y]] as const;
    world.spawn(taken.size % archerEvery === 0 ? 'archer' : 'guard', { ...home, route, sight: { every: 4 } });
  }
  return world;
}

/** How many enemies are in each state, as text. */
export function census(world: World): string {
  const counts = new Map<string, number>();
  for (const entity of world.query()) {
    if (!['guard', 'archer'].includes(world.kindOf(entity))) continue;
    const { state } = world.statusOf(entity);
    counts.set(state, (counts.get(state) ?? 0) + 1);
  }
  return [...counts].map(([state, count]) => `${count} ${state}`).join(', ');
}
