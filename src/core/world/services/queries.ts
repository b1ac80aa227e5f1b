import type { raycast, sweepBox } from '../casts.ts';
import type { nearby } from '../nearby.ts';

/** What `agent.nearby`, `agent.raycast` and `agent.sweepBox` ask. */
export interface Queries {
  readonly nearby: typeof nearby;
  readonly raycast: typeof raycast;
  readonly sweepBox: typeof sweepBox;
}
