import * as Foecraft from 'foecraft';

/**
 * The stock guard's brain with next to nothing else: it has a memory, but neither sees nor moves. One guard in sixteen is
 * hurt now and then, and so searches. The others patrol.
 */
export function guardBrains(agents: number, library = Foecraft): { world: Foecraft.World; tick(): void } {
  const world = library.createWorld({ capacity: agents });
  const guards = Array.from({ length: agents }, (_, i) => {
    const guard = world.spawn('guard', { x: 64 * (i % 100), y: 64 * Math.floor(i / 100) });
    for (const part of [library.Sight, library.Velocity]) world.removeComponent(guard, part);
    return guard;
  });
  return {
    world,
    tick(): void {
      for (let i = 16 * (world.tick % 64); i < agents; i += 16 * 64) world.damage(guards[i]!, 0.01);
      world.step();
    },
  };
}
