export type { CastHit } from '../core/space/index.ts';
export {
  type EntityFilter,
  fitsAt,
  type NearbyOptions,
  nearby,
  type RaycastOptions,
  raycast,
  restoreTile,
  type Spot,
  type SweepOptions,
  sweepBox,
} from '../core/world/index.ts';
