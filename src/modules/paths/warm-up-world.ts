import { checkKeys, FoecraftError, show } from '../../core/math/index.ts';
import { type BodySize, World } from '../../core/world/index.ts';
import { checkBody } from './checks.ts';
import { runWarmUp, type WarmUpProgress } from './warm-up.ts';

export interface WarmUpOptions extends WarmUpProgress {
  /** The sizes, as `[width, height]`, of walkers that will be spawned later. Most enemies are walkers. */
  walkers?: readonly (readonly [number, number])[];
  /** The same for swarmers. */
  swarmers?: readonly (readonly [number, number])[];
}

/**
 * Builds ahead what paths and flow fields would otherwise build during play, for the walkers and swarmers that are in
 * the world. Await it behind a loading screen. It changes no result and no hash.
 */
export async function warmUp(world: World, options: WarmUpOptions = {}): Promise<void> {
  if (!(world instanceof World)) throw new FoecraftError(`warmUp needs a world, but got ${show(world)}.`);
  if (world.sim.ecs.deferring) throw new FoecraftError('warmUp cannot run inside a tick. Call it between steps.');
  checkKeys("A warm-up's options", options, ['walkers', 'swarmers', 'onProgress']);
  const later = { walkers: checkSizes('walkers', options.walkers), swarmers: checkSizes('swarmers', options.swarmers) };
  await runWarmUp(
    world.services.warmUps.flatMap((jobsFor) => jobsFor(later)),
    options,
  );
}

function checkSizes(key: string, sizes: readonly BodySize[] = []): readonly BodySize[] {
  if (!Array.isArray(sizes) || sizes.some((size) => !Array.isArray(size))) {
    throw new FoecraftError(`"${key}" must be a list of sizes, such as [[12, 18]], but is ${show(sizes)}.`);
  }
  for (const size of sizes) checkBody(`In "${key}", a`, { size });
  return sizes;
}
