// Each of these adds its part to the type `Explanation`.

export type { Explanation, Overlay, OverlayLayer, OverlayShape } from '../core/debug/index.ts';
/** @internal For the editor. */
export { platformLines } from '../core/space/index.ts';
export type {} from '../modules/attacks/debug.ts';
export type {} from '../modules/brains/debug.ts';
export type {} from '../modules/combat/debug.ts';
export type {} from '../modules/kamikaze/debug.ts';
export type {} from '../modules/memory/debug.ts';
export type { FoeInSight } from '../modules/sight/debug.ts';
export { explain } from './explain.ts';
export { findHiddenState, type HiddenState, type HiddenStateOptions } from './hidden-state.ts';
export type { Mark } from './history.ts';
export { type OverlayOptions, overlayOf } from './overlay/overlay.ts';
export { type OverlayContext, paintOverlay } from './overlay/paint.ts';
export { createTimeline, type Timeline, type TimelineOptions } from './timeline.ts';
export { type RunUntilOptions, runUntil, type StartEnemyOptions, startEnemy } from './trial.ts';
