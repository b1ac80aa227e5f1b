import { createWorld, levelFromRows, type PlayerInput, type World } from 'foecraft';

const level = levelFromRows([
  '########################',
  '#......#...............#',
  '#......#....##.........#',
  '#...........##.........#',
  '#......................#',
  '#......#########..######',
  '#..##..#...............#',
  '#..##..................#',
  '#......#...............#',
  '########################',
]);

/** Two players against guards, an archer and swarmers. */
export function createGame(seed: number): World {
  const world = createWorld({ level, seed, capacity: 256 });
  for (const seat of [0, 1]) {
    world.spawn('player', { name: `seat ${seat}`, x: 32 + 40 * seat, y: 40, speed: 80, health: 2000, noise: 60 });
  }
  world.spawn('guard', { x: 160, y: 64, heading: [-1, 0] });
  world.spawn('guard', { x: 200, y: 120, heading: [-1, 0] });
  world.spawn('archer', { x: 170, y: 72, heading: [-1, 0] });
  for (let i = 0; i < 12; i++) world.spawn('swarmer', { x: 260 + 8 * i, y: 32, size: [8, 8], speed: 30, health: 20 });
  return world;
}

/** Moves a seat's player, who shoots the way it faces while a button is down. */
export function drive(world: World, seat: number, input: PlayerInput): void {
  const shooter = world.findEntity(`seat ${seat}`);
  if (!shooter) return;
  world.setInput(shooter, input);
  if (!input.buttons || world.tick % 10 !== 0) return;
  const { x, y } = world.transform(shooter).getHeading();
  world.spawn('arrow', { ...world.transform(shooter).getPosition(), heading: [x, y], damage: 20, shooter });
}
