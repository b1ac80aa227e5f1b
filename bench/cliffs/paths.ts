import { createRandom, createWorld, goTo, levelFromRows, Obstacle, stopWalking, type World, warmUp } from 'foecraft';
import { queries, rows } from '../grid-paths/queries.ts';
import { TILE } from '../rooms.ts';
import { type Case, measure, printCliff, printSpread } from './compare.ts';

const TICKS = 200;
const RUNS = 5;
const level = levelFromRows(rows);

/** In each tick one walker, of each size in turn, is put somewhere and sent over 256 tiles away. */
function orders(prepare?: (world: World) => ((tick: number) => void) | undefined, sides = [12]): Case {
  return async () => {
    const world = createWorld({ level });
    const walkers = sides.map((side) => world.spawn('walker', { x: 24, y: 24, size: [side, side] }));
    const between = prepare?.(world);
    await warmUp(world);
    return (tick) => {
      const walker = walkers[tick % walkers.length]!;
      const [from, to] = queries[tick]!;
      between?.(tick);
      world.transform(walker).setPosition(from.x, from.y);
      goTo(world, walker, to);
      world.step();
      stopWalking(world, walker);
    };
  };
}

function oneTile(cost: number): (world: World) => undefined {
  return (world) => void world.setTile(rows[250]!.indexOf('.', 250), 250, { cost });
}

/** Turns a random tile from wall to floor or back. About one in five breaks through a wall or a pillar. */
function editTiles(world: World): () => void {
  const random = createRandom(3);
  return () => {
    const [column, row] = [1 + Math.floor(510 * random()), 1 + Math.floor(510 * random())];
    world.setTile(column, row, !world.level.isSolid(column, row));
  };
}

/** Opens and shuts a door across a doorway in the middle of the level. */
function swingDoor(world: World): (tick: number) => void {
  const x = (rows[256]!.indexOf('...', 256) + 1.5) * TILE;
  const door = world.spawn('door', { x, y: 256.5 * TILE, size: [3 * TILE, TILE] });
  return (tick) => world.set(door, Obstacle, { open: tick % 2 === 0 });
}

export async function printPathCliffs(): Promise<void> {
  console.log('\ncliffs: a tick with one order of over 256 tiles in 512×512 rooms, after a warm-up call');
  const plain = await measure(orders(), TICKS, RUNS);
  printSpread('plain', plain);
  const cases = {
    'one costly tile': orders(oneTile(3)),
    'one cheap tile': orders(oneTile(0.5)),
    'a tile edit before each': orders(editTiles),
    'a door before each': orders(swingDoor),
    'eight body sizes in turn': orders(undefined, [4, 8, 12, 16, 20, 24, 28, 32]),
  };
  for (const [name, make] of Object.entries(cases)) printCliff(name, await measure(make, TICKS, RUNS), plain);
}
