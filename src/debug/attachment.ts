import type { World } from '../core/world/index.ts';
import type { Timeline } from './timeline.ts';

/** The timeline that is attached to each world, where a host's adapter finds it so as to stand still with it. */
export const attachedTimelines: WeakMap<World, Timeline> = new WeakMap();
