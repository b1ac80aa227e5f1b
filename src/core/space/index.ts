export { Flood } from './flood.ts';
export type * from './geometry.ts';
export * from './level.ts';
export * from './neighbour-grid.ts';
export { Neighbours } from './neighbours.ts';
export * from './ray.ts';
export * from './rows.ts';
export * from './slide.ts';
export * from './sweep.ts';
