import * as Foecraft from 'foecraft';
import { type Chase, type Layout, SPEED } from './layout.ts';

export function foecraftChase(
  { players, chasers }: Layout,
  kernels: 'simd' | 'scalar' = 'simd',
  library = Foecraft,
): Chase {
  const { AI, AiBehaviour, createWorld, Playable, Transform, Velocity } = library;
  const world = createWorld({ capacity: players.length + chasers.length, kernels });
  for (const { x, y } of players) {
    const player = world.createEntity();
    world.addComponent(player, Transform(x, y));
    world.addComponent(player, Playable());
  }
  const entities = chasers.map(({ x, y }) => {
    const chaser = world.createEntity();
    world.addComponent(chaser, Transform(x, y));
    world.addComponent(chaser, Velocity(0, 0));
    world.addComponent(chaser, AI(AiBehaviour.Kamikaze, Infinity, 0, { speed: SPEED }));
    return chaser;
  });
  return { tick: () => world.step(), position: (i) => world.transform(entities[i]!).getPosition() };
}
