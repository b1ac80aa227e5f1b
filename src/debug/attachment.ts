import type { Timeline } from './timeline.ts';

/** Where a host's adapter finds the timeline that is attached to a world, so that it can stand still with it. */
export class Attachment {
  timeline: Timeline | undefined;
}
