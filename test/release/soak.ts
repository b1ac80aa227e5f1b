// A million ticks of spawning and dying, on the built package. Prints what memory it held along the way.
import { createWorld, Health, levelFromRows, Transform } from '../../dist/index.js';

const level = levelFromRows(['############', '#....#.....#', '#.##...##..#', '#......#...#', '############']);
const world = createWorld({ level, capacity: 128 });
const kinds = ['kamikaze', 'kamikaze', 'kamikaze', 'swarmer', 'walker', 'sentry', 'guard', 'archer'];
const spots = [
  [24, 24],
  [72, 56],
  [104, 24],
  [168, 56],
  [152, 24],
];
const events = {};
const samples = [];
let hero = 0;
let spawned = 0;

for (let tick = 1; tick <= 1_000_000; tick++) {
  if (!world.isAlive(hero))
    hero = world.spawn('player', {
      x: 24,
      y: 24,
      noise: 60,
      route: [
        [24, 56],
        [104, 56],
        [104, 24],
        [104, 56],
        [24, 56],
      ],
      loop: true,
    });
  if (tick % 20 === 0) {
    const kind = kinds[Math.floor(world.random() * kinds.length)];
    const [x, y] = spots[Math.floor(world.random() * spots.length)];
    world.spawn(kind, {
      x,
      y,
      name: `${kind} ${spawned++}`,
      ...(kind === 'walker' && { goal: spots[spawned % spots.length] }),
    });
    const mortals = world.query(Health);
    if (mortals.length > 8) world.damage(mortals[Math.floor(world.random() * mortals.length)], 1000);
    world.setTile(6, 2, tick % 2000 === 0);
  }
  world.step();
  for (const { type } of world.events) events[type] = (events[type] ?? 0) + 1;
  if (tick % 100_000 > 0) continue;
  globalThis.gc();
  const numbers = world.sim.ecs.stores.flatMap(({ table }) => table.columns.map(({ region }) => region.view));
  samples.push({
    heap: process.memoryUsage().heapUsed,
    arena: world.sim.ecs.arena.bytes.length,
    snapshot: world.snapshot().length,
    finite: numbers.every((column) => column.every(Number.isFinite)) && world.query(Transform).length > 0,
  });
}
console.log(JSON.stringify({ spawned, events, samples }));
