export * from './levels.ts';
export * from './scene/index.ts';
