export * from './flow-field.ts';
export * from './goal-field.ts';
export type { PathMode } from './metric.ts';
export { pathModule } from './module.ts';
export * from './path-search.ts';
export * from './pathfinder.ts';
export type { WarmUpProgress } from './warm-up.ts';
export * from './warm-up-world.ts';
export * from './wavefront.ts';
