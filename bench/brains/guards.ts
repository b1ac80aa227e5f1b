import * as Foecraft from 'foecraft';

/**
 * The stock guard's brain with next to nothing else: it has a memory, but no eyes and no body. In each tick a 512th of
 * the guards learn of a place, so they grow suspicious, search and return. Those are the ticks that this returns.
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
      for (let i = world.tick % 512; i < agents; i += 512) world.damage(guards[i]!, 0.01);
      world.step();
    },
  };
}
