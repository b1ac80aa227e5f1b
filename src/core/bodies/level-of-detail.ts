import type { Store } from '../ecs/index.ts';

/** Which enemies are updated in the tick under way, in a world that updates far ones less often. */
export interface LevelOfDetail {
  /** In world units from the nearest player. */
  readonly radius: number;
  /** By slot, for this tick alone: the ticks since its last update, or 0 if it skips this one. */
  readonly elapsed: Uint8Array;
  /** Entities with any of these components may skip ticks. Each module that skips them adds its own. */
  readonly stores: Store[];
  /** Has an entity updated in so many ticks at the latest. With 0, a brain that has yet to think in this tick does. */
  wake(slot: number, ticks: number): void;
  /** Updates one that was to skip this tick, if it has been woken since, and returns its `elapsed`. */
  rouse(slot: number): number;
}
