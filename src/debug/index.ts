export { type Explanation, explain, type FoeInSight } from './explain.ts';
export { findHiddenState, type HiddenState, type HiddenStateOptions } from './hidden-state.ts';
export type { Mark } from './history.ts';
export { type OverlayOptions, overlayOf } from './overlay/overlay.ts';
export { type OverlayContext, paintOverlay } from './overlay/paint.ts';
export type { Overlay, OverlayLayer, OverlayShape } from './overlay/shapes.ts';
export { createTimeline, type Timeline, type TimelineOptions } from './timeline.ts';
