import { createRandom, createWorld, goTo, levelFromRows, Obstacle, stopWalking, type World, warmUp } from 'foecraft';
import { printTarget } from '../report.ts';
import { freeSpot, roomRows, TILE } from '../rooms.ts';
import { type Case, measure, printSpread } from './compare.ts';

const SIDE = 2048;
const rooms = roomRows(SIDE);
const doorway = rooms[SIDE / 2]!.indexOf('...', SIDE / 2);
/** The same rooms, with one doorway left between the upper half and the lower. */
const halves = rooms.map((row, y) => (y === SIDE / 2 ? `${'#'.repeat(doorway)}...`.padEnd(SIDE, '#') : row));

type Setup = (world: World, rows: string[], random: () => number) => (tick: number) => void;

function on(rows: string[], setup: Setup): Case {
  const level = levelFromRows(rows);
  return async () => {
    const world = createWorld({ level });
    const before = setup(world, rows, createRandom(5));
    await warmUp(world);
    return (tick) => {
      before(tick);
      world.step();
    };
  };
}

/** A new order in each tick, between two random places. */
const orders: Setup = (world, rows, random) => {
  const walker = world.spawn('walker', freeSpot(rows, random));
  return () => {
    const { x, y } = freeSpot(rows, random);
    stopWalking(world, walker);
    world.transform(walker).setPosition(x, y);
    goTo(world, walker, freeSpot(rows, random));
  };
};

const ordersAndEdits: Setup = (world, rows, random) => {
  const order = orders(world, rows, random);
  return (tick) => {
    const [column, row] = [1 + Math.floor((SIDE - 2) * random()), 1 + Math.floor((SIDE - 2) * random())];
    world.setTile(column, row, !world.level.isSolid(column, row));
    order(tick);
  };
};

/** The door is shut during the warm-up, and then opens and shuts every ten ticks. */
const ordersAndDoor: Setup = (world, rows, random) => {
  const order = orders(world, rows, random);
  const door = world.spawn('door', { x: (doorway + 1.5) * TILE, y: (SIDE / 2 + 0.5) * TILE, size: [3 * TILE, TILE] });
  return (tick) => {
    world.set(door, Obstacle, { open: tick % 20 < 10 });
    order(tick);
  };
};

const scatteredSwarmers: Setup = (world, rows, random) => {
  const player = world.spawn('player', { x: 16 * 1025.5, y: 16 * 1025.5, speed: 240, health: 1e9 });
  for (let i = 0; i < 500; i++) world.spawn('swarmer', freeSpot(rows, random));
  return (tick) => world.setInput(player, { x: 0, y: tick % 80 < 40 ? 1 : -1 });
};

export async function printLargeLevel(): Promise<void> {
  console.log('\ncliffs: ticks on 2,048×2,048 tiles, after a warm-up call');
  const cases = {
    'an order between random places': on(rooms, orders),
    'the same after a tile edit': on(rooms, ordersAndEdits),
    'the same while the only door between two halves swings': on(halves, ordersAndDoor),
    '500 swarmers all over the level': on(rooms, scatteredSwarmers),
  };
  for (const [name, make] of Object.entries(cases)) {
    const spread = await measure(make, 100);
    printSpread(name, spread);
    printTarget('  the worst tick, in ms', spread.worst, { atMost: 16 });
  }
}
