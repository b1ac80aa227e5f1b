export { createLayout } from './layout.ts';
export { neighbourSteps, type Steps } from './neighbours.ts';
export { mapBounds, projectionOf } from './picture.ts';
export type { StaggeredLayout } from './staggered.ts';
