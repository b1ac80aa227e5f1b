export * from './flow-field.ts';
export * from './goal-field.ts';
export type { PathMode } from './metric.ts';
export { pathModule } from './module.ts';
export * from './path-search.ts';
export * from './pathfinder.ts';
export * from './wavefront.ts';
