// The main entry. Whatever is exported here can never be taken back, so each topic lists its names one by one.

export * from './exports/brains.ts';
export * from './exports/core.ts';
export * from './exports/movement.ts';
export * from './exports/paths.ts';
export * from './exports/senses.ts';
export * from './exports/shapes.ts';
