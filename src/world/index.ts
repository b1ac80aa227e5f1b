export type { Kinds } from './entities.ts';
export * from './interpolation.ts';
export * from './kind.ts';
export { BODY } from './kinds/basic.ts';
export * from './lookup.ts';
export * from './system.ts';
export * from './transform-view.ts';
export * from './world.ts';
