export type { Mark } from './history.ts';
export { createTimeline, type Timeline, type TimelineOptions } from './timeline.ts';
