export type { PlatformOptions, PlatformTile } from '../core/space/index.ts';
export {
  createPlatformPathfinder,
  type Ground,
  groundAhead,
  type JumpOptions,
  jump,
  Legs,
  type LegsOptions,
  levelWithPlatforms,
  type PlatformLink,
  type PlatformPath,
  type PlatformPathfinder,
  type PlatformPathfinderOptions,
  type PlatformSurface,
  platformModule,
  platformPathfinderOf,
} from '../modules/platform/index.ts';
